use crate::engine::strategy::{FleetStyle, Prior, TOP_LEVEL};

/// How an engine plays. They last across games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The strength, from 1 to 9.
    pub level: u8,
    /// The most threads that a search may use.
    pub threads: usize,
    /// How it places its ships: the protocol's `Placement`.
    pub fleet_style: FleetStyle,
    /// What it assumes of the opponent's habits.
    pub prior: Prior,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            level: TOP_LEVEL,
            threads: 1,
            fleet_style: FleetStyle::Auto,
            prior: Prior::Auto,
        }
    }
}
