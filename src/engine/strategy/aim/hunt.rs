//! The hunt for the last small ships costs the most, so the two shortest classes of more than one
//! cell are described closely: how well a cell fits into a cheap pattern that must find them.

use super::inputs::{HuntCellInputs, HuntInputs, saturate};
use super::maps::{ROUNDING, TINY, Unfound};
use crate::engine::rules::{Cell, Direction, MAX_SIDE, Observations};
use crate::engine::solver::{Chunk, Grid, Plane};

const COVER_ROUNDS: usize = 6;

/// A cheap set of cells that meets every placement. Each round, every placement hands its chance
/// to its cells in proportion to what they held before, so that it gathers on few of them.
pub(super) struct Cover {
    /// What each cell holds after the first round.
    first: Plane,
    /// What it holds after the last.
    pub last: Plane,
    pub most: f64,
    /// About how many shots at those cells find a ship.
    pub shots: f64,
}

impl Cover {
    /// Short ships count for more, as they are the likeliest to be found last.
    #[inline(always)]
    pub fn new(grid: &Grid, classes: &[Unfound]) -> Cover {
        let importance =
            |class: &Unfound| classes[classes.len() - 1].length as f64 / class.length as f64;
        let tiny = Chunk::ONE * TINY;
        let mut held = grid.plane();
        for class in classes {
            for x in grid.chunks() {
                held.add(x, class.density.at(x) * importance(class));
            }
        }

        let mut pull = grid.plane();
        let mut shares = grid.planes();
        let mut first = Plane::default();
        for round in 0..COVER_ROUNDS {
            for x in grid.chunks() {
                // Squaring settles near-ties; the plain rounds between let a pattern spread.
                let strength = if round % 2 == 0 {
                    held.at(x) * held.at(x)
                } else {
                    held.at(x)
                };
                pull.set(x, strength + tiny);
            }
            grid.clear(&mut held);
            for class in classes {
                for direction in Direction::BOTH {
                    for x in grid.chunks() {
                        let pull_on_ship = pull.ahead(x, grid.step(direction), class.length) + tiny;
                        shares[direction].set(x, class.mass[direction].at(x) / pull_on_ship);
                    }
                }
                for x in grid.chunks() {
                    let handed = grid.cover(&shares, class.length, x) * pull.at(x);
                    held.add(x, handed * importance(class));
                }
            }
            if round == 0 {
                first = held.clone();
            }
        }

        let mut roots = Chunk::ZERO;
        for x in grid.chunks() {
            roots += held.at(x).map(f64::sqrt);
        }
        Cover {
            first,
            most: grid.largest(&held),
            shots: search_length(roots.sum(), grid.total(&held)),
            last: held,
        }
    }
}

/// The close description of one short class.
pub(super) struct Hunt {
    length: usize,
    ships: f64,
    density: Plane,
    densest: f64,
    cover: Cover,
    /// The shots that a hunt takes along each set of diagonals `length` apart, by slope and offset.
    diagonals: [[f64; MAX_SIDE]; 2],
    best_diagonals: f64,
}

impl Hunt {
    #[inline(always)]
    pub fn new(grid: &Grid, seen: &Observations, class: &Unfound) -> Hunt {
        let Unfound { length, ships, .. } = *class;
        let mut roots = [[0.0; MAX_SIDE]; 2];
        for cell in seen.unshot().cells() {
            let root = class.density[grid.index(cell)].sqrt();
            let [rising, falling] = diagonals_through(cell, length);
            roots[0][rising] += root;
            roots[1][falling] += root;
        }
        let diagonals = roots.map(|by_offset| by_offset.map(|roots| search_length(roots, ships)));
        let all_diagonals = diagonals.iter().flat_map(|by_offset| &by_offset[..length]);
        Hunt {
            length,
            ships,
            density: class.density.clone(),
            densest: grid.largest(&class.density),
            cover: Cover::new(grid, std::slice::from_ref(class)),
            best_diagonals: all_diagonals.copied().fold(f64::MAX, f64::min),
            diagonals,
        }
    }

    #[inline(always)]
    pub fn inputs(&self, live_cells: f64) -> HuntInputs {
        HuntInputs {
            ships: saturate(self.ships),
            shortness: 2.0 / self.length as f64,
            diagonal_shots: 3.0 * self.best_diagonals / live_cells,
            cover_shots: 3.0 * self.cover.shots / live_cells,
        }
    }

    /// `x` is the cell's index in a plane, and `relative` one over the best chance.
    #[inline(always)]
    pub fn inputs_of_cell(&self, cell: Cell, x: usize, relative: f64) -> HuntCellInputs {
        let [rising, falling] = diagonals_through(cell, self.length);
        let rising_detour = self.diagonals[0][rising] - self.best_diagonals;
        let falling_detour = self.diagonals[1][falling] - self.best_diagonals;
        let smaller_detour = rising_detour.min(falling_detour);
        let larger_detour = rising_detour.max(falling_detour);
        let density = self.density[x];
        let still_on = self.ships.min(1.0);
        let closeness = |detour: f64, tolerance: f64| still_on * tolerance / (tolerance + detour);
        HuntCellInputs {
            density: density * relative,
            density_of_most: still_on * density / (self.densest + TINY),
            early_cover_gain: still_on * self.cover.first[x] / (density + ROUNDING),
            cover_gain: still_on * self.cover.last[x] / (density + ROUNDING),
            cover_of_most: still_on * self.cover.last[x] / (self.cover.most + TINY),
            on_best_diagonal: closeness(smaller_detour, 0.5),
            on_good_diagonal: closeness(smaller_detour, 3.0),
            on_two_good_diagonals: closeness(larger_detour, 1.5),
        }
    }
}

/// Every ship of `length` crosses each set of diagonals that far apart exactly once.
#[inline(always)]
fn diagonals_through(cell: Cell, length: usize) -> [usize; 2] {
    let row = cell.row() as u32;
    let col = cell.col() as u32;
    let length = length as u32;
    let rising = (row + col) % length;
    let falling = (row + MAX_SIDE as u32 * length - col) % length;
    [rising as usize, falling as usize]
}

/// Guessing in order of chance takes about half the squared sum of the chances' roots (Arikan, 1996).
#[inline(always)]
fn search_length(roots: f64, total: f64) -> f64 {
    roots * roots / (2.0 * total + TINY)
}
