//! The hunt for the last small ships costs the most, so the two shortest classes of more than one
//! cell are described closely: how well a cell fits into a cheap pattern that must find them.

use super::{ROUNDING, TINY};
use crate::engine::rules::{Cell, MAX_SIDE, Observations};
use crate::engine::solver::{Chunk, Grid, Pair, Plane};

const COVER_ROUNDS: usize = 6;

/// The ships of one length that have not been hit.
pub(super) struct Unfound {
    pub length: usize,
    /// How many there are likely to be.
    pub ships: f64,
    pub mass: Pair,
    pub density: Plane,
}

/// A cheap set of cells that meets every placement. Each round, every placement hands its chance
/// to its cells in proportion to what they held before, so that it gathers on few of them.
pub(super) struct Cover {
    /// What each cell holds after the first round, and after the last.
    first: Plane,
    pub last: Plane,
    pub most: f64,
    /// About how many shots at those cells find a ship.
    pub shots: f64,
}

/// The close description of one short class.
pub(super) struct Hunt {
    pub length: usize,
    pub ships: f64,
    pub density: Plane,
    densest: f64,
    pub cover: Cover,
    /// The shots that a hunt takes along each set of diagonals `length` apart, by slope and offset.
    diagonals: [[f64; MAX_SIDE]; 2],
    pub best_diagonals: f64,
}

impl Cover {
    /// Short ships count for more, as they are the likeliest to be found last.
    #[inline(always)]
    pub fn new(grid: &Grid, classes: &[Unfound]) -> Cover {
        let (mut held, mut pull, mut shares, mut first) =
            (grid.plane(), grid.plane(), grid.pair(), Plane::default());
        let importance =
            |class: &Unfound| classes[classes.len() - 1].length as f64 / class.length as f64;
        for class in classes {
            for x in grid.chunks() {
                held.add(x, class.density.at(x) * importance(class));
            }
        }
        for round in 0..COVER_ROUNDS {
            for x in grid.chunks() {
                // Squaring settles near-ties; the plain rounds between let a pattern spread.
                pull.set(
                    x,
                    if round % 2 == 0 {
                        held.at(x) * held.at(x)
                    } else {
                        held.at(x)
                    } + Chunk::ONE * TINY,
                );
            }
            grid.clear(&mut held);
            for class in classes {
                for (way, step) in grid.steps().into_iter().enumerate() {
                    for x in grid.chunks() {
                        shares[way].set(
                            x,
                            class.mass[way].at(x)
                                / (pull.ahead(x, step, class.length) + Chunk::ONE * TINY),
                        );
                    }
                }
                for x in grid.chunks() {
                    held.add(
                        x,
                        grid.cover(&shares, class.length, x) * pull.at(x) * importance(class),
                    );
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

impl Hunt {
    #[inline(always)]
    pub fn of(grid: &Grid, seen: &Observations, class: Option<&Unfound>) -> Option<Hunt> {
        let Unfound {
            length,
            ships,
            density,
            ..
        } = class?;
        let mut diagonals = [[0.0; MAX_SIDE]; 2];
        for cell in seen.unshot().cells() {
            let root = density[grid.index(cell)].sqrt();
            diagonals
                .iter_mut()
                .zip(diagonals_through(cell, *length))
                .for_each(|(roots, offset)| roots[offset] += root);
        }
        let diagonals = diagonals.map(|roots| roots.map(|roots| search_length(roots, *ships)));
        let best_diagonals = diagonals
            .iter()
            .flat_map(|shots| &shots[..*length])
            .fold(f64::MAX, |best, &shots| best.min(shots));
        let (cover, densest) = (
            Cover::new(grid, std::slice::from_ref(class?)),
            grid.largest(density),
        );
        Some(Hunt {
            length: *length,
            ships: *ships,
            density: density.clone(),
            densest,
            cover,
            diagonals,
            best_diagonals,
        })
    }

    #[inline(always)]
    pub fn of_cell(&self, cell: Cell, x: usize, scale: f64) -> [f64; 8] {
        let [rising, falling] = diagonals_through(cell, self.length);
        let detours = [self.diagonals[0][rising], self.diagonals[1][falling]]
            .map(|shots| shots - self.best_diagonals);
        let (density, likely) = (self.density[x], self.ships.min(1.0));
        let on_best = |detour: f64, tolerance: f64| likely * tolerance / (tolerance + detour);
        [
            density * scale,
            likely * density / (self.densest + TINY),
            likely * self.cover.first[x] / (density + ROUNDING),
            likely * self.cover.last[x] / (density + ROUNDING),
            likely * self.cover.last[x] / (self.cover.most + TINY),
            on_best(detours[0].min(detours[1]), 0.5),
            on_best(detours[0].min(detours[1]), 3.0),
            on_best(detours[0].max(detours[1]), 1.5),
        ]
    }
}

/// Every ship of `length` crosses each set of diagonals that far apart exactly once.
#[inline(always)]
fn diagonals_through(cell: Cell, length: usize) -> [usize; 2] {
    let (row, col, length) = (cell.row() as u32, cell.col() as u32, length as u32);
    [
        (row + col) % length,
        (row + MAX_SIDE as u32 * length - col) % length,
    ]
    .map(|offset| offset as usize)
}

/// Guessing in order of chance takes about half the squared sum of the chances' roots (Arikan, 1996).
#[inline(always)]
fn search_length(roots: f64, total: f64) -> f64 {
    roots * roots / (2.0 * total + TINY)
}
