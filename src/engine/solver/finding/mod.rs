//! Finds one layout, proves that there is none, or lists a few.

mod depth_first;
mod listing;
mod repair;
mod witness;

pub(crate) use listing::list_layouts;
pub(super) use repair::repair;
pub(crate) use witness::{PROOF_STEPS, find_layout};
