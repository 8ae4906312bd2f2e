//! The grammar that commands, replies and stored files share, read with nom.

pub(super) mod cells;
mod error;
pub(super) mod rules;
pub(super) mod terms;
pub(super) mod texts;
pub(super) mod tokens;
#[cfg(feature = "games")]
mod typed;

#[cfg(feature = "games")]
pub(crate) use cells::Lettering;
pub(crate) use error::ParseError;
pub(super) use error::nearest;
#[cfg(feature = "tools")]
pub(crate) use rules::TICTACTOE;
pub(crate) use texts::*;
#[cfg(feature = "games")]
pub(crate) use typed::{Piece, cells_on, pieces_on};
