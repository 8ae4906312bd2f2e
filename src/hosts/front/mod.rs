//! What the terminal game and the browser board share. Engines are reached through `client` alone.

mod analyst;
mod archive;
mod chart;
mod engines;
mod language;
mod review;
mod table;

pub(crate) use analyst::Analyst;
pub(crate) use archive::Archive;
pub(crate) use chart::Chart;
pub(crate) use engines::{complete_fleet, start_engine};
pub(crate) use language::Language;
#[cfg(feature = "gui")]
pub(crate) use language::PHRASES;
pub(crate) use review::{Review, review};
pub(crate) use table::{Seat, Table};

/// How long a front end waits for any reply.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);
