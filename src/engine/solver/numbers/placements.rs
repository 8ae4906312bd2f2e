use std::ops::{Index, IndexMut};

use super::grid::{Chunk, Grid, Planes};
use crate::engine::rules::{Direction, MAX_SIDE, Rules, Ship};

/// A number for every placement of every length in a fleet: a weight, or a chance.
#[derive(Clone, Debug)]
pub(crate) struct PlacementMap {
    rules: Rules,
    grid: Grid,
    class_of_length: [u8; MAX_SIDE + 1],
    classes: Vec<Planes>,
}

impl PlacementMap {
    pub fn zeros(rules: &Rules) -> PlacementMap {
        let grid = Grid::new(rules);
        let mut class_of_length = [0; _];
        let mut classes = Vec::new();
        for (length, _) in rules.classes() {
            class_of_length[length] = classes.len() as u8;
            classes.push(grid.planes());
        }
        PlacementMap {
            rules: *rules,
            grid,
            class_of_length,
            classes,
        }
    }

    pub fn from_fn(rules: &Rules, mut value: impl FnMut(Ship) -> f64) -> PlacementMap {
        let mut map = PlacementMap::zeros(rules);
        let board = rules.board();
        // Plain loops are faster than `Rules::all_placements`, in the same order.
        for (length, _) in rules.classes() {
            for &direction in Direction::distinct(length) {
                for start in board.starts(direction, length).cells() {
                    let ship = Ship::at(start, direction, length);
                    map[ship] = value(ship);
                }
            }
        }
        map
    }

    /// The weights under which every layout is equally likely.
    pub fn ones(rules: &Rules) -> PlacementMap {
        let mut map = PlacementMap::zeros(rules);
        for ((length, _), class) in rules.classes().zip(&mut map.classes) {
            for &direction in Direction::distinct(length) {
                let starts = rules.board().starts(direction, length);
                map.grid.mark(&mut class[direction], &starts);
            }
        }
        map
    }

    /// The chances when `layout` is certain.
    pub fn of_layout(rules: &Rules, layout: &[Ship]) -> PlacementMap {
        let mut map = PlacementMap::zeros(rules);
        map.set_to_one(layout);
        map
    }

    pub fn set_to_one(&mut self, ships: &[Ship]) {
        for &ship in ships {
            self[ship] = 1.0;
        }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    #[inline(always)]
    pub fn of_length(&self, length: usize) -> &Planes {
        &self.classes[usize::from(self.class_of_length[length])]
    }

    #[inline(always)]
    pub fn of_length_mut(&mut self, length: usize) -> &mut Planes {
        &mut self.classes[usize::from(self.class_of_length[length])]
    }

    /// Whether every placement of this `length` has the value 1 or 0.
    pub fn has_only_ones(&self, length: usize) -> bool {
        let planes = self.of_length(length);
        let is_plain = |all: bool, value: f64| all & ((value == 1.0) | (value == 0.0));
        let chunks = |direction| self.grid.chunks().map(move |x| planes[direction].at(x));
        Direction::BOTH
            .into_iter()
            .flat_map(chunks)
            .all(|chunk| chunk.0.into_iter().fold(true, is_plain))
    }

    /// The fewest layouts that these chances can be of, as each possible placement is in one.
    pub fn fewest_layouts(&self, rounding: f64) -> usize {
        let of_class = |((_, ships), planes): ((usize, usize), &Planes)| {
            let chunks = |direction| self.grid.chunks().map(move |x| planes[direction].at(x));
            let possible =
                |chunk: Chunk| chunk.0.iter().filter(|&&chance| chance > rounding).count();
            let placements: usize = Direction::BOTH
                .into_iter()
                .flat_map(chunks)
                .map(possible)
                .sum();
            placements.div_ceil(ships)
        };
        self.rules
            .classes()
            .zip(&self.classes)
            .map(of_class)
            .max()
            .unwrap_or(0)
    }

    pub fn product(&self, ships: &[Ship]) -> f64 {
        ships.iter().map(|&ship| self[ship]).product()
    }

    pub fn scale(&mut self, factor: f64) {
        for class in &mut self.classes {
            for direction in Direction::BOTH {
                self.grid.scale(&mut class[direction], factor);
            }
        }
    }

    pub fn add_scaled(&mut self, other: &PlacementMap, factor: f64) {
        for (class, other) in self.classes.iter_mut().zip(&other.classes) {
            self.grid.add_scaled(class, other, factor);
        }
    }

    /// For each cell in reading order, the total of the placements that cover it.
    pub fn cover(&self) -> Vec<f64> {
        let mut cover = self.grid.plane();
        for ((length, _), class) in self.rules.classes().zip(&self.classes) {
            for x in self.grid.chunks() {
                cover.add(x, self.grid.cover(class, length, x));
            }
        }
        let cells = self.rules.board().cells();
        cells.map(|cell| cover[self.grid.index(cell)]).collect()
    }
}

impl Index<Ship> for PlacementMap {
    type Output = f64;

    #[inline(always)]
    fn index(&self, ship: Ship) -> &f64 {
        let x = self.grid.index(ship.start());
        &self.of_length(ship.length())[ship.direction()][x]
    }
}

impl IndexMut<Ship> for PlacementMap {
    #[inline(always)]
    fn index_mut(&mut self, ship: Ship) -> &mut f64 {
        let x = self.grid.index(ship.start());
        &mut self.of_length_mut(ship.length())[ship.direction()][x]
    }
}
