//! What the networks see of a position. Nothing here is special to one board or fleet.
//!
//! The hunt for the last small ships costs the most, so the two shortest classes of more than one
//! cell are described closely: how well a cell fits into a cheap pattern that must find them.

use super::ROUNDING;
use crate::rules::{Cell, MAX_SIDE, Observations, Touch};
use crate::solver::{Chunk, Grid, Pair, PlacementMap, Plane, vectorised};

pub(crate) const BOARD_INPUTS: usize = 24;
pub(crate) const CELL_INPUTS: usize = 30;
pub(crate) const CONTEXTS: usize = 7;

/// Keeps divisions finite.
const TINY: f64 = 1e-30;
const COVER_ROUNDS: usize = 6;

/// The ships of one length that have not been hit.
struct Unfound {
    length: usize,
    /// How many there are likely to be.
    ships: f64,
    mass: Pair,
    density: Plane,
}

/// A cheap set of cells that meets every placement. Each round, every placement hands its chance
/// to its cells in proportion to what they held before, so that it gathers on few of them.
struct Cover {
    /// What each cell holds after the first round, and after the last.
    first: Plane,
    last: Plane,
    most: f64,
    /// About how many shots at those cells find a ship.
    shots: f64,
}

/// The close description of one short class.
struct Hunt {
    length: usize,
    ships: f64,
    density: Plane,
    densest: f64,
    cover: Cover,
    /// The shots that a hunt takes along each set of diagonals `length` apart, by slope and offset.
    diagonals: [[f64; MAX_SIDE]; 2],
    best_diagonals: f64,
}

pub(crate) struct Features {
    pub board: [f32; BOARD_INPUTS],
    /// The expected number of cells that could hold a ship and do not.
    pub water: f64,
    grid: Grid,
    maps: Maps,
    best_chance: f64,
    hunts: [Option<Hunt>; 2],
    joint: Cover,
}

/// For each cell, a chance or an expectation.
struct Maps {
    chance: Plane,
    /// One where a ship may still be found.
    live: Plane,
    /// The part of `chance` that comes from ships not yet hit, and from those of one cell.
    unfound: Plane,
    singles: Plane,
    sinks: Plane,
    /// The live cells around the ship that lies here, times the chance that one does.
    surroundings: Plane,
}

impl Features {
    pub fn new(seen: &Observations, mass: &PlacementMap) -> Features {
        vectorised(
            #[inline(always)]
            || {
                let grid = mass.grid();
                let (maps, unfound) = Maps::new(seen, mass);
                let mut long = unfound.iter().rev().filter(|class| class.length > 1);
                let hunts = [Hunt::of(&grid, seen, long.next()), Hunt::of(&grid, seen, long.next())];
                let (joint, best_chance) = (Cover::new(&grid, &unfound), grid.largest(&maps.chance));
                let mut features = Features { board: [0.0; _], water: 0.0, grid, maps, best_chance, hunts, joint };
                features.describe_board(seen, &unfound);
                features
            },
        )
    }

    /// The chance that a shot at an unshot cell strikes.
    #[inline(always)]
    pub fn chance(&self, cell: Cell) -> f64 {
        self.maps.chance[self.grid.index(cell)]
    }

    /// Whether much of the cell's chance comes from ships that have been hit.
    pub fn is_at_a_wound(&self, cell: Cell) -> bool {
        self.chance(cell) > 2.0 * self.maps.unfound[self.grid.index(cell)]
    }

    #[inline(always)]
    fn describe_board(&mut self, seen: &Observations, unfound: &[Unfound]) {
        let (grid, maps) = (&self.grid, &self.maps);
        let (mut water, mut squares) = (Chunk::ZERO, Chunk::ZERO);
        for x in grid.chunks() {
            // A cell that a strong prior all but rules out hardly counts as water.
            water += maps.chance.at(x).map(|chance| (1.0 - chance) * (200.0 * chance).min(1.0));
            squares += maps.chance.at(x) * maps.chance.at(x);
        }
        self.water = water.sum().max(0.0);
        let (live, decks) = (grid.total(&maps.live).max(1.0), grid.total(&maps.chance).max(1.0));
        let (singles, ships) = (grid.total(&maps.singles), unfound.iter().map(|class| class.ships).sum::<f64>());
        let afloat = seen.afloat_classes().map(|(_, count)| count).sum::<usize>() as f64;
        let [shortest, second] = self.hunts.each_ref().map(|hunt| match hunt {
            Some(hunt) => [
                saturate(hunt.ships),
                2.0 / hunt.length as f64,
                3.0 * hunt.best_diagonals / live,
                3.0 * hunt.cover.shots / live,
            ],
            None => [0.0; 4],
        });
        let whole = [
            1.0,
            saturate(afloat - ships),
            self.best_chance,
            saturate(live / 100.0),
            saturate(10.0 / live),
            decks / live,
            1.0 - grid.total(&maps.unfound) / decks,
            squares.sum() / decks,
            saturate(singles),
            singles / afloat.max(1.0),
            saturate((ships - singles) / 3.0),
            saturate(ships),
            saturate(grid.total(&maps.surroundings) / decks * afloat / live),
            3.0 * self.joint.shots / live,
            f64::from(seen.rules().touch() != Touch::Any),
            f64::from(seen.rules().touch() == Touch::None),
        ];
        for (input, value) in self.board.iter_mut().zip(whole.into_iter().chain(shortest).chain(second)) {
            *input = value as f32;
        }
    }

    /// The few facts about the board that change how the inputs of a cell should be weighed.
    pub fn context(&self) -> [f32; CONTEXTS] {
        let [wounded, live, singles, ships, apart, shortness] = [1, 3, 9, 11, 14, 17].map(|input| self.board[input]);
        [1.0, wounded.min(1.0), live - 0.6, singles, ships - 1.2, apart * (1.0 - wounded.min(1.0)), shortness - 0.85]
    }

    /// The first input is the cell's chance relative to the best.
    #[inline(always)]
    pub fn of_cell(&self, cell: Cell) -> [f32; CELL_INPUTS] {
        let (x, [_, row], maps) = (self.grid.index(cell), self.grid.steps(), &self.maps);
        let sides = |plane: &Plane| plane[x - 1] + plane[x + 1] + plane[x - row] + plane[x + row];
        let corners = |plane: &Plane| plane[x - row - 1] + plane[x - row + 1] + plane[x + row - 1] + plane[x + row + 1];
        let (chance, scale) = (maps.chance[x], 1.0 / (self.best_chance + TINY));
        let plain = [
            chance * scale,
            chance,
            (chance - maps.unfound[x]) * scale,
            maps.singles[x] * scale,
            maps.unfound[x] * scale,
            maps.sinks[x] * scale,
            saturate(maps.surroundings[x] / (chance + TINY) / 10.0),
            sides(&maps.live) / 4.0,
            corners(&maps.live) / 4.0,
            sides(&maps.unfound) * scale / 3.0,
            corners(&maps.unfound) * scale / 3.0,
            (sides(&maps.chance) + corners(&maps.chance) - sides(&maps.unfound) - corners(&maps.unfound)).min(2.0),
            (sides(&maps.singles) + corners(&maps.singles)) * scale / 6.0,
            self.joint.last[x] / (self.joint.most + TINY),
        ];
        let mut inputs = [0.0; CELL_INPUTS];
        for (input, value) in inputs.iter_mut().zip(plain) {
            *input = value as f32;
        }
        for (hunt, inputs) in self.hunts.iter().zip(inputs[plain.len()..].chunks_exact_mut(8)) {
            if let Some(hunt) = hunt {
                inputs.copy_from_slice(&hunt.of_cell(cell, x, scale).map(|value| value as f32));
            }
        }
        inputs
    }
}

impl Maps {
    /// Also returns the unfound ships, from the longest down.
    #[inline(always)]
    fn new(seen: &Observations, mass: &PlacementMap) -> (Maps, Vec<Unfound>) {
        let (grid, mut unfound) = (mass.grid(), Vec::new());
        let plane = || grid.plane();
        let mut maps = Maps {
            chance: plane(),
            live: plane(),
            unfound: plane(),
            singles: plane(),
            sinks: plane(),
            surroundings: plane(),
        };
        let (mut unshot, mut thick, mut sinking, mut surrounded) = (plane(), grid.pair(), grid.pair(), grid.pair());
        seen.unshot().cells().for_each(|cell| unshot[grid.index(cell)] = 1.0);
        for x in grid.chunks() {
            let mut chance = Chunk::ZERO;
            for (length, _) in seen.afloat_classes() {
                chance += grid.cover(mass.of_length(length), length, x) * unshot.at(x);
            }
            maps.chance.set(x, chance.map(|chance| chance.clamp(0.0, 1.0)));
            maps.live.set(x, chance.map(|chance| f64::from(chance > ROUNDING)));
        }
        for (thick, aside) in thick.iter_mut().zip(grid.steps().into_iter().rev()) {
            for x in grid.chunks() {
                thick.set(x, maps.live.ahead(x - aside, aside, 3));
            }
        }
        for (length, _) in seen.afloat_classes() {
            let mut class = Unfound { length, ships: 0.0, mass: grid.pair(), density: plane() };
            for (way, step) in grid.steps().into_iter().enumerate() {
                for x in grid.chunks() {
                    let (mass, decks) =
                        (mass.of_length(length)[way].at(x).map(|mass| mass.max(0.0)), unshot.ahead(x, step, length));
                    class.mass[way].set(x, mass * decks.map(|decks| f64::from(decks == length as f64)));
                    sinking[way].set(x, mass * decks.map(|decks| f64::from(decks == 1.0)));
                    surrounded[way].set(x, mass * (thick[way].ahead(x - step, step, length + 2) - decks));
                }
            }
            for x in grid.chunks() {
                class.density.set(x, grid.cover(&class.mass, length, x));
                maps.unfound.add(x, class.density.at(x));
                maps.singles.add(x, class.density.at(x) * f64::from(length == 1));
                maps.sinks.add(x, grid.cover(&sinking, length, x));
                maps.surroundings.add(x, grid.cover(&surrounded, length, x) * unshot.at(x));
            }
            class.ships = grid.total(&class.density) / length as f64;
            if class.ships > ROUNDING {
                unfound.push(class);
            }
        }
        (maps, unfound)
    }
}

impl Cover {
    /// Short ships count for more, as they are the likeliest to be found last.
    #[inline(always)]
    fn new(grid: &Grid, classes: &[Unfound]) -> Cover {
        let (mut held, mut pull, mut shares, mut first) = (grid.plane(), grid.plane(), grid.pair(), Plane::default());
        let importance = |class: &Unfound| classes[classes.len() - 1].length as f64 / class.length as f64;
        for class in classes {
            for x in grid.chunks() {
                held.add(x, class.density.at(x) * importance(class));
            }
        }
        for round in 0..COVER_ROUNDS {
            for x in grid.chunks() {
                // Squaring settles near-ties; the plain rounds between let a pattern spread.
                pull.set(x, if round % 2 == 0 { held.at(x) * held.at(x) } else { held.at(x) } + Chunk::ONE * TINY);
            }
            grid.clear(&mut held);
            for class in classes {
                for (way, step) in grid.steps().into_iter().enumerate() {
                    for x in grid.chunks() {
                        shares[way]
                            .set(x, class.mass[way].at(x) / (pull.ahead(x, step, class.length) + Chunk::ONE * TINY));
                    }
                }
                for x in grid.chunks() {
                    held.add(x, grid.cover(&shares, class.length, x) * pull.at(x) * importance(class));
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
        Cover { first, most: grid.largest(&held), shots: search_length(roots.sum(), grid.total(&held)), last: held }
    }
}

impl Hunt {
    #[inline(always)]
    fn of(grid: &Grid, seen: &Observations, class: Option<&Unfound>) -> Option<Hunt> {
        let Unfound { length, ships, density, .. } = class?;
        let mut diagonals = [[0.0; MAX_SIDE]; 2];
        for cell in seen.unshot().cells() {
            let root = density[grid.index(cell)].sqrt();
            diagonals
                .iter_mut()
                .zip(diagonals_through(cell, *length))
                .for_each(|(roots, offset)| roots[offset] += root);
        }
        let diagonals = diagonals.map(|roots| roots.map(|roots| search_length(roots, *ships)));
        let best_diagonals =
            diagonals.iter().flat_map(|shots| &shots[..*length]).fold(f64::MAX, |best, &shots| best.min(shots));
        let (cover, densest) = (Cover::new(grid, std::slice::from_ref(class?)), grid.largest(density));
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
    fn of_cell(&self, cell: Cell, x: usize, scale: f64) -> [f64; 8] {
        let [rising, falling] = diagonals_through(cell, self.length);
        let detours = [self.diagonals[0][rising], self.diagonals[1][falling]].map(|shots| shots - self.best_diagonals);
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
    [(row + col) % length, (row + MAX_SIDE as u32 * length - col) % length].map(|offset| offset as usize)
}

/// Guessing in order of chance takes about half the squared sum of the chances' roots (Arikan, 1996).
#[inline(always)]
fn search_length(roots: f64, total: f64) -> f64 {
    roots * roots / (2.0 * total + TINY)
}

/// Maps 0, 1 and infinity to 0, 1 and 2.
#[inline(always)]
fn saturate(value: f64) -> f64 {
    2.0 * value / (1.0 + value)
}
