//! The last volleys of a game, which are tried on every layout that is left.

use std::cmp::Reverse;

use super::line::CellCounts;
use crate::engine::rules::{Bitboard, Cell, Observations};
use crate::engine::solver::{Budget, OutOfBudget, list_layouts};
use crate::engine::strategy::table::{ListedLayout, Order, Table, partition};

/// The steps for each layout: enough to try about a hundred volleys.
const STEPS_PER_LAYOUT: u64 = 2_000;
/// The most layouts that are listed, which bounds the memory.
const MOST_LAYOUTS: u64 = 50_000;

/// A position whose layouts are few enough to play them all out.
pub(crate) struct LastVolleys {
    table: Table,
    layouts: Vec<ListedLayout>,
    has_totals: bool,
}

impl LastVolleys {
    /// Lists the layouts, which are all taken for equally likely. `None` if there are too many for
    /// the budget.
    pub fn new(seen: &Observations, budget: &mut Budget) -> Option<LastVolleys> {
        let rules = seen.rules();
        // The games that are played out fire at the likeliest cells, which does not suit heads.
        budget.check().ok().filter(|()| !rules.has_heads())?;
        let most = (budget.steps() / STEPS_PER_LAYOUT).min(MOST_LAYOUTS) as usize;
        let list_all = |budget: &mut Budget| list_layouts(seen, most, budget);
        let all = budget.at_most(budget.steps() / 8, list_all)?;
        let (table, layouts) = Table::of(&all, Order::Any, seen)?;
        Some(LastVolleys {
            table,
            layouts,
            has_totals: rules.has_totals(),
        })
    }

    /// The turns that are needed on average, the turn of this `volley` included.
    pub fn turns_with(&mut self, volley: &[Cell], budget: &mut Budget) -> Option<f64> {
        let bit_of = |&cell: &Cell| self.table.bit_of(cell);
        let bits: Vec<usize> = volley.iter().filter_map(bit_of).collect();
        let rollout = VolleyRollout {
            table: &self.table,
            shots: volley.len(),
            has_totals: self.has_totals,
        };
        let turns = rollout.turns_with(&bits, &mut self.layouts, 0, budget);
        Some(turns.ok()? as f64 / self.layouts.len() as f64)
    }

    /// Swaps cells of the `volley` for others that are `allowed`, for as long as that saves turns.
    pub fn improve(mut self, volley: &mut [Cell], allowed: Bitboard, budget: &mut Budget) {
        let rivals = self.likeliest_first(allowed);
        let bit_of = |&cell: &Cell| self.table.bit_of(cell);
        let planned: Vec<usize> = volley.iter().filter_map(bit_of).collect();
        let unplanned = rivals.iter().filter(|bit| !planned.contains(bit));
        // These cells take the places of any shots at sure water.
        let stand_ins = unplanned.take(volley.len() - planned.len());
        let mut best: Vec<usize> = planned.iter().chain(stand_ins).copied().collect();
        if best.len() < volley.len() {
            return;
        }
        // When the budget ends, the best volley so far stands.
        let _ = self.climb(&mut best, &rivals, budget);
        for (cell, bit) in volley.iter_mut().zip(best) {
            *cell = self.table.cells()[bit];
        }
    }

    /// The bits of the `allowed` cells, likeliest first.
    fn likeliest_first(&self, allowed: Bitboard) -> Vec<usize> {
        let mut counted = Vec::new();
        for (bit, &cell) in self.table.cells().iter().enumerate() {
            if allowed.contains(cell) {
                let covering = self.layouts.iter().filter(|layout| layout.covers(bit));
                counted.push((bit, covering.count()));
            }
        }
        counted.sort_by_key(|&(_, count)| Reverse(count));
        counted.into_iter().map(|(bit, _)| bit).collect()
    }

    /// Tries each of the `rivals` in each place, until no swap helps.
    fn climb(
        &mut self,
        best: &mut Vec<usize>,
        rivals: &[usize],
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let rollout = VolleyRollout {
            table: &self.table,
            shots: best.len(),
            has_totals: self.has_totals,
        };
        let mut fewest_turns = rollout.turns_with(best, &mut self.layouts, 0, budget)?;
        loop {
            let turns_before = fewest_turns;
            for &rival in rivals {
                if best.contains(&rival) {
                    continue;
                }
                let start = best.clone();
                for place in 0..start.len() {
                    let mut volley = start.clone();
                    volley[place] = rival;
                    let turns = rollout.turns_with(&volley, &mut self.layouts, 0, budget)?;
                    if turns < fewest_turns {
                        (*best, fewest_turns) = (volley, turns);
                    }
                }
            }
            if fewest_turns == turns_before {
                return Ok(());
            }
        }
    }
}

const STEPS_PER_TURN: u64 = 20;
const STEPS_PER_LAYOUT_AND_TURN: u64 = 5;

/// Plays games of volleys out.
struct VolleyRollout<'a> {
    table: &'a Table,
    /// The shots in each volley.
    shots: usize,
    /// Whether the answers do not say which shot each belongs to.
    has_totals: bool,
}

impl VolleyRollout<'_> {
    /// The turns of all the `layouts` together, the turn of this `volley` included.
    fn turns_with(
        &self,
        volley: &[usize],
        layouts: &mut [ListedLayout],
        fired_before: u128,
        budget: &mut Budget,
    ) -> Result<usize, OutOfBudget> {
        budget.spend(STEPS_PER_TURN + STEPS_PER_LAYOUT_AND_TURN * layouts.len() as u64)?;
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

    /// The turns that all the `layouts` still take together. They have answered alike so far, so
    /// they have the same number of decks left.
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

    /// A volley in which each shot goes to the likeliest cell, supposing that the shots before it
    /// have had their likelier outcomes.
    fn likeliest_volley(&self, layouts: &mut [ListedLayout], mut fired_at: u128) -> Vec<usize> {
        let mut volley = Vec::with_capacity(self.shots);
        // The layouts that fit the supposed outcomes are kept at the front.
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
                // The supposed layouts would all be sunk, so the spare shots are for the others.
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
            key = key.wrapping_add(self.table.answer_of(layout, bit, fired_at) as u32);
        }
        key
    }
}
