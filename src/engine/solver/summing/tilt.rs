//! Leans the ships toward contributing, on average, just what is demanded.
//!
//! Each total has a factor, which a placement gets once for each time that it adds to the total.
//! Every layout that meets the demand gets the same factors in all, so none gains on another. But the
//! totals become nearly independent, as the guide takes those in different packs to be.

use crate::engine::solver::demand::Demand;
use crate::engine::solver::numbers::PlacementMap;

pub(super) const ROUNDS: u64 = 12;
/// The most by which one round changes a factor, or its square.
const LARGEST_STEP: f64 = 4.0;

/// By group, the chance of each of the demand's placements for one ship, clashes aside.
pub(super) fn tilted_chances(
    demand: &Demand,
    ships: &[usize],
    weights: &PlacementMap,
) -> Vec<Vec<f64>> {
    let mut factors = vec![1.0; demand.unmet.len()];
    for _ in 0..ROUNDS {
        let mut given = vec![0.0; demand.unmet.len()];
        for (group, chances) in chances(demand, weights, &factors).into_iter().enumerate() {
            for ((_, contribution), chance) in demand.placements[group].iter().zip(chances) {
                for &total in contribution {
                    given[total] += chance * ships[group] as f64;
                }
            }
        }
        for (total, factor) in factors.iter_mut().enumerate() {
            let shortfall = demand.unmet[total] as f64 / given[total];
            // A ship adds to several totals at once, so the whole step would overshoot.
            *factor *= shortfall.clamp(1.0 / LARGEST_STEP, LARGEST_STEP).sqrt();
        }
    }
    chances(demand, weights, &factors)
}

fn chances(demand: &Demand, weights: &PlacementMap, factors: &[f64]) -> Vec<Vec<f64>> {
    let mut by_group = Vec::new();
    for placements in &demand.placements {
        let mut chances = Vec::with_capacity(placements.len());
        for (ship, contribution) in placements {
            let tilt: f64 = contribution.iter().map(|&total| factors[total]).product();
            chances.push(weights[*ship] * tilt);
        }
        let sum = chances.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        for chance in &mut chances {
            *chance /= sum;
        }
        by_group.push(chances);
    }
    by_group
}
