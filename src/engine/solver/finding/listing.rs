//! All the layouts of a position, when they are few.

use crate::engine::rules::{Observations, Ship};
use crate::engine::solver::budget::Budget;
use crate::engine::solver::problem::Problem;
use crate::engine::solver::summing::first_by_walk;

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
