use crate::engine::strategy::{FleetStyle, Prior, TOP_LEVEL};

/// How the engine plays. They last across games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Options {
    /// From 1 to [`TOP_LEVEL`].
    pub level: u8,
    /// At least one.
    pub threads: usize,
    pub fleet_style: FleetStyle,
    pub prior: Prior,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            level: TOP_LEVEL,
            threads: 1,
            fleet_style: FleetStyle::Auto,
            prior: Prior::Uniform,
        }
    }
}
