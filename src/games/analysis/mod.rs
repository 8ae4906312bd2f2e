//! What can be said of a position, and of a game's shots.

mod analyst;
mod assistant;
mod chart;
mod position;
mod review;

pub(crate) use analyst::Analyst;
pub(crate) use assistant::Assistant;
pub(crate) use chart::Chart;
pub(crate) use position::{NotBasic, Position, PositionError, basic};
pub(crate) use review::{GradedMove, Review};
