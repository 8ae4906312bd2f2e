//! Finds one layout, proves that there is none and why, or lists a few.

use rand::SeedableRng;

use super::repair::repair;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Observations, Rules, Ship, Touch};
use crate::engine::solver::budget::{Budget, MILLISECOND, OutOfBudget};
use crate::engine::solver::demand::Demand;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::Problem;
use crate::engine::solver::summing::{BeamPlan, first_by_walk};
use crate::engine::solver::sweep::Sweep;

/// Enough steps to decide every position of every preset.
pub(crate) const PROOF_STEPS: u64 = 1400 * MILLISECOND;

/// One layout, or `None` when it is proved that there is none. `hint` is a layout that nearly fits.
pub(crate) fn find_layout(
    problem: &Problem,
    hint: &[Ship],
    budget: &mut Budget,
) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    let random = &mut Random::seed_from_u64(0);
    if let Some(demand) = &problem.demand {
        return find_for_demand(problem, demand, random, budget);
    }
    if is_overfull(&problem.rules) {
        return Ok(None);
    }
    // Mending the hint usually takes less than setting a walk up.
    for steps in [MILLISECOND / 10, 10 * MILLISECOND] {
        if let Ok(layout) = budget.at_most(steps, |budget| repair(problem, hint, random, budget)) {
            return Ok(Some(layout));
        }
        if let Ok(verdict) = budget.at_most(2 * steps, |budget| first_layout(problem, budget)) {
            return Ok(verdict);
        }
    }

    let ones = PlacementMap::ones(&problem.rules);
    let for_sweep = budget.steps() / 10 * 7;
    if let Ok(sweep) = budget.at_most(for_sweep, |budget| Sweep::new(problem, &ones, budget)) {
        return Ok(sweep.draw(random).map(|ships| problem.layout_with(ships)));
    }
    let for_repair = budget.steps() / 3 * 2;
    if let Ok(layout) = budget.at_most(for_repair, |budget| repair(problem, hint, random, budget)) {
        return Ok(Some(layout));
    }
    first_layout(problem, budget)
}

fn first_layout(problem: &Problem, budget: &mut Budget) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    Ok(first_by_walk(problem, 1, budget)?.pop())
}

/// Whether the ships need more cells than there are.
fn is_overfull(rules: &Rules) -> bool {
    let (claimed, room) = rules.cells_with_margins();
    rules.decks() > rules.targets() || rules.touch() == Touch::None && claimed > room
}

/// Finds a layout by a walk and a beam in turn. A walk can prove that there is no layout, but a
/// beam is not lost in one barren branch.
fn find_for_demand(
    problem: &Problem,
    demand: &Demand,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    let walk = |budget: &mut Budget| first_layout(problem, budget);
    let ones = PlacementMap::ones(&problem.rules);
    let mut beam = |budget: &mut Budget| {
        let plan = BeamPlan::new(problem, demand, &ones, budget).ok()?;
        let ships = plan.run_beam(random, budget).ok()?.pop()?.ships;
        Some(problem.layout_with(ships))
    };
    for steps in [2 * MILLISECOND, 20 * MILLISECOND, budget.steps() / 8] {
        if let Ok(verdict) = budget.at_most(steps, walk) {
            return Ok(verdict);
        }
        if let Some(layout) = budget.at_most(steps, &mut beam) {
            return Ok(Some(layout));
        }
    }
    walk(budget)
}

/// Every layout that fits what was `seen`, in every numbering where ships have names. `None` if
/// there are more than `most`, or the budget does not reach.
pub(crate) fn list_layouts(
    seen: &Observations,
    most: usize,
    budget: &mut Budget,
) -> Option<Vec<Vec<Ship>>> {
    let problem = &Problem::new(seen);
    let factors = problem.numbering_factors.iter();
    let most = factors.fold(most, |most, factor| most / factor);
    let layouts = first_by_walk(problem, most + 1, budget);
    let layouts = layouts.ok().filter(|layouts| layouts.len() <= most)?;
    let numbered = layouts
        .into_iter()
        .flat_map(|layout| seen.numberings(layout));
    Some(numbered.collect())
}

const ALL_STEPS: u64 = 600 * MILLISECOND;
const STEPS_PER_PROOF: u64 = 60 * MILLISECOND;

/// Cells whose results no layout fits, even if all other results are forgotten. As far as the
/// budget reaches, each miss and each patch of hits among them is needed for that. Where there is a
/// choice, the cells closest to `near` are kept.
pub(crate) fn culprits(seen: &Observations, near: Cell) -> Bitboard {
    let mut parts = seen.forgettable_parts();
    let distance = |cell: Cell| cell.row().abs_diff(near.row()) + cell.col().abs_diff(near.col());
    parts.sort_by_key(|part| part.cells().map(distance).min());

    let budget = &mut Budget::new(ALL_STEPS);
    let mut forgotten = Bitboard::EMPTY;
    // Most parts are innocent, so they are tried many at a time, the farthest first.
    let mut batches = vec![&parts[..]];
    while let Some(batch) = batches.pop()
        && budget.spend(Problem::steps_to_set_up(seen)).is_ok()
    {
        let with_batch = batch.iter().fold(forgotten, |all, &part| all | part);
        if budget.at_most(STEPS_PER_PROOF, |budget| {
            is_impossible_without(with_batch, seen, budget)
        }) {
            forgotten = with_batch;
        } else if batch.len() > 1 {
            let (nearer, farther) = batch.split_at(batch.len() / 2);
            batches.extend([nearer, farther]);
        }
    }
    seen.fired_at() - forgotten
}

fn is_impossible_without(forgotten: Bitboard, seen: &Observations, budget: &mut Budget) -> bool {
    let rest = seen.without(forgotten);
    rest.is_ok_and(|rest| find_layout(&Problem::new(&rest), &[], budget) == Ok(None))
}
