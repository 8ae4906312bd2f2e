//! What can be said of a position, and of a game's shots.

mod aim;
mod analyst;
mod assistant;
mod chart;
mod position;
mod review;

pub(crate) use aim::{GameAim, Phase, moves_by_phase};
pub(crate) use analyst::Analyst;
pub(crate) use assistant::Assistant;
pub(crate) use chart::Chart;
pub(crate) use position::{NotBasic, Position, PositionError, basic};
pub(crate) use review::{GradedMove, Review};
