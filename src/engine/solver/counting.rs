//! Counts, estimates or samples a position, by whichever method suits it.

use rand::SeedableRng;

use super::branching::{Kernels, Leaves, Tree};
use super::budget::{Budget, MILLISECOND, OutOfBudget};
use super::demand::Demand;
use super::group::Group;
use super::numbers::{Count, PlacementMap};
use super::problem::{Problem, Tally};
use super::reservoir::Reservoir;
use super::sampling::{Sample, sample_by_beams, sample_by_chains};
use super::summing::{BeamPlan, WeightedLayout, count_by_walk};
use super::sweep::{Sweeper, SystematicSample};
use super::symmetry::Folded;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Rules, Ship, Touch};

/// A tree this cheap is counted without first trying the sweep.
const CHEAP_TREE: u64 = 8 * MILLISECOND;
/// As [`CHEAP_TREE`], where ships keep apart.
const SMALL_TREE: u64 = MILLISECOND / 10;
const MOST_SHIPS_IN_A_SHALLOW_TREE: usize = 5;
/// Up to this cost the sweep is tried only for as long as it could still beat the tree.
const FAIR_TREE: u64 = 300 * MILLISECOND;
/// Across so few cells the sweep's patterns stay short, even if ships touch.
const NARROW_BOARD: usize = 6;
/// Shapes have no forest, so they are walked if they can be laid in no more ways than this, clashes
/// included.
const MOST_WAYS_TO_WALK: f64 = 1e6;
const FEW_OPEN_HITS: usize = 1;
/// The steps for a beam that gives an estimate.
const NARROW_BEAM: u64 = 2 * MILLISECOND;
/// The steps for a beam that says whether the layouts are few enough to count.
const PILOT_BEAM: u64 = 20 * MILLISECOND;

/// Counts the positions of one board and fleet. It keeps scratch space, never a position.
pub(crate) struct Solver {
    rules: Rules,
    kernels: Kernels,
    sweeper: Sweeper,
    /// The threads that an exact count may use. Not a bit of the count's result depends on them.
    pub threads: Threads,
}

/// A copy needs scratch space of its own, but not what the original's holds.
impl Clone for Solver {
    fn clone(&self) -> Solver {
        Solver::new(&self.rules)
    }
}

impl Solver {
    pub fn new(rules: &Rules) -> Solver {
        Solver {
            rules: *rules,
            kernels: Kernels::new(rules),
            sweeper: Sweeper::default(),
            threads: Threads::One,
        }
    }

    pub fn exact(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        let (tally, _) = match &problem.demand {
            Some(demand) => count_by_walk(problem, demand, weights, self.threads, budget)?,
            None => self.by_symmetry(problem, weights, false, budget)?,
        };
        Ok(tally)
    }

    /// The exact tally with every layout equally likely, and the number of layouts.
    pub fn count(
        &mut self,
        problem: &Problem,
        budget: &mut Budget,
    ) -> Result<(Tally, Count), OutOfBudget> {
        let ones = &PlacementMap::ones(&problem.rules);
        match &problem.demand {
            Some(demand) => {
                check_if_few(problem, demand, budget)?;
                count_by_walk(problem, demand, ones, self.threads, budget)
            }
            None => self.by_symmetry(problem, ones, true, budget),
        }
    }

    /// The exact tally, and at `most` so many layouts that stand for all. `None` if there is a
    /// demand or no layout, or the budget does not reach. Listing the layouts is not charged to the
    /// budget.
    pub fn count_and_sample(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        most: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Option<(Tally, SystematicSample)> {
        if problem.demand.is_some() {
            return None;
        }
        self.sweeper
            .count_and_sample(problem, weights, most, random, budget)
    }

    /// A quick tally. It is exact about the hits and first-order about the ships that lie on none,
    /// or where there is a demand, it comes from a small sample.
    pub fn estimate(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        if let Some(demand) = &problem.demand {
            return budget.at_most(NARROW_BEAM, |budget| {
                by_one_beam(problem, demand, weights, budget)
            });
        }
        let mut tree = Tree::new(problem, Leaves::Estimated);
        // Pricing takes far less than the kernels do, and so leaves the budget to another method.
        if problem.room.open.count() > FEW_OPEN_HITS {
            let limit = budget.steps() / 4 * 3;
            let price = |budget: &mut Budget| tree.cost(limit, budget);
            budget.at_most(limit / 3, price).ok_or(OutOfBudget)?;
        }
        tree.tally(&mut self.kernels, weights, budget)
    }

    /// A better tally than the [`estimate`](Solver::estimate), if the budget allows one.
    pub fn refine(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        let Some(demand) = &problem.demand else {
            return self.exact(problem, weights, budget);
        };
        if budget.steps() <= 2 * NARROW_BEAM {
            return Err(OutOfBudget);
        }
        // A beam that a deadline cuts short gives nothing, so it does not plan on the whole budget.
        let tally = budget.at_most(budget.steps() / 3 * 2, |budget| {
            by_one_beam(problem, demand, weights, budget)
        })?;
        // Unlike a count, a beam that finds nothing has proved nothing.
        (tally.weight > 0.0).then_some(tally).ok_or(OutOfBudget)
    }

    /// Counts a problem without a demand, folded if it is symmetric. The number of layouts means
    /// something only if `is_counting` is set.
    fn by_symmetry(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        is_counting: bool,
        budget: &mut Budget,
    ) -> Result<(Tally, Count), OutOfBudget> {
        if suits_a_walk(problem) {
            return count_by_walk(
                problem,
                &problem.whole_demand(),
                weights,
                Threads::One,
                budget,
            );
        }
        let Some(folded) = Folded::new(problem, weights) else {
            return self.count_unfolded(problem, weights, is_counting, budget);
        };
        let (mut tally, layouts) =
            self.count_unfolded(&folded.problem, &folded.weights, is_counting, budget)?;
        folded.unfold(&mut tally);
        Ok((tally, layouts))
    }

    fn count_unfolded(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        is_counting: bool,
        budget: &mut Budget,
    ) -> Result<(Tally, Count), OutOfBudget> {
        let counted = by_cheapest_method(problem, budget, |method, budget| match method {
            Method::Tree(tree, ..=CHEAP_TREE) => tree.count(&mut self.kernels, weights, budget),
            Method::Tree(tree, cost) => tree.count_in_portions(cost, weights, self.threads, budget),
            Method::Sweep => {
                self.sweeper
                    .count(problem, weights, is_counting, self.threads, budget)
            }
        });
        match counted {
            // The tree may have been lost in rounding. A sweep only adds.
            Err(OutOfBudget) if weights.is_steep => {
                self.sweeper
                    .count(problem, weights, is_counting, self.threads, budget)
            }
            counted => counted,
        }
    }

    /// Offers the layouts of a problem without a demand to the `reservoir`, and returns their
    /// weight.
    pub(super) fn draw(
        &mut self,
        problem: &Problem,
        weights: &PlacementMap,
        reservoir: &mut Reservoir,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        by_cheapest_method(problem, budget, |method, budget| match method {
            Method::Tree(tree, _) => tree.draw(&mut self.kernels, weights, reservoir, budget),
            Method::Sweep => Sweeper::draw(problem, weights, reservoir, budget),
        })
    }
}

/// An exact method for a problem without a demand.
enum Method<'a, 'p> {
    /// A tree, with the steps that counting it will take.
    Tree(&'a mut Tree<'p>, u64),
    Sweep,
}

/// Calls `run` with the method that is likely to be cheaper, and then with the tree if that method
/// was a sweep and failed.
fn by_cheapest_method<T>(
    problem: &Problem,
    budget: &mut Budget,
    mut run: impl FnMut(Method, &mut Budget) -> Result<T, OutOfBudget>,
) -> Result<T, OutOfBudget> {
    // Ships that keep apart are swept fast, so their tree stands a chance only if it is shallow.
    let ships: usize = problem.counts().iter().sum();
    let is_narrow = problem.rules.rows().min(problem.rules.cols()) <= NARROW_BOARD;
    let (cheap, fair) = match problem.rules.touch() {
        _ if is_narrow && ships > MOST_SHIPS_IN_A_SHALLOW_TREE => (SMALL_TREE, SMALL_TREE),
        Touch::Any => (CHEAP_TREE, FAIR_TREE),
        Touch::None if ships <= MOST_SHIPS_IN_A_SHALLOW_TREE => (SMALL_TREE, FAIR_TREE),
        Touch::None | Touch::Corners => (SMALL_TREE, SMALL_TREE),
    };
    let mut tree = Tree::new(problem, Leaves::Exact);
    let limit = fair.min(budget.steps() / 10 * 9);
    // Pricing is most of the cost of a tree with many open hits, which may still be far below the
    // sweep's.
    let for_pricing = cheap.max(fair / 4);
    let tree_cost = budget.at_most(for_pricing, |budget| tree.cost(limit, budget));
    let for_sweep = match tree_cost {
        Some(cost) if cost <= cheap => return run(Method::Tree(&mut tree, cost), budget),
        Some(cost) => (cost / 2).min(budget.steps().saturating_sub(cost)),
        None => u64::MAX,
    };
    if let Ok(outcome) = budget.at_most(for_sweep, |budget| run(Method::Sweep, budget)) {
        return Ok(outcome);
    }

    // The sweep has failed, so a dear tree will do too, if it can be paid for.
    let quarter = budget.steps() / 4;
    let price_again = || budget.at_most(quarter, |budget| tree.cost(3 * quarter, budget));
    let cost = tree_cost.or_else(price_again).ok_or(OutOfBudget)?;
    run(Method::Tree(&mut tree, cost), budget)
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
    match &problem.demand {
        Some(demand) => sample_by_beams(problem, demand, weights, seed, threads, budget),
        None => sample_by_chains(problem, weights, known, seed, threads, budget),
    }
}

/// A weighted sample of whole layouts, as large as the budget allows. It may be empty, though some
/// fit.
pub(crate) fn draw_many(
    problem: &Problem,
    weights: &PlacementMap,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Vec<WeightedLayout>, OutOfBudget> {
    let demand = &problem.whole_demand();
    let mut layouts = BeamPlan::new(problem, demand, weights, budget)?.run_beam(random, budget)?;
    for layout in &mut layouts {
        layout.ships.extend(&problem.fixed);
    }
    Ok(layouts)
}

/// Fails if the layouts are too many for a walk over all of them to finish. A beam guesses their
/// number.
pub(super) fn check_if_few(
    problem: &Problem,
    demand: &Demand,
    budget: &mut Budget,
) -> Result<(), OutOfBudget> {
    let ones = &PlacementMap::ones(&problem.rules);
    let pilot = budget.at_most(PILOT_BEAM, |budget| {
        by_one_beam(problem, demand, ones, budget)
    });
    let guess = pilot.map_or(0.0, |tally| tally.weight);
    if guess > 2.0 * budget.steps() as f64 {
        // A layout takes half a step at best. Giving up now leaves the time to the sampler.
        return Err(OutOfBudget);
    }
    Ok(())
}

fn by_one_beam(
    problem: &Problem,
    demand: &Demand,
    weights: &PlacementMap,
    budget: &mut Budget,
) -> Result<Tally, OutOfBudget> {
    let plan = BeamPlan::new(problem, demand, weights, budget)?;
    let sample = plan.run_beam(&mut Random::seed_from_u64(0), budget)?;
    Ok(plan.tally(&sample))
}

fn suits_a_walk(problem: &Problem) -> bool {
    let ways_of = |group: &Group| {
        let placements = group.count_in(&problem.room.free) as f64;
        (1..=group.count).fold(1.0, |ways, ships| ways * placements / ships as f64)
    };
    let has_shapes = problem.groups.iter().any(|group| !group.is_straight());
    has_shapes && problem.groups.iter().map(ways_of).product::<f64>() <= MOST_WAYS_TO_WALK
}
