//! Volleys that are tried on every layout that is left, each followed by volleys at the likeliest
//! cells until the fleet has sunk.

use std::cmp::Reverse;
use std::ops::AddAssign;

use super::cost_of_a_turn;
use crate::engine::rules::{Bitboard, Cell, Observations, Rules, Ship};
use crate::engine::solver::{Budget, OutOfBudget};
use crate::engine::strategy::aim::ROUNDING;
use crate::engine::strategy::rollout::CellCounts;
use crate::engine::strategy::table::{ListedLayout, Order, Table, bits, partition};

const STEPS_PER_TURN: u64 = 60;
const STEPS_PER_LAYOUT_AND_TURN: u64 = 5;

/// How a game goes on average, from some turn on.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub turns: f64,
    /// The turns, each by its cost against that of the present turn.
    pub cost: f64,
}

impl AddAssign for Outcome {
    fn add_assign(&mut self, other: Outcome) {
        self.turns += other.turns;
        self.cost += other.cost;
    }
}

/// A position whose layouts are few enough to play them all out.
pub(super) struct PlayOut {
    rollout: VolleyRollout,
    layouts: Vec<ListedLayout>,
}

impl PlayOut {
    /// `weights` has the chance of each of `all` the layouts. `None` if they cover too many cells.
    pub fn new(
        all: &[Vec<Ship>],
        weights: &[f64],
        shots: usize,
        seen: &Observations,
    ) -> Option<PlayOut> {
        let (table, layouts) = Table::of(all, Order::Any, seen)?;
        let mut rollout = VolleyRollout {
            table,
            weights: weights.to_vec(),
            shots,
            rules: *seen.rules(),
            present_cost: 1.0,
        };
        rollout.present_cost = rollout.cost_of_a_turn(layouts.first()?, 0);
        Some(PlayOut { rollout, layouts })
    }

    /// The outcomes of two volleys, with the best later play that the budget allows for both.
    pub fn outcomes_of(
        &mut self,
        volleys: [&[Cell]; 2],
        budget: &mut Budget,
    ) -> Result<[Outcome; 2], OutOfBudget> {
        let [one, other] = volleys.map(|volley| self.bits_of(volley));
        let swaps = (self.rollout.shots * self.rollout.table.cells().len()) as u64;
        let mut both = |later, budget: &mut Budget| {
            let mut fire = |volley| {
                self.rollout
                    .fire(volley, later, &mut self.layouts, 0, budget)
            };
            let first = fire(&one)?;
            Ok([first, if one == other { first } else { fire(&other)? }])
        };
        let steps = budget.steps();
        let quick = both(Later::Likeliest, budget)?;
        if (steps - budget.steps()) * swaps > budget.steps() {
            return Ok(quick);
        }
        both(Later::Improved, budget).or(Ok(quick))
    }

    /// Shots at sure water have no bit.
    fn bits_of(&self, volley: &[Cell]) -> Vec<usize> {
        volley
            .iter()
            .filter_map(|&cell| self.rollout.table.bit_of(cell))
            .collect()
    }

    /// Swaps cells of the `volley` for others that are `allowed`, for as long as that costs less.
    pub fn improve(&mut self, volley: &mut [Cell], allowed: Bitboard, budget: &mut Budget) {
        let rivals = self.likeliest_first(allowed);
        let planned = self.bits_of(volley);
        let unplanned = rivals.iter().filter(|bit| !planned.contains(bit));
        // These cells take the places of any shots at sure water.
        let stand_ins = unplanned.take(volley.len() - planned.len());
        let mut best: Vec<usize> = planned.iter().chain(stand_ins).copied().collect();
        if best.len() < volley.len() {
            return;
        }
        // When the budget ends, the best volley so far stands.
        let _ = self
            .rollout
            .climb(&mut best, &rivals, &mut self.layouts, 0, budget);
        for (cell, bit) in volley.iter_mut().zip(best) {
            *cell = self.rollout.table.cells()[bit];
        }
    }

    /// The bits of the `allowed` cells, likeliest first.
    fn likeliest_first(&self, allowed: Bitboard) -> Vec<usize> {
        let mut counted = Vec::new();
        for (bit, &cell) in self.rollout.table.cells().iter().enumerate() {
            if allowed.contains(cell) {
                let covering = self.layouts.iter().filter(|layout| layout.covers(bit));
                counted.push((
                    bit,
                    (self.rollout.chance_of(covering) / ROUNDING).round() as u64,
                ));
            }
        }
        counted.sort_by_key(|&(_, chance)| Reverse(chance));
        counted.into_iter().map(|(bit, _)| bit).collect()
    }
}

/// How the later volleys of a game are chosen.
#[derive(Clone, Copy, PartialEq)]
enum Later {
    Likeliest,
    /// The likeliest cells, improved by swaps.
    Improved,
}

/// Plays games of volleys out.
struct VolleyRollout {
    table: Table,
    /// The chance of each layout, by its index.
    weights: Vec<f64>,
    /// The shots in each volley.
    shots: usize,
    rules: Rules,
    /// What the turn at hand costs, which is the unit of all costs.
    present_cost: f64,
}

impl VolleyRollout {
    fn chance_of<'a>(&self, layouts: impl IntoIterator<Item = &'a ListedLayout>) -> f64 {
        layouts
            .into_iter()
            .map(|layout| self.weights[layout.index as usize])
            .sum()
    }

    fn cost_of_a_turn(&self, layout: &ListedLayout, fired_at: u128) -> f64 {
        let ships = self.table.ships_of(layout.index).iter();
        let afloat =
            ships.filter(|&&ship| self.table.ships[usize::from(ship)].vital & !fired_at != 0);
        cost_of_a_turn(afloat.count(), &self.rules)
    }

    /// What so many `turns` add to the outcome, if no ship sinks before the last of them. The
    /// `layouts` have answered alike so far.
    fn spend(&self, turns: usize, layouts: &[ListedLayout], fired_at: u128) -> Outcome {
        let turns = turns as f64 * self.chance_of(layouts);
        let cost = turns * self.cost_of_a_turn(&layouts[0], fired_at) / self.present_cost;
        Outcome { turns, cost }
    }

    /// Changes the `best` volley among the `rivals`, until no change helps.
    fn climb(
        &self,
        best: &mut Vec<usize>,
        rivals: &[usize],
        layouts: &mut [ListedLayout],
        fired_at: u128,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        // A change brings in one cell, or all that is left of a layout. No chain of single swaps may
        // lead to such a volley, as only the whole of it can end the game.
        let allowed = rivals.iter().fold(0u128, |all, bit| all | 1 << bit);
        let remains = layouts.iter().map(|layout| layout.cells & !fired_at);
        let fits =
            |cells: &u128| cells & !allowed == 0 && cells.count_ones() as usize <= best.len();
        let singles = rivals.iter().map(|bit| 1 << bit);
        let changes: Vec<u128> = singles.chain(remains.filter(fits)).collect();

        let mut cost_of = |volley: &[usize]| {
            Ok(self
                .fire(volley, Later::Likeliest, layouts, fired_at, budget)?
                .cost)
        };
        let mut least = cost_of(best)?;
        loop {
            let least_before = least;
            for &change in &changes {
                for volley in volleys_with(change, best) {
                    let cost = cost_of(&volley)?;
                    if cost < least - ROUNDING {
                        (*best, least) = (volley, cost);
                    }
                }
            }
            if least == least_before {
                return Ok(());
            }
        }
    }

    /// The part that these `layouts` have in the outcome, the turn of this `volley` included.
    fn fire(
        &self,
        volley: &[usize],
        later: Later,
        layouts: &mut [ListedLayout],
        fired_before: u128,
        budget: &mut Budget,
    ) -> Result<Outcome, OutOfBudget> {
        budget.spend(STEPS_PER_TURN + STEPS_PER_LAYOUT_AND_TURN * layouts.len() as u64)?;
        let fired_at = volley.iter().fold(fired_before, |all, bit| all | 1 << bit);
        for layout in layouts.iter_mut() {
            layout.heard = self.answers_of(layout, volley, fired_before);
        }
        let mut outcome = self.spend(1, layouts, fired_before);
        let mut rest = layouts;
        while let Some(&ListedLayout { heard, .. }) = rest.first() {
            let (alike, others) = partition(rest, |layout| layout.heard == heard);
            outcome += self.play_on(later, alike, fired_at, budget)?;
            rest = others;
        }
        Ok(outcome)
    }

    /// As [`fire`](VolleyRollout::fire), for the turns after a volley. The `layouts` have answered
    /// alike so far, so they have the same number of decks left.
    fn play_on(
        &self,
        later: Later,
        layouts: &mut [ListedLayout],
        fired_at: u128,
        budget: &mut Budget,
    ) -> Result<Outcome, OutOfBudget> {
        let decks = (layouts[0].cells & !fired_at).count_ones() as usize;
        let fewest_turns = decks.div_ceil(self.shots);
        let covered = layouts.iter().fold(0, |all, layout| all | layout.cells);
        let cells_in_question = (covered & !fired_at).count_ones() as usize;
        let may_get_cheaper =
            || fewest_turns > 1 && self.cost_of_a_turn(&layouts[0], fired_at) > 1.0;
        if cells_in_question <= fewest_turns * self.shots && !may_get_cheaper() {
            return Ok(self.spend(fewest_turns, layouts, fired_at));
        }
        let mut volley = self.likeliest_volley(layouts, fired_at);
        if later == Later::Improved {
            let rivals: Vec<usize> = bits(covered & !fired_at).collect();
            self.climb(&mut volley, &rivals, layouts, fired_at, budget)?;
        }
        self.fire(&volley, later, layouts, fired_at, budget)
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
            if !self.rules.has_totals() {
                key = key.rotate_left(3);
            }
            key = key.wrapping_add(self.table.answer_of(layout, bit, fired_at) as u32);
        }
        key
    }
}

/// Volleys that differ from the `old` one in having all these `cells`. Each gives up other old cells.
fn volleys_with(cells: u128, old: &[usize]) -> Vec<Vec<usize>> {
    let new: Vec<usize> = bits(cells).filter(|bit| !old.contains(bit)).collect();
    let places: Vec<usize> = (0..old.len())
        .filter(|&place| cells >> old[place] & 1 == 0)
        .collect();
    if new.is_empty() {
        return Vec::new();
    }
    let put_in = |places: &[usize]| {
        let mut volley = old.to_vec();
        places
            .iter()
            .zip(&new)
            .for_each(|(&place, &bit)| volley[place] = bit);
        volley
    };
    places.windows(new.len()).map(put_in).collect()
}
