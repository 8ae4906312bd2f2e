//! The leaves of the tree: which kernel counts the free ships, and at what cost.

use super::forest::{self, Forest};
use super::free_ships::FreeShips;
use super::pairwise::Pairwise;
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
    fn uses_forest(self, rules: &Rules) -> bool {
        self == Leaves::Exact && rules.touch() == Touch::Any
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
        let passes = if self.uses_forest(rules) {
            let cannot_form_a_ring = long_ships <= 3;
            let may_be_more = cannot_form_a_ring && rules.area() <= LARGEST_AREA_FOR_SIX_SHIPS;
            let most_ships = if may_be_more { forest::MAX_SHIPS } else { 4 };
            (ships <= most_ships).then(|| 3 * subsets * ships as u64)?
        } else {
            (ships <= 2 || self == Leaves::Estimated).then_some(3 * classes * (classes + 2))?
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
    forest: Forest,
    pairwise: Pairwise,
}

impl Kernels {
    pub fn new(rules: &Rules) -> Kernels {
        let grid = Grid::new(rules);
        // An anchored ship is laid before a kernel takes over, and only totals leave any without.
        let most_groups = if rules.has_totals() {
            rules.fleet().len()
        } else {
            rules.classes().count()
        };
        Kernels {
            grid,
            classes: (0..most_groups).map(|_| FreeShips::new(&grid)).collect(),
            loaded: 0,
            forest: Forest::default(),
            pairwise: Pairwise::new(&grid, most_groups),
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

    /// The total weight of the ways to lay the loaded ships, equal ones being told apart.
    #[inline(always)]
    pub(super) fn count(&mut self, leaves: Leaves, rules: &Rules) -> f64 {
        let classes = &mut self.classes[..self.loaded];
        if classes.is_empty() {
            1.0
        } else if leaves.uses_forest(rules) {
            self.forest.count(&self.grid, classes)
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
