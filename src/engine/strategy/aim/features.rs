//! What the fitted aim sees of a position. Nothing here is special to one board or fleet.

use super::hunt::{Cover, Hunt, Unfound};
use super::{ROUNDING, TINY};
use crate::engine::rules::{Cell, Observations, Touch};
use crate::engine::solver::{Chunk, Grid, PlacementMap, Plane, vectorised};

pub(crate) const BOARD_INPUTS: usize = 24;
pub(crate) const CELL_INPUTS: usize = 30;
pub(crate) const CONTEXTS: usize = 7;

pub(crate) struct Features {
    pub board: [f32; BOARD_INPUTS],
    /// The expected number of cells that could hold a ship and do not.
    pub water: f64,
    /// The few facts about the board that change how the inputs of a cell should be weighed.
    pub context: [f32; CONTEXTS],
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
                let hunts = [
                    Hunt::of(&grid, seen, long.next()),
                    Hunt::of(&grid, seen, long.next()),
                ];
                let (joint, best_chance) =
                    (Cover::new(&grid, &unfound), grid.largest(&maps.chance));
                let mut features = Features {
                    board: [0.0; _],
                    water: 0.0,
                    context: [0.0; _],
                    grid,
                    maps,
                    best_chance,
                    hunts,
                    joint,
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
            water += maps
                .chance
                .at(x)
                .map(|chance| (1.0 - chance) * (200.0 * chance).min(1.0));
            squares += maps.chance.at(x) * maps.chance.at(x);
        }
        self.water = water.sum().max(0.0);
        let (live, decks) = (
            grid.total(&maps.live).max(1.0),
            grid.total(&maps.chance).max(1.0),
        );
        let (singles, ships) = (
            grid.total(&maps.singles),
            unfound.iter().map(|class| class.ships).sum::<f64>(),
        );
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
        let (wounded, room, apart) = (
            saturate(afloat - ships),
            saturate(live / 100.0),
            f64::from(seen.rules().touch() != Touch::Any),
        );
        let (part_single, unfound_ships) = (singles / afloat.max(1.0), saturate(ships));
        self.context = context(
            [
                wounded,
                room,
                part_single,
                unfound_ships,
                apart,
                shortest[1],
            ]
            .map(|fact| fact as f32),
        );
        let whole = [
            1.0,
            wounded,
            self.best_chance,
            room,
            saturate(10.0 / live),
            decks / live,
            1.0 - grid.total(&maps.unfound) / decks,
            squares.sum() / decks,
            saturate(singles),
            part_single,
            saturate((ships - singles) / 3.0),
            unfound_ships,
            saturate(grid.total(&maps.surroundings) / decks * afloat / live),
            3.0 * self.joint.shots / live,
            apart,
            f64::from(seen.rules().touch() == Touch::None),
        ];
        for (input, value) in self
            .board
            .iter_mut()
            .zip(whole.into_iter().chain(shortest).chain(second))
        {
            *input = value as f32;
        }
    }

    /// The first input is the cell's chance relative to the best.
    #[inline(always)]
    pub fn of_cell(&self, cell: Cell) -> [f32; CELL_INPUTS] {
        let (x, [_, row], maps) = (self.grid.index(cell), self.grid.steps(), &self.maps);
        let sides = |plane: &Plane| plane[x - 1] + plane[x + 1] + plane[x - row] + plane[x + row];
        let corners = |plane: &Plane| {
            plane[x - row - 1] + plane[x - row + 1] + plane[x + row - 1] + plane[x + row + 1]
        };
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
            (sides(&maps.chance) + corners(&maps.chance)
                - sides(&maps.unfound)
                - corners(&maps.unfound))
            .min(2.0),
            (sides(&maps.singles) + corners(&maps.singles)) * scale / 6.0,
            self.joint.last[x] / (self.joint.most + TINY),
        ];
        let mut inputs = [0.0; CELL_INPUTS];
        for (input, value) in inputs.iter_mut().zip(plain) {
            *input = value as f32;
        }
        for (hunt, inputs) in self
            .hunts
            .iter()
            .zip(inputs[plain.len()..].chunks_exact_mut(8))
        {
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
        let (mut unshot, mut thick, mut sinking, mut surrounded) =
            (plane(), grid.pair(), grid.pair(), grid.pair());
        seen.unshot()
            .cells()
            .for_each(|cell| unshot[grid.index(cell)] = 1.0);
        for x in grid.chunks() {
            let mut chance = Chunk::ZERO;
            for (length, _) in seen.afloat_classes() {
                chance += grid.cover(mass.of_length(length), length, x) * unshot.at(x);
            }
            maps.chance
                .set(x, chance.map(|chance| chance.clamp(0.0, 1.0)));
            maps.live
                .set(x, chance.map(|chance| f64::from(chance > ROUNDING)));
        }
        for (thick, aside) in thick.iter_mut().zip(grid.steps().into_iter().rev()) {
            for x in grid.chunks() {
                thick.set(x, maps.live.ahead(x - aside, aside, 3));
            }
        }
        for (length, _) in seen.afloat_classes() {
            let mut class = Unfound {
                length,
                ships: 0.0,
                mass: grid.pair(),
                density: plane(),
            };
            for (way, step) in grid.steps().into_iter().enumerate() {
                for x in grid.chunks() {
                    let (mass, decks) = (
                        mass.of_length(length)[way].at(x).map(|mass| mass.max(0.0)),
                        unshot.ahead(x, step, length),
                    );
                    class.mass[way].set(
                        x,
                        mass * decks.map(|decks| f64::from(decks == length as f64)),
                    );
                    sinking[way].set(x, mass * decks.map(|decks| f64::from(decks == 1.0)));
                    surrounded[way].set(
                        x,
                        mass * (thick[way].ahead(x - step, step, length + 2) - decks),
                    );
                }
            }
            for x in grid.chunks() {
                class.density.set(x, grid.cover(&class.mass, length, x));
                maps.unfound.add(x, class.density.at(x));
                maps.singles
                    .add(x, class.density.at(x) * f64::from(length == 1));
                maps.sinks.add(x, grid.cover(&sinking, length, x));
                maps.surroundings
                    .add(x, grid.cover(&surrounded, length, x) * unshot.at(x));
            }
            class.ships = grid.total(&class.density) / length as f64;
            if class.ships > ROUNDING {
                unfound.push(class);
            }
        }
        (maps, unfound)
    }
}

/// Each fact is taken from about its usual value, so that the first context serves most positions.
/// The policies were fitted on 10x10, and more room than that counts as no more.
#[inline(always)]
fn context([wounded, room, singles, ships, apart, shortness]: [f32; 6]) -> [f32; CONTEXTS] {
    [
        1.0,
        wounded.min(1.0),
        room.min(1.0) - 0.6,
        singles,
        ships - 1.2,
        apart * (1.0 - wounded.min(1.0)),
        shortness - 0.85,
    ]
}

/// Maps 0, 1 and infinity to 0, 1 and 2.
#[inline(always)]
fn saturate(value: f64) -> f64 {
    2.0 * value / (1.0 + value)
}
