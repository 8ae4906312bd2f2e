//! Counts a few ships that may touch, in closed form. docs/solver.md has the derivation.
//!
//! Inclusion and exclusion over overlaps collapses to a sum over forests, in which ships hang
//! together at shared sites. That sum is exact unless four ships close a ring, which
//! [`rings`](super::rings) then corrects. Sets of ships are bit masks.

use super::branch::Crew;
use super::grid::{Chunk, Grid, Pair, Sites};
use super::rings::Rings;

/// The most ships in one count.
pub(super) const MAX_SHIPS: usize = 6;

/// Scratch space, indexed by set, or by [`Sets::slot`].
#[derive(Default)]
pub(super) struct Forest {
    /// Trees made of the set, totalled on the sites of their root ship.
    cover: Vec<Sites>,
    /// The set's term in ln(1 - cover): the ways for it to hang from one site.
    knot: Vec<Sites>,
    /// The ways for the set to hang from one site of a placement.
    branch: Vec<Pair>,
    /// The ways for the set to hang from a placement, at any number of sites.
    crown: Vec<Pair>,
    rooted: Pair,
    rings: Rings,
}

/// Sets that differ only by swapping equal ships have equal values, so one of them stands for all.
struct Sets {
    ships: usize,
    all: usize,
    of_crew: [usize; MAX_SHIPS],
    standard: [usize; 1 << MAX_SHIPS],
}

impl Sets {
    #[inline(always)]
    fn new(crews: &[Crew]) -> Sets {
        let mut sets = Sets {
            ships: 0,
            all: 0,
            of_crew: [0; _],
            standard: [0; _],
        };
        for (index, crew) in crews.iter().enumerate() {
            sets.of_crew[index] = ((1 << crew.count) - 1) << sets.ships;
            sets.ships += crew.count;
        }
        sets.all = (1 << sets.ships) - 1;
        for set in 0..=sets.all {
            for members in &sets.of_crew[..crews.len()] {
                sets.standard[set] |=
                    ((1 << (set & members).count_ones()) - 1) << members.trailing_zeros();
            }
        }
        sets
    }

    #[inline(always)]
    fn slot(&self, crew: usize, set: usize) -> usize {
        crew << self.ships | self.standard[set]
    }

    /// Each way to cut `set` into a part with its lowest ship and a rest that is not empty.
    #[inline(always)]
    fn cuts(&self, set: usize) -> impl Iterator<Item = (usize, usize)> {
        subsets(set & (set - 1)).map(move |rest| (self.standard[set ^ rest], self.standard[rest]))
    }
}

/// The subsets of `set`, the empty one left out.
#[inline(always)]
fn subsets(set: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), move |subset| Some(subset.wrapping_sub(1) & set))
        .take_while(|&subset| subset != 0)
}

impl Forest {
    /// Fills each crew's `mass` and returns the total, ships of one crew being told apart.
    /// At most three of the ships may be longer than one cell, unless there are only four.
    #[inline(always)]
    pub fn count(&mut self, grid: &Grid, crews: &mut [Crew]) -> f64 {
        let sets = Sets::new(crews);
        self.reserve(grid, 1 << sets.ships, crews.len());
        let (mut trees, mut forests) = ([0.0; 1 << MAX_SHIPS], [1.0; 1 << MAX_SHIPS]);
        for set in (1..sets.all).filter(|&set| sets.standard[set] == set) {
            trees[set] = self.grow_trees(grid, crews, &sets, set);
            forests[set] = trees[set]
                + sets
                    .cuts(set)
                    .map(|(part, rest)| trees[part] * forests[rest])
                    .sum::<f64>();
            self.tie_knot(grid, &sets, set);
            for (index, crew) in crews
                .iter()
                .enumerate()
                .filter(|&(index, _)| sets.of_crew[index] & !set != 0)
            {
                self.hang(grid, &sets, set, index, crew.length);
            }
        }
        for (index, crew) in crews.iter_mut().enumerate() {
            let others = sets.standard[sets.all ^ 1 << sets.of_crew[index].trailing_zeros()];
            for way in 0..2 {
                for x in grid.chunks() {
                    let mut ways = Chunk::ONE * forests[others];
                    for set in subsets(others) {
                        ways += self.crown[sets.slot(index, set)][way].at(x)
                            * forests[sets.standard[others ^ set]];
                    }
                    crew.mass[way].set(x, ways * crew.weights[way].at(x));
                }
            }
        }
        if sets.ships == 4 && crews.iter().all(|crew| crew.length > 1) {
            self.rings.correct(grid, crews);
        }
        grid.total(&crews[0].mass[0]) + grid.total(&crews[0].mass[1])
    }

    fn reserve(&mut self, grid: &Grid, sets: usize, crews: usize) {
        if self.cover.is_empty() {
            self.rooted = grid.pair();
        }
        for sites in [&mut self.cover, &mut self.knot] {
            sites.resize_with(sites.len().max(sets), || Sites::new(grid));
        }
        for pairs in [&mut self.branch, &mut self.crown] {
            pairs.resize_with(pairs.len().max(sets * crews), || grid.pair());
        }
    }

    /// Fills `cover[set]`, and returns the total of the trees that the whole set makes.
    #[inline(always)]
    fn grow_trees(&mut self, grid: &Grid, crews: &[Crew], sets: &Sets, set: usize) -> f64 {
        let mut total = None;
        self.cover[set].clear(grid);
        for (index, crew) in crews.iter().enumerate() {
            let members = set & sets.of_crew[index];
            if members == 0 {
                continue;
            }
            let (rest, mut rooted) = (set ^ 1 << members.trailing_zeros(), &crew.weights);
            if rest != 0 {
                let crown = &self.crown[sets.slot(index, rest)];
                for (way, plane) in self.rooted.iter_mut().enumerate() {
                    for x in grid.chunks() {
                        plane.set(x, crew.weights[way].at(x) * crown[way].at(x));
                    }
                }
                rooted = &self.rooted;
            }
            self.cover[set].spread(grid, rooted, crew.length, members.count_ones().into());
            if total.is_none() {
                total = Some(grid.total(&rooted[0]) + grid.total(&rooted[1]));
            }
        }
        total.unwrap_or_default()
    }

    #[inline(always)]
    fn tie_knot(&mut self, grid: &Grid, sets: &Sets, set: usize) {
        let (smaller, knot) = self.knot.split_at_mut(set);
        for x in grid.chunks() {
            let cover = &self.cover[set];
            let mut sums = [
                cover.cell.at(x) * -1.0,
                cover.link[0].at(x) * -1.0,
                cover.link[1].at(x) * -1.0,
            ];
            for (part, rest) in sets.cuts(set) {
                let (part, rest) = (&smaller[part], &self.cover[rest]);
                sums[0] += part.cell.at(x) * rest.cell.at(x);
                sums[1] += part.link[0].at(x) * rest.link[0].at(x);
                sums[2] += part.link[1].at(x) * rest.link[1].at(x);
            }
            knot[0].cell.set(x, sums[0]);
            knot[0].link[0].set(x, sums[1]);
            knot[0].link[1].set(x, sums[2]);
        }
    }

    #[inline(always)]
    fn hang(&mut self, grid: &Grid, sets: &Sets, set: usize, crew: usize, length: usize) {
        let slot = sets.slot(crew, set);
        for (way, step) in grid.steps().into_iter().enumerate().take(length) {
            for x in grid.chunks() {
                let mut ways = self.knot[set].overlap(x, way, step, length);
                self.branch[slot][way].set(x, ways);
                for (part, rest) in sets.cuts(set) {
                    ways += self.branch[sets.slot(crew, part)][way].at(x)
                        * self.crown[sets.slot(crew, rest)][way].at(x);
                }
                self.crown[slot][way].set(x, ways);
            }
        }
    }
}
