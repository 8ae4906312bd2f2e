//! Narrows an impossible position down to the results that make it so.

use super::witness::find_layout;
use crate::engine::rules::{Bitboard, Cell, Observations};
use crate::engine::solver::budget::{Budget, MILLISECOND};
use crate::engine::solver::problem::Problem;

const ALL_STEPS: u64 = 600 * MILLISECOND;
const STEPS_PER_PROOF: u64 = 60 * MILLISECOND;

/// Cells whose results no layout fits, even if all others are forgotten. As far as the budget
/// reaches, each miss and each patch of hits among them is needed for that. Where there is a
/// choice, those `near` a cell are kept.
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
    seen.rules().board() - seen.unshot() - forgotten
}

fn is_impossible_without(forgotten: Bitboard, seen: &Observations, budget: &mut Budget) -> bool {
    let rest = seen.without(forgotten);
    rest.is_ok_and(|rest| find_layout(&Problem::new(&rest), &[], budget) == Ok(None))
}
