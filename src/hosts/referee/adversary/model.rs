//! Which ships have been slow to sink, and fleets that are drawn accordingly.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;

use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Rules, Ship, Touch};
use crate::engine::strategy::habits::EdgeGaps;
use crate::games::statistics::Moments;

/// What a trait's score gains if its games last one standard deviation longer than the others.
const RATE: f64 = 3.0;
/// Imagined games of no effect, which steady the scores of rare traits.
const DOUBT: f64 = 25.0;

/// Something that a ship has in common with ships of other fleets. The mirror images of a placement
/// teach eight times as fast as it does by itself, but an engine need not treat them alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    Placement(Ship),
    Gaps(EdgeGaps),
    Company { length: usize, nearest: Nearness },
}

/// How near a ship lies to the nearest other ship.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Nearness {
    Side,
    Corner,
    OneCellApart,
    Far,
}

/// The cells at each [`Nearness`] to all the ships but one, or nearer.
struct Surroundings {
    closed: Bitboard,
    within: [(Nearness, Bitboard); 3],
}

impl Surroundings {
    fn of_others(fleet: &[Ship], own: usize, touch: Touch) -> Surroundings {
        let others = fleet.iter().enumerate().filter(|&(index, _)| index != own);
        let taken: Bitboard = others.flat_map(|(_, ship)| ship.cells()).collect();
        let around = taken.grown(Touch::None);
        Surroundings {
            closed: taken.grown(touch),
            within: [
                (Nearness::Side, taken.grown(Touch::Corners)),
                (Nearness::Corner, around),
                (Nearness::OneCellApart, around.grown(Touch::None)),
            ],
        }
    }

    fn nearness(&self, ship: Ship) -> Nearness {
        let reached = self
            .within
            .iter()
            .find(|(_, cells)| cells.count_under(ship) > 0);
        reached.map_or(Nearness::Far, |&(nearness, _)| nearness)
    }
}

#[derive(Clone)]
pub(super) struct FleetModel {
    rules: Rules,
    /// The logarithm of what each trait multiplies a ship's chance by.
    scores: BTreeMap<Trait, f64>,
}

impl FleetModel {
    pub fn new(rules: Rules) -> FleetModel {
        FleetModel {
            rules,
            scores: BTreeMap::new(),
        }
    }

    /// A model that favours what any of the `models` does, and most what they agree on.
    pub fn mean_of(models: &[FleetModel]) -> FleetModel {
        let mut mean = FleetModel::new(models[0].rules);
        for (&found, score) in models.iter().flat_map(|model| &model.scores) {
            *mean.scores.entry(found).or_default() += score / models.len() as f64;
        }
        mean
    }

    fn traits(&self, ship: Ship, around: &Surroundings) -> [Trait; 3] {
        let length = ship.length();
        let nearest = around.nearness(ship);
        [
            Trait::Placement(ship),
            Trait::Gaps(EdgeGaps::of(ship, &self.rules)),
            Trait::Company { length, nearest },
        ]
    }

    /// Learns from the `shots` of one game against each of the `fleets`.
    pub fn learn(&mut self, fleets: &[Vec<Ship>], shots: &[f64]) {
        let all: Moments = shots.iter().copied().collect();
        let Some((mean, variance)) = all.mean().zip(all.variance().filter(|&v| v > 0.0)) else {
            return;
        };
        // For each trait, the deviations of its games from the mean, and their number.
        let mut effects: BTreeMap<Trait, (f64, f64)> = BTreeMap::new();
        for (fleet, shots) in fleets.iter().zip(shots) {
            for (index, &ship) in fleet.iter().enumerate() {
                let around = Surroundings::of_others(fleet, index, self.rules.touch());
                for found in self.traits(ship, &around) {
                    let (deviations, games) = effects.entry(found).or_default();
                    *deviations += (shots - mean) / variance.sqrt();
                    *games += 1.0;
                }
            }
        }
        for (found, (deviations, games)) in effects {
            *self.scores.entry(found).or_default() += RATE * deviations / (games + DOUBT);
        }
    }

    /// Moves each ship in turn, by the chances of the places that the other ships leave (Gibbs
    /// sampling). The scores are multiplied by `boldness`.
    pub fn redraw(&self, fleet: &mut [Ship], boldness: f64, random: &mut Random) {
        for index in 0..fleet.len() {
            let around = Surroundings::of_others(fleet, index, self.rules.touch());
            let score = |ship| {
                let traits = self.traits(ship, &around).into_iter();
                traits.filter_map(|found| self.scores.get(&found)).sum()
            };
            let places = self
                .rules
                .class_of(fleet[index].shape())
                .into_iter()
                .flat_map(|class| self.rules.placements(class));
            let free = places.filter(|&ship| around.closed.count_under(ship) == 0);
            let scored: Vec<(Ship, f64)> = free.map(|ship| (ship, score(ship))).collect();
            let best = scored
                .iter()
                .map(|&(_, score)| score)
                .fold(f64::MIN, f64::max);
            let weight = |&(_, score): &(Ship, f64)| (boldness * (score - best)).exp();
            if let Ok(&(ship, _)) = scored.choose_weighted(random, weight) {
                fleet[index] = ship;
            }
        }
    }
}
