//! The game itself: cells, ships, fleets and answers. No input, output or search.

mod bitboard;
mod cell;
mod direction;
mod fleet;
mod notation;
mod observations;
mod preset;
mod ruleset;
mod ship;
mod shot;
mod shot_error;
mod touch;
mod waters;

pub use cell::Cell;
pub use direction::Direction;
pub use ruleset::{Rules, RulesError};
pub use ship::Ship;
pub use shot::{Answer, Shot};
pub use touch::Touch;

pub(crate) use bitboard::Bitboard;
pub(crate) use cell::MAX_SIDE;
pub(crate) use direction::ByDirection;
pub(crate) use fleet::{Fleet, FleetError};
pub(crate) use notation::Notation;
pub(crate) use observations::Observations;
pub(crate) use preset::Preset;
pub(crate) use shot_error::ShotError;
pub(crate) use waters::Waters;
