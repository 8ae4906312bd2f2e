//! Decides whether a position has any layout at all, cheapest method first.

use std::ops::ControlFlow;

use rand::SeedableRng;

use super::repair::repair;
use super::sweep::Sweep;
use super::{Budget, MILLISECOND, OutOfBudget, PlacementMap, Problem, Random, each_layout};
use crate::engine::rules::Ship;

/// Enough to decide every position of every preset.
pub(crate) const PROOF_STEPS: u64 = 1400 * MILLISECOND;

/// One layout, or `None` when it is proved that there is none. `hint` is a layout that nearly fits.
pub(crate) fn witness(
    problem: &Problem,
    hint: &[Ship],
    budget: &mut Budget,
) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    let mut random = Random::seed_from_u64(0);
    for steps in [MILLISECOND / 10, 10 * MILLISECOND] {
        if let Ok(verdict) = budget.at_most(steps, |budget| first_layout(problem, budget)) {
            return Ok(verdict);
        }
        if let Ok(layout) = budget.at_most(2 * steps, |budget| {
            repair(problem, hint, &mut random, budget)
        }) {
            return Ok(Some(layout));
        }
    }
    let sweep = budget.at_most(budget.steps() / 10 * 7, |budget| {
        Sweep::new(problem, &PlacementMap::ones(&problem.rules), budget)
    });
    if let Ok(sweep) = sweep {
        return Ok(sweep
            .draw(&mut random)
            .map(|ships| [&problem.fixed[..], &ships].concat()));
    }
    let repaired = budget.at_most(budget.steps() / 3 * 2, |budget| {
        repair(problem, hint, &mut random, budget)
    });
    repaired
        .map(Some)
        .or_else(|OutOfBudget| first_layout(problem, budget))
}

fn first_layout(problem: &Problem, budget: &mut Budget) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    let mut found = None;
    each_layout(problem, budget, &mut |layout| {
        found = Some(layout.to_vec());
        ControlFlow::Break(())
    })?;
    Ok(found)
}
