use std::ops::{Index, IndexMut};

use super::grid::{Grid, Pair};
use crate::engine::rules::{MAX_SIDE, Rules, Ship};

/// A number for every placement of every length in a fleet: a weight, or a chance.
#[derive(Clone, Debug)]
pub(crate) struct PlacementMap {
    rules: Rules,
    grid: Grid,
    class_of_length: [u8; MAX_SIDE + 1],
    classes: Vec<Pair>,
}

impl PlacementMap {
    pub fn zeros(rules: &Rules) -> PlacementMap {
        let (grid, mut class_of_length, mut classes) = (Grid::new(rules), [0; _], Vec::new());
        for (length, _) in rules.classes() {
            class_of_length[length] = classes.len() as u8;
            classes.push(grid.pair());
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
        for ship in rules
            .classes()
            .flat_map(|(length, _)| rules.placements(length))
        {
            map[ship] = value(ship);
        }
        map
    }

    /// The weights under which every layout is equally likely.
    pub fn ones(rules: &Rules) -> PlacementMap {
        PlacementMap::from_fn(rules, |_| 1.0)
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    #[inline(always)]
    pub fn of_length(&self, length: usize) -> &Pair {
        &self.classes[usize::from(self.class_of_length[length])]
    }

    #[inline(always)]
    pub(super) fn of_length_mut(&mut self, length: usize) -> &mut Pair {
        &mut self.classes[usize::from(self.class_of_length[length])]
    }

    pub fn product(&self, ships: &[Ship]) -> f64 {
        ships.iter().map(|&ship| self[ship]).product()
    }

    pub fn scale(&mut self, factor: f64) {
        for plane in self.classes.iter_mut().flatten() {
            self.grid
                .chunks()
                .for_each(|x| plane.set(x, plane.at(x) * factor));
        }
    }

    pub fn add_scaled(&mut self, other: &PlacementMap, factor: f64) {
        for (plane, other) in self
            .classes
            .iter_mut()
            .flatten()
            .zip(other.classes.iter().flatten())
        {
            self.grid
                .chunks()
                .for_each(|x| plane.add(x, other.at(x) * factor));
        }
    }

    /// For each cell in reading order, the total of the placements that cover it.
    pub fn cover(&self) -> Vec<f64> {
        let mut cover = self.grid.plane();
        for ((length, _), pair) in self.rules.classes().zip(&self.classes) {
            self.grid
                .chunks()
                .for_each(|x| cover.add(x, self.grid.cover(pair, length, x)));
        }
        self.rules
            .board()
            .cells()
            .map(|cell| cover[self.grid.index(cell)])
            .collect()
    }
}

impl Index<Ship> for PlacementMap {
    type Output = f64;
    #[inline(always)]
    fn index(&self, ship: Ship) -> &f64 {
        &self.of_length(ship.length())[ship.direction() as usize][self.grid.index(ship.start())]
    }
}

impl IndexMut<Ship> for PlacementMap {
    #[inline(always)]
    fn index_mut(&mut self, ship: Ship) -> &mut f64 {
        let x = self.grid.index(ship.start());
        &mut self.of_length_mut(ship.length())[ship.direction() as usize][x]
    }
}
