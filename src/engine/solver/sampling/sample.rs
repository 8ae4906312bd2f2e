use crate::engine::solver::numbers::PlacementMap;

/// Where the ships lay in the sampled layouts.
pub(crate) struct Sample {
    pub mass: PlacementMap,
    pub layouts: u64,
    /// The largest standard error of any cell's chance.
    pub error: f64,
    /// The weight of all the layouts, if the method can tell.
    pub weight: Option<f64>,
}
