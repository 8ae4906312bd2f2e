//! A game as it is stored. docs/records.md describes the format.

mod game_record;
mod line;
mod setup;

pub(crate) use game_record::{Origin, Record};
#[cfg(feature = "gui")]
pub(crate) use line::RecordError;
pub(crate) use line::is_torn;
pub(crate) use setup::{Pairing, Repeat, Setup, SetupDifference};
