//! Visits every layout, depth first.

use super::ladder::Ladder;
use crate::engine::rules::{Bitboard, Ship};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::{Count, PlacementMap};
use crate::engine::solver::tally::Tally;

struct Walk<'a> {
    ladder: &'a Ladder<'a>,
    /// The debt that is left to each rung, one after another.
    debts: Vec<u64>,
    laid: Vec<Ship>,
    /// By rung and way.
    mass: Vec<Vec<f64>>,
    layouts: u64,
    /// The walk lists the layouts and ends at this many, or with `None` only sums them.
    wanted: Option<usize>,
    listed: Vec<Vec<Ship>>,
}

impl Ladder<'_> {
    /// The exact tally, and the number of layouts that have any weight.
    pub fn count(&self, budget: &mut Budget) -> Result<(Tally, Count), OutOfBudget> {
        let mut walk = Walk::new(self, None);
        let weight = walk.all(budget)?;
        let mut mass = PlacementMap::zeros(&self.problem.rules);
        for (rung, by_way) in walk.mass.iter().enumerate() {
            for (way, found) in self.choices(rung).ways.iter().zip(by_way) {
                mass[way.ship] += found;
            }
        }
        let tally = Tally::new(self.problem, &self.weights, weight, mass, weight);
        Ok((tally, Count::new(walk.layouts.into())))
    }

    /// The first so many layouts, or all if there are fewer.
    pub fn first_layouts(
        &self,
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Ship>>, OutOfBudget> {
        let mut walk = Walk::new(self, Some(wanted));
        walk.all(budget)?;
        Ok(walk.listed)
    }
}

impl<'a> Walk<'a> {
    fn new(ladder: &'a Ladder, wanted: Option<usize>) -> Walk<'a> {
        let rungs = ladder.rungs.len();
        let zeros = |rung| vec![0.0; ladder.choices(rung).ways.len()];
        Walk {
            ladder,
            debts: ladder.ledger.in_full().repeat(rungs + 1),
            laid: Vec::new(),
            mass: (0..rungs).map(zeros).collect(),
            layouts: 0,
            wanted,
            listed: Vec::new(),
        }
    }

    fn all(&mut self, budget: &mut Budget) -> Result<f64, OutOfBudget> {
        if self.ladder.rungs.is_empty() {
            // No ship is left to pay.
            return Ok(0.0);
        }
        self.climb(0, &self.ladder.problem.room.free, 0, 1.0, budget)
    }

    /// The weight of the ways to finish from `rung`, given ships of weight `below` it.
    fn climb(
        &mut self,
        rung: usize,
        free: &Bitboard,
        first_way: usize,
        below: f64,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        let ladder = self.ladder;
        let pages = ladder.ledger.pages.len();
        let here = rung * pages..(rung + 1) * pages;
        let is_last = rung + 1 == ladder.rungs.len();
        let next_is_equal = !is_last && ladder.rungs[rung + 1] == ladder.rungs[rung];
        let ways = &ladder.choices(rung).ways;
        let bundles = ladder.bundles_for(rung, &self.debts[here.clone()]);
        budget.spend(ladder.steps_for(bundles.len()))?;

        let mut total = 0.0;
        for bundle in bundles.iter().filter(|bundle| bundle.ways.end > first_way) {
            if ladder
                .outlook(rung, &self.debts[here.clone()], bundle)
                .is_none()
            {
                continue;
            }
            budget.spend(1 + bundle.ways.len() as u64 / 2)?;
            for (page, share) in bundle.share.iter().enumerate() {
                self.debts[here.end + page] = self.debts[here.start + page] - share;
            }
            for index in bundle.ways.start.max(first_way)..bundle.ways.end {
                let way = &ways[index];
                if !free.holds(way.ship) {
                    continue;
                }
                self.laid.push(way.ship);
                let above = if is_last {
                    self.arrive()
                } else {
                    // Equal ships are laid in order, so that each layout comes up once.
                    let first_way = if next_is_equal { index + 1 } else { 0 };
                    let rest = *free - way.zone;
                    self.climb(rung + 1, &rest, first_way, below * way.weight, budget)?
                };
                self.laid.pop();
                self.mass[rung][index] += below * way.weight * above;
                total += way.weight * above;
                if self.wanted == Some(self.listed.len()) {
                    return Ok(total);
                }
            }
        }
        Ok(total)
    }

    #[inline(always)]
    fn arrive(&mut self) -> f64 {
        self.layouts += 1;
        if self.wanted.is_some() {
            let laid = self.laid.iter().copied();
            self.listed.push(self.ladder.problem.layout_with(laid));
        }
        1.0
    }
}
