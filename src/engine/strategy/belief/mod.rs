//! What the shooter assumes about the opponent's habits, and the odds that follow from it.

mod mixture;
mod odds;
mod own_prior;

pub use mixture::Prior;
pub use odds::Precision;

pub(crate) use mixture::Belief;
pub(super) use mixture::Model;
pub(crate) use odds::Evidence;
pub(crate) use own_prior::{FleetSample, OwnPrior};
