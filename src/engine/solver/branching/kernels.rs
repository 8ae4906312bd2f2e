//! The leaves of the tree: which kernel counts the free ships, and at what cost.

use super::boxes::padding;
use super::forest::Forest;
use super::free_ships::{FreeShips, MOST_IN_A_FOREST};
use super::pairwise::Pairwise;
use super::rings::SHIPS_IN_A_RING;
use crate::engine::rules::{Bitboard, Direction, Rules, Touch};
use crate::engine::solver::group::Group;
use crate::engine::solver::numbers::{Grid, Number, PlacementMap, vectorised};

/// On larger boards the forest's terms for more than four ships outgrow the whole numbers of `f64`.
const LARGEST_AREA_FOR_SIX_SHIPS: usize = 100;

/// Up to this area, the ways to lay three ships and all terms on the way to them are whole numbers
/// of `f32`.
const LARGEST_AREA_FOR_F32: usize = 100;

/// How the ships that are left once every hit is covered are counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leaves {
    Exact,
    Estimated,
}

impl Leaves {
    /// The padding of the ships' boxes, if a forest counts the ships.
    fn padding_in_forest(self, rules: &Rules, are_straight: bool) -> Option<usize> {
        padding(rules.touch()).filter(|_| self == Leaves::Exact && are_straight)
    }

    /// The steps that a kernel takes for so many ships of each group, if a kernel can count them.
    pub(super) fn cost<'a>(
        self,
        rules: &Rules,
        left: impl Iterator<Item = (&'a Group, usize)>,
    ) -> Option<u64> {
        let mut ships = 0;
        let mut long_ships = 0;
        let mut classes = 0;
        let mut subsets = 1u64;
        // The cells of the boxes of all poses, and of those that are not straight.
        let (mut boxes, mut shaped_boxes) = (0, 0);
        for (group, count) in left {
            ships += count;
            long_ships += if group.length() > 1 { count } else { 0 };
            let sides = group.poses() * (group.class.shape.extent() + 1);
            boxes += sides;
            shaped_boxes += if group.is_straight() { 0 } else { sides };
            classes += 1;
            subsets = subsets.saturating_mul(count as u64 + 1);
        }
        let passes = if let Some(padding) = self.padding_in_forest(rules, shaped_boxes == 0) {
            let cannot_form_a_ring = padding == 0 && long_ships < SHIPS_IN_A_RING;
            let may_be_more = cannot_form_a_ring && rules.area() <= LARGEST_AREA_FOR_SIX_SHIPS;
            let most_ships = if may_be_more {
                MOST_IN_A_FOREST
            } else {
                SHIPS_IN_A_RING
            };
            (ships <= most_ships).then(|| 3 * subsets * (ships * (1 + padding)) as u64)?
        } else {
            let rounds = if rules.touch() == Touch::Any { 1 } else { 2 };
            (ships <= 2 || self == Leaves::Estimated)
                .then_some(3 * rounds * classes * (classes + 2))?
        };
        let work_per_pass = rules.area() * (rules.reach() + 6);
        // A shape and its rival can clash at about as many offsets as the product of their sides.
        let offsets = if ships > 1 {
            shaped_boxes * (2 * boxes - shaped_boxes)
        } else {
            0
        };
        let work_on_shapes = rules.area() * offsets * if ships > 2 { 4 } else { 2 };
        Some((passes * work_per_pass as u64 + work_on_shapes as u64) / 160)
    }
}

/// Scratch space that outlives a count. It holds nothing about any position.
pub(crate) struct Kernels {
    wide: Workspace<f64>,
    narrow: Workspace<f32>,
    pairwise: Pairwise,
}

/// The ships that are left at a leaf: so many of each group, to be laid on `free` cells.
pub(super) struct Leaf<'a, Left> {
    pub left: Left,
    pub free: &'a Bitboard,
    pub weights: &'a PlacementMap,
    /// Whether each placement of the ships weighs 1.
    pub is_unweighted: bool,
}

impl Kernels {
    pub fn new(rules: &Rules) -> Kernels {
        let grid = Grid::new(rules);
        Kernels {
            wide: Workspace::new(grid),
            narrow: Workspace::new(grid),
            pairwise: Pairwise::new(&grid),
        }
    }

    #[cfg(all(test, feature = "tools"))]
    pub fn set_crowding(&mut self, crowding: super::pairwise::Crowding) {
        self.pairwise.crowding = crowding;
    }

    /// The total weight of the ways to lay the ships, equal ships being told apart. Adds `factor`
    /// times where they lie to `mass`.
    pub(super) fn count<'a>(
        &mut self,
        leaf: Leaf<impl Iterator<Item = (&'a Group, usize)> + Clone>,
        leaves: Leaves,
        rules: &Rules,
        mass: &mut PlacementMap,
        factor: f64,
    ) -> f64 {
        let ships: usize = leaf.left.clone().map(|(_, count)| count).sum();
        let is_small =
            leaf.is_unweighted && ships <= SHIPS_IN_A_RING && rules.area() <= LARGEST_AREA_FOR_F32;
        let are_straight = leaf.left.clone().all(|(group, _)| group.is_straight());
        match leaves.padding_in_forest(rules, are_straight) {
            _ if ships == 0 => 1.0,
            Some(0) if is_small => self.narrow.by_forest(leaf, 0, mass, factor),
            Some(padding) => self.wide.by_forest(leaf, padding, mass, factor),
            None => vectorised(
                #[inline(always)]
                || {
                    let Kernels { wide, pairwise, .. } = self;
                    let loaded = wide.load(leaf);
                    let total =
                        pairwise.count(&wide.grid, &mut wide.classes[..loaded], rules.touch());
                    wide.add_mass_to(mass, loaded, total, factor)
                },
            ),
        }
    }
}

struct Workspace<T> {
    grid: Grid,
    /// Room for classes of ships. The first classes hold the leaf that was loaded last.
    classes: Vec<FreeShips<T>>,
    /// A forest for each padding of boxes. Each is made when it is first needed.
    forests: [Option<Forest<T>>; 2],
}

impl<T: Number> Workspace<T> {
    fn new(grid: Grid) -> Workspace<T> {
        Workspace {
            grid,
            classes: Vec::new(),
            forests: [None, None],
        }
    }

    #[inline(always)]
    fn by_forest<'a>(
        &mut self,
        leaf: Leaf<impl Iterator<Item = (&'a Group, usize)>>,
        padding: usize,
        mass: &mut PlacementMap,
        factor: f64,
    ) -> f64 {
        vectorised(
            #[inline(always)]
            || {
                let loaded = self.load(leaf);
                let forest =
                    self.forests[padding].get_or_insert_with(|| Forest::new(&self.grid, padding));
                let total = forest.count(&mut self.classes[..loaded]);
                self.add_mass_to(mass, loaded, total, factor)
            },
        )
    }

    /// Loads the ships of `leaf` into `classes`, and returns the number of classes.
    #[inline(always)]
    fn load<'a>(&mut self, leaf: Leaf<impl Iterator<Item = (&'a Group, usize)>>) -> usize {
        let mut loaded = 0;
        for (group, count) in leaf.left {
            // How many groups a position has depends on how its shots were answered.
            if loaded == self.classes.len() {
                self.add_class();
            }
            let class = &mut self.classes[loaded];
            let all_weights = leaf.weights.of_class(group.class);
            if !(class.is_straight && group.is_straight() && class.length == group.length()) {
                class.length = group.length();
                class.is_straight = group.is_straight();
                self.grid.reshape(&mut class.weights, all_weights.poses());
                self.grid.reshape(&mut class.mass, all_weights.poses());
                // The forest reads both directions, also of a ship of one cell.
                self.grid.clear(&mut class.weights[Direction::Down]);
            }
            class.count = count;
            class.index = group.class.index;
            for (pose, (_, starts)) in group.starts_in(*leaf.free).enumerate() {
                self.grid
                    .mask(&mut class.weights[pose], &all_weights[pose], &starts);
            }
            loaded += 1;
        }
        loaded
    }

    #[cold]
    fn add_class(&mut self) {
        self.classes.push(FreeShips::new(&self.grid));
    }

    /// Adds `factor` times the mass of the `loaded` classes to `mass`, after a count. Returns the
    /// count's `total`, or 0 if rounding has left the total below 0.
    #[inline(always)]
    fn add_mass_to(&self, mass: &mut PlacementMap, loaded: usize, total: f64, factor: f64) -> f64 {
        if total <= 0.0 {
            return 0.0;
        }
        for class in &self.classes[..loaded] {
            let sums = mass.of_class_mut(class.index);
            self.grid
                .add_scaled(sums, &class.mass, factor * class.count as f64);
        }
        total
    }
}
