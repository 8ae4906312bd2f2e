//! Tries a few shots out on a list of layouts, each followed by the likeliest cell again and again.
//!
//! If the list has every layout, that gives the misses to the end of the game. If it is a sample,
//! a line of play stops while enough layouts are left to stand for the rest, and a shot is judged
//! by the misses that it takes for what is learnt on the way.

mod line;
mod plan;

pub(super) use line::CellCounts;
pub(crate) use plan::suits_rollouts;
pub(super) use plan::{RolloutPlan, TriedShot};
