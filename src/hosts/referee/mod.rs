//! Matches between engines, and the compliance check.

pub(super) mod check;
mod conditions;
mod fleets;
mod game;
mod report;
mod schedule;
mod standings;
mod tournament;

pub(super) use conditions::Conditions;
pub(super) use fleets::Fleets;
pub(super) use report::merge;
pub(super) use schedule::Shard;
pub(super) use standings::print_standings;
pub(super) use tournament::Match;
