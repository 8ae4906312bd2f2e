//! A game as it is stored. docs/records.md describes the format.

mod game_record;
mod line;
mod setup;
mod stored_shot;

pub(crate) use game_record::{Origin, Record};
pub(crate) use line::RecordError;
pub(crate) use line::is_torn;
pub(crate) use setup::{Pairing, RepeatPenalty, Setup, SetupDifference};
