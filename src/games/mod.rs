//! The middle ring: games between two players, and all that is made of them. Besides the engine it
//! needs serde and a hash, and for all else a [`Launcher`](client::Launcher).

// Each module uses only those that are listed before it.
mod by_name;
pub(crate) mod language;
pub(crate) mod seeds;
pub(crate) mod side;
pub(crate) mod statistics;

pub(crate) mod forfeit;

pub(crate) mod client;
pub(crate) mod game;

pub(crate) mod engines;
pub(crate) mod record;

pub(crate) mod analysis;
pub(crate) mod memory;
pub(crate) mod summary;
pub(crate) mod table;

pub(crate) mod seating;

pub(crate) mod page;

#[cfg(feature = "gui")]
pub(crate) mod arena;
