//! A heat map from independent beams, for a problem that has a demand.

use rand::SeedableRng;

use super::Sample;
use crate::engine::host::{Random, Threads};
use crate::engine::solver::budget::{Budget, MILLISECOND};
use crate::engine::solver::demand::Demand;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::{Problem, Tally};
use crate::engine::solver::summing::BeamPlan;

const BEAMS: usize = 16;
/// A first round of at most this many steps often gives an error that needs no second round.
const FIRST_ROUND_STEPS: u64 = 100 * MILLISECOND;
const SMALL_ERROR: f64 = 0.005;
/// The largest error that is stated. No chance has a larger standard deviation.
const LARGEST_ERROR: f64 = 0.5;

/// Samples in one or two rounds of beams. A small budget, as in play, gives one round. `None` if no
/// beam found a layout.
pub(crate) fn sample_by_beams(
    problem: &Problem,
    demand: &Demand,
    weights: &PlacementMap,
    seed: u64,
    threads: Threads,
    budget: &mut Budget,
) -> Option<Sample> {
    let plan = BeamPlan::new(problem, demand, weights, budget).ok()?;
    let round = |number: usize, budget: &mut Budget| {
        let beams = budget.share(BEAMS, threads, |index, budget| {
            budget.check().ok()?;
            let random =
                &mut Random::seed_from_u64(seed.wrapping_add((number * BEAMS + index) as u64));
            let sample = plan.run_beam(random, budget).ok()?;
            Some((plan.tally(&sample), sample.len() as u64))
        });
        pool(problem, beams.into_iter().flatten().collect())
    };
    if budget.steps() < 4 * FIRST_ROUND_STEPS {
        return round(0, budget);
    }
    let first = budget.at_most(FIRST_ROUND_STEPS, |budget| round(0, budget));
    if first
        .as_ref()
        .is_some_and(|sample| sample.error < SMALL_ERROR)
    {
        return first;
    }
    round(1, budget).or(first)
}

/// Pools the beams as if they had been one: each counts by the weight that it found.
fn pool(problem: &Problem, beams: Vec<(Tally, u64)>) -> Option<Sample> {
    let weight: f64 = beams.iter().map(|(tally, _)| tally.weight).sum();
    if !weight.is_normal() {
        return None;
    }
    let mut mass = PlacementMap::zeros(&problem.rules);
    for (tally, _) in &beams {
        mass.add_scaled(&tally.mass, tally.weight / weight);
    }

    // The jackknife: how far the map moves when one beam is left out.
    let pooled = mass.cover();
    let mut squares = vec![0.0; pooled.len()];
    let mut error = 0.0;
    for (tally, _) in &beams {
        let leverage = tally.weight / (weight - tally.weight);
        if leverage > 1.0 {
            // One beam outweighs all the others, so their spread says little.
            error = LARGEST_ERROR;
            break;
        }
        for (cell, chance) in tally.mass.cover().into_iter().enumerate() {
            let shift = leverage * (chance - pooled[cell]);
            squares[cell] += shift * shift;
        }
    }
    let largest = squares.into_iter().fold(0.0, f64::max);
    let kept_part = 1.0 - 1.0 / beams.len() as f64;
    Some(Sample {
        mass,
        weight: Some(weight / beams.len() as f64),
        layouts: beams.iter().map(|(_, layouts)| layouts).sum(),
        error: (largest * kept_part).sqrt().max(error),
    })
}
