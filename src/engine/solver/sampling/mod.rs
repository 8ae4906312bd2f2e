//! Random layouts: a single layout for a fleet, or many where there are too many to count.

mod beams;
mod chain;
mod draw;

use crate::engine::solver::numbers::PlacementMap;

pub(super) use beams::sample_by_beams;
pub(super) use chain::sample_by_chains;
pub(crate) use draw::RandomLayouts;

/// Where the ships lay in the sampled layouts.
pub(crate) struct Sample {
    pub mass: PlacementMap,
    pub layouts: u64,
    /// The largest standard error of any cell's chance.
    pub error: f64,
    /// The weight of all the layouts, if the method can tell.
    pub weight: Option<f64>,
}
