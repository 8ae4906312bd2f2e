//! One volley, and the turns that follow it on every listed layout.

use super::counts::CellCounts;
use super::line::partition;
use super::listed::{ListedLayout, ListedShips};
use crate::engine::solver::{Budget, OutOfBudget};

const STEPS_PER_TURN: u64 = 20;
const STEPS_PER_LAYOUT: u64 = 5;

/// Plays games of volleys out.
pub(super) struct VolleyRollout<'a> {
    pub ships: &'a ListedShips,
    /// In each volley.
    pub shots: usize,
    /// Whether the answers do not say which shot each belongs to.
    pub has_totals: bool,
}

impl VolleyRollout<'_> {
    /// The turns of all the `layouts` together, that of this `volley` included.
    pub fn turns_with(
        &self,
        volley: &[usize],
        layouts: &mut [ListedLayout],
        fired_before: u128,
        budget: &mut Budget,
    ) -> Result<usize, OutOfBudget> {
        budget.spend(STEPS_PER_TURN + STEPS_PER_LAYOUT * layouts.len() as u64)?;
        let fired_at = volley.iter().fold(fired_before, |all, bit| all | 1 << bit);
        for layout in layouts.iter_mut() {
            layout.heard = self.answers_of(layout, volley, fired_before);
        }
        let mut turns = layouts.len();
        let mut rest = layouts;
        while let Some(&ListedLayout { heard, .. }) = rest.first() {
            let (alike, others) = partition(rest, |layout| layout.heard == heard);
            turns += self.turns_left(alike, fired_at, budget)?;
            rest = others;
        }
        Ok(turns)
    }

    /// The `layouts` have answered alike so far, so they have the same number of decks left.
    fn turns_left(
        &self,
        layouts: &mut [ListedLayout],
        fired_at: u128,
        budget: &mut Budget,
    ) -> Result<usize, OutOfBudget> {
        let decks = (layouts[0].cells & !fired_at).count_ones() as usize;
        let fewest_turns = decks.div_ceil(self.shots);
        let covered = layouts.iter().fold(0, |all, layout| all | layout.cells);
        let cells_in_question = (covered & !fired_at).count_ones() as usize;
        if cells_in_question <= fewest_turns * self.shots {
            return Ok(fewest_turns * layouts.len());
        }
        let volley = self.likeliest_volley(layouts, fired_at);
        self.turns_with(&volley, layouts, fired_at, budget)
    }

    /// Each shot goes to the likeliest cell, if those before it have had their likelier outcomes.
    fn likeliest_volley(&self, layouts: &mut [ListedLayout], mut fired_at: u128) -> Vec<usize> {
        let mut volley = Vec::with_capacity(self.shots);
        // Those with the outcomes so far are kept at the front.
        let mut supposed = layouts.len();
        while volley.len() < self.shots {
            let likely = &mut layouts[..supposed];
            match CellCounts::of(likely).largest(!fired_at) {
                Some((bit, count)) => {
                    volley.push(bit);
                    fired_at |= 1 << bit;
                    let strikes = 2 * count >= supposed;
                    let fits = |layout: &ListedLayout| layout.covers(bit) == strikes;
                    supposed = partition(likely, fits).0.len();
                }
                // They would all be sunk, so the spare shots are for the others.
                None if supposed < layouts.len() => supposed = layouts.len(),
                None => break,
            }
        }
        volley
    }

    /// A key for all that the layout answers.
    fn answers_of(&self, layout: &ListedLayout, volley: &[usize], mut fired_at: u128) -> u32 {
        let mut key = 0u32;
        for &bit in volley {
            fired_at |= 1 << bit;
            if !self.has_totals {
                key = key.rotate_left(3);
            }
            if layout.covers(bit) {
                key = key.wrapping_add(self.ships.answer_of(layout, bit, fired_at) as u32);
            }
        }
        key
    }
}
