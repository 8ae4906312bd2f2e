use super::maps::ROUNDING;
use crate::engine::strategy::logarithm::ln;

/// What an outcome adds to the entropy.
pub(crate) fn doubt(chance: f64) -> f64 {
    if chance > ROUNDING {
        -chance * ln(chance)
    } else {
        0.0
    }
}
