//! The tree of choices, walked once to price it and once to count.

use std::iter::repeat_n;

use super::kernels::{Kernels, Leaf, Leaves};
use crate::engine::host::Threads;
use crate::engine::rules::Ship;
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::group::{Group, Room};
use crate::engine::solver::numbers::{Count, PlacementMap};
use crate::engine::solver::portion::{PORTIONS, Portion};
use crate::engine::solver::problem::{Problem, Tally};
use crate::engine::solver::reservoir::Reservoir;

const LEAST_STEPS_PER_BRANCH: u64 = 25;
/// The leaves subtract the clashes from all the ways to lay their ships. If less than this part of those
/// ways is left, rounding may reach the sixth decimal of a chance.
const LEAST_PART_LEFT: f64 = 1e-7;

/// The choices by which a problem's ships are laid. Equal ships are told apart in the tree, and the
/// totals are divided at the end.
#[derive(Clone)]
pub(crate) struct Tree<'a> {
    problem: &'a Problem,
    leaves: Leaves,
    /// How many ships of each group have yet to be laid.
    left: Vec<usize>,
    laid: Vec<Ship>,
    steps_per_branch: u64,
}

/// One way to lay the next ship.
struct Branch {
    group: usize,
    ship: Ship,
    /// How many of the group's ships could take the placement.
    takers: usize,
}

/// What a walk works with, and what it has found so far.
struct Walker<'a> {
    kernels: &'a mut Kernels,
    weights: &'a PlacementMap,
    /// For each group, whether all its placements weigh 1. Only an exact count asks.
    is_unweighted: Vec<bool>,
    /// For each group, what all its placements weigh together. Only steep weights need that.
    group_weights: Option<Vec<f64>>,
    portion: Portion,
    sums: Sums,
    /// The reservoir is offered the ships that are laid at each leaf, with the weight of all that
    /// lies below.
    reservoir: Option<&'a mut Reservoir>,
}

struct Sums {
    total: f64,
    mass: PlacementMap,
    layouts: u128,
    /// At least the total with the clashes left in, under steep weights.
    with_clashes: f64,
}

impl<'a> Tree<'a> {
    pub fn new(problem: &'a Problem, leaves: Leaves) -> Tree<'a> {
        // A branch tries every placement of every group through a hit.
        let lengths: u64 = problem
            .groups
            .iter()
            .map(|group| group.class.cells_to_try() as u64)
            .sum();
        Tree {
            problem,
            leaves,
            left: problem.counts(),
            laid: Vec::new(),
            steps_per_branch: lengths.max(LEAST_STEPS_PER_BRANCH),
        }
    }

    /// The steps that [`count`](Tree::count) would take, or `None` if they are more than `limit`.
    pub fn cost(&mut self, limit: u64, budget: &mut Budget) -> Option<u64> {
        let mut allowance = limit;
        self.price(&self.problem.room, &mut allowance, budget)
            .ok()?;
        Some(limit - allowance)
    }

    pub fn tally(
        &mut self,
        kernels: &mut Kernels,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        let (tally, _) = self.count(kernels, weights, budget)?;
        Ok(tally)
    }

    /// The weighted layouts, and their total as a count if the weights are whole and the leaves
    /// exact.
    pub fn count(
        &mut self,
        kernels: &mut Kernels,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<(Tally, Count), OutOfBudget> {
        let sums = self.sum(Portion::WHOLE, kernels, weights, None, budget)?;
        self.tally_of(sums, weights)
    }

    /// Offers every leaf to the `reservoir`, and returns the weight of all layouts.
    pub(in crate::engine::solver) fn draw(
        &mut self,
        kernels: &mut Kernels,
        weights: &PlacementMap,
        reservoir: &mut Reservoir,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        let sums = self.sum(Portion::WHOLE, kernels, weights, Some(reservoir), budget)?;
        let (tally, _) = self.tally_of(sums, weights)?;
        Ok(tally.weight)
    }

    /// As [`count`](Tree::count), for a tree whose [`cost`](Tree::cost) is known.
    pub fn count_in_portions(
        &self,
        cost: u64,
        weights: &PlacementMap,
        threads: Threads,
        budget: &mut Budget,
    ) -> Result<(Tally, Count), OutOfBudget> {
        budget.spend(cost)?;
        let portions = threads.map(PORTIONS, |index| {
            let portion = Portion::new(index, PORTIONS);
            let kernels = &mut Kernels::new(&self.problem.rules);
            let paid = &mut budget.renewed(u64::MAX);
            self.clone().sum(portion, kernels, weights, None, paid)
        });
        let mut whole = self.no_sums();
        for sums in portions {
            let sums = sums?;
            whole.total += sums.total;
            whole.with_clashes += sums.with_clashes;
            whole.mass.add_scaled(&sums.mass, 1.0);
            whole.layouts = whole.layouts.saturating_add(sums.layouts);
        }
        self.tally_of(whole, weights)
    }

    fn no_sums(&self) -> Sums {
        Sums {
            total: 0.0,
            mass: PlacementMap::zeros(&self.problem.rules),
            layouts: 0,
            with_clashes: 0.0,
        }
    }

    fn sum(
        &mut self,
        portion: Portion,
        kernels: &mut Kernels,
        weights: &PlacementMap,
        reservoir: Option<&mut Reservoir>,
        budget: &mut Budget,
    ) -> Result<Sums, OutOfBudget> {
        let is_unweighted =
            |group: &Group| self.leaves == Leaves::Exact && weights.has_only_ones(group.class);
        let weight_of = |group: &Group| {
            group
                .ships_in(self.problem.room.free)
                .map(|ship| weights[ship])
                .sum()
        };
        let mut walker = Walker {
            group_weights: weights
                .is_steep
                .then(|| self.problem.groups.iter().map(weight_of).collect()),
            is_unweighted: self.problem.groups.iter().map(is_unweighted).collect(),
            kernels,
            weights,
            portion,
            sums: self.no_sums(),
            reservoir,
        };
        walker.sums.total = self.walk(&self.problem.room, 1.0, &mut walker, budget)?;
        Ok(walker.sums)
    }

    /// Fails if the result is lost in rounding, as where all ships want the same few cells.
    fn tally_of(&self, sums: Sums, weights: &PlacementMap) -> Result<(Tally, Count), OutOfBudget> {
        if weights.is_steep && sums.total < LEAST_PART_LEFT * sums.with_clashes {
            return Err(OutOfBudget);
        }
        let mut weight = sums.total;
        let mut layouts = sums.layouts;
        for factor in self.problem.groups.iter().flat_map(|group| 1..=group.count) {
            weight /= factor as f64;
            layouts /= factor as u128;
        }
        let tally = Tally::new(self.problem, weights, weight, sums.mass, sums.total);
        Ok((tally, Count::new(layouts)))
    }

    #[inline(always)]
    fn groups_left(&self) -> impl Iterator<Item = (&Group, usize)> + Clone {
        let groups = self.problem.groups.iter().zip(self.left.iter().copied());
        groups.filter(|&(_, left)| left > 0)
    }

    /// The steps that a kernel takes from here, if a kernel can take over.
    fn leaf_cost(&self, room: &Room) -> Option<u64> {
        if !room.open.is_empty() {
            return None;
        }
        self.leaves.cost(&self.problem.rules, self.groups_left())
    }

    /// The ways to cover the first open hit, or if there is none, to lay the next ship.
    fn branches(&self, room: &Room) -> Vec<Branch> {
        let groups = &self.problem.groups;
        let with_ships = (0..groups.len()).filter(|&group| self.left[group] > 0);
        let mut branches = Vec::new();
        if let Some(hit) = room.open.first() {
            for group in with_ships {
                let takers = self.left[group];
                let ships = groups[group].covering(hit, &room.free);
                branches.extend(ships.map(|ship| Branch {
                    group,
                    ship,
                    takers,
                }));
            }
        // The longest ship goes first, but shapes before all, so that the forest gets the rest.
        } else if let Some(group) = with_ships.min_by_key(|&group| groups[group].is_straight()) {
            let ships = groups[group].ships_in(room.free);
            branches.extend(ships.map(|ship| Branch {
                group,
                ship,
                takers: 1,
            }));
        }
        branches
    }

    /// Takes the cost of all that lies below this node out of `allowance`.
    fn price(
        &mut self,
        room: &Room,
        allowance: &mut u64,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        budget.spend(self.steps_per_branch)?;
        let leaf_cost = self.leaf_cost(room);
        let cost = self.steps_per_branch + leaf_cost.unwrap_or(0);
        *allowance = allowance.checked_sub(cost).ok_or(OutOfBudget)?;
        if leaf_cost.is_some() {
            return Ok(());
        }
        for Branch { group, ship, .. } in self.branches(room) {
            let rest = room.with(ship, self.problem.rules.touch());
            self.left[group] -= 1;
            let outcome = self.price(&rest, allowance, budget);
            self.left[group] += 1;
            outcome?;
        }
        Ok(())
    }

    /// The total of all that lies below this node, given ships of weight `above` on the way here.
    fn walk(
        &mut self,
        room: &Room,
        above: f64,
        walker: &mut Walker,
        budget: &mut Budget,
    ) -> Result<f64, OutOfBudget> {
        let leaf_cost = self.leaf_cost(room);
        if !walker
            .portion
            .takes_next(self.laid.len(), leaf_cost.is_some())
        {
            return Ok(0.0);
        }
        budget.spend(self.steps_per_branch + leaf_cost.unwrap_or(0))?;
        if leaf_cost.is_some() {
            let below = self.leaf(room, above, walker);
            if let Some(reservoir) = &mut walker.reservoir {
                reservoir.offer(above * below, |_| self.laid.clone());
            }
            return Ok(below);
        }
        let mut total = 0.0;
        for Branch {
            group,
            ship,
            takers,
        } in self.branches(room)
        {
            let weight = takers as f64 * walker.weights[ship];
            if weight > 0.0 {
                let rest = room.with(ship, self.problem.rules.touch());
                self.left[group] -= 1;
                self.laid.push(ship);
                let below = self.walk(&rest, above * weight, walker, budget);
                self.laid.pop();
                self.left[group] += 1;
                let found = weight * below?;
                walker.sums.mass[ship] += above * found;
                total += found;
            }
        }
        Ok(total)
    }

    fn leaf(&self, room: &Room, above: f64, walker: &mut Walker) -> f64 {
        let mut groups = self.left.iter().zip(&walker.is_unweighted);
        let leaf = Leaf {
            left: self.groups_left(),
            free: &room.free,
            weights: walker.weights,
            is_unweighted: groups.all(|(&left, &is_unweighted)| left == 0 || is_unweighted),
        };
        let sums = &mut walker.sums;
        if let Some(of_groups) = &walker.group_weights
            && self.left.iter().sum::<usize>() > 1
        {
            let of_ships = of_groups
                .iter()
                .zip(&self.left)
                .flat_map(|(weight, &left)| repeat_n(weight, left));
            sums.with_clashes += above * of_ships.product::<f64>();
        }
        let total = walker.kernels.count(
            leaf,
            self.leaves,
            &self.problem.rules,
            &mut sums.mass,
            above,
        );
        if self.leaves == Leaves::Exact {
            let layouts = (above as u128).saturating_mul(total.round() as u128);
            sums.layouts = sums.layouts.saturating_add(layouts);
        }
        total
    }
}
