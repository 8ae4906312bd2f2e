//! Counts a few ships in closed form. docs/solver.md has the derivation.
//!
//! Inclusion and exclusion over overlaps collapses to a sum over forests, in which ships hang
//! together at shared [sites](super::boxes). That sum is exact unless four ships close a ring,
//! which [`rings`](super::rings) then corrects.

use std::mem::take;

use super::boxes::Boxes;
use super::free_ships::{FreeShips, MOST_IN_A_FOREST, Sets, subsets, without_one};
use super::rings::{Rings, SHIPS_IN_A_RING};
use crate::engine::rules::Direction;
use crate::engine::solver::numbers::{Chunk, Grid, Number, Planes};

/// A number for each set of ships.
type BySet = [f64; 1 << MOST_IN_A_FOREST];

/// A value for each site, or for each placement across and then each one down. It has no margins,
/// and no memory until it is used: on a new engine, memory takes longer than arithmetic.
type Values<T> = Vec<Chunk<T>>;

/// Scratch space for a count by forests. The values of sites are indexed by set, and those of
/// placements by [`Sets::slot`].
pub(super) struct Forest<T> {
    grid: Grid,
    boxes: Boxes<T>,
    /// For each set, the trees that it makes, totalled on the sites of their root ship.
    cover: Vec<Values<T>>,
    /// The ways for the set to hang from a site: its term in ln(1 - cover).
    from_site: Vec<Values<T>>,
    /// The ways for the set to hang from a placement, all at one of its sites.
    from_one_site: Vec<Values<T>>,
    /// The ways for the set to hang from a placement, at any number of its sites.
    from_any_sites: Vec<Values<T>>,
    /// The trees of one set, by the placement of their root.
    rooted: Planes<T>,
    rings: Rings<T>,
}

impl<T: Number> Forest<T> {
    pub fn new(grid: &Grid, padding: usize) -> Forest<T> {
        Forest {
            grid: *grid,
            boxes: Boxes::new(grid, padding),
            cover: Vec::new(),
            from_site: Vec::new(),
            from_one_site: Vec::new(),
            from_any_sites: Vec::new(),
            rooted: grid.planes(),
            rings: Rings::new(grid, padding),
        }
    }

    /// Fills each class's `mass` and returns the total, ships of one class being told apart.
    /// At most three of the boxes may be larger than one cell, unless there are only four.
    #[inline(always)]
    pub fn count(&mut self, classes: &mut [FreeShips<T>]) -> f64 {
        let sets = Sets::new(classes);
        self.reserve(1 << sets.ships, classes.len());
        let mut trees: BySet = [0.0; _];
        let mut forests: BySet = [1.0; _];
        for set in (1..sets.all).filter(|&set| sets.standard[set] == set) {
            trees[set] = self.grow_trees(classes, &sets, set);
            let several_trees = sets
                .cuts(set)
                .map(|(part, rest)| trees[part] * forests[rest]);
            forests[set] = trees[set] + several_trees.sum::<f64>();
            self.hang_from_sites(&sets, set);
            for (index, class) in classes.iter().enumerate() {
                if sets.of_class[index] & !set != 0 {
                    self.hang_from_placements(&sets, set, index, class.length);
                }
            }
        }
        for (index, class) in classes.iter_mut().enumerate() {
            self.fill_mass(&sets, &forests, index, class);
        }
        if sets.ships == SHIPS_IN_A_RING {
            self.rings.correct(classes);
        }
        self.grid.total_of_all(&classes[0].mass)
    }

    #[inline(always)]
    fn reserve(&mut self, sets: usize, classes: usize) {
        for by_set in [&mut self.cover, &mut self.from_site] {
            by_set.resize_with(by_set.len().max(sets), Vec::new);
        }
        for by_slot in [&mut self.from_one_site, &mut self.from_any_sites] {
            by_slot.resize_with(by_slot.len().max(sets * classes), Vec::new);
        }
    }

    /// Fills `cover[set]`, and returns the total of the trees that the whole set makes.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn grow_trees(&mut self, classes: &[FreeShips<T>], sets: &Sets, set: usize) -> f64 {
        let grid = &self.grid;
        let mut total = None;
        let cover = sized(&mut self.cover[set], self.boxes.site_chunks());
        cover.fill(Chunk::ZERO);
        for (index, class) in classes.iter().enumerate() {
            let roots = set & sets.of_class[index];
            if roots == 0 {
                continue;
            }
            let rest = without_one(set, roots);
            let mut rooted = &class.weights;
            if rest != 0 {
                let hanging = &self.from_any_sites[sets.slot(index, rest)];
                for direction in Direction::BOTH {
                    for (x, &ways) in grid.chunks().zip(lying(hanging, direction)) {
                        self.rooted[direction].set(x, class.weights[direction].at(x) * ways);
                    }
                }
                rooted = &self.rooted;
            }
            self.boxes.spread(
                rooted,
                class.length,
                T::of(roots.count_ones().into()),
                cover,
            );
            // Whichever ship is taken for the root, the trees are the same.
            if total.is_none() {
                total = Some(grid.total_of_all(rooted));
            }
        }
        total.unwrap_or_default()
    }

    /// Fills `from_site[set]`, and loads it into the boxes.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn hang_from_sites(&mut self, sets: &Sets, set: usize) {
        let (of_smaller_sets, from_this_set_on) = self.from_site.split_at_mut(set);
        let ways = sized(&mut from_this_set_on[0], self.boxes.site_chunks());
        for (ways, &cover) in ways.iter_mut().zip(&self.cover[set]) {
            *ways = cover * T::of(-1.0);
        }
        for (part, rest) in sets.cuts(set) {
            add_products(ways, &of_smaller_sets[part], &self.cover[rest]);
        }
        self.boxes.load(ways);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn hang_from_placements(&mut self, sets: &Sets, set: usize, class: usize, length: usize) {
        let slot = sets.slot(class, set);
        let chunks = self.grid.chunks().len();
        let mut from_any_sites = take(&mut self.from_any_sites[slot]);
        let ways = sized(&mut from_any_sites, 2 * chunks);
        for &direction in Direction::distinct(length) {
            let ways = &mut ways[direction as usize * chunks..];
            for (x, ways) in self.grid.chunks().zip(ways) {
                *ways = self.boxes.overlap(x, direction, length);
            }
        }
        // Only a larger set can have this set as a part.
        let is_a_part = set.count_ones() as usize + 1 < sets.ships;
        if is_a_part {
            sized(&mut self.from_one_site[slot], 2 * chunks).copy_from_slice(ways);
        }
        let ways = &mut ways[..Direction::distinct(length).len() * chunks];
        for (part, rest) in sets.cuts(set) {
            let part = &self.from_one_site[sets.slot(class, part)];
            add_products(ways, part, &self.from_any_sites[sets.slot(class, rest)]);
        }
        self.from_any_sites[slot] = from_any_sites;
    }

    /// Fills the `mass` of a class. With one ship of the class on a placement, some of the other
    /// ships hang from it and the rest form a forest.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn fill_mass(&self, sets: &Sets, forests: &BySet, index: usize, class: &mut FreeShips<T>) {
        let others = sets.standard[without_one(sets.all, sets.of_class[index])];
        let chunks = self.grid.chunks().len();
        for direction in Direction::BOTH {
            for (chunk, x) in (direction as usize * chunks..).zip(self.grid.chunks()) {
                let mut ways = Chunk::ONE * T::of(forests[others]);
                for set in subsets(others) {
                    let hanging = self.from_any_sites[sets.slot(index, set)][chunk];
                    ways += hanging * T::of(forests[sets.standard[others ^ set]]);
                }
                class.mass[direction].set(x, ways * class.weights[direction].at(x));
            }
        }
    }
}

#[inline(always)]
fn sized<T: Number>(values: &mut Values<T>, chunks: usize) -> &mut [Chunk<T>] {
    if values.is_empty() {
        *values = vec![Chunk::ZERO; chunks];
    }
    values
}

/// The values of the placements in one direction.
#[inline(always)]
fn lying<T: Number>(values: &[Chunk<T>], direction: Direction) -> &[Chunk<T>] {
    let half = values.len() / 2;
    &values[direction as usize * half..][..half]
}

#[inline(always)]
fn add_products<T: Number>(sums: &mut [Chunk<T>], one: &[Chunk<T>], other: &[Chunk<T>]) {
    for (sum, (&one, &other)) in sums.iter_mut().zip(one.iter().zip(other)) {
        *sum += one * other;
    }
}
