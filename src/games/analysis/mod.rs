//! What can be said of a position, and of a game's shots.

mod aim;
mod analyst;
mod assistant;
mod chart;
mod marking;
mod next_answers;
mod position;
mod position_text;
mod review;
mod verdict;

pub(crate) use aim::{GameAim, Phase, moves_by_phase};
pub(crate) use analyst::Analyst;
pub(crate) use assistant::Assistant;
pub(crate) use chart::Chart;
pub(crate) use next_answers::answers_at;
pub(crate) use position::Position;
pub(crate) use position_text::PositionError;
pub(crate) use review::{GradedMove, Review};
pub(crate) use verdict::{Finding, OtherReading, Strictness};
