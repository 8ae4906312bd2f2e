//! One shot, and the play that follows it on every listed layout.

use super::counts::CellCounts;
use super::listed::{ListedLayout, ListedShips};
use crate::engine::solver::{Budget, OutOfBudget};
use crate::engine::strategy::logarithm::ln;

const STEPS_PER_SHOT: u64 = 6;

/// Sums over all the listed layouts.
#[derive(Default)]
pub(super) struct LineTotals {
    /// Of the shot that is tried.
    pub first_misses: usize,
    /// Those among them.
    pub misses: usize,
    /// The logarithm of the layouts that are left at the end.
    pub entropy: f64,
}

/// Play starts at the cell of this `bit`, and stops when no more than the `fewest` layouts are left.
pub(super) fn play_line(
    layouts: &mut [ListedLayout],
    ships: &ListedShips,
    bit: usize,
    fewest: usize,
    budget: &mut Budget,
) -> Result<LineTotals, OutOfBudget> {
    let entropy = |left: usize| left as f64 * ln(left.max(1) as f64);
    let mut line = Rollout {
        ships,
        entropies: (0..=fewest).map(entropy).collect(),
        totals: LineTotals::default(),
        budget,
    };
    line.totals.first_misses = line.shoot(layouts, bit, 0)?;
    Ok(line.totals)
}

struct Rollout<'a, 'b> {
    ships: &'a ListedShips,
    /// For each number of layouts at which play stops, that times its logarithm.
    entropies: Vec<f64>,
    totals: LineTotals,
    budget: &'a mut Budget<'b>,
}

impl Rollout<'_, '_> {
    /// Returns how many of the `layouts` this very shot misses.
    fn shoot(
        &mut self,
        layouts: &mut [ListedLayout],
        bit: usize,
        fired_before: u128,
    ) -> Result<usize, OutOfBudget> {
        self.budget.pass(STEPS_PER_SHOT + layouts.len() as u64)?;
        let fired_at = fired_before | 1 << bit;
        let (missed, mut struck) = partition(layouts, |layout| !layout.covers(bit));
        self.totals.misses += missed.len();
        self.play_on(missed, fired_at)?;
        let ships = self.ships;
        if ships.answer_alike(bit, fired_at) {
            self.play_on(struck, fired_at)?;
            return Ok(missed.len());
        }
        while let Some(first) = struck.first() {
            let answer = ships.answer_of(first, bit, fired_at);
            let (alike, others) = partition(struck, |layout| {
                ships.answer_of(layout, bit, fired_at) == answer
            });
            self.play_on(alike, fired_at)?;
            struck = others;
        }
        Ok(missed.len())
    }

    fn play_on(
        &mut self,
        layouts: &mut [ListedLayout],
        mut fired_at: u128,
    ) -> Result<(), OutOfBudget> {
        if let Some(entropy) = self.entropies.get(layouts.len()) {
            self.totals.entropy += entropy;
            return Ok(());
        }
        let counts = CellCounts::of(layouts);
        while let Some((bit, count)) = counts.largest(!fired_at) {
            let tells_nothing =
                count == layouts.len() && self.ships.answer_alike(bit, fired_at | 1 << bit);
            if !tells_nothing {
                return self.shoot(layouts, bit, fired_at).map(drop);
            }
            fired_at |= 1 << bit;
        }
        Ok(())
    }
}

/// Those that are `wanted`, and the others.
#[inline(always)]
pub(super) fn partition(
    layouts: &mut [ListedLayout],
    wanted: impl Fn(&ListedLayout) -> bool,
) -> (&mut [ListedLayout], &mut [ListedLayout]) {
    let mut count = 0;
    for index in 0..layouts.len() {
        // Swapping every one is faster than a branch that cannot be foreseen.
        let is_wanted = wanted(&layouts[index]);
        layouts.swap(index, count);
        count += usize::from(is_wanted);
    }
    layouts.split_at_mut(count)
}
