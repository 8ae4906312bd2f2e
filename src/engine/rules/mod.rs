//! The game itself: cells, ships, fleets and answers. No input, output or search.

mod answer;
mod bitboard;
mod cell;
mod class;
mod fleet;
mod keywords;
mod observations;
mod picture;
mod preset;
mod ruleset;
mod shape;
mod ship;
mod shot_error;
mod sinking;
mod volley;
mod waters;

pub use answer::{Answer, Shot};
pub use cell::{Cell, Direction};
pub use keywords::{Answering, Salvo, Tell, Touch};
pub use picture::{Picture, PictureError};
pub use ruleset::{Rules, RulesError};
pub use shape::{Shape, ShapeError};
pub use ship::Ship;
pub use volley::Volley;

pub(crate) use bitboard::Bitboard;
pub(crate) use cell::{ByDirection, MAX_SIDE, Notation};
pub(crate) use class::Class;
pub(crate) use fleet::{Fleet, FleetError};
pub(crate) use observations::{Contribution, KnownShip, Observations, UNNAMED};
pub(crate) use picture::Symbol;
pub(crate) use preset::Preset;
pub(crate) use ruleset::{Conflict, MAX_SHIPS, Turn};
pub(crate) use shape::{Flip, MOST_DECKS, MOST_POSES, Poses, kinds};
pub(crate) use ship::zone_rows;
pub(crate) use shot_error::ShotError;
pub(crate) use sinking::Shooter;
#[cfg(feature = "tools")]
pub(crate) use sinking::places_for;
pub(crate) use volley::ShotList;
pub(crate) use waters::Waters;
