//! What the fitted aim sees of a position. Nothing here is special to one board or fleet.
//!
//! The hunt for the last small ships costs the most, so the two shortest classes of more than one
//! cell are described closely, each by a [`Hunt`].

use super::inputs::{
    BOARD_INPUTS, BoardInputs, CELL_INPUTS, CellInputs, Context, HUNTS, HuntCellInputs, HuntInputs,
    concatenate, saturate,
};
use super::maps::{Maps, ROUNDING, TINY, Unfound};
use crate::engine::rules::{Cell, Direction, MAX_SIDE, Observations, Touch};
use crate::engine::solver::{Chunk, Grid, PlacementMap, Plane, vectorised};

const NEARLY_ONE: f64 = 0.99;

pub(crate) struct Features {
    pub board: [f32; BOARD_INPUTS],
    pub context: [f32; Context::COUNT],
    /// The expected number of cells that could hold a ship and do not.
    pub water: f64,
    grid: Grid,
    maps: Maps,
    best_chance: f64,
    /// How many ships are to be expected that have been hit and are still afloat.
    wounded_ships: f64,
    /// The hunts for the shortest classes of more than one cell, shortest first.
    hunts: [Option<Hunt>; HUNTS],
    /// The cover of all the unfound ships together.
    cover: Cover,
}

impl Features {
    pub fn new(seen: &Observations, mass: &PlacementMap) -> Features {
        vectorised(
            #[inline(always)]
            || {
                let grid = mass.grid();
                let (maps, unfound) = Maps::new(seen, mass);
                let mut hunts = [const { None }; HUNTS];
                let shortest_first = unfound.iter().rev().filter(|class| class.length > 1);
                for (hunt, class) in hunts.iter_mut().zip(shortest_first) {
                    *hunt = Some(Hunt::new(&grid, seen, class));
                }
                let mut features = Features {
                    board: [0.0; _],
                    context: [0.0; _],
                    water: expected_water(&grid, &maps.chance),
                    grid,
                    best_chance: grid.largest(&maps.chance),
                    wounded_ships: maps.afloat
                        - unfound.iter().map(|class| class.ships).sum::<f64>(),
                    maps,
                    hunts,
                    cover: Cover::new(&grid, &unfound),
                };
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

    /// The part of a cell's chance that comes from ships that have been hit.
    #[inline(always)]
    pub fn chance_of_a_wounded_ship(&self, cell: Cell) -> f64 {
        self.chance(cell) - self.maps.unfound[self.grid.index(cell)]
    }

    /// The chance that a shot strikes a cell without which its ship cannot sink.
    pub fn vital_chance(&self, cell: Cell) -> f64 {
        (self.chance(cell) - self.maps.bodies[self.grid.index(cell)]).max(0.0)
    }

    pub fn chance_to_sink(&self, cell: Cell) -> f64 {
        self.maps.sinks[self.grid.index(cell)]
    }

    /// The part of the four cells beside `cell` that are live.
    #[inline(always)]
    pub fn live_sides(&self, cell: Cell) -> f64 {
        let x = self.grid.index(cell);
        let row = self.grid.step(Direction::Down);
        let live = &self.maps.live;
        (live[x - 1] + live[x + 1] + live[x - row] + live[x + row]) / 4.0
    }

    /// Whether a ship that was hit is nearly sure to be afloat. Where sinkings are not told, every
    /// ship that was hit may have sunk.
    pub fn has_a_wounded_ship(&self) -> bool {
        self.wounded_ships > NEARLY_ONE
    }

    /// Whether much of the cell's chance comes from ships that have been hit.
    pub fn is_at_a_wounded_ship(&self, cell: Cell) -> bool {
        self.chance(cell) > 2.0 * self.maps.unfound[self.grid.index(cell)]
    }

    #[inline(always)]
    fn describe_board(&mut self, seen: &Observations, unfound: &[Unfound]) {
        let Features { grid, maps, .. } = &*self;
        let live = grid.total(&maps.live).max(1.0);
        let decks = grid.total(&maps.chance).max(1.0);
        let singles = grid.total(&maps.singles);
        let unfound_ships: f64 = unfound.iter().map(|class| class.ships).sum();
        let afloat = maps.afloat;
        let touch = seen.rules().touch();
        let board = BoardInputs {
            bias: 1.0,
            wounded_ships: saturate(self.wounded_ships),
            best_chance: self.best_chance,
            room: saturate(live / 100.0),
            scarcity: saturate(10.0 / live),
            crowding: decks / live,
            wounded_part: 1.0 - grid.total(&maps.unfound) / decks,
            concentration: sum_of_squares(grid, &maps.chance) / decks,
            singles: saturate(singles),
            single_part: singles / afloat.max(1.0),
            unfound_long_ships: saturate((unfound_ships - singles) / 3.0),
            unfound_ships: saturate(unfound_ships),
            surrounding_part: saturate(grid.total(&maps.surroundings) / decks * afloat / live),
            cover_shots: 3.0 * self.cover.shots / live,
            sides_apart: f64::from(touch != Touch::Any),
            corners_apart: f64::from(touch == Touch::None),
        };
        let hunts = self.hunts.each_ref().map(|hunt| match hunt {
            Some(hunt) => hunt.inputs(live),
            None => HuntInputs::default(),
        });
        self.context = context(&board, &hunts[0]).to_array();
        self.board = concatenate(board.to_array(), hunts.map(HuntInputs::to_array));
    }

    #[inline(always)]
    pub fn of_cell(&self, cell: Cell) -> [f32; CELL_INPUTS] {
        let maps = &self.maps;
        let x = self.grid.index(cell);
        let row = self.grid.step(Direction::Down);
        let sides = |plane: &Plane| plane[x - 1] + plane[x + 1] + plane[x - row] + plane[x + row];
        let corners = |plane: &Plane| {
            plane[x - row - 1] + plane[x - row + 1] + plane[x + row - 1] + plane[x + row + 1]
        };
        let nearby = |plane: &Plane| sides(plane) + corners(plane);
        let chance = maps.chance[x];
        let relative = 1.0 / (self.best_chance + TINY);
        let general = CellInputs {
            relative_chance: chance * relative,
            chance,
            wounded: self.chance_of_a_wounded_ship(cell) * relative,
            single: maps.singles[x] * relative,
            unfound: maps.unfound[x] * relative,
            sinks: maps.sinks[x] * relative,
            surroundings: saturate(maps.surroundings[x] / (chance + TINY) / 10.0),
            live_sides: self.live_sides(cell),
            live_corners: corners(&maps.live) / 4.0,
            unfound_sides: sides(&maps.unfound) * relative / 3.0,
            unfound_corners: corners(&maps.unfound) * relative / 3.0,
            wounded_nearby: (nearby(&maps.chance) - sides(&maps.unfound) - corners(&maps.unfound))
                .min(2.0),
            singles_nearby: nearby(&maps.singles) * relative / 6.0,
            cover: self.cover.last[x] / (self.cover.most + TINY),
        };
        let mut hunts = [[0.0; HuntCellInputs::COUNT]; HUNTS];
        for (inputs, hunt) in hunts.iter_mut().zip(&self.hunts) {
            if let Some(hunt) = hunt {
                *inputs = hunt.inputs_of_cell(cell, x, relative).to_array();
            }
        }
        concatenate(general.to_array(), hunts)
    }
}

#[inline(always)]
fn context(board: &BoardInputs, shortest: &HuntInputs) -> Context {
    let chasing = (board.wounded_ships as f32).min(1.0);
    Context {
        usual: 1.0,
        chasing,
        // The policies were fitted on 10x10, and more room than that counts as no more.
        room: (board.room as f32).min(1.0) - 0.6,
        single_part: board.single_part as f32,
        unfound_ships: board.unfound_ships as f32 - 1.2,
        hunting_apart: board.sides_apart as f32 * (1.0 - chasing),
        shortness: shortest.shortness as f32 - 0.85,
    }
}

#[inline(always)]
fn expected_water(grid: &Grid, chances: &Plane) -> f64 {
    let mut water = Chunk::ZERO;
    for x in grid.chunks() {
        // A cell that a strong prior all but rules out hardly counts as water.
        water += chances
            .at(x)
            .map(|chance| (1.0 - chance) * (200.0 * chance).min(1.0));
    }
    water.sum().max(0.0)
}

#[inline(always)]
fn sum_of_squares(grid: &Grid, plane: &Plane) -> f64 {
    let mut squares = Chunk::ZERO;
    for x in grid.chunks() {
        squares += plane.at(x) * plane.at(x);
    }
    squares.sum()
}

/// The rounds in which a [`Cover`] gathers.
const COVER_ROUNDS: usize = 6;

/// A cheap set of cells that meets every placement. Each round, every placement hands its chance to
/// its cells in proportion to what they held before, so that the chance gathers on few cells.
struct Cover {
    /// What each cell holds after the first round.
    first: Plane,
    /// What each cell holds after the last round.
    last: Plane,
    most: f64,
    /// About how many shots at the cover's cells find a ship.
    shots: f64,
}

impl Cover {
    /// Short ships count for more, as they are the likeliest to be found last.
    #[inline(always)]
    fn new(grid: &Grid, classes: &[Unfound]) -> Cover {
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
                grid.reshape(&mut shares, class.mass.poses());
                for (pose, (shape, mass)) in class.mass.iter().enumerate() {
                    for x in grid.chunks() {
                        let pull_on_ship = grid.under(&pull, shape, x) + tiny;
                        shares[pose].set(x, mass.at(x) / pull_on_ship);
                    }
                }
                for x in grid.chunks() {
                    let handed = grid.cover(&shares, x) * pull.at(x);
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

/// The close description of one short class: how well each cell fits into a cheap pattern that must
/// find the class's ships.
struct Hunt {
    length: usize,
    /// How far apart the diagonals lie that each ship of the class must cross. Only a straight ship
    /// is known to cross any but all.
    spacing: usize,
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
    fn new(grid: &Grid, seen: &Observations, class: &Unfound) -> Hunt {
        let Unfound { length, ships, .. } = *class;
        let spacing = if class.is_straight { length } else { 1 };
        let mut roots = [[0.0; MAX_SIDE]; 2];
        for cell in seen.unshot().cells() {
            let root = class.density[grid.index(cell)].sqrt();
            let [rising, falling] = diagonals_through(cell, spacing);
            roots[0][rising] += root;
            roots[1][falling] += root;
        }
        let decks_on_a_set = ships * (length / spacing) as f64;
        let diagonals =
            roots.map(|by_offset| by_offset.map(|roots| search_length(roots, decks_on_a_set)));
        let all_diagonals = diagonals.iter().flat_map(|by_offset| &by_offset[..spacing]);
        Hunt {
            length,
            spacing,
            ships,
            density: class.density.clone(),
            densest: grid.largest(&class.density),
            cover: Cover::new(grid, std::slice::from_ref(class)),
            best_diagonals: all_diagonals.copied().fold(f64::MAX, f64::min),
            diagonals,
        }
    }

    #[inline(always)]
    fn inputs(&self, live_cells: f64) -> HuntInputs {
        HuntInputs {
            ships: saturate(self.ships),
            shortness: 2.0 / self.length as f64,
            diagonal_shots: 3.0 * self.best_diagonals / live_cells,
            cover_shots: 3.0 * self.cover.shots / live_cells,
        }
    }

    /// `x` is the cell's index in a plane, and `relative` one over the best chance.
    #[inline(always)]
    fn inputs_of_cell(&self, cell: Cell, x: usize, relative: f64) -> HuntCellInputs {
        let [rising, falling] = diagonals_through(cell, self.spacing);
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

/// The offsets of the rising and the falling diagonal through `cell`. Every ship of `length`
/// crosses each set of diagonals that far apart exactly once.
#[inline(always)]
fn diagonals_through(cell: Cell, length: usize) -> [usize; 2] {
    let row = cell.row() as u32;
    let col = cell.col() as u32;
    let length = length as u32;
    let rising = (row + col) % length;
    let falling = (row + MAX_SIDE as u32 * length - col) % length;
    [rising as usize, falling as usize]
}

/// About how many shots a search takes. Guessing in order of chance takes about half the squared
/// sum of the chances' roots (Arikan, 1996).
#[inline(always)]
fn search_length(roots: f64, total: f64) -> f64 {
    roots * roots / (2.0 * total + TINY)
}
