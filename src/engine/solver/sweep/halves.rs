//! A count as two sweeps. A ship that lies across the order of the cells lengthens the patterns, so
//! the longest ship is laid along the rows in one sweep, and along the columns in the other. Each
//! sweep needs less than half the memory, and they can run side by side.

use std::sync::Mutex;

use super::drawing::SystematicSample;
use super::passes::Sweep;
use super::plan::Plan;
use crate::engine::host::{Random, Threads, lock};
use crate::engine::rules::{Direction, Rules};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::{Count, PlacementMap};
use crate::engine::solver::problem::{Problem, Tally};
use crate::engine::solver::reservoir::Reservoir;

/// The most memory for all the sweeps of one count together.
const MOST_BYTES: usize = 200 << 20;
/// A sweep's values are kept for the next sweep, unless they take more than this.
const MOST_KEPT_BYTES: usize = 48 << 20;

/// If the longest ship is shorter than this, or has fewer placements left, one sweep is faster than
/// two.
const SHORTEST_TO_SPLIT: usize = 4;
const FEWEST_PLACEMENTS_TO_SPLIT: usize = 60;

/// Memory that outlives a count. It holds nothing about any position.
#[derive(Default)]
pub(crate) struct Sweeper {
    spare_values: Mutex<Vec<Vec<f64>>>,
}

/// What one sweep has found.
struct Half {
    weight: f64,
    mass: PlacementMap,
    layouts: Count,
}

impl Sweep {
    /// One sweep over the whole problem.
    pub fn new(
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Sweep, OutOfBudget> {
        let plan = Plan::new(problem, weights, short_side(&problem.rules), budget)?;
        Sweep::by_plan(plan, None, &mut Vec::new(), MOST_BYTES, budget)
    }
}

/// The direction of the board's shorter side. A sweep along it keeps the patterns short.
fn short_side(rules: &Rules) -> Direction {
    if rules.cols() > rules.rows() {
        Direction::Down
    } else {
        Direction::Across
    }
}

impl Sweeper {
    /// The tally, and the exact total of the layouts if `is_counting` is set and the weights are
    /// whole.
    pub fn count(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        is_counting: bool,
        threads: Threads,
        budget: &mut Budget,
    ) -> Result<(Tally, Count), OutOfBudget> {
        let parts = parts_of(problem);
        let most_bytes = MOST_BYTES / parts.len();
        let halves = budget.share(parts.len(), threads, |index, budget| {
            let (part, along) = &parts[index];
            let plan = Plan::new(part, weights, *along, budget)?;
            let mut spare = lock(&self.spare_values).pop().unwrap_or_default();
            let mut mass = PlacementMap::zeros(&problem.rules);
            let sweep = Sweep::by_plan(plan, Some(&mut mass), &mut spare, most_bytes, budget)?;
            let mut half = Half {
                weight: sweep.weight(),
                mass,
                layouts: Count::default(),
            };
            if is_counting {
                half.layouts = sweep.layouts(most_bytes, budget)?;
            }
            lock(&self.spare_values).push(sweep.values);
            Ok(half)
        });
        lock(&self.spare_values).retain(|values| size_of_val(&values[..]) <= MOST_KEPT_BYTES);
        let mut halves = halves.into_iter();
        let mut whole = halves.next().ok_or(OutOfBudget)??;
        for half in halves {
            let half = half?;
            whole.weight += half.weight;
            whole.mass.add_scaled(&half.mass, 1.0);
            whole.layouts.add(half.layouts);
        }
        let tally = Tally::new(problem, weights, whole.weight, whole.mass, whole.weight);
        Ok((tally, whole.layouts))
    }

    /// Offers each half to the `reservoir`, unless a half fails. Returns the weight of all layouts.
    pub(in crate::engine::solver) fn draw(
        problem: &Problem,
        weights: &PlacementMap,
        reservoir: &mut Reservoir,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        let parts = parts_of(problem);
        let mut sweeps = Vec::new();
        for (part, along) in &parts {
            let plan = Plan::new(part, weights, *along, budget)?;
            let most_bytes = MOST_BYTES / parts.len();
            sweeps.push(Sweep::by_plan(
                plan,
                None,
                &mut Vec::new(),
                most_bytes,
                budget,
            )?);
        }
        for sweep in &sweeps {
            reservoir.offer(sweep.weight(), |random| {
                sweep.draw(random).unwrap_or_default()
            });
        }
        let weight: f64 = sweeps.iter().map(Sweep::weight).sum();
        Ok(weight * weights.product(&problem.fixed))
    }

    /// The tally and at `most` so many layouts, from one sweep. `None` for a problem without
    /// layouts.
    pub fn count_and_sample(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        most: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Option<(Tally, SystematicSample)> {
        let plan = Plan::new(problem, weights, short_side(&problem.rules), budget).ok()?;
        let mut spare = lock(&self.spare_values).pop().unwrap_or_default();
        let mut mass = PlacementMap::zeros(&problem.rules);
        let sweep =
            Sweep::by_plan(plan, Some(&mut mass), &mut spare, MOST_KEPT_BYTES, budget).ok()?;
        let weight = Some(sweep.weight()).filter(|&weight| weight > 0.0)?;
        let sample = sweep.sample(most, random, budget).ok()?;
        lock(&self.spare_values).push(sweep.values);
        Some((Tally::new(problem, weights, weight, mass, weight), sample))
    }
}

/// The problem whole or in halves, each part with the direction in which to sweep it.
fn parts_of(problem: &Problem) -> Vec<(Problem, Direction)> {
    let rules = &problem.rules;
    let is_worth_splitting = |&index: &usize| {
        let group = &problem.groups[index];
        group.is_straight()
            && group.length() >= SHORTEST_TO_SPLIT
            && group.ships_in(problem.room.free).count() >= FEWEST_PLACEMENTS_TO_SPLIT
            && rules.rows() == rules.cols()
    };
    let Some(longest) = problem.lone_longest().filter(is_worth_splitting) else {
        return vec![(problem.clone(), short_side(rules))];
    };
    let part = |along| {
        let mut part = problem.clone();
        part.groups[longest].retain(|ship| ship.direction() == along);
        let is_empty = part.groups[longest]
            .ships_in(part.room.free)
            .next()
            .is_none();
        (!is_empty).then_some((part, along))
    };
    Direction::BOTH.into_iter().filter_map(part).collect()
}
