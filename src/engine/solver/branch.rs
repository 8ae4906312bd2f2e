//! Branches on which ship covers each open hit, then on free ships, until a kernel can count the rest.

use super::forest::{self, Forest};
use super::grid::{Grid, Pair};
use super::pairwise::Pairwise;
use super::problem::{Problem, Room};
use super::{Budget, OutOfBudget, PlacementMap, Tally, vectorised};
use crate::engine::rules::{Direction, Rules, Ship, Touch};

const LEAST_STEPS_PER_BRANCH: u64 = 25;

/// Equal ships that lie on no hit: the input and output of a kernel.
pub(super) struct Crew {
    pub length: usize,
    pub count: usize,
    /// Zero where the ship does not fit.
    pub weights: Pair,
    /// The total of the layouts that have one given ship of the crew on each placement.
    pub mass: Pair,
}

/// What counts the ships that are left once every hit is covered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaves {
    Exact,
    Estimated,
}

/// Scratch space that outlives a count. It holds nothing about any position.
pub(super) struct Kernels {
    grid: Grid,
    crews: Vec<Crew>,
    forest: Forest,
    pub pairwise: Pairwise,
}

impl Kernels {
    pub fn new(rules: &Rules) -> Kernels {
        let grid = Grid::new(rules);
        let crew = |_| Crew {
            length: 0,
            count: 0,
            weights: grid.pair(),
            mass: grid.pair(),
        };
        Kernels {
            grid,
            crews: rules.classes().map(crew).collect(),
            forest: Forest::default(),
            pairwise: Pairwise::new(&grid, rules.classes().count()),
        }
    }
}

/// The tree of choices. Equal ships are told apart in it, and the totals divided at the end.
pub(super) struct Tree<'a> {
    problem: &'a Problem,
    leaves: Leaves,
    left: Vec<usize>,
    steps_per_branch: u64,
}

impl<'a> Tree<'a> {
    pub fn new(problem: &'a Problem, leaves: Leaves) -> Tree<'a> {
        // A branch tries every placement of every group through a hit.
        let lengths: u64 = problem.groups.iter().map(|group| group.length as u64).sum();
        Tree {
            problem,
            leaves,
            left: problem.counts(),
            steps_per_branch: lengths.max(LEAST_STEPS_PER_BRANCH),
        }
    }

    /// The steps that [`count`](Tree::count) would take, or `None` if they are more than `limit`.
    pub fn cost(&mut self, limit: u64, budget: &mut Budget) -> Option<u64> {
        let mut allowance = limit;
        self.price(&self.problem.room, &mut allowance, budget)
            .ok()
            .map(|()| limit - allowance)
    }

    /// The weighted layouts, and their plain number if all weights are one and the leaves exact.
    pub fn count(
        &mut self,
        kernels: &mut Kernels,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<(Tally, u128), OutOfBudget> {
        let mut sums = Sums {
            kernels,
            weights,
            mass: PlacementMap::zeros(&self.problem.rules),
            layouts: 0,
        };
        let total = self.walk(&self.problem.room, 1.0, &mut sums, budget)?;
        let orders = || self.problem.groups.iter().flat_map(|group| 1..=group.count);
        let weight = orders().fold(total, |weight, factor| weight / factor as f64);
        let layouts = orders().fold(sums.layouts, |layouts, factor| layouts / factor as u128);
        Ok((
            Tally::new(self.problem, weights, weight, sums.mass, total),
            layouts,
        ))
    }

    fn ships_left(&self) -> impl Iterator<Item = (usize, usize)> {
        self.problem
            .groups
            .iter()
            .zip(&self.left)
            .filter(|&(_, &left)| left > 0)
            .map(|(group, &left)| (group.length, left))
    }

    fn uses_forest(&self) -> bool {
        self.leaves == Leaves::Exact && self.problem.rules.touch() == Touch::Any
    }

    /// The steps that a kernel takes for the ships left, if one can count them.
    fn kernel_cost(&self) -> Option<u64> {
        let (mut ships, mut long, mut crews, mut sets) = (0, 0, 0, 1u64);
        for (length, count) in self.ships_left() {
            (ships, crews, sets) = (
                ships + count,
                crews + 1,
                sets.saturating_mul(count as u64 + 1),
            );
            long += if length > 1 { count } else { 0 };
        }
        let passes = if self.uses_forest() {
            // On larger boards the terms for more than four ships outgrow the whole numbers of f64.
            let with_singles =
                long <= 3 && ships <= forest::MAX_SHIPS && self.problem.rules.area() <= 100;
            (ships <= 4 || with_singles).then(|| sets * ships as u64 * 3)?
        } else {
            (ships <= 2 || self.leaves == Leaves::Estimated).then_some(3 * crews * (crews + 2))?
        };
        Some(passes * (self.problem.rules.area() * (self.problem.rules.longest() + 6)) as u64 / 160)
    }

    /// The next choice: each option is a group, a placement, and how many ships could take it.
    fn options(&self, room: &Room) -> Vec<(usize, Ship, f64)> {
        let mut groups = self
            .problem
            .groups
            .iter()
            .enumerate()
            .filter(|&(index, _)| self.left[index] > 0);
        let Some(hit) = room.open.first() else {
            let longest = groups.next().into_iter();
            return longest
                .flat_map(|(index, group)| {
                    group
                        .ships_in(room.free)
                        .map(move |ship| (index, ship, 1.0))
                })
                .collect();
        };
        let mut options = Vec::new();
        for (index, group) in groups {
            options.extend(
                group
                    .covering(hit, &room.free)
                    .map(|ship| (index, ship, self.left[index] as f64)),
            );
        }
        options
    }

    fn price(
        &mut self,
        room: &Room,
        allowance: &mut u64,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        budget.spend(self.steps_per_branch)?;
        let kernel = if room.open.is_empty() {
            self.kernel_cost()
        } else {
            None
        };
        *allowance = allowance
            .checked_sub(self.steps_per_branch + kernel.unwrap_or(0))
            .ok_or(OutOfBudget)?;
        if kernel.is_none() {
            for (index, ship, _) in self.options(room) {
                self.left[index] -= 1;
                let below = self.price(
                    &room.with(ship, self.problem.rules.touch()),
                    allowance,
                    budget,
                );
                self.left[index] += 1;
                below?;
            }
        }
        Ok(())
    }

    /// The total of all that lies below, given ships of weight `above` on the way here.
    fn walk(
        &mut self,
        room: &Room,
        above: f64,
        sums: &mut Sums,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        budget.spend(self.steps_per_branch)?;
        if let Some(steps) = room.open.is_empty().then(|| self.kernel_cost()).flatten() {
            budget.spend(steps)?;
            return Ok(vectorised(
                #[inline(always)]
                || self.leaf(room, above, sums),
            ));
        }
        let mut total = 0.0;
        for (index, ship, takers) in self.options(room) {
            let weight = takers * sums.weights[ship];
            if weight > 0.0 {
                self.left[index] -= 1;
                let below = self.walk(
                    &room.with(ship, self.problem.rules.touch()),
                    above * weight,
                    sums,
                    budget,
                );
                self.left[index] += 1;
                let found = weight * below?;
                sums.mass[ship] += above * found;
                total += found;
            }
        }
        Ok(total)
    }

    #[inline(always)]
    fn leaf(&self, room: &Room, above: f64, sums: &mut Sums) -> f64 {
        let Kernels {
            grid,
            crews,
            forest,
            pairwise,
        } = sums.kernels;
        let mut used = 0;
        // A sunk ship's last cell is an open hit that only it can cover, so none is left here.
        for (group, &count) in self
            .problem
            .groups
            .iter()
            .zip(&self.left)
            .filter(|&(_, &left)| left > 0)
        {
            let crew = &mut crews[used];
            (crew.length, crew.count, used) = (group.length, count, used + 1);
            for (way, direction) in Direction::BOTH.into_iter().enumerate() {
                let weights = &sums.weights.of_length(group.length)[way];
                grid.mask(
                    &mut crew.weights[way],
                    weights,
                    &group.starts_in(&room.free, direction),
                );
            }
        }
        let crews = &mut crews[..used];
        let total = match used {
            0 => 1.0,
            _ if self.uses_forest() => forest.count(grid, crews),
            _ => pairwise.count(grid, crews, self.problem.rules.touch()),
        };
        if total <= 0.0 {
            return 0.0;
        }
        for crew in crews {
            for (mass, found) in sums
                .mass
                .of_length_mut(crew.length)
                .iter_mut()
                .zip(&crew.mass)
            {
                for x in grid.chunks() {
                    mass.add(x, found.at(x) * (above * crew.count as f64));
                }
            }
        }
        if self.leaves == Leaves::Exact {
            sums.layouts = sums
                .layouts
                .saturating_add((above as u128).saturating_mul(total.round() as u128));
        }
        total
    }
}

struct Sums<'a> {
    kernels: &'a mut Kernels,
    weights: &'a PlacementMap,
    mass: PlacementMap,
    layouts: u128,
}
