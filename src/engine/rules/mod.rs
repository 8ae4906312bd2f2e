//! The game itself: cells, ships, fleets, answers and turns. No input, output or search.

mod bitboard;
mod cell;
mod fleet;
#[cfg(feature = "tools")]
mod game;
mod observations;
mod ruleset;
mod ship;
mod shot;

pub(crate) use bitboard::Bitboard;
pub use cell::Cell;
pub(crate) use cell::MAX_SIDE;
pub(crate) use fleet::{Fleet, FleetError, Waters};
#[cfg(feature = "tools")]
pub(crate) use game::{Game, Side};
pub(crate) use observations::{Observations, ShotError};
pub(crate) use ruleset::PRESETS;
pub use ruleset::{Rules, RulesError, Touch};
pub use ship::{Direction, Ship};
pub use shot::{Answer, Shot};

/// Prints `items` with `separator` between them.
pub(crate) fn join<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}
