//! The prior of one game of safe play.
//!
//! The prior starts from the trained [`Wariness`], under which a ship is found about as late in one
//! place as in any other. No such weights are exactly fair, and a small error puts the same places
//! last in every game. So lots are drawn for corners, for the shelters beside hits, and for cells.

use rand::RngExt;

use super::wariness::{SHELTERS, Sea, TERMS, Wariness, shelters};
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Class, Observations, Rules, Ship, Touch};
use crate::engine::solver::{Chunk, PlacementMap, Planes, vectorised};
use crate::engine::strategy::habits::{EdgeGaps, even_cover, even_cover_of, spared_water};
use crate::engine::strategy::logarithm::{exp, ln};

pub(crate) const EVENING_ROUNDS: usize = 8;
/// Only so many of the shortest classes are evened around hits. Longer ships are found early
/// wherever they lie.
const CLASSES_AROUND_HITS: usize = 5;

#[derive(Clone)]
pub(crate) struct Lots {
    rules: Rules,
    wariness: Wariness,
    spread: Spread,
    /// The even cover of the empty board.
    even: PlacementMap,
    /// This game's weights, before any hit.
    drawn: PlacementMap,
    /// This game's lot on the evening.
    evening: f64,
    /// This game's terms for a cell in each kind of shelter.
    in_shelters: [f64; SHELTERS],
}

/// The weights around which the lots vary. They stand for an opponent who hides well.
pub(crate) fn wary_weights(rules: &Rules) -> PlacementMap {
    let lots = Lots::new(rules, Wariness::under(rules));
    PlacementMap::from_fn(rules, |ship| exp(lots.usual_term(ship)))
}

impl Lots {
    pub fn new(rules: &Rules, wariness: Wariness) -> Lots {
        let even = even_cover(rules, EVENING_ROUNDS);
        Lots {
            rules: *rules,
            wariness,
            spread: Spread::under(rules),
            drawn: even.clone(),
            even,
            evening: 1.0,
            in_shelters: [0.0; SHELTERS],
        }
    }

    pub fn draw(&mut self, random: &mut Random) {
        let (rules, spread) = (self.rules, self.spread);

        self.evening = spread
            .of_evening
            .map_or(1.0, |deviation| 1.0 + deviation * bell(random));
        self.in_shelters = std::array::from_fn(|_| OF_PLACES * bell(random));
        let in_corners = OF_PLACES * bell(random);
        let of_cells: Vec<f64> = (0..rules.area()).map(|_| bell(random)).collect();
        let lot_of = |cell| of_cells[rules.index(cell)];
        let colour = random.random_range(0..2);
        let has_a_lot =
            |cell: &Cell| spread.on_both_colours || (cell.row() + cell.col()) % 2 == colour;
        self.drawn = PlacementMap::from_fn(&rules, |ship| {
            let mut term = self.usual_term(ship) + spread.of_placements * bell(random);
            if ship.length() == 1 {
                return exp(term + spread.of_singles * lot_of(ship.start()));
            }
            let under_ship: f64 = ship.cells().filter(has_a_lot).map(lot_of).sum();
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
        let terms = &self.wariness.0[Wariness::size_of(ship.length())];
        let evening = terms[0] + self.spread.evening_at_start * self.evening_of(ship.length());
        let spared = self.spread.for_spared_water * spared_water(ship, &self.rules) as f64;
        evening * ln(self.even[ship]) + terms[Wariness::term_of(ship, &self.rules)] - spared
    }

    /// This game's factor on the evening of ships of this `length`.
    fn evening_of(&self, length: usize) -> f64 {
        let [of_short, of_long] = self.spread.evening_by_length;
        self.evening * if length <= 2 { of_short } else { of_long }
    }

    /// This game's weights in the position that is `seen`. The hits are the opponent's doing, so
    /// the water between them is evened anew. The misses in open water are the shooter's own, and
    /// evening around the misses would only spoil its pattern.
    pub fn weights(&self, seen: &Observations) -> PlacementMap {
        let mut weights = self.drawn.clone();
        if seen.hits().is_empty() {
            return weights;
        }
        let closed = seen.hits().grown(self.rules.touch());
        let walls = closed | (seen.hits().grown(Touch::Corners) - seen.unshot());
        let shelters = shelters(closed, &self.rules);
        for class in seen.afloat_classes().rev().take(CLASSES_AROUND_HITS) {
            let weights = weights.of_class_mut(class.index);
            if class.length() > 1 {
                self.even_anew(weights, class, self.rules.water() - walls);
            }
            self.weigh_shelters(weights, class, closed, shelters);
        }
        weights
    }

    /// A placement on one of the `closed` cells keeps its weight.
    fn weigh_shelters(
        &self,
        weights: &mut Planes,
        class: Class,
        closed: Bitboard,
        shelters: [Bitboard; SHELTERS],
    ) {
        let trained = &self.wariness.0[Wariness::size_of(class.length())][TERMS - SHELTERS..];
        let water = self.rules.water() - closed;
        let open_water = shelters
            .into_iter()
            .fold(water, |open, shelter| open - shelter);
        for (shape, weights) in weights.iter_mut() {
            for start in (water.starts(shape) - open_water.starts(shape)).cells() {
                let cells_in =
                    |kind: usize| shelters[kind].count_under(Ship::at(start, shape)) as f64;
                let terms = (0..SHELTERS)
                    .map(|kind| (trained[kind] + self.in_shelters[kind]) * cells_in(kind));
                weights[self.even.grid().index(start)] *= exp(terms.sum());
            }
        }
    }

    fn even_anew(&self, weights: &mut Planes, class: Class, water: Bitboard) {
        let grid = self.even.grid();
        let now = even_cover_of(class, &water, grid, EVENING_ROUNDS);
        let before = self.even.of_class(class);
        let power = self.evening_of(class.length()) * self.spread.evening_around_hits;
        let tiny = Chunk::ONE * f64::MIN_POSITIVE;
        for (pose, (_, weights)) in weights.iter_mut().enumerate() {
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
        }
    }
}

/// A random number that is nearly normal, with a standard deviation of 1, and never beyond 3.
fn bell(random: &mut Random) -> f64 {
    let [a, b, c] = random.random::<[u8; 3]>().map(f64::from);
    (a + b + c) / 127.5 - 3.0
}

/// The standard deviation of the lot that all the corners share, and of that of each kind of shelter.
const OF_PLACES: f64 = 0.15;

/// How widely the lots vary, and how strongly hits are answered. These are chosen and not trained:
/// wider lots make the worst fleet cheaper and all others dearer. They are compared by
/// `dreadfish exploit --rules R --seed 1`, on presets of each [`Sea`].
#[derive(Clone, Copy)]
struct Spread {
    /// The deviation of a cell's lot, under a ship of one cell and under a ship of two. Longer ships
    /// feel the lot less.
    of_singles: f64,
    of_cells: f64,
    /// The deviation of each placement's own lot.
    of_placements: f64,
    /// Lots on all cells break the checkerboard that finds a ship of two. Lots on one colour only change
    /// the order in which its cells are tried.
    on_both_colours: bool,
    /// How much of the way to an even cover is gone on the empty board, beyond the [`Wariness`], and in
    /// the water that hits leave.
    evening_at_start: f64,
    evening_around_hits: f64,
    /// Factors on both, for ships of up to two cells and for longer ones.
    evening_by_length: [f64; 2],
    /// The deviation of a lot on both.
    of_evening: Option<f64>,
    /// What a placement loses for each cell of its surroundings that lies off the board.
    for_spared_water: f64,
}

impl Spread {
    fn under(rules: &Rules) -> Spread {
        let open = Spread {
            of_singles: 0.5,
            of_cells: 0.18,
            of_placements: 0.0,
            on_both_colours: false,
            evening_at_start: 0.0,
            evening_around_hits: 0.45,
            evening_by_length: [1.0, 1.0],
            of_evening: None,
            for_spared_water: 0.0,
        };
        match Sea::of(rules) {
            Sea::Open | Sea::WithSingles => open,
            // The hunt for the singles decides the game, and small differences order it.
            Sea::WithSinglesApart => Spread {
                of_singles: 0.3,
                of_cells: 0.12,
                ..open
            },
            // These ships have no trained `Wariness`, and no checkerboard hunts them. The other ships make a
            // placement's chance differ far more than the edges do, and press it toward an edge.
            Sea::Crowded => Spread {
                of_cells: 0.3,
                of_placements: 0.3,
                on_both_colours: true,
                evening_at_start: 1.0,
                evening_around_hits: 1.5,
                evening_by_length: [0.9, 0.7],
                of_evening: Some(0.3),
                for_spared_water: 0.04,
                ..open
            },
        }
    }
}
