//! Matches between engines, the search for an engine's worst fleet, and the compliance check.

pub(super) mod adversary;
pub(super) mod check;
mod conditions;
mod contest;
mod fleets;
mod folders;
mod game;
mod opening;
mod plan;
mod played;
mod progress;
mod resume;
mod roll_call;
mod schedule;
mod scorebook;
mod workers;

pub(super) use conditions::Conditions;
pub(super) use fleets::{Fleets, draw_fleet};
pub(super) use plan::Match;
pub(super) use schedule::Shard;
