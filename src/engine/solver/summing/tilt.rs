//! Leans the ships toward paying, on average, just what is owed.
//!
//! Each total has a factor, which a placement gets once for each time that it adds to the total.
//! Every layout that pays the debt gets the same factors in all, so none gains on another. But the
//! totals become nearly independent, as the outlook takes those on different pages to be.

use crate::engine::solver::debt::Debt;
use crate::engine::solver::numbers::PlacementMap;

pub(super) const ROUNDS: u64 = 12;
/// The most by which one round changes a factor, or its square.
const LARGEST_STEP: f64 = 4.0;

/// By group, the chance of each of the debt's placements for one ship, clashes aside.
pub(super) fn tilted_chances(
    debt: &Debt,
    ships: &[usize],
    weights: &PlacementMap,
) -> Vec<Vec<f64>> {
    let mut factors = vec![1.0; debt.owed.len()];
    for _ in 0..ROUNDS {
        let mut paid = vec![0.0; debt.owed.len()];
        for (group, chances) in chances(debt, weights, &factors).into_iter().enumerate() {
            for ((_, share), chance) in debt.placements[group].iter().zip(chances) {
                for &total in share {
                    paid[total] += chance * ships[group] as f64;
                }
            }
        }
        for (total, factor) in factors.iter_mut().enumerate() {
            let shortfall = debt.owed[total] as f64 / paid[total];
            // A ship adds to several totals at once, so the whole step would overshoot.
            *factor *= shortfall.clamp(1.0 / LARGEST_STEP, LARGEST_STEP).sqrt();
        }
    }
    chances(debt, weights, &factors)
}

fn chances(debt: &Debt, weights: &PlacementMap, factors: &[f64]) -> Vec<Vec<f64>> {
    let mut by_group = Vec::new();
    for placements in &debt.placements {
        let mut chances = Vec::with_capacity(placements.len());
        for (ship, share) in placements {
            let tilt: f64 = share.iter().map(|&total| factors[total]).product();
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
