//! A prior that the user gives: as a weight for each cell, or as fleets to fit it to.

use super::mixture::Belief;
use super::odds::Evidence;
use crate::engine::host::Threads;
use crate::engine::rules::{Observations, Rules, Ship};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Solver};
use crate::engine::strategy::habits;
use crate::engine::strategy::logarithm::ln;

/// The least that a placement weighs, beside the heaviest of its class. So every layout stays possible.
const LEAST_WEIGHT: f64 = 1e-18;
/// A fit ends after so many rounds or steps, or once no placement's chance is off by more than this part.
const MOST_ROUNDS: usize = 40;
const FITTING_STEPS: u64 = 1000 * MILLISECOND;
const CLOSE_ENOUGH: f64 = 1e-3;
/// The steps for one round's count. Where that is too few, the fit goes by estimates.
const STEPS_PER_ROUND: u64 = 150 * MILLISECOND;

#[derive(Clone)]
pub(crate) struct OwnPrior {
    weights: PlacementMap,
    /// What the weights were fitted to. It is empty if they were given.
    pub sample: FleetSample,
}

/// All that a fit needs to know of some fleets.
#[derive(Clone)]
pub(crate) struct FleetSample {
    fleets: usize,
    /// How many of the fleets have each placement.
    counts: PlacementMap,
}

impl FleetSample {
    pub fn empty(rules: &Rules) -> FleetSample {
        FleetSample {
            fleets: 0,
            counts: PlacementMap::zeros(rules),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.fleets == 0
    }

    pub fn add(&mut self, fleet: &[Ship]) {
        self.fleets += 1;
        fleet.iter().for_each(|&ship| self.counts[ship] += 1.0);
    }

    /// The chance of each placement in the next fleet, given its chance in a `uniform` one.
    ///
    /// A sample leaves many placements out by luck alone, so imagined uniform fleets are added to it: at
    /// most as many as it has, and so many that each fleet is best foretold by the others.
    fn forecast(&self, uniform: &PlacementMap, rules: &Rules) -> PlacementMap {
        let fleets = self.fleets as f64;
        let chance = |ship: Ship, imagined: f64, left_out: f64| {
            (self.counts[ship] - left_out + imagined * uniform[ship])
                / (fleets - left_out + imagined)
        };
        let score = |imagined: f64| -> f64 {
            let seen = rules
                .all_placements()
                .filter(|&ship| self.counts[ship] > 0.0);
            seen.map(|ship| {
                self.counts[ship] * ln(chance(ship, imagined, 1.0).max(f64::MIN_POSITIVE))
            })
            .sum()
        };
        let mut best = (0.0, f64::MIN);
        for halvings in (0..=10).rev() {
            let imagined = fleets / f64::from(1 << halvings);
            let score = score(imagined);
            // One fleet alone scores the same with any number, and is then taken at its word.
            if score > best.1 + 1e-6 {
                best = (imagined, score);
            }
        }
        PlacementMap::from_fn(rules, |ship| chance(ship, best.0, 0.0))
    }
}

impl OwnPrior {
    /// `weights` has a number for each cell, in reading order. None is below 0, and some are above.
    pub fn of_cells(weights: &[f64], rules: &Rules) -> OwnPrior {
        let most = weights.iter().copied().fold(0.0, f64::max);
        let factor = |cell| (weights[rules.index(cell)] / most).max(LEAST_WEIGHT);
        OwnPrior {
            weights: in_range(habits::by_cells(rules, factor), rules),
            sample: FleetSample::empty(rules),
        }
    }

    /// The weights under which each placement has the chance that the `sample` forecasts. Ships crowd
    /// each other out, so a weight is not just a frequency. Each round of the fit counts the empty board,
    /// and moves each weight toward its chance (iterative scaling).
    ///
    /// `witness` is any layout. `None` if no odds can be had on this board.
    pub fn fitted(
        sample: FleetSample,
        rules: &Rules,
        witness: &[Ship],
        solver: &mut Solver,
    ) -> Option<OwnPrior> {
        let seen = &Observations::new(*rules);
        let budget = &mut Budget::new(FITTING_STEPS);
        let mut chances_under = |weights: &PlacementMap, budget: &mut Budget| {
            let belief = Belief::single(rules, weights.clone());
            let for_any = &mut Budget::new(Belief::PATIENT_STEPS);
            let chances = budget.at_most(STEPS_PER_ROUND, |budget| {
                belief.mass(
                    Evidence { seen, witness },
                    Threads::One,
                    solver,
                    for_any,
                    budget,
                )
            });
            let _ = budget.spend(Belief::PATIENT_STEPS - for_any.steps());
            chances
        };
        let mut weights = PlacementMap::ones(rules);
        let mut chances = chances_under(&weights, budget)?;
        let wanted = sample.forecast(&chances, rules);
        for round in 0..MOST_ROUNDS {
            let shortfall = |ship| match chances[ship] > 0.0 {
                true => wanted[ship] / chances[ship],
                false => 1.0,
            };
            if rules
                .all_placements()
                .all(|ship| (shortfall(ship) - 1.0).abs() < CLOSE_ENOUGH)
            {
                break;
            }
            // All weights move at once, so whole steps would swing about after the first.
            let step = |ship| {
                if round == 0 {
                    shortfall(ship)
                } else {
                    shortfall(ship).sqrt()
                }
            };
            weights = in_range(
                PlacementMap::from_fn(rules, |ship| weights[ship] * step(ship)),
                rules,
            );
            let can_go_on = budget.steps() >= STEPS_PER_ROUND;
            match can_go_on.then(|| chances_under(&weights, budget)).flatten() {
                Some(found) => chances = found,
                None => break,
            }
        }
        Some(OwnPrior { weights, sample })
    }

    /// The `rules` must have the layouts of those for which the prior was made.
    pub fn belief(&self, rules: &Rules) -> Belief {
        let mut weights = PlacementMap::from_fn(rules, |ship| self.weights[ship]);
        weights.is_steep = true;
        Belief::single(rules, weights)
    }
}

/// The `weights`, from [`LEAST_WEIGHT`] to 1. A factor on a whole class changes no chance.
fn in_range(mut weights: PlacementMap, rules: &Rules) -> PlacementMap {
    for class in rules.classes() {
        let of_class = rules.placements(class).map(|ship| weights[ship]);
        let most = of_class.fold(f64::MIN_POSITIVE, f64::max);
        for ship in rules.placements(class) {
            weights[ship] = (weights[ship] / most).max(LEAST_WEIGHT);
        }
    }
    weights.is_steep = true;
    weights
}
