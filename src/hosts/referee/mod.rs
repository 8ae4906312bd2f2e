//! Games between engines, their records and statistics, and the compliance check.

pub(crate) mod check;
mod game;
pub(crate) mod record;
pub(crate) mod record_file;
pub(crate) mod report;
pub(crate) mod setup;
pub(crate) mod statistics;
pub(crate) mod summary;
pub(crate) mod tournament;
