//! When an opponent's next search will reach each placement.
//!
//! One shooter repeats a pattern, another goes first where it was last, and a third where it has found
//! ships. A linear regression of each search on those before it shows which kind this one is.

use super::searches::shots_until_found;
use crate::engine::rules::{Bitboard, Rules, ShotList};
use crate::engine::solver::PlacementMap;

/// The signs are the earlier searches under a long memory and a short one, and the hits in them.
const SIGNS: usize = 3;
/// What each sign keeps of one game after each later game.
const MEMORIES: [f64; SIGNS] = [0.95, 0.5, 0.85];
/// The same for the regression.
const MEMORY: f64 = 0.97;
/// What is expected until games show otherwise: that habits last, and that a find is remembered.
const USUAL_EFFECTS: [f64; SIGNS] = [0.5, 0.0, -0.1];
/// How much those count against the games, for each cell of the board.
const DOUBT: f64 = 2.0;
const SOLVING_ROUNDS: usize = 50;

pub(super) struct Forecast {
    rules: Rules,
    /// Each is a weighted mean over the games, in shots more than for other ships of that length.
    signs: [PlacementMap; SIGNS],
    games: [f64; SIGNS],
    /// The normal equations: the products of the signs with each other, and with what followed.
    products: [[f64; SIGNS]; SIGNS],
    outcomes: [f64; SIGNS],
}

impl Forecast {
    pub fn new(rules: &Rules) -> Forecast {
        Forecast {
            rules: *rules,
            signs: std::array::from_fn(|_| PlacementMap::zeros(rules)),
            games: [0.0; SIGNS],
            products: [[0.0; SIGNS]; SIGNS],
            outcomes: [0.0; SIGNS],
        }
    }

    pub fn add(&mut self, search: &ShotList) {
        let rules = &self.rules;
        let times = centred(shots_until_found(search, rules), rules);
        for (k, sign) in self.signs.iter().enumerate() {
            for (product, other) in self.products[k].iter_mut().zip(&self.signs) {
                *product = MEMORY * *product + mean_product(sign, other, rules);
            }
            self.outcomes[k] = MEMORY * self.outcomes[k] + mean_product(sign, &times, rules);
        }

        let finds = centred(finds_in(search, rules), rules);
        for (k, latest) in [&times, &times, &finds].into_iter().enumerate() {
            self.games[k] = MEMORIES[k] * self.games[k] + 1.0;
            self.signs[k].scale(1.0 - 1.0 / self.games[k]);
            self.signs[k].add_scaled(latest, 1.0 / self.games[k]);
        }
    }

    /// For each placement, how many shots later than others of its length it will be found.
    pub fn delays(&self) -> PlacementMap {
        let mut delays = PlacementMap::zeros(&self.rules);
        for (sign, effect) in self.signs.iter().zip(self.effects()) {
            delays.add_scaled(sign, effect);
        }
        delays
    }

    /// Ridge regression toward the usual effects, solved one coordinate at a time.
    fn effects(&self) -> [f64; SIGNS] {
        let doubt = DOUBT * self.rules.area() as f64;
        let mut effects = USUAL_EFFECTS;
        for k in (0..SIGNS).cycle().take(SIGNS * SOLVING_ROUNDS) {
            effects[k] = 0.0;
            let terms = self.products[k].iter().zip(effects);
            let explained: f64 = terms.map(|(product, effect)| product * effect).sum();
            let unexplained = self.outcomes[k] - explained + doubt * USUAL_EFFECTS[k];
            effects[k] = unexplained / (self.products[k][k] + doubt);
        }
        effects
    }
}

/// The part of each placement that was hit, on the scale of a search's shots.
fn finds_in(search: &ShotList, rules: &Rules) -> PlacementMap {
    let hits = search.shots().iter().filter(|shot| shot.answer.struck());
    let hits: Bitboard = hits.map(|shot| shot.cell).collect();
    PlacementMap::from_fn(rules, |ship| {
        rules.area() as f64 / 2.0 * hits.count_under(ship) as f64 / ship.length() as f64
    })
}

fn centred(mut values: PlacementMap, rules: &Rules) -> PlacementMap {
    for (length, _) in rules.classes() {
        let sum: f64 = rules.placements(length).map(|ship| values[ship]).sum();
        let mean = sum / rules.placements(length).count() as f64;
        rules
            .placements(length)
            .for_each(|ship| values[ship] -= mean);
    }
    values
}

/// Over the shortest ships, which decide the game.
fn mean_product(a: &PlacementMap, b: &PlacementMap, rules: &Rules) -> f64 {
    let shortest = rules.classes().map(|(length, _)| length).min().unwrap_or(1);
    let sum: f64 = rules
        .placements(shortest)
        .map(|ship| a[ship] * b[ship])
        .sum();
    sum / rules.placements(shortest).count() as f64
}
