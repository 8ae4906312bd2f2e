//! Counts a position by whichever exact method is cheaper for it.

use super::branching::{Kernels, Leaves, Tree};
use super::budget::{Budget, MILLISECOND, OutOfBudget};
use super::numbers::{Count, PlacementMap};
use super::problem::Problem;
use super::sweep::Sweep;
use super::tally::Tally;
use crate::engine::rules::{Rules, Touch};

/// A tree this cheap is counted without first trying the sweep.
const CHEAP_TREE: u64 = 8 * MILLISECOND;
/// Up to this cost the sweep is tried only for as long as it could still beat the tree.
const FAIR_TREE: u64 = 300 * MILLISECOND;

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
            Method::Branch(mut tree) => tree.tally(&mut self.kernels, weights, budget),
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
            Method::Branch(mut tree) => tree.count(&mut self.kernels, ones, budget),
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
        Tree::new(problem, Leaves::Estimated).tally(&mut self.kernels, weights, budget)
    }
}

fn choose_method<'a>(
    problem: &'a Problem,
    weights: &PlacementMap,
    budget: &mut Budget,
) -> Result<Method<'a>, OutOfBudget> {
    // Only trees that end in the forest kernel stand a chance against the sweep on a small board.
    let has_forests = problem.rules.touch() == Touch::Any;
    let cheap = if has_forests {
        CHEAP_TREE
    } else {
        CHEAP_TREE / 100
    };
    let fair = if has_forests { FAIR_TREE } else { cheap };

    let mut tree = Tree::new(problem, Leaves::Exact);
    let limit = fair.min(budget.steps() / 10 * 9);
    let tree_cost = budget.at_most(cheap, |budget| tree.cost(limit, budget));
    let for_sweep = match tree_cost {
        Some(cost) if cost <= cheap => return Ok(Method::Branch(tree)),
        Some(cost) => (cost / 2).min(budget.steps().saturating_sub(cost)),
        None => u64::MAX,
    };
    if let Ok(sweep) = budget.at_most(for_sweep, |budget| Sweep::new(problem, weights, budget)) {
        return Ok(Method::Sweep(sweep));
    }
    if tree_cost.is_none() {
        // The sweep has failed, so a dear tree will do too, if it can be paid for.
        let quarter = budget.steps() / 4;
        let cost = budget.at_most(quarter, |budget| tree.cost(3 * quarter, budget));
        cost.ok_or(OutOfBudget)?;
    }
    Ok(Method::Branch(tree))
}
