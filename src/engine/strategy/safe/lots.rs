//! The prior of one game of safe play, and the [`Spread`] of the lots that make it.
//!
//! The prior starts from an even cover, under which edges, corners and the pockets beside wrecks
//! are as likely as open water. No such weights are exactly fair, and a small error puts the same
//! places last in every game. So lots are drawn for just those places, and a little for every cell.

use rand::RngExt;

use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Class, Observations, Rules, Ship, Touch};
use crate::engine::solver::{Chunk, PlacementMap, Planes, vectorised};
use crate::engine::strategy::habits::{EdgeGaps, even_cover_of, spared_water};
use crate::engine::strategy::logarithm::{exp, ln};

const EVENING_ROUNDS: usize = 8;
/// Only so many of the shortest classes are evened around hits. Longer ships are found early
/// wherever they lie.
const CLASSES_AROUND_HITS: usize = 5;

#[derive(Clone)]
pub(super) struct Lots {
    rules: Rules,
    spread: Spread,
    /// The even cover of the empty board.
    even: PlacementMap,
    /// This game's weights, before any hit.
    drawn: PlacementMap,
    /// This game's factor on the evening.
    evening: f64,
    /// This game's term for a placement beside a hit.
    beside_hits: f64,
}

/// The weights around which the lots vary. They stand for an opponent who hides well.
pub(crate) fn wary_weights(rules: &Rules) -> PlacementMap {
    let lots = Lots::new(rules);
    PlacementMap::from_fn(rules, |ship| exp(lots.usual_term(ship)))
}

impl Lots {
    pub fn new(rules: &Rules) -> Lots {
        let mut even = PlacementMap::zeros(rules);
        for class in rules.classes() {
            *even.of_class_mut(class.index) =
                even_cover_of(class, &rules.water(), even.grid(), EVENING_ROUNDS);
        }
        Lots {
            rules: *rules,
            spread: Spread::under(rules),
            drawn: even.clone(),
            even,
            evening: 1.0,
            beside_hits: 0.0,
        }
    }

    pub fn draw(&mut self, random: &mut Random) {
        let (rules, spread) = (self.rules, self.spread);
        self.evening = 1.0 + spread.of_evening * bell(random);
        self.beside_hits = spread.of_places * bell(random);
        let in_corners = spread.of_places * bell(random);
        let of_cells: Vec<f64> = (0..rules.area()).map(|_| bell(random)).collect();
        self.drawn = PlacementMap::from_fn(&rules, |ship| {
            let under_ship: f64 = ship.cells().map(|cell| of_cells[rules.index(cell)]).sum();
            let mut term = self.usual_term(ship) + spread.of_placements * bell(random);
            if ship.length() == 1 {
                return exp(term + spread.of_singles * under_ship);
            }
            let shortness = 2.0 / ship.length() as f64;
            term += spread.of_cells * shortness * shortness.sqrt() * under_ship;
            let gaps = EdgeGaps::of(ship, &rules);
            if gaps.at_side + gaps.at_end == 0 {
                term += in_corners;
            }
            exp(term)
        });
    }

    fn usual_term(&self, ship: Ship) -> f64 {
        let (rules, spread) = (&self.rules, &self.spread);
        if ship.length() == 1 {
            return spread.for_single_on_edge * f64::from(EdgeGaps::of(ship, rules).at_side == 0);
        }
        let mut term = self.evening_of(ship.length()) * ln(self.even[ship]);
        if spread.for_spared_water != 0.0 {
            term += spread.for_spared_water * spared_water(ship, rules) as f64;
        }
        term
    }

    fn evening_of(&self, length: usize) -> f64 {
        match length {
            ..=2 => self.evening * self.spread.evening_of_short,
            _ => self.evening * self.spread.evening_of_long,
        }
    }

    /// This game's weights in the position that is `seen`. The hits are the opponent's doing, so
    /// the water between them is evened anew. The misses in open water are the shooter's own, and
    /// evening around the misses would only spoil its pattern.
    pub fn weights(&self, seen: &Observations) -> PlacementMap {
        let mut weights = self.drawn.clone();
        if seen.hits().is_empty() {
            return weights;
        }
        let beside_hits = seen.hits().grown(Touch::Corners);
        let walls = seen.hits().grown(self.rules.touch()) | (beside_hits - seen.unshot());
        let water = self.rules.water() - walls;
        let shortest = seen.afloat_classes().rev().take(CLASSES_AROUND_HITS);
        for class in shortest.filter(|class| class.length() > 1) {
            self.even_anew(weights.of_class_mut(class.index), class, water, beside_hits);
        }
        weights
    }

    fn even_anew(
        &self,
        weights: &mut Planes,
        class: Class,
        water: Bitboard,
        beside_hits: Bitboard,
    ) {
        let grid = self.even.grid();
        let now = even_cover_of(class, &water, grid, EVENING_ROUNDS);
        let before = self.even.of_class(class);
        let power = self.evening_of(class.length()) * self.spread.evening_around_hits;
        let tiny = Chunk::ONE * f64::MIN_POSITIVE;
        for (pose, (shape, weights)) in weights.iter_mut().enumerate() {
            vectorised(
                #[inline(always)]
                || {
                    for x in grid.chunks() {
                        let change = now[pose].at(x) / (before[pose].at(x) + tiny);
                        // A placement on a hit keeps its weight.
                        let change = change.map(|change| change + f64::from(change == 0.0));
                        let factor = change.map(|change| exp(power * ln(change)));
                        weights.set(x, weights.at(x) * factor);
                    }
                },
            );
            let clear_of_hits = (water - beside_hits).starts(shape);
            let factor = exp(self.beside_hits);
            for start in (water.starts(shape) - clear_of_hits).cells() {
                weights[grid.index(start)] *= factor;
            }
        }
    }
}

/// A random number that is nearly normal, with a standard deviation of 1, and never beyond 3.
fn bell(random: &mut Random) -> f64 {
    let [a, b, c] = random.random::<[u8; 3]>().map(f64::from);
    (a + b + c) / 127.5 - 3.0
}

/// How far safe play leaves the uniform prior, and how much its lots vary. Each field is a term in
/// the logarithm of a placement's weight, or the standard deviation of such a term.
///
/// The numbers are round, and nearby ones play about as well. They are compared by
/// `dreadfish exploit --rules R --seed 1` and `dreadfish simulate --rules R --prior auto --seed 1`,
/// on `classic`, `hackerrank`, `russian` and `pigeon8`.
#[derive(Clone, Copy)]
struct Spread {
    /// How much of the way to an even cover is gone, for ships of two cells and for longer ones.
    evening_of_short: f64,
    evening_of_long: f64,
    /// The deviation of the factor on `evening_of_short` and `evening_of_long`.
    of_evening: f64,
    /// How much the water that hits leave is evened anew.
    evening_around_hits: f64,
    /// The deviation of the lot that all placements beside a hit share, and of the lot that all
    /// placements in the corners share.
    of_places: f64,
    /// The deviation of each cell's lot, under a ship of one cell and under a ship of two. Longer
    /// ships feel the lot less.
    of_singles: f64,
    of_cells: f64,
    /// The deviation of each placement's own lot.
    of_placements: f64,
    /// The terms for each cell of a ship's surroundings that lies off the board, and for a one-cell
    /// ship on the edge.
    for_spared_water: f64,
    for_single_on_edge: f64,
}

const OPEN_WATER: Spread = Spread {
    evening_of_short: 0.9,
    evening_of_long: 0.7,
    of_evening: 0.3,
    evening_around_hits: 0.8,
    of_places: 0.2,
    of_singles: 0.5,
    of_cells: 0.12,
    of_placements: 0.07,
    for_spared_water: 0.0,
    for_single_on_edge: 0.0,
};

impl Spread {
    fn under(rules: &Rules) -> Spread {
        if rules.touch() == Touch::Any {
            OPEN_WATER
        } else if rules.has_singles() {
            // The hunt for the singles decides the game, and small differences order it.
            Spread {
                of_singles: 0.3,
                of_cells: 0.08,
                of_placements: 0.03,
                for_single_on_edge: 0.04,
                ..OPEN_WATER
            }
        } else if rules.is_crowded() {
            // The other ships make a placement's chance differ far more than the edges do.
            Spread {
                evening_around_hits: 1.5,
                of_cells: 0.3,
                of_placements: 0.3,
                for_spared_water: -0.04,
                ..OPEN_WATER
            }
        } else {
            OPEN_WATER
        }
    }
}
