//! A model of an opponent who keeps a running sum of our shots on each cell, and hides where that
//! sum is low.
//!
//! Such opponents differ in how much more an early shot counts than a late one, and in how soon
//! they forget a game. So the sum is kept in many ways, and the fleets that are found show which of
//! them the opponent avoids, and how strongly.

use crate::engine::rules::{Rules, ShotList};
use crate::engine::solver::{Chunk, Grid, PlacementMap, Plane, vectorised};
use crate::engine::strategy::habits;
use crate::engine::strategy::logarithm::exp;

/// How many times over a shot's part in the sum shrinks by e, in a search of the whole board.
const HASTES: [f64; 8] = [0.0, 1.0, 2.0, 3.2, 4.8, 7.0, 10.0, 15.0];
/// What the sum keeps of one game after each later game.
const MEMORIES: [f64; 8] = [0.0, 0.5, 0.75, 0.87, 0.93, 0.97, 0.99, 1.0];
/// What the evidence of one game keeps after each later game.
const EVIDENCE_MEMORY: f64 = 0.97;
/// Imagined games in which the opponent has avoided each sum by one standard deviation.
const DOUBT: f64 = 1.0;
/// The most that one cell changes the logarithm of a weight by, which keeps every fleet possible.
const STRONGEST_TERM: f64 = 4.0;

pub(super) struct Dangers {
    rules: Rules,
    /// One for each placement, and zero elsewhere.
    placements: PlacementMap,
    /// The sums of each haste, under each memory.
    sums: Vec<RunningSum>,
    /// How many games the evidence stands for.
    games: f64,
}

struct RunningSum {
    danger: Plane,
    /// The mean and the standard deviation of the danger under a random fleet.
    mean: f64,
    deviation: f64,
    /// By how many deviations the opponent's fleets lay below the mean, over all the games.
    avoidance: f64,
}

impl Dangers {
    pub fn new(rules: &Rules) -> Dangers {
        let placements = PlacementMap::ones(rules);
        let empty = |_| RunningSum {
            danger: placements.grid().plane(),
            mean: 0.0,
            deviation: 0.0,
            avoidance: 0.0,
        };
        Dangers {
            rules: *rules,
            sums: (0..HASTES.len() * MEMORIES.len()).map(empty).collect(),
            placements,
            games: 0.0,
        }
    }

    fn grid(&self) -> Grid {
        self.placements.grid()
    }

    /// Adds our `shots` of one game.
    pub fn add_shots(&mut self, shots: &ShotList) {
        let grid = self.grid();
        let targets = self.rules.targets() as f64;
        for (haste, sums) in HASTES.into_iter().zip(self.sums.chunks_mut(MEMORIES.len())) {
            let fading = exp(-haste / targets);
            let mut game: Plane = grid.plane();
            let mut part = 1.0;
            for shot in shots.shots() {
                game[grid.index(shot.cell)] = part;
                part *= fading;
            }
            for (memory, sum) in MEMORIES.into_iter().zip(sums) {
                for x in grid.chunks() {
                    sum.danger.set(x, sum.danger.at(x) * memory + game.at(x));
                }
            }
        }
    }

    /// Adds a game whose fleet is known too. `mass` has the chance of each of its placements.
    pub fn add_game(&mut self, mass: &PlacementMap, shots: &ShotList) {
        self.note_avoidance(mass);
        self.add_shots(shots);
        self.measure();
    }

    fn note_avoidance(&mut self, mass: &PlacementMap) {
        if self.sums.iter().all(|sum| sum.deviation == 0.0) {
            return;
        }
        let grid = self.grid();
        let mut cover: Plane = grid.plane();
        for (cell, chance) in self.rules.board().cells().zip(mass.cover()) {
            cover[grid.index(cell)] = chance;
        }

        for sum in self.sums.iter_mut().filter(|sum| sum.deviation > 0.0) {
            let under_fleet = grid.chunks().fold(Chunk::ZERO, |total, x| {
                total + sum.danger.at(x) * cover.at(x)
            });
            sum.avoidance =
                EVIDENCE_MEMORY * sum.avoidance + (sum.mean - under_fleet.sum()) / sum.deviation;
        }
        self.games = EVIDENCE_MEMORY * self.games + 1.0;
    }

    /// Works out what each sum comes to under a random fleet, as if its ships could overlap.
    fn measure(&mut self) {
        let grid = self.grid();
        for sum in &mut self.sums {
            (sum.mean, sum.deviation) = (0.0, 0.0);
        }
        let mut variances = vec![0.0; self.sums.len()];
        for class in self.rules.classes() {
            let planes = self.placements.of_class(class);
            let places = grid.total_of_all(planes);
            for (sum, variance) in self.sums.iter_mut().zip(&mut variances) {
                let (mut total, mut squares) = (Chunk::ZERO, Chunk::ZERO);
                vectorised(
                    #[inline(always)]
                    || {
                        for (shape, is_a_place) in planes.iter() {
                            for x in grid.chunks() {
                                let danger = grid.under(&sum.danger, shape, x) * is_a_place.at(x);
                                total += danger;
                                squares += danger * danger;
                            }
                        }
                    },
                );
                let mean = total.sum() / places;
                sum.mean += class.count as f64 * mean;
                *variance += class.count as f64 * (squares.sum() / places - mean * mean);
            }
        }
        for (sum, variance) in self.sums.iter_mut().zip(variances) {
            // A smaller variance is that of rounding.
            sum.deviation = if variance > 1e-6 {
                variance.sqrt()
            } else {
                0.0
            };
        }
    }

    /// The weights of an opponent who goes on as before.
    ///
    /// A weight of `exp(-k * danger / deviation)` lowers the mean danger by about `k` deviations, so
    /// a sum's mean avoidance is its `k`. The sums are blended by how well each explains the fleets.
    pub fn weights(&self) -> PlacementMap {
        let games = self.games + DOUBT;
        let strength = |sum: &RunningSum| (sum.avoidance + DOUBT).max(0.0) / games;

        let evidence = |sum: &RunningSum| games * strength(sum) * strength(sum) / 2.0;
        let sums = || self.sums.iter().filter(|sum| sum.deviation > 0.0);
        let most = sums().map(evidence).fold(0.0, f64::max);
        let chance = |sum| exp((evidence(sum) - most).max(-100.0));
        let all_chances: f64 = sums().map(chance).sum();

        let grid = self.grid();
        let mut terms: Plane = grid.plane();
        for sum in sums() {
            let factor = chance(sum) / all_chances * strength(sum) / sum.deviation;
            let usual = Chunk::ONE * (sum.mean / self.rules.decks() as f64);
            for x in grid.chunks() {
                terms.add(x, (usual - sum.danger.at(x)) * factor);
            }
        }
        let factor = |cell| exp(terms[grid.index(cell)].clamp(-STRONGEST_TERM, STRONGEST_TERM));
        let factors: Vec<f64> = self.rules.board().cells().map(factor).collect();
        habits::by_cells(&self.rules, |cell| factors[self.rules.index(cell)])
    }
}
