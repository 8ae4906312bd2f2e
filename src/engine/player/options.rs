use crate::engine::strategy::{FleetStyle, Prior, TOP_LEVEL};

/// A new value for one of the engine's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Level(u8),
    /// `None` asks the operating system for one.
    Seed(Option<u64>),
    Threads(usize),
    Placement(FleetStyle),
    Prior(Prior),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub level: u8,
    pub threads: usize,
    pub placement: FleetStyle,
    pub prior: Prior,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            level: TOP_LEVEL,
            threads: 1,
            placement: FleetStyle::Auto,
            prior: Prior::Uniform,
        }
    }
}
