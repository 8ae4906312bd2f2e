//! What can be said of a position, and of a game's shots.
//!
//! A person's [`Position`] is changed by [`Edit`]s in a [`Notebook`]. The [`Analyst`] checks the
//! position, which gives the engine's `Observations`, and says what the [`Odds`] then are.

mod aim;
mod analyst;
mod chances;
mod chart;
mod links;
mod marking;
mod notebook;
mod odds;
mod outside;
mod position;
mod review;
mod suspicion;
mod verdict;

pub(crate) use aim::{GameAim, Phase, moves_by_phase};
pub(crate) use analyst::{Analyst, answers_at};
pub(crate) use chances::Race;
#[cfg(any(feature = "fit", all(feature = "tools", test)))]
pub(crate) use chances::RaceWeights;
pub(crate) use chart::Chart;
pub(crate) use marking::marks_under;
pub(crate) use notebook::{Edit, Notebook};
pub(crate) use odds::{Detail, Heat, Odds};
pub(crate) use position::{EditError, Position, PositionError, Sinkings};
pub(crate) use review::{Balance, GradedMove, Review, grade_limits};
pub(crate) use suspicion::Suspicion;
pub(crate) use verdict::{Finding, OtherReading, Strictness};
