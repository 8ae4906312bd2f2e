//! What the shooter assumes about the opponent's habits, and the odds that follow from it.

mod draws;
mod heat;
mod mixture;
mod model;
mod odds;

pub use heat::Precision;
pub use mixture::Prior;

pub(crate) use mixture::Belief;
pub(super) use model::Model;
pub(crate) use odds::Evidence;
