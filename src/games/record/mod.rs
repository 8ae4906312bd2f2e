//! A game as it is stored. docs/records.md describes the format.

mod entry;
mod game_record;
mod line;
mod players;
mod setup;
mod stored_shot;
mod torn;

pub(crate) use entry::{Attendance, Entry, Withdrawal};
pub(crate) use game_record::{Origin, Record, anonymous_title, namesake};
pub(crate) use line::{RecordError, holds_a_game};
pub(crate) use players::{Identity, PlayerKind};
pub(crate) use setup::{OWN_FLEETS, Pairing, RepeatPenalty, Setup};
pub(crate) use torn::remains_of;
