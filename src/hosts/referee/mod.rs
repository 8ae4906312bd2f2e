//! Matches between engines, the search for an engine's worst fleet, and the compliance check.

pub(super) mod adversary;
pub(super) mod check;
mod conditions;
mod contest;
mod game;
mod opening;
mod plan;
mod resume;
mod roll_call;
mod schedule;
mod scorebook;
mod workers;

pub(super) use conditions::{Conditions, Fleets, draw_fleet};
#[cfg(feature = "gui")]
pub(super) use game::play_between;
pub(super) use plan::Match;
pub(super) use roll_call::USUAL_FAILURES_IN_A_ROW;
#[cfg(feature = "gui")]
pub(super) use roll_call::with_tries;
pub(super) use schedule::Shard;
#[cfg(feature = "gui")]
pub(super) use scorebook::Pair;
