//! Draws whole layouts in proportion to their weight. Laying ships one after another would not:
//! it favours layouts in which the early ships leave little room.

use std::iter::repeat_n;

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::chain::Chain;
use crate::engine::host::Random;
use crate::engine::rules::{Preset, Ship};
use crate::engine::solver::budget::{Budget, MILLISECOND, OutOfBudget};
use crate::engine::solver::finding::find_layout;
use crate::engine::solver::numbers::PlacementMap;
use crate::engine::solver::problem::Problem;
use crate::engine::solver::sweep::Sweep;

const QUICK_REJECTION_STEPS: u64 = 10 * MILLISECOND;
const FINDING_STEPS: u64 = 500 * MILLISECOND;
/// The steps for each method that is tried after the quick rejection.
const METHOD_STEPS: u64 = 25 * MILLISECOND;
/// The presets get more steps, as they are promised an exact draw.
const PRESET_REJECTION_STEPS: u64 = 200 * MILLISECOND;
const PRESET_SWEEP_STEPS: u64 = 2000 * MILLISECOND;

/// Draws completions of a fleet, with tables that are worked out once.
pub(crate) struct RandomLayouts {
    problem: Problem,
    weights: PlacementMap,
    groups: Vec<RandomPlacements>,
}

/// Draws one ship of a group, as if it were alone.
struct RandomPlacements {
    ships: Vec<Ship>,
    /// The odds of the placements. `None` if all are equally likely.
    odds: Option<WeightedIndex<f64>>,
}

impl RandomPlacements {
    fn new(ships: Vec<Ship>, weights: &PlacementMap) -> RandomPlacements {
        let are_equal = ships.iter().all(|&ship| weights[ship] == weights[ships[0]]);
        let odds = if are_equal {
            None
        } else {
            WeightedIndex::new(ships.iter().map(|&ship| weights[ship])).ok()
        };
        RandomPlacements { ships, odds }
    }

    fn draw(&self, random: &mut Random) -> Option<Ship> {
        let index = match &self.odds {
            _ if self.ships.is_empty() => return None,
            Some(odds) => random.sample(odds),
            None => random.random_range(0..self.ships.len()),
        };
        Some(self.ships[index])
    }
}

impl RandomLayouts {
    pub fn new(problem: &Problem, weights: PlacementMap) -> RandomLayouts {
        let problem = problem.supported_by(&weights);
        let mut groups = Vec::new();
        for group in &problem.groups {
            let ships = group.ships_in(problem.room.free).collect();
            groups.push(RandomPlacements::new(ships, &weights));
        }
        RandomLayouts {
            problem,
            weights,
            groups,
        }
    }

    /// The problem, without the placements that have no weight.
    pub(in crate::engine::solver) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(in crate::engine::solver) fn weights(&self) -> &PlacementMap {
        &self.weights
    }

    /// A layout of a problem without open hits, or `None` when it is proved that there is none.
    ///
    /// Rejection and the sweep are exact. Fleets too dense for rejection and too large for the
    /// sweep come from a long run of a chain, which starts at `known` if that layout suits.
    pub fn draw(
        &self,
        known: &[Ship],
        random: &mut Random,
    ) -> Result<Option<Vec<Ship>>, OutOfBudget> {
        let RandomLayouts {
            problem,
            weights,
            groups,
        } = self;
        if groups.iter().any(|group| group.ships.is_empty()) {
            return Ok(None);
        }
        if let Ok(layout) = self.by_rejection(random, &mut Budget::new(QUICK_REJECTION_STEPS)) {
            return Ok(Some(layout));
        }
        let Some(start) = self.any_layout(known)? else {
            return Ok(None);
        };
        let (rejection_steps, sweep_steps) = match Preset::with_layouts_of(&problem.rules) {
            Some(_) => (PRESET_REJECTION_STEPS, PRESET_SWEEP_STEPS),
            None => (METHOD_STEPS, METHOD_STEPS),
        };
        if let Ok(layout) = self.by_rejection(random, &mut Budget::new(rejection_steps)) {
            return Ok(Some(layout));
        }
        if let Ok(sweep) = Sweep::new(problem, weights, &mut Budget::new(sweep_steps)) {
            return Ok(sweep.draw(random).map(|ships| problem.layout_with(ships)));
        }
        let mut chain = Chain::new(problem, weights, &start).ok_or(OutOfBudget)?;
        chain.mix(random, &mut Budget::new(METHOD_STEPS));
        Ok(Some(problem.layout_with(chain.ships())))
    }

    fn any_layout(&self, known: &[Ship]) -> Result<Option<Vec<Ship>>, OutOfBudget> {
        match Chain::new(&self.problem, &self.weights, known) {
            Some(_) => Ok(Some(known.to_vec())),
            None => find_layout(&self.problem, known, &mut Budget::new(FINDING_STEPS)),
        }
    }

    /// A layout of a problem without open hits.
    pub fn by_rejection(
        &self,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Ship>, OutOfBudget> {
        Ok(self
            .problem
            .layout_with(self.complete(&[], random, budget)?))
    }

    /// Adds the ships that `start` lacks. `start` has to cover the open hits. Each ship is drawn on
    /// its own until it is clear of `start`, and all are drawn afresh at the first clash among
    /// them.
    pub(in crate::engine::solver) fn complete(
        &self,
        start: &[Ship],
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Ship>, OutOfBudget> {
        let touch = self.problem.rules.touch();
        let mut order = Vec::new();
        for (group, placements) in self.problem.groups.iter().zip(&self.groups) {
            order.extend(repeat_n(placements, group.count - group.count_among(start)));
        }
        let mut laid = start.to_vec();
        while let Some(placements) = order.get(laid.len() - start.len()) {
            budget.spend(4 + laid.len() as u64)?;
            let ship = placements.draw(random).ok_or(OutOfBudget)?;
            match laid.iter().position(|&other| ship.clashes(other, touch)) {
                None => laid.push(ship),
                Some(other) if other < start.len() => {}
                Some(_) => laid.truncate(start.len()),
            }
        }
        Ok(laid)
    }
}
