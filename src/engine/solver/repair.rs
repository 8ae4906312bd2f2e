//! Finds a layout by local search, where a depth-first search would thrash: many open hits, or
//! little water. It lays a ship that is wanted and throws out those in its way. Whatever stays
//! unmet grows in urgency, which breaks cycles.

use rand::RngExt;

use super::problem::Problem;
use super::{Budget, OutOfBudget, Random};
use crate::engine::rules::{Bitboard, Ship};

/// The placements tried in one move for a ship that has no hit to cover.
const TRIED_ON_WATER: usize = 96;

struct Repair<'a> {
    problem: &'a Problem,
    laid: Vec<(usize, Ship)>,
    left: Vec<usize>,
    hit_urgency: Vec<i64>,
    group_urgency: Vec<i64>,
}

/// A whole layout, starting from those of `hint` that are still allowed. It can never prove that there is none.
pub(super) fn repair(
    problem: &Problem,
    hint: &[Ship],
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Vec<Ship>, OutOfBudget> {
    let (rules, groups, room) = (&problem.rules, &problem.groups, &problem.room);
    let hit_urgency = rules
        .board()
        .cells()
        .map(|cell| room.open.contains(cell).into())
        .collect();
    let mut state = Repair {
        problem,
        laid: Vec::new(),
        left: problem.counts(),
        hit_urgency,
        group_urgency: vec![1; groups.len()],
    };
    budget.spend((groups.len() * rules.area()) as u64)?;
    let anywhere: Vec<Vec<Ship>> = groups
        .iter()
        .map(|group| group.ships_in(room.free).collect())
        .collect();
    for &ship in hint.iter().filter(|&&ship| room.free.holds(ship)) {
        if let Some(index) = groups.iter().position(|group| group.allows(ship)) {
            state.lay(index, ship);
        }
    }
    loop {
        let covered: Bitboard = state
            .laid
            .iter()
            .flat_map(|(_, ship)| ship.cells())
            .collect();
        let (bare, mut options) = (room.open - covered, Vec::new());
        let wanting: Vec<usize> = (0..groups.len())
            .filter(|&index| state.left[index] > 0)
            .collect();
        if let Some(hit) = bare.nth(
            random
                .random_range(0..=bare.count() + wanting.len() / 4)
                .saturating_sub(1),
        ) {
            state.hit_urgency[rules.index(hit)] += 1;
            for (index, group) in groups.iter().enumerate() {
                options.extend(group.covering(hit, &room.free).map(|ship| (index, ship)));
            }
        } else if wanting.is_empty() {
            return Ok(problem
                .fixed
                .iter()
                .copied()
                .chain(state.laid.iter().map(|&(_, ship)| ship))
                .collect());
        } else {
            let index = wanting[random.random_range(0..wanting.len())];
            let ships = &anywhere[index];
            state.group_urgency[index] += 1;
            options.extend(
                (0..TRIED_ON_WATER.min(ships.len()))
                    .map(|_| (index, ships[random.random_range(0..ships.len())])),
            );
        }
        budget
            .spend(100 + (options.len() * (state.laid.len() / 2 + 4) + groups.len() * 8) as u64)?;
        let worth: Vec<i64> = state
            .laid
            .iter()
            .map(|&(index, ship)| state.worth(index, ship))
            .collect();
        let gain = |&(index, ship): &(usize, Ship)| {
            (
                state.worth(index, ship) - state.loss(index, ship, &worth),
                random.random::<u32>(),
            )
        };
        let (index, ship) = options.into_iter().max_by_key(gain).ok_or(OutOfBudget)?;
        state.lay(index, ship);
    }
}

impl Repair<'_> {
    fn worth(&self, index: usize, ship: Ship) -> i64 {
        self.group_urgency[index]
            + ship
                .cells()
                .map(|cell| self.hit_urgency[self.problem.rules.index(cell)])
                .sum::<i64>()
    }

    /// The worth of the ships that [`lay`](Repair::lay) would throw out.
    fn loss(&self, index: usize, ship: Ship, worth: &[i64]) -> i64 {
        let (mut loss, mut spare) = (0, if self.left[index] > 0 { 0 } else { i64::MAX });
        for (&(group, other), &worth) in self.laid.iter().zip(worth) {
            let in_the_way = ship.clashes(other, self.problem.rules.touch());
            loss += if in_the_way { worth } else { 0 };
            if group == index {
                spare = spare.min(if in_the_way { 0 } else { worth });
            }
        }
        loss + spare
    }

    /// Throws out the ships in the way, and the least useful of the group if none is left to lay.
    fn lay(&mut self, index: usize, ship: Ship) {
        let touch = self.problem.rules.touch();
        for (group, _) in self
            .laid
            .extract_if(.., |(_, other)| ship.clashes(*other, touch))
        {
            self.left[group] += 1;
        }
        let of_group =
            (0..self.laid.len()).filter(|&at| self.left[index] == 0 && self.laid[at].0 == index);
        match of_group.min_by_key(|&at| self.worth(index, self.laid[at].1)) {
            Some(at) => drop(self.laid.swap_remove(at)),
            None => self.left[index] -= 1,
        }
        self.laid.push((index, ship));
    }
}
