//! From a position and a weight for each placement: how many layouts fit, where their ships lie,
//! and a random one of them. docs/solver.md explains the methods.

mod branch;
mod budget;
mod chain;
mod contradiction;
mod count;
mod draw;
mod forest;
mod grid;
mod pairwise;
mod placements;
mod problem;
mod repair;
mod rings;
mod search;
mod simd;
mod sweep;
#[cfg(test)]
mod tests;
mod witness;

use branch::{Kernels, Leaves, Tree};
pub(crate) use budget::{Budget, Interrupt, MILLISECOND, OutOfBudget};
pub(crate) use chain::sample;
pub(crate) use contradiction::Contradiction;
pub use count::Count;
pub(crate) use draw::RandomLayouts;
pub(crate) use grid::{Chunk, Grid, Pair, Plane};
pub(crate) use placements::PlacementMap;
pub(crate) use problem::Problem;
pub(crate) use search::each_layout;
pub(crate) use simd::vectorised;
use sweep::Sweep;
pub(crate) use witness::{PROOF_STEPS, witness};

use crate::engine::rules::{Rules, Touch};

/// A generator whose output `rand` promises never to change.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// A tree this cheap is counted without first trying the sweep.
const CHEAP_TREE: u64 = 8 * MILLISECOND;
/// Up to this cost the sweep is tried only for as long as it could still beat the tree.
const FAIR_TREE: u64 = 300 * MILLISECOND;

/// The layouts of a position, summed.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    /// The sum over layouts of the product of their ships' weights.
    pub weight: f64,
    /// For each placement, the chance that a ship lies there; all zero if `weight` is.
    pub mass: PlacementMap,
}

impl Tally {
    /// Adds the fixed ships to what a method found for the others; `mass` is out of `total`.
    fn new(
        problem: &Problem,
        weights: &PlacementMap,
        weight: f64,
        mut mass: PlacementMap,
        total: f64,
    ) -> Tally {
        let weight = weight * weights.product(&problem.fixed);
        mass.scale(if weight > 0.0 { 1.0 / total } else { 0.0 });
        problem
            .fixed
            .iter()
            .filter(|_| weight > 0.0)
            .for_each(|&ship| mass[ship] = 1.0);
        Tally { weight, mass }
    }
}

/// Counts the positions of one board and fleet. It keeps scratch space, never a position.
pub(crate) struct Solver {
    kernels: Kernels,
}

enum Method<'a> {
    Branch(Tree<'a>),
    Sweep(Sweep),
}

impl Solver {
    pub fn new(rules: &Rules) -> Solver {
        Solver {
            kernels: Kernels::new(rules),
        }
    }

    pub fn exact(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        match choose_method(problem, weights, budget)? {
            Method::Branch(mut tree) => Ok(tree.count(&mut self.kernels, weights, budget)?.0),
            Method::Sweep(sweep) => sweep.tally(problem, weights, budget),
        }
    }

    /// The exact tally with every layout equally likely, and their number.
    pub fn count(
        &mut self,
        problem: &Problem,
        budget: &mut Budget,
    ) -> Result<(Tally, Count), OutOfBudget> {
        let ones = &PlacementMap::ones(&problem.rules);
        match choose_method(problem, ones, budget)? {
            Method::Branch(mut tree) => tree
                .count(&mut self.kernels, ones, budget)
                .map(|(tally, layouts)| (tally, Count::new(layouts))),
            Method::Sweep(sweep) => {
                let layouts = sweep.layouts(budget)?;
                Ok((sweep.tally(problem, ones, budget)?, layouts))
            }
        }
    }

    /// A tally that is exact about the hits and first-order about the ships that lie on none.
    pub fn estimate(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        Ok(Tree::new(problem, Leaves::Estimated)
            .count(&mut self.kernels, weights, budget)?
            .0)
    }
}

fn choose_method<'a>(
    problem: &'a Problem,
    weights: &PlacementMap,
    budget: &mut Budget,
) -> Result<Method<'a>, OutOfBudget> {
    let mut tree = Tree::new(problem, Leaves::Exact);
    // Only trees that end in the forest kernel stand a chance against the sweep on a small board.
    let (cheap, fair) = if problem.rules.touch() == Touch::Any {
        (CHEAP_TREE, FAIR_TREE)
    } else {
        (CHEAP_TREE / 100, CHEAP_TREE / 100)
    };
    let limit = fair.min(budget.steps() / 10 * 9);
    let cost = budget.at_most(cheap, |budget| tree.cost(limit, budget));
    if cost.is_some_and(|cost| cost <= cheap) {
        return Ok(Method::Branch(tree));
    }
    let for_sweep = cost.map_or(u64::MAX, |cost| {
        (cost / 2).min(budget.steps().saturating_sub(cost))
    });
    if let Ok(sweep) = budget.at_most(for_sweep, |budget| Sweep::new(problem, weights, budget)) {
        return Ok(Method::Sweep(sweep));
    }
    if cost.is_some() {
        return Ok(Method::Branch(tree));
    }
    let steps = budget.steps();
    let affordable = budget.at_most(steps / 4, |budget| tree.cost(steps / 4 * 3, budget));
    affordable.map(|_| Method::Branch(tree)).ok_or(OutOfBudget)
}
