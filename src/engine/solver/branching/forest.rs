//! Counts a few ships that may touch, in closed form. docs/solver.md has the derivation.
//!
//! Inclusion and exclusion over overlaps collapses to a sum over forests, in which ships hang
//! together at shared sites. That sum is exact unless four ships close a ring, which
//! [`rings`](super::rings) then corrects. Sets of ships are bit masks.

use std::iter::successors;

use super::free_ships::FreeShips;
use super::rings::Rings;
use super::sites::Sites;
use crate::engine::rules::Direction::{self, Across, Down};
use crate::engine::solver::numbers::{Chunk, Grid, Planes};

/// The most ships in one count.
pub(super) const MAX_SHIPS: usize = 6;

/// A number for each set of ships.
type BySet = [f64; 1 << MAX_SHIPS];

/// Scratch space. Sites are indexed by set, and placements by [`Sets::slot`].
#[derive(Default)]
pub(super) struct Forest {
    /// Trees made of the set, totalled on the sites of their root ship.
    cover: Vec<Sites>,
    /// The ways for the set to hang from a site: its term in ln(1 - cover).
    from_site: Vec<Sites>,
    /// The ways for the set to hang from a placement, all at one of its sites.
    from_one_site: Vec<Planes>,
    /// The ways for the set to hang from a placement, at any number of its sites.
    from_any_sites: Vec<Planes>,
    /// The trees of one set, by the placement of their root.
    rooted: Planes,
    rings: Rings,
}

/// Sets that differ only by swapping equal ships have equal values, so one of them stands for all.
struct Sets {
    ships: usize,
    all: usize,
    of_class: [usize; MAX_SHIPS],
    /// For each set, the one that stands for it.
    standard: [usize; 1 << MAX_SHIPS],
}

impl Sets {
    #[inline(always)]
    fn new(classes: &[FreeShips]) -> Sets {
        let mut sets = Sets {
            ships: 0,
            all: 0,
            of_class: [0; _],
            standard: [0; _],
        };
        for (index, class) in classes.iter().enumerate() {
            sets.of_class[index] = lowest_bits(class.count) << sets.ships;
            sets.ships += class.count;
        }
        sets.all = lowest_bits(sets.ships);
        for set in 0..=sets.all {
            for members in &sets.of_class[..classes.len()] {
                let in_set = (set & members).count_ones() as usize;
                sets.standard[set] |= lowest_bits(in_set) << members.trailing_zeros();
            }
        }
        sets
    }

    /// Where the values lie for `set` hanging from a ship of `class`.
    #[inline(always)]
    fn slot(&self, class: usize, set: usize) -> usize {
        class << self.ships | self.standard[set]
    }

    /// Each way to cut `set` into a part with its lowest ship and a rest that is not empty.
    #[inline(always)]
    fn cuts(&self, set: usize) -> impl Iterator<Item = (usize, usize)> {
        let rests = subsets(set & (set - 1));
        rests.map(move |rest| (self.standard[set ^ rest], self.standard[rest]))
    }
}

#[inline(always)]
fn lowest_bits(count: usize) -> usize {
    (1 << count) - 1
}

/// `set` without the first of `members`, which are among its ships.
#[inline(always)]
fn without_one(set: usize, members: usize) -> usize {
    set ^ 1 << members.trailing_zeros()
}

/// The subsets of `set`, the empty one left out.
#[inline(always)]
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    let next = move |subset: &usize| Some(subset.wrapping_sub(1) & set);
    successors(Some(set), next).take_while(|&subset| subset != 0)
}

impl Forest {
    /// Fills each class's `mass` and returns the total, ships of one class being told apart.
    /// At most three of the ships may be longer than one cell, unless there are only four.
    #[inline(always)]
    pub fn count(&mut self, grid: &Grid, classes: &mut [FreeShips]) -> f64 {
        let sets = Sets::new(classes);
        self.reserve(grid, 1 << sets.ships, classes.len());
        let mut trees: BySet = [0.0; _];
        let mut forests: BySet = [1.0; _];
        for set in (1..sets.all).filter(|&set| sets.standard[set] == set) {
            trees[set] = self.grow_trees(grid, classes, &sets, set);
            let several_trees = sets
                .cuts(set)
                .map(|(part, rest)| trees[part] * forests[rest]);
            forests[set] = trees[set] + several_trees.sum::<f64>();
            self.hang_from_sites(grid, &sets, set);
            for (index, class) in classes.iter().enumerate() {
                if sets.of_class[index] & !set != 0 {
                    self.hang_from_placements(grid, &sets, set, index, class.length);
                }
            }
        }
        for (index, class) in classes.iter_mut().enumerate() {
            self.fill_mass(grid, &sets, &forests, index, class);
        }
        if sets.ships == 4 && classes.iter().all(|class| class.length > 1) {
            self.rings.correct(grid, classes);
        }
        grid.total_of_both(&classes[0].mass)
    }

    fn reserve(&mut self, grid: &Grid, sets: usize, classes: usize) {
        if self.cover.is_empty() {
            self.rooted = grid.planes();
        }
        for sites in [&mut self.cover, &mut self.from_site] {
            sites.resize_with(sites.len().max(sets), || Sites::new(grid));
        }
        for slots in [&mut self.from_one_site, &mut self.from_any_sites] {
            slots.resize_with(slots.len().max(sets * classes), || grid.planes());
        }
    }

    /// Fills `cover[set]`, and returns the total of the trees that the whole set makes.
    #[inline(always)]
    fn grow_trees(&mut self, grid: &Grid, classes: &[FreeShips], sets: &Sets, set: usize) -> f64 {
        let mut total = None;
        self.cover[set].clear(grid);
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
                    for x in grid.chunks() {
                        let trees = class.weights[direction].at(x) * hanging[direction].at(x);
                        self.rooted[direction].set(x, trees);
                    }
                }
                rooted = &self.rooted;
            }
            self.cover[set].spread(grid, rooted, class.length, roots.count_ones().into());
            // Whichever ship is taken for the root, the trees are the same.
            if total.is_none() {
                total = Some(grid.total_of_both(rooted));
            }
        }
        total.unwrap_or_default()
    }

    #[inline(always)]
    fn hang_from_sites(&mut self, grid: &Grid, sets: &Sets, set: usize) {
        let (of_smaller_sets, from_this_set_on) = self.from_site.split_at_mut(set);
        let ways = &mut from_this_set_on[0];
        let cover = &self.cover[set];
        for x in grid.chunks() {
            let mut cell = cover.cell.at(x) * -1.0;
            let mut across = cover.link[Across].at(x) * -1.0;
            let mut down = cover.link[Down].at(x) * -1.0;
            for (part, rest) in sets.cuts(set) {
                let part = &of_smaller_sets[part];
                let rest = &self.cover[rest];
                cell += part.cell.at(x) * rest.cell.at(x);
                across += part.link[Across].at(x) * rest.link[Across].at(x);
                down += part.link[Down].at(x) * rest.link[Down].at(x);
            }
            ways.cell.set(x, cell);
            ways.link[Across].set(x, across);
            ways.link[Down].set(x, down);
        }
    }

    #[inline(always)]
    fn hang_from_placements(
        &mut self,
        grid: &Grid,
        sets: &Sets,
        set: usize,
        class: usize,
        length: usize,
    ) {
        let slot = sets.slot(class, set);
        for &direction in Direction::distinct(length) {
            for x in grid.chunks() {
                let mut ways = self.from_site[set].overlap(grid, x, direction, length);
                self.from_one_site[slot][direction].set(x, ways);
                for (part, rest) in sets.cuts(set) {
                    let part = &self.from_one_site[sets.slot(class, part)][direction];
                    let rest = &self.from_any_sites[sets.slot(class, rest)][direction];
                    ways += part.at(x) * rest.at(x);
                }
                self.from_any_sites[slot][direction].set(x, ways);
            }
        }
    }

    /// With one ship of the class on a placement, some of the others hang from it and the rest form a forest.
    #[inline(always)]
    fn fill_mass(
        &self,
        grid: &Grid,
        sets: &Sets,
        forests: &BySet,
        index: usize,
        class: &mut FreeShips,
    ) {
        let others = sets.standard[without_one(sets.all, sets.of_class[index])];
        for direction in Direction::BOTH {
            for x in grid.chunks() {
                let mut ways = Chunk::ONE * forests[others];
                for set in subsets(others) {
                    let hanging = &self.from_any_sites[sets.slot(index, set)][direction];
                    ways += hanging.at(x) * forests[sets.standard[others ^ set]];
                }
                class.mass[direction].set(x, ways * class.weights[direction].at(x));
            }
        }
    }
}
