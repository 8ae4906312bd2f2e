//! What can be said of a position, and of a game's shots.

mod analyst;
mod chart;
#[cfg(feature = "gui")]
mod position;
mod review;

pub(crate) use analyst::Analyst;
pub(crate) use chart::Chart;
#[cfg(feature = "gui")]
pub(crate) use position::{Position, PositionError};
pub(crate) use review::{GradedShot, Review};
