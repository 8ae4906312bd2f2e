//! Expectimax over a list of layouts, for when few are left.

mod layouts;
mod search;
mod transpositions;

pub(super) use layouts::{Layouts, Node};
pub(super) use search::{Endgame, Solution};
pub(super) use transpositions::mix;
