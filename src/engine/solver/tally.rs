use super::numbers::PlacementMap;
use super::problem::Problem;

/// The layouts of a position, summed.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    /// The sum over layouts of the product of their ships' weights.
    pub weight: f64,
    /// For each placement, the chance that a ship lies there; all zero if `weight` is.
    pub mass: PlacementMap,
}

impl Tally {
    /// Adds the fixed ships to the `weight` that a method found for the others. `mass` is out of
    /// `total`.
    pub(super) fn new(
        problem: &Problem,
        weights: &PlacementMap,
        weight: f64,
        mut mass: PlacementMap,
        total: f64,
    ) -> Tally {
        let weight = weight * weights.product(&problem.fixed);
        if weight > 0.0 {
            mass.scale(1.0 / total);
            mass.set_to_one(&problem.fixed);
        } else {
            mass.scale(0.0);
        }
        Tally { weight, mass }
    }
}
