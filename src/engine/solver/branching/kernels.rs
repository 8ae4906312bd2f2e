//! The leaves of the tree: which kernel counts the free ships, and at what cost.

use super::boxes::padding;
use super::forest::Forest;
use super::free_ships::FreeShips;
use super::pairwise::Pairwise;
use super::rings::SHIPS_IN_A_RING;
use super::sets::MAX_SHIPS;
use crate::engine::rules::{Bitboard, Direction, Rules, Touch};
use crate::engine::solver::group::Group;
use crate::engine::solver::numbers::{Grid, PlacementMap};

/// On larger boards the forest's terms for more than four ships outgrow the whole numbers of `f64`.
const LARGEST_AREA_FOR_SIX_SHIPS: usize = 100;

/// How the ships that are left once every hit is covered are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leaves {
    Exact,
    Estimated,
}

impl Leaves {
    /// That of the ships' boxes, if a forest counts them.
    fn padding_in_forest(self, rules: &Rules) -> Option<usize> {
        padding(rules.touch()).filter(|_| self == Leaves::Exact)
    }

    /// The steps that a kernel takes for so many ships of each group, if one can count them.
    pub(super) fn cost<'a>(
        self,
        rules: &Rules,
        left: impl Iterator<Item = (&'a Group, usize)>,
    ) -> Option<u64> {
        let mut ships = 0;
        let mut long_ships = 0;
        let mut classes = 0;
        let mut subsets = 1u64;
        for (group, count) in left {
            ships += count;
            long_ships += if group.length > 1 { count } else { 0 };
            classes += 1;
            subsets = subsets.saturating_mul(count as u64 + 1);
        }
        let passes = if let Some(padding) = self.padding_in_forest(rules) {
            let cannot_form_a_ring = padding == 0 && long_ships < SHIPS_IN_A_RING;
            let may_be_more = cannot_form_a_ring && rules.area() <= LARGEST_AREA_FOR_SIX_SHIPS;
            let most_ships = if may_be_more {
                MAX_SHIPS
            } else {
                SHIPS_IN_A_RING
            };
            (ships <= most_ships).then(|| 3 * subsets * (ships * (1 + padding)) as u64)?
        } else {
            let rounds = if rules.touch() == Touch::Any { 1 } else { 2 };
            (ships <= 2 || self == Leaves::Estimated)
                .then_some(3 * rounds * classes * (classes + 2))?
        };
        let work_per_pass = rules.area() * (rules.longest() + 6);
        Some(passes * work_per_pass as u64 / 160)
    }
}

/// Scratch space that outlives a count. It holds nothing about any position.
pub(crate) struct Kernels {
    grid: Grid,
    classes: Vec<FreeShips>,
    /// How many of `classes` are loaded.
    loaded: usize,
    /// By the padding of their boxes. Each is made when it is first needed.
    forests: [Option<Forest>; 2],
    pairwise: Pairwise,
}

impl Kernels {
    pub fn new(rules: &Rules) -> Kernels {
        let grid = Grid::new(rules);
        Kernels {
            grid,
            classes: Vec::new(),
            loaded: 0,
            forests: [None, None],
            pairwise: Pairwise::new(&grid),
        }
    }

    #[cfg(all(test, feature = "tools"))]
    pub fn set_crowding(&mut self, crowding: super::pairwise::Crowding) {
        self.pairwise.crowding = crowding;
    }

    /// Takes in so many ships of each group, to be laid on `free` cells.
    #[inline(always)]
    pub(super) fn load<'a>(
        &mut self,
        left: impl Iterator<Item = (&'a Group, usize)>,
        free: &Bitboard,
        weights: &PlacementMap,
    ) {
        self.loaded = 0;
        for (group, count) in left {
            // How many groups a position has depends on how its shots were answered.
            if self.loaded == self.classes.len() {
                self.add_class();
            }
            let class = &mut self.classes[self.loaded];
            class.length = group.length;
            class.count = count;
            for direction in Direction::BOTH {
                let all_weights = &weights.of_length(group.length)[direction];
                let starts = group.starts_in(free, direction);
                self.grid
                    .mask(&mut class.weights[direction], all_weights, &starts);
            }
            self.loaded += 1;
        }
    }

    #[cold]
    fn add_class(&mut self) {
        self.classes.push(FreeShips::new(&self.grid));
        self.pairwise.add_class(&self.grid);
    }

    /// The total weight of the ways to lay the loaded ships, equal ones being told apart.
    #[inline(always)]
    pub(super) fn count(&mut self, leaves: Leaves, rules: &Rules) -> f64 {
        let classes = &mut self.classes[..self.loaded];
        if classes.is_empty() {
            1.0
        } else if let Some(padding) = leaves.padding_in_forest(rules) {
            self.forests[padding]
                .get_or_insert_with(|| Forest::new(&self.grid, padding))
                .count(classes)
        } else {
            self.pairwise.count(&self.grid, classes, rules.touch())
        }
    }

    /// Adds `factor` times where the last count found its ships to `mass`.
    #[inline(always)]
    pub(super) fn add_mass_to(&self, mass: &mut PlacementMap, factor: f64) {
        for class in &self.classes[..self.loaded] {
            let sums = mass.of_length_mut(class.length);
            self.grid
                .add_scaled(sums, &class.mass, factor * class.count as f64);
        }
    }
}
