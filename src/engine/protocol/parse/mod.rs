//! The grammar that commands, replies and stored files share, read with nom.

pub(super) mod answers;
mod error;
mod suggest;
pub(super) mod terms;
mod texts;
pub(super) mod tokens;
pub(super) mod volleys;

pub(crate) use error::ParseError;
#[cfg(feature = "tools")]
pub(crate) use terms::TICTACTOE;
pub(crate) use texts::*;
