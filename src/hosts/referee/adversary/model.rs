//! Which ships have been slow to sink, and fleets that are drawn accordingly.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::Target;
use super::ghost::GhostGame;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Rules, Ship, Touch, places_for};
use crate::engine::strategy::habits::EdgeGaps;

/// Imagined games of no effect, which steady the scores of rare traits.
const DOUBT: f64 = 25.0;
/// How many games the earlier batches count for in the mean that a batch is held against.
const EARLIER_GAMES: f64 = 5.0;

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
    within: [(Nearness, Bitboard); 3],
}

impl Surroundings {
    fn of_others(fleet: &[Ship], own: usize) -> Surroundings {
        let others = fleet.iter().enumerate().filter(|&(index, _)| index != own);
        let taken: Bitboard = others.flat_map(|(_, ship)| ship.cells()).collect();
        let around = taken.grown(Touch::None);
        Surroundings {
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
pub(crate) struct FleetModel {
    rules: Rules,
    /// The logarithm of what each trait multiplies a ship's chance by.
    scores: BTreeMap<Trait, f64>,
    /// What the latest games have cost on average, by the index of their ghost.
    means: BTreeMap<Option<usize>, f64>,
}

impl FleetModel {
    pub fn new(rules: Rules) -> FleetModel {
        FleetModel {
            rules,
            scores: BTreeMap::new(),
            means: BTreeMap::new(),
        }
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

    /// Learns from the `shots` of one game against each of the `targets`. `rate` is what a trait's score
    /// gains for each shot that its ships cost above the others.
    pub fn learn(&mut self, targets: &[Target], shots: &[Vec<Cell>], rate: f64) {
        // For each trait, the shots above the mean, and the number of ships that they were for.
        let mut effects: BTreeMap<Trait, (f64, f64)> = BTreeMap::new();
        let mut note = |traits: [Trait; 3], excess: f64| {
            for found in traits {
                let (shots, ships) = effects.entry(found).or_default();
                *shots += excess;
                *ships += 1.0;
            }
        };
        let mut costs = Vec::new();
        for (target, shots) in targets.iter().zip(shots) {
            let Some(game) = GhostGame::new(target, shots, &self.rules) else {
                costs.push(shots.len() as f64);
                continue;
            };
            // The ghost's places are compared with each other, which takes out the game's luck.
            let around = Surroundings::of_others(&game.ships, game.ghost);
            let mean = game.mean_cost();
            for &(place, cost) in &game.costs {
                note(self.traits(place, &around), cost - mean);
            }
            costs.push(self.usual_cost(&game));
        }
        // The other ships can only be compared with those of other games.
        self.note_means(targets, &costs);
        for (Target { ships, ghost }, cost) in targets.iter().zip(costs) {
            for index in (0..ships.len()).filter(|&index| Some(index) != *ghost) {
                let around = Surroundings::of_others(ships, index);
                note(self.traits(ships[index], &around), cost - self.means[ghost]);
            }
        }
        for (found, (shots, ships)) in effects {
            *self.scores.entry(found).or_default() += rate * shots / (ships + DOUBT);
        }
    }

    fn note_means(&mut self, targets: &[Target], costs: &[f64]) {
        let mut by_ghost: BTreeMap<Option<usize>, Vec<f64>> = BTreeMap::new();
        for (target, &cost) in targets.iter().zip(costs) {
            by_ghost.entry(target.ghost).or_default().push(cost);
        }
        for (ghost, costs) in by_ghost {
            let (total, games) = (costs.iter().sum::<f64>(), costs.len() as f64);
            let mean = self.means.entry(ghost).or_insert(total / games);
            *mean = (EARLIER_GAMES * *mean + total) / (EARLIER_GAMES + games);
        }
    }

    /// What the game would have cost on average, had the ghost been placed by this model.
    fn usual_cost(&self, game: &GhostGame) -> f64 {
        let places = game.costs.iter().map(|&(place, _)| place);
        let weights = self.weights(places, &game.ships, game.ghost, 1.0);
        let costs = weights
            .iter()
            .zip(&game.costs)
            .map(|(weight, (_, cost))| weight * cost);
        costs.sum::<f64>() / weights.iter().sum::<f64>()
    }

    /// The relative chances of some `places` for the ship at the index `own`.
    fn weights(
        &self,
        places: impl Iterator<Item = Ship>,
        fleet: &[Ship],
        own: usize,
        boldness: f64,
    ) -> Vec<f64> {
        let around = Surroundings::of_others(fleet, own);
        let score = |ship| {
            let traits = self.traits(ship, &around).into_iter();
            traits.filter_map(|found| self.scores.get(&found)).sum()
        };
        let scores: Vec<f64> = places.map(score).collect();
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        scores
            .iter()
            .map(|score| (boldness * (score - best)).exp())
            .collect()
    }

    /// Moves each ship in turn, by the chances of the places that the other ships leave (Gibbs
    /// sampling). The scores are multiplied by `boldness`.
    pub fn redraw(&self, fleet: &mut [Ship], boldness: f64, random: &mut Random) {
        for index in 0..fleet.len() {
            let places: Vec<Ship> = places_for(fleet, index, &self.rules).collect();
            let weights = self.weights(places.iter().copied(), fleet, index, boldness);
            if let Ok(chances) = WeightedIndex::new(weights) {
                fleet[index] = places[random.sample(chances)];
            }
        }
    }
}
