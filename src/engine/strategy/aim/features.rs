//! What the fitted aim sees of a position. Nothing here is special to one board or fleet.

use super::hunt::{Cover, Hunt};
use super::inputs::{
    BOARD_INPUTS, BoardInputs, CELL_INPUTS, CellInputs, Context, HUNTS, HuntCellInputs, HuntInputs,
    concatenate, saturate,
};
use super::maps::{Maps, TINY, Unfound};
use crate::engine::rules::{Cell, Direction, Observations, Touch};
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
    /// For the shortest classes of more than one cell, shortest first.
    hunts: [Option<Hunt>; HUNTS],
    /// Of all the unfound ships together.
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

    pub fn chance_to_sink(&self, cell: Cell) -> f64 {
        self.maps.sinks[self.grid.index(cell)]
    }

    /// The part of the four cells beside this one that are live.
    #[inline(always)]
    pub fn live_sides(&self, cell: Cell) -> f64 {
        let x = self.grid.index(cell);
        let row = self.grid.step(Direction::Down);
        let live = &self.maps.live;
        (live[x - 1] + live[x + 1] + live[x - row] + live[x + row]) / 4.0
    }

    /// Where sinkings are not told, every ship that was hit may have sunk.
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
