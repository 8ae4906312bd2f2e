//! How long a shooter's past games would have taken to find a ship in each place.

use std::collections::VecDeque;

use crate::engine::rules::{Rules, ShotList};
use crate::engine::solver::PlacementMap;
use crate::engine::strategy::logarithm::exp;

/// How many games a short memory holds.
const FEW_GAMES: usize = 3;
/// What one game keeps of its weight in a long memory, after each later game.
const MEMORY: f64 = 0.97;
/// What a standard deviation of time adds to the logarithm of a placement's weight.
const SHARPNESS: f64 = 3.0;
/// The part of the weight that is spread over all placements.
const DOUBT: f64 = 0.03;

/// The engine's own searches, as an opponent who takes their very latest places would keep them.
pub(super) struct Searches {
    rules: Rules,
    /// For the last few games, the shots until each placement is found, the latest game first.
    recent: VecDeque<PlacementMap>,
    all: PlacementMap,
}

impl Searches {
    /// How many models of the opponent the searches give.
    pub const MODELS: usize = 3;

    pub fn new(rules: &Rules) -> Searches {
        Searches {
            rules: *rules,
            recent: VecDeque::new(),
            all: PlacementMap::zeros(rules),
        }
    }

    pub fn add(&mut self, shots: &ShotList) {
        let times = shots_until_found(shots, &self.rules);
        self.all.scale(MEMORY);
        self.all.add_scaled(&times, 1.0);
        self.recent.push_front(times);
        self.recent.truncate(FEW_GAMES);
    }

    /// The weights of each model.
    pub fn weights(&self) -> [PlacementMap; Searches::MODELS] {
        let of_last = |games| {
            let mut sum = PlacementMap::zeros(&self.rules);
            for times in self.recent.iter().take(games) {
                sum.add_scaled(times, 1.0);
            }
            sum
        };
        [&of_last(1), &of_last(FEW_GAMES), &self.all]
            .map(|times| toward_the_latest(times, &self.rules))
    }
}

/// Weights that favour the placements of each length which have the greatest `times`.
fn toward_the_latest(times: &PlacementMap, rules: &Rules) -> PlacementMap {
    let mut weights = PlacementMap::zeros(rules);
    for class in rules.classes() {
        let ships: Vec<_> = rules.placements(class).collect();
        let mean_of = |values: &PlacementMap, term: &dyn Fn(f64) -> f64| {
            ships.iter().map(|&ship| term(values[ship])).sum::<f64>() / ships.len() as f64
        };
        let mean = mean_of(times, &|time| time);
        // One shot is added, so that times that are all alike favour nothing.
        let deviation = 1.0 + mean_of(times, &|time| (time - mean) * (time - mean)).sqrt();
        let latest = ships.iter().map(|&ship| times[ship]).fold(0.0, f64::max);
        for &ship in &ships {
            weights[ship] = exp(SHARPNESS * (times[ship] - latest) / deviation);
        }
        let floor = DOUBT * mean_of(&weights, &|weight| weight);
        for &ship in &ships {
            weights[ship] += floor;
        }
    }
    weights
}

/// For each placement, how many of the `shots` would have missed a ship there.
pub(super) fn shots_until_found(shots: &ShotList, rules: &Rules) -> PlacementMap {
    let area = rules.targets() as f64;
    // A cell that the game never reached would have come up halfway through the rest.
    let mut shots_before = vec![(shots.shots().len() as f64 + area) / 2.0; rules.area()];
    for (earlier_shots, shot) in shots.shots().iter().enumerate() {
        shots_before[rules.index(shot.cell)] = earlier_shots as f64;
    }
    PlacementMap::from_fn(rules, |ship| {
        let at_each_cell = ship.cells().map(|cell| shots_before[rules.index(cell)]);
        at_each_cell.fold(area, f64::min)
    })
}
