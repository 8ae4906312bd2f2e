//! Turns past games against an opponent into a belief about their fleet and a place for ours.

mod danger;
mod our_fleet;
mod profile;
mod searches;
mod their_fleet;

pub(crate) use our_fleet::hide_from;
pub(crate) use profile::{PastGame, Profile};
pub(crate) use their_fleet::learnt_belief;
