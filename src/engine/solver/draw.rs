//! Draws whole layouts in proportion to their weight. Laying ships one after another would not:
//! it favours layouts in which the early ships leave little room.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::chain::Chain;
use super::sweep::Sweep;
use super::{Budget, MILLISECOND, OutOfBudget, PlacementMap, Problem, Random, witness};
use crate::engine::rules::Ship;

/// Draws completions of a fleet, with tables that are worked out once.
pub(crate) struct RandomLayouts {
    problem: Problem,
    weights: PlacementMap,
    /// For each group, its placements, and their weights unless those are all equal.
    decks: Vec<(Vec<Ship>, Option<WeightedIndex<f64>>)>,
}

impl RandomLayouts {
    /// `problem` has no open hits.
    pub fn new(problem: &Problem, weights: PlacementMap) -> RandomLayouts {
        let problem = problem.supported_by(&weights);
        let deck = |ships: Vec<Ship>| {
            let even = ships.iter().all(|&ship| weights[ship] == weights[ships[0]]);
            let odds = if even {
                None
            } else {
                WeightedIndex::new(ships.iter().map(|&ship| weights[ship])).ok()
            };
            (ships, odds)
        };
        let decks = problem
            .groups
            .iter()
            .map(|group| deck(group.ships_in(problem.room.free).collect()))
            .collect();
        RandomLayouts {
            problem,
            weights,
            decks,
        }
    }

    /// A layout, or `None` when it is proved that there is none.
    ///
    /// Rejection and the sweep are exact. Fleets too dense for one and too large for the other
    /// come from a long run of the sampler, which starts at `known` if that layout suits.
    pub fn draw(
        &self,
        known: &[Ship],
        random: &mut Random,
    ) -> Result<Option<Vec<Ship>>, OutOfBudget> {
        if self.decks.iter().any(|(ships, _)| ships.is_empty()) {
            return Ok(None);
        }
        if let Ok(layout) = self.by_rejection(random, &mut Budget::new(20 * MILLISECOND)) {
            return Ok(Some(layout));
        }
        let start = match Chain::new(&self.problem, &self.weights, known) {
            Some(_) => Some(known.to_vec()),
            None => witness(&self.problem, known, &mut Budget::new(500 * MILLISECOND))?,
        };
        let Some(start) = start else { return Ok(None) };
        if let Ok(layout) = self.by_rejection(random, &mut Budget::new(200 * MILLISECOND)) {
            return Ok(Some(layout));
        }
        // The presets are promised an exact draw.
        let sweep_steps =
            if crate::engine::rules::Preset::with_layouts_of(&self.problem.rules).is_some() {
                2000
            } else {
                400
            } * MILLISECOND;
        if let Ok(sweep) = Sweep::new(&self.problem, &self.weights, &mut Budget::new(sweep_steps)) {
            return Ok(sweep
                .draw(random)
                .map(|ships| [&self.problem.fixed[..], &ships].concat()));
        }
        let mut chain = Chain::new(&self.problem, &self.weights, &start).ok_or(OutOfBudget)?;
        chain.mix(random, &mut Budget::new(200 * MILLISECOND));
        Ok(Some(chain.layout()))
    }

    /// Draws every ship on its own, and starts afresh at the first clash.
    pub fn by_rejection(
        &self,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Ship>, OutOfBudget> {
        let (touch, order) = (
            self.problem.rules.touch(),
            self.problem.group_of_each_ship(),
        );
        let mut laid: Vec<Ship> = Vec::with_capacity(order.len());
        while let Some(&group) = order.get(laid.len()) {
            budget.spend(1 + laid.len() as u64 / 4)?;
            let ship = match &self.decks[group] {
                (ships, _) if ships.is_empty() => return Err(OutOfBudget),
                (ships, Some(odds)) => ships[random.sample(odds)],
                (ships, None) => ships[random.random_range(0..ships.len())],
            };
            if laid.iter().any(|&other| ship.clashes(other, touch)) {
                laid.clear()
            } else {
                laid.push(ship)
            }
        }
        Ok([&self.problem.fixed[..], &laid].concat())
    }
}
