//! Counts, estimates or samples a position, by whichever method suits it.

use rand::SeedableRng;

use super::branching::{Kernels, Leaves, Tree};
use super::budget::{Budget, MILLISECOND, OutOfBudget};
use super::debt::Debt;
use super::numbers::{Count, PlacementMap};
use super::problem::Problem;
use super::sampling::{Sample, sample_by_beams, sample_by_chains};
use super::summing::{Ladder, WeightedLayout, count_paying};
use super::sweep::Sweep;
use super::tally::Tally;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Rules, Ship, Touch};

/// A tree this cheap is counted without first trying the sweep.
const CHEAP_TREE: u64 = 8 * MILLISECOND;
/// Up to this cost the sweep is tried only for as long as it could still beat the tree.
const FAIR_TREE: u64 = 300 * MILLISECOND;
/// For a beam that gives an estimate.
const NARROW_BEAM: u64 = 2 * MILLISECOND;
/// For one that says whether the layouts are few enough to count.
const PILOT_BEAM: u64 = 20 * MILLISECOND;
/// A million layouts are promised an exact count, and the guess may be several times too high.
const FEW_LAYOUTS: f64 = 4e6;
/// Most take a hundredth of this. It is for many ships, close together, whose sinkings are not told.
const FEW_LAYOUTS_STEPS: u64 = 14_000 * MILLISECOND;

/// Counts the positions of one board and fleet. It keeps scratch space, never a position.
pub(crate) struct Solver {
    rules: Rules,
    kernels: Kernels,
}

/// A copy needs scratch space of its own, but nothing that is in it.
impl Clone for Solver {
    fn clone(&self) -> Solver {
        Solver::new(&self.rules)
    }
}

enum Method<'a> {
    Branch(Tree<'a>),
    Sweep(Sweep),
    Walk(&'a Debt),
}

impl Solver {
    pub fn new(rules: &Rules) -> Solver {
        Solver {
            rules: *rules,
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
            Method::Walk(debt) => Ok(count_paying(problem, debt, weights, budget)?.0),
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
            Method::Walk(debt) => count_if_few(problem, debt, ones, budget),
        }
    }

    /// A quick tally. It is exact about the hits and first-order about the ships that lie on none,
    /// or where there is a debt, it comes from a small sample.
    pub fn estimate(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        if let Some(debt) = &problem.debt {
            return budget.at_most(NARROW_BEAM, |budget| {
                by_one_beam(problem, debt, weights, budget)
            });
        }
        Tree::new(problem, Leaves::Estimated).tally(&mut self.kernels, weights, budget)
    }

    /// A better tally than the [`estimate`](Solver::estimate), if the budget allows one.
    pub fn refine(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        let Some(debt) = &problem.debt else {
            return self.exact(problem, weights, budget);
        };
        if budget.steps() <= 2 * NARROW_BEAM {
            return Err(OutOfBudget);
        }
        // A beam that a deadline cuts short gives nothing, so it does not plan on the whole budget.
        let tally = budget.at_most(budget.steps() / 3 * 2, |budget| {
            by_one_beam(problem, debt, weights, budget)
        })?;
        // Unlike a count, a beam that finds nothing has proved nothing.
        (tally.weight > 0.0).then_some(tally).ok_or(OutOfBudget)
    }
}

/// A heat map with its error, within the budget. `known` is one layout of the problem, or nothing.
/// `None` if no layout was found.
pub(crate) fn sample(
    problem: &Problem,
    weights: &PlacementMap,
    known: &[Ship],
    seed: u64,
    threads: Threads,
    budget: &mut Budget,
) -> Option<Sample> {
    match &problem.debt {
        Some(debt) => sample_by_beams(problem, debt, weights, seed, threads, budget),
        None => sample_by_chains(problem, weights, known, seed, threads, budget),
    }
}

/// A fair sample of the layouts, as large as the budget allows. It may be empty, though some fit.
pub(crate) fn draw_many(
    problem: &Problem,
    weights: &PlacementMap,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Vec<WeightedLayout>, OutOfBudget> {
    let debt = match &problem.debt {
        Some(debt) => debt,
        None => &Debt::of_open_hits(&problem.groups, &problem.room),
    };
    Ladder::new(problem, debt, weights, budget)?.haul(random, budget)
}

/// A beam first guesses how many layouts there are, and so how long counting them is worth.
fn count_if_few(
    problem: &Problem,
    debt: &Debt,
    ones: &PlacementMap,
    budget: &mut Budget,
) -> Result<(Tally, Count), OutOfBudget> {
    let mut guess_within = |steps| {
        let pilot = budget.at_most(steps, |budget| by_one_beam(problem, debt, ones, budget));
        pilot.map_or(0.0, |tally| tally.weight)
    };
    let mut guess = guess_within(PILOT_BEAM);
    if guess == 0.0 {
        guess = guess_within(10 * PILOT_BEAM);
    }
    if guess > budget.steps() as f64 {
        // A layout takes about a step at best. Giving up now leaves the time to the sampler.
        return Err(OutOfBudget);
    }
    if guess > 0.0 && guess < FEW_LAYOUTS {
        return count_paying(problem, debt, ones, &mut budget.renewed(FEW_LAYOUTS_STEPS));
    }
    count_paying(problem, debt, ones, budget)
}

fn by_one_beam(
    problem: &Problem,
    debt: &Debt,
    weights: &PlacementMap,
    budget: &mut Budget,
) -> Result<Tally, OutOfBudget> {
    let ladder = Ladder::new(problem, debt, weights, budget)?;
    let haul = ladder.haul(&mut Random::seed_from_u64(0), budget)?;
    Ok(ladder.tally(&haul))
}

fn choose_method<'a>(
    problem: &'a Problem,
    weights: &PlacementMap,
    budget: &mut Budget,
) -> Result<Method<'a>, OutOfBudget> {
    if let Some(debt) = &problem.debt {
        return Ok(Method::Walk(debt));
    }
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
    // Pricing is most of the cost of a tree with many open hits, which may still be far below the sweep's.
    let for_pricing = cheap.max(fair / 4);
    let tree_cost = budget.at_most(for_pricing, |budget| tree.cost(limit, budget));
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
