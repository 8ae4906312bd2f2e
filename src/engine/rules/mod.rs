//! The game itself: cells, ships, fleets and answers. No input, output or search.

mod answer;
mod answering;
mod bitboard;
mod cell;
mod direction;
mod fleet;
mod notation;
mod observations;
mod picture;
mod preset;
mod ruleset;
mod salvo;
mod ship;
mod shot;
mod shot_error;
mod tell;
mod touch;
mod volley;
mod waters;

pub use answer::Answer;
pub use answering::Answering;
pub use cell::Cell;
pub use direction::Direction;
pub use picture::{Picture, PictureError};
pub use ruleset::{Rules, RulesError};
pub use salvo::Salvo;
pub use ship::Ship;
pub use shot::Shot;
pub use tell::Tell;
pub use touch::Touch;

pub(crate) use answer::ship_number;
pub(crate) use bitboard::Bitboard;
pub(crate) use cell::MAX_SIDE;
pub(crate) use direction::ByDirection;
pub(crate) use fleet::{Fleet, FleetError};
pub(crate) use notation::Notation;
pub(crate) use observations::{KnownShip, Observations, Share, UNNAMED};
pub(crate) use picture::Symbol;
pub(crate) use preset::Preset;
pub(crate) use ruleset::MAX_SHIPS;
pub(crate) use shot_error::ShotError;
pub(crate) use volley::{ShotList, Volley};
pub(crate) use waters::Waters;
