//! What can be said of a position, and of a game's shots.
//!
//! A person's [`Position`] is changed by [`Edit`]s in a [`Notebook`]. The [`Analyst`] checks it,
//! which gives the engine's `Observations`, and says what the [`Odds`] then are.

mod aim;
mod analyst;
mod balance;
mod chart;
mod marking;
mod next_answers;
mod notebook;
mod odds;
mod outside;
mod pending;
mod position;
mod position_text;
mod review;
mod suspicion;
mod verdict;

pub(crate) use aim::{GameAim, Phase, moves_by_phase};
pub(crate) use analyst::Analyst;
pub(crate) use balance::Balance;
pub(crate) use chart::Chart;
pub(crate) use next_answers::{answers_at, hits_at};
pub(crate) use notebook::{Edit, Notebook};
pub(crate) use odds::{Detail, Odds};
pub(crate) use position::{EditError, Position, Sinkings};
pub(crate) use position_text::PositionError;
pub(crate) use review::{GradedMove, Review};
pub(crate) use suspicion::Suspicion;
pub(crate) use verdict::{Finding, OtherReading, Strictness};
