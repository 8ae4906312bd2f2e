//! Independent layouts, each in proportion to its weight, from whichever method can count them.

use rand::seq::IndexedRandom;

use super::budget::{Budget, OutOfBudget};
use super::counting::{Solver, check_if_few};
use super::numbers::PlacementMap;
use super::problem::Problem;
use super::reservoir::Reservoir;
use super::sampling::RandomLayouts;
use super::summing::draw_by_walk;
use super::symmetry::Folded;
use crate::engine::host::Random;
use crate::engine::rules::{Flip, Ship};

/// The steps for rejection. After so many, counting where the next ship can lie is quicker than
/// more tries.
const REJECTION_STEPS: u64 = 3_000;

/// Layouts that have been drawn as far as a count lays ships one by one. The branching method
/// leaves the last few ships to a formula, so those ships are added when a layout is taken.
pub(crate) struct Draws {
    /// The weight of all the problem's layouts.
    pub weight: f64,
    /// The first ships of each layout. They cover the open hits, and do not include the fixed
    /// ships.
    starts: Vec<Vec<Ship>>,
    endings: RandomLayouts,
    /// The flips by which the problem was folded.
    flips: Vec<Flip>,
}

impl Draws {
    /// Draws `count` layouts, if an exact count is within the budget.
    pub fn new(
        count: usize,
        problem: &Problem,
        weights: &PlacementMap,
        solver: &mut Solver,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Draws, OutOfBudget> {
        let mut reservoir = Reservoir::new(count, random);
        let folded = Folded::new(problem, weights);
        let (problem, weights) = match &folded {
            Some(folded) => (&folded.problem, &folded.weights),
            None => (problem, weights),
        };
        let weight = match &problem.demand {
            Some(demand) => {
                check_if_few(problem, demand, budget)?;
                draw_by_walk(problem, demand, weights, &mut reservoir, budget)?
            }
            None => solver.draw(problem, weights, &mut reservoir, budget)?,
        };
        Ok(Draws {
            weight,
            starts: reservoir.into_slots(),
            endings: RandomLayouts::new(problem, weights.clone()),
            flips: folded.map(|folded| folded.flips).unwrap_or_default(),
        })
    }

    /// The next whole layout. The weight must not be zero.
    pub fn take(
        &mut self,
        solver: &mut Solver,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Ship>, OutOfBudget> {
        let mut laid = self.starts.pop().ok_or(OutOfBudget)?;
        let mut ships = loop {
            let complete = |budget: &mut Budget| self.endings.complete(&laid, random, budget);
            match budget.at_most(REJECTION_STEPS, complete) {
                Ok(ships) => break ships,
                Err(OutOfBudget) => laid.push(self.next_ship(&laid, solver, random, budget)?),
            }
        };
        let problem = self.endings.problem();
        if let Some(flip) = self.flips.choose(random) {
            for ship in &mut ships {
                *ship = problem.rules.flipped_ship(*ship, *flip);
            }
        }
        Ok(problem.layout_with(ships))
    }

    /// Draws one more ship, by its exact chances beside the ships that are `laid`.
    fn next_ship(
        &self,
        laid: &[Ship],
        solver: &mut Solver,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Ship, OutOfBudget> {
        let rest = self.endings.problem().with_fixed(laid);
        let mass = solver.exact(&rest, self.endings.weights(), budget)?.mass;
        let placements: Vec<Ship> = rest.groups[0].ships_in(rest.room.free).collect();
        let ship = placements.choose_weighted(random, |&ship| mass[ship].max(0.0));
        ship.copied().map_err(|_| OutOfBudget)
    }
}
