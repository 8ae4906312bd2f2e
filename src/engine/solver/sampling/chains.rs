//! A heat map from independent Markov chains, whose spread gives its error.

use rand::SeedableRng;

use super::chain::Chain;
use super::sample::Sample;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::Ship;
use crate::engine::solver::budget::{Budget, MILLISECOND};
use crate::engine::solver::finding::repair;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::Problem;

const MOST_CHAINS: u64 = 16;
/// A chain that is shorter spends too much on its start.
const STEPS_PER_CHAIN: u64 = 4 * MILLISECOND;

/// What one chain saw.
struct Run {
    mass: PlacementMap,
    layouts: u64,
}

/// Spends the whole budget. `known` is one layout of the problem; `None` if it does not suit.
pub(crate) fn sample_by_chains(
    problem: &Problem,
    weights: &PlacementMap,
    known: &[Ship],
    seed: u64,
    threads: Threads,
    budget: &mut Budget,
) -> Option<Sample> {
    let problem = &problem.supported_by(weights);
    let chains = (budget.steps() / STEPS_PER_CHAIN).clamp(2, MOST_CHAINS) as usize;
    let runs = budget.share(chains, threads, |index, budget| {
        budget.check().ok()?;
        let random = &mut Random::seed_from_u64(seed.wrapping_add(index as u64));
        let start = starting_layout(problem, known, random, budget);
        run(
            Chain::new(problem, weights, &start)?,
            problem,
            random,
            budget,
        )
    });
    let runs: Vec<Run> = runs.into_iter().flatten().collect();
    if runs.len() < 2 {
        return None;
    }
    let mut mass = PlacementMap::zeros(&problem.rules);
    for run in &runs {
        mass.add_scaled(&run.mass, 1.0 / runs.len() as f64);
    }
    Some(Sample {
        layouts: runs.iter().map(|run| run.layouts).sum(),
        error: largest_error(&runs, &mass),
        mass,
        weight: None,
    })
}

/// If it can, a layout that owes nothing to `known`: chains that start alike would understate the
/// error.
fn starting_layout(
    problem: &Problem,
    known: &[Ship],
    random: &mut Random,
    budget: &mut Budget,
) -> Vec<Ship> {
    for hint in [&[], known] {
        let steps = budget.steps() / 4;
        if let Ok(layout) = budget.at_most(steps, |budget| repair(problem, hint, random, budget)) {
            return layout;
        }
    }
    known.to_vec()
}

fn run(
    mut chain: Chain,
    problem: &Problem,
    random: &mut Random,
    budget: &mut Budget,
) -> Option<Run> {
    budget.at_most(budget.steps() / 5, |budget| chain.mix(random, budget));
    let mut mass = PlacementMap::zeros(&problem.rules);
    let mut layouts = 0;
    while chain.next_layout(random, budget).is_ok() {
        for ship in chain.ships() {
            mass[ship] += 1.0;
        }
        layouts += 1;
    }
    mass.scale(1.0 / layouts as f64);
    mass.set_to_one(&problem.fixed);
    (layouts > 0).then_some(Run { mass, layouts })
}

fn largest_error(runs: &[Run], mean: &PlacementMap) -> f64 {
    let mean = mean.cover();
    let mut squares = vec![0.0; mean.len()];
    for run in runs {
        for (cell, chance) in run.mass.cover().into_iter().enumerate() {
            let deviation = chance - mean[cell];
            squares[cell] += deviation * deviation;
        }
    }
    let largest = squares.into_iter().fold(0.0, f64::max);
    let chains = runs.len() as f64;
    (largest / (chains * (chains - 1.0))).sqrt()
}
