//! Finds one layout, proves that there is none and why, or lists a few.

mod culprits;
mod listing;
mod repair;
mod witness;

pub(crate) use culprits::culprits;
pub(crate) use listing::list_layouts;
pub(super) use repair::repair;
pub(crate) use witness::{PROOF_STEPS, find_layout};
