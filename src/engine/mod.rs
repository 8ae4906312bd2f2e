//! The inner ring: one player, from the rules up to the protocol.

pub(crate) mod player;
pub(crate) mod protocol;
pub(crate) mod rules;
pub(crate) mod solver;
pub(crate) mod strategy;
pub(crate) mod text;
pub(crate) mod tictactoe;
