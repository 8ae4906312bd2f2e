//! All that an arena keeps, in one SQLite file. A change is on the disk before it is acknowledged.

mod bots;
mod file;
mod finals;
mod ladder;
mod rooms;

pub(super) use bots::Bot;
pub(super) use file::{Store, Stored, Tables};
pub(super) use finals::StoredFinal;
pub(super) use ladder::Lines;
