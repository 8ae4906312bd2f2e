//! A game as it is stored. docs/records.md describes the format.

mod entry;
mod game_record;
mod line;
mod setup;

pub(crate) use entry::{Attendance, Entry, Withdrawal};
pub(crate) use game_record::{Identity, Origin, PlayerKind, Record, anonymous_title, namesake};
pub(crate) use line::{RecordError, holds_a_game, remains_of};
pub(crate) use setup::{OWN_FLEETS, Pairing, RepeatPenalty, Setup};
