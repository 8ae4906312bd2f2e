use std::ops::{Index, IndexMut};

use super::grid::{Chunk, Grid, Plane, Planes};
use crate::engine::rules::{Bitboard, Class, MAX_SIDE, Rules, Shape, Ship};

/// A number for every placement of every class of a fleet: a weight, or a chance.
#[derive(Clone, Debug)]
pub(crate) struct PlacementMap {
    grid: Grid,
    cells: Bitboard,
    /// The class of each straight ship, by its length. Other shapes are looked for.
    class_of_line: [u8; MAX_SIDE + 1],
    classes: Vec<Planes>,
    /// Whether these are weights that may differ by many powers of ten. A count that subtracts then has
    /// to watch its rounding.
    pub is_steep: bool,
}

impl PlacementMap {
    pub fn zeros(rules: &Rules) -> PlacementMap {
        let grid = Grid::new(rules);
        let mut class_of_line = [0; _];
        for class in rules.classes().filter(|class| class.shape.is_straight()) {
            class_of_line[class.length()] = class.index as u8;
        }
        PlacementMap {
            grid,
            cells: rules.board(),
            class_of_line,
            classes: rules
                .classes()
                .map(|class| grid.planes_for(class.poses()))
                .collect(),
            is_steep: false,
        }
    }

    pub fn from_fn(rules: &Rules, mut value: impl FnMut(Ship) -> f64) -> PlacementMap {
        let mut map = PlacementMap::zeros(rules);
        let (grid, water) = (map.grid, rules.water());
        // Plain loops are faster than `Rules::all_placements`, in the same order.
        for (shape, plane) in map.planes_mut() {
            for start in water.starts(shape).cells() {
                plane[grid.index(start)] = value(Ship::at(start, shape));
            }
        }
        map
    }

    /// The weights under which every layout is equally likely.
    pub fn ones(rules: &Rules) -> PlacementMap {
        let mut map = PlacementMap::zeros(rules);
        let (grid, water) = (map.grid, rules.water());
        for (shape, plane) in map.planes_mut() {
            grid.mark(plane, &water.starts(shape));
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
    pub fn of_class(&self, class: Class) -> &Planes {
        &self.classes[class.index]
    }

    #[inline(always)]
    pub fn of_class_mut(&mut self, index: usize) -> &mut Planes {
        &mut self.classes[index]
    }

    fn planes_mut(&mut self) -> impl Iterator<Item = (Shape, &mut Plane)> {
        self.classes.iter_mut().flat_map(Planes::iter_mut)
    }

    fn chunks_of(&self, class: Class) -> impl Iterator<Item = Chunk> {
        let planes = self.of_class(class).iter();
        planes.flat_map(|(_, plane)| self.grid.chunks().map(|x| plane.at(x)))
    }

    /// Whether every placement of this `class` has the value 1 or 0.
    pub fn has_only_ones(&self, class: Class) -> bool {
        let is_plain = |all: bool, value: f64| all & ((value == 1.0) | (value == 0.0));
        self.chunks_of(class)
            .all(|chunk| chunk.0.into_iter().fold(true, is_plain))
    }

    /// The fewest layouts that these chances can be of, as each possible placement is in one.
    pub fn fewest_layouts(&self, rules: &Rules, rounding: f64) -> usize {
        let possible = |chunk: Chunk| chunk.0.iter().filter(|&&chance| chance > rounding).count();
        let of_class = |class| {
            self.chunks_of(class)
                .map(possible)
                .sum::<usize>()
                .div_ceil(class.count)
        };
        rules.classes().map(of_class).max().unwrap_or(0)
    }

    pub fn product(&self, ships: &[Ship]) -> f64 {
        ships.iter().map(|&ship| self[ship]).product()
    }

    pub fn scale(&mut self, factor: f64) {
        let grid = self.grid;
        for (_, plane) in self.planes_mut() {
            grid.scale(plane, factor);
        }
    }

    pub fn add_scaled(&mut self, other: &PlacementMap, factor: f64) {
        for (class, other) in self.classes.iter_mut().zip(&other.classes) {
            self.grid.add_scaled(class, other, factor);
        }
    }

    /// For each cell in reading order, the total of the placements that cover it.
    pub fn cover(&self) -> Vec<f64> {
        self.by_cell(|class, x| self.grid.cover(class, x))
    }

    /// For each cell in reading order, the total of the placements that have their head there.
    pub fn heads(&self) -> Vec<f64> {
        self.by_cell(|class, x| self.grid.heads(class, x))
    }

    fn by_cell(&self, of_class: impl Fn(&Planes, usize) -> Chunk) -> Vec<f64> {
        let mut totals = self.grid.plane();
        for class in &self.classes {
            for x in self.grid.chunks() {
                totals.add(x, of_class(class, x));
            }
        }
        self.cells
            .cells()
            .map(|cell| totals[self.grid.index(cell)])
            .collect()
    }

    /// The class of a ship of the fleet, and the number of its pose.
    #[inline(always)]
    fn plane_of(&self, ship: Ship) -> (usize, usize) {
        if ship.shape().is_straight() {
            return (
                self.class_of_line[ship.length()].into(),
                ship.direction().into(),
            );
        }
        let with_pose = |(class, planes): (usize, &Planes)| {
            Some((
                class,
                planes.iter().position(|(shape, _)| shape == ship.shape())?,
            ))
        };
        self.classes
            .iter()
            .enumerate()
            .find_map(with_pose)
            .expect("the ship is the fleet's")
    }
}

impl Index<Ship> for PlacementMap {
    type Output = f64;

    #[inline(always)]
    fn index(&self, ship: Ship) -> &f64 {
        let (class, pose) = self.plane_of(ship);
        &self.classes[class][pose][self.grid.index(ship.start())]
    }
}

impl IndexMut<Ship> for PlacementMap {
    #[inline(always)]
    fn index_mut(&mut self, ship: Ship) -> &mut f64 {
        let (class, pose) = self.plane_of(ship);
        &mut self.classes[class][pose][self.grid.index(ship.start())]
    }
}
