//! The ships that a kernel counts, and sets of them as bit masks.

use std::iter::successors;

use crate::engine::solver::numbers::{Grid, Number, Planes};

/// The ships of one class that lie on no hit: the input and output of a kernel.
pub(super) struct FreeShips<T = f64> {
    /// The class's place in the fleet.
    pub index: usize,
    pub length: usize,
    /// Only the pairwise kernel takes ships that are not straight.
    pub is_straight: bool,
    pub count: usize,
    /// The weight of each placement, or zero where such a ship does not fit.
    pub weights: Planes<T>,
    /// The total of the layouts that have one given ship of the class on each placement.
    pub mass: Planes<T>,
}

impl<T: Number> FreeShips<T> {
    /// Room for a class of ships.
    pub fn new(grid: &Grid) -> FreeShips<T> {
        FreeShips {
            index: 0,
            length: 0,
            is_straight: true,
            count: 0,
            weights: grid.planes(),
            mass: grid.planes(),
        }
    }
}

/// The most ships in one count.
pub(super) const MOST_IN_A_FOREST: usize = 6;

/// The sets of a count's ships. Sets that differ only by swapping equal ships have equal values, so
/// one of them stands for all.
pub(super) struct Sets {
    pub ships: usize,
    pub all: usize,
    pub of_class: [usize; MOST_IN_A_FOREST],
    /// For each set, the standard set that stands for it.
    pub standard: [usize; 1 << MOST_IN_A_FOREST],
}

impl Sets {
    #[inline(always)]
    pub fn new<T>(classes: &[FreeShips<T>]) -> Sets {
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
    pub fn slot(&self, class: usize, set: usize) -> usize {
        class << self.ships | self.standard[set]
    }

    /// Each way to cut `set` into a part with its lowest ship and a rest that is not empty.
    #[inline(always)]
    pub fn cuts(&self, set: usize) -> impl Iterator<Item = (usize, usize)> {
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
pub(super) fn without_one(set: usize, members: usize) -> usize {
    set ^ 1 << members.trailing_zeros()
}

/// The subsets of `set`, the empty one left out.
#[inline(always)]
pub(super) fn subsets(set: usize) -> impl Iterator<Item = usize> {
    let next = move |subset: &usize| Some(subset.wrapping_sub(1) & set);
    successors(Some(set), next).take_while(|&subset| subset != 0)
}
