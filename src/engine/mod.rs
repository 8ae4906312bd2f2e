//! The inner ring: one player, from the rules up to the protocol. It needs `rand`, `nom` and
//! `thiserror`, and for all else a [`Host`](host::Host).

// Each module uses only those that are listed before it.
pub(crate) mod host;
pub(crate) mod text;

pub(crate) mod rules;

pub(crate) mod solver;

pub(crate) mod strategy;

pub(crate) mod player;
pub(crate) mod tictactoe;

pub(crate) mod protocol;
