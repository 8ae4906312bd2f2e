//! Finds a layout by local search, where a depth-first search would thrash: many open hits, or
//! little water. It lays a ship that is wanted and throws out those in its way. Whatever stays
//! unmet grows in urgency, which breaks cycles.

use rand::RngExt;

use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Ship};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::problem::Problem;

/// The placements tried in one step for a ship that has no hit to cover.
const TRIED_ON_WATER: usize = 96;

/// A whole layout, starting from the ships of `hint` that are still allowed. Repair can never prove
/// that there is no layout.
pub(crate) fn repair(
    problem: &Problem,
    hint: &[Ship],
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Vec<Ship>, OutOfBudget> {
    budget.spend((problem.groups.len() * problem.rules.area()) as u64)?;
    let mut repair = Repair::new(problem, hint);
    while let Some(options) = repair.next_options(random) {
        let steps = 100 + options.len() * (repair.laid.len() / 2 + 4) + problem.groups.len() * 8;
        budget.spend(steps as u64)?;
        let best = repair.best_of(options, random).ok_or(OutOfBudget)?;
        repair.lay(best);
    }
    Ok(problem.layout_with(repair.laid.iter().map(|laid| laid.ship)))
}

#[derive(Clone, Copy)]
struct GroupShip {
    group: usize,
    ship: Ship,
}

struct Repair<'a> {
    problem: &'a Problem,
    /// Each group's placements. They are listed only once a ship of the group finds no clear water.
    placements: Vec<Vec<Ship>>,
    laid: Vec<GroupShip>,
    /// How many ships of each group have yet to be laid.
    left: Vec<usize>,
    /// The urgency of the hit on each cell, in reading order.
    hit_urgency: Vec<i64>,
    group_urgency: Vec<i64>,
}

impl<'a> Repair<'a> {
    fn new(problem: &'a Problem, hint: &[Ship]) -> Repair<'a> {
        let Problem {
            rules,
            room,
            groups,
            ..
        } = problem;
        let mut repair = Repair {
            problem,
            placements: vec![Vec::new(); groups.len()],
            laid: Vec::new(),
            left: problem.counts(),
            hit_urgency: rules
                .board()
                .cells()
                .map(|cell| room.open.contains(cell).into())
                .collect(),
            group_urgency: vec![1; groups.len()],
        };
        for &ship in hint.iter().filter(|&&ship| room.free.holds(ship)) {
            if let Some(group) = groups.iter().position(|group| group.allows(ship)) {
                repair.lay(GroupShip { group, ship });
            }
        }
        repair
    }

    /// Picks a bare hit or a missing ship, and returns ways to mend that. `None` if the layout is
    /// whole.
    fn next_options(&mut self, random: &mut Random) -> Option<Vec<GroupShip>> {
        let covered: Bitboard = self
            .laid
            .iter()
            .flat_map(|laid| laid.ship.cells())
            .collect();
        let bare_hits = self.problem.room.open - covered;
        let short_groups: Vec<usize> = (0..self.left.len())
            .filter(|&group| self.left[group] > 0)
            .collect();
        // Hits come first, but not always, or many missing ships would be put off for too long.
        let pick = random.random_range(0..=bare_hits.count() + short_groups.len() / 4);
        if let Some(hit) = bare_hits.nth(pick.saturating_sub(1)) {
            return Some(self.options_for_hit(hit));
        }
        if short_groups.is_empty() {
            return None;
        }
        let group = short_groups[random.random_range(0..short_groups.len())];
        Some(self.options_for_group(group, covered, random))
    }

    fn options_for_hit(&mut self, hit: Cell) -> Vec<GroupShip> {
        self.hit_urgency[self.problem.rules.index(hit)] += 1;
        let mut options = Vec::new();
        for (group, ships) in self.problem.groups.iter().enumerate() {
            let covering = ships.covering(hit, &self.problem.room.free);
            options.extend(covering.map(|ship| GroupShip { group, ship }));
        }
        options
    }

    /// A placement that is clear of the `covered` cells, or if there is none, several others.
    fn options_for_group(
        &mut self,
        group: usize,
        covered: Bitboard,
        random: &mut Random,
    ) -> Vec<GroupShip> {
        self.group_urgency[group] += 1;
        let Problem {
            rules,
            room,
            groups,
            ..
        } = self.problem;
        let clear = room.with_bodies(covered, rules.touch()).free;
        if let Some((ship, _)) = groups[group].draw_in(&clear, random) {
            return vec![GroupShip { group, ship }];
        }
        let placements = &mut self.placements[group];
        if placements.is_empty() {
            placements.extend(groups[group].ships_in(room.free));
        }
        let mut options = Vec::new();
        for _ in 0..TRIED_ON_WATER.min(placements.len()) {
            let ship = placements[random.random_range(0..placements.len())];
            options.push(GroupShip { group, ship });
        }
        options
    }

    /// The option that gains most; chance decides between equals.
    fn best_of(&self, options: Vec<GroupShip>, random: &mut Random) -> Option<GroupShip> {
        let worth_of_laid: Vec<i64> = self.laid.iter().map(|&laid| self.worth(laid)).collect();
        let mut best = None;
        let mut best_rank = (i64::MIN, 0);
        for option in options {
            let gain = self.worth(option) - self.loss(option, &worth_of_laid);
            let rank = (gain, random.random::<u32>());
            if rank >= best_rank {
                best = Some(option);
                best_rank = rank;
            }
        }
        best
    }

    fn worth(&self, GroupShip { group, ship }: GroupShip) -> i64 {
        let urgency = |cell| self.hit_urgency[self.problem.rules.index(cell)];
        self.group_urgency[group] + ship.cells().map(urgency).sum::<i64>()
    }

    /// The worth of the ships that [`lay`](Repair::lay) would throw out.
    fn loss(&self, new: GroupShip, worth_of_laid: &[i64]) -> i64 {
        let mut in_the_way = 0;
        let mut to_free_a_ship = if self.left[new.group] > 0 {
            0
        } else {
            i64::MAX
        };
        for (laid, &worth) in self.laid.iter().zip(worth_of_laid) {
            let clashes = new.ship.clashes(laid.ship, self.problem.rules.touch());
            if clashes {
                in_the_way += worth;
            }
            if laid.group == new.group {
                to_free_a_ship = to_free_a_ship.min(if clashes { 0 } else { worth });
            }
        }
        in_the_way + to_free_a_ship
    }

    /// Throws out the ships in the way, and the least useful of the group if none is left to lay.
    fn lay(&mut self, new: GroupShip) {
        let touch = self.problem.rules.touch();
        for thrown_out in self
            .laid
            .extract_if(.., |laid| new.ship.clashes(laid.ship, touch))
        {
            self.left[thrown_out.group] += 1;
        }
        if self.left[new.group] > 0 {
            self.left[new.group] -= 1;
        } else {
            let of_group = (0..self.laid.len()).filter(|&at| self.laid[at].group == new.group);
            if let Some(least_useful) = of_group.min_by_key(|&at| self.worth(self.laid[at])) {
                self.laid.swap_remove(least_useful);
            }
        }
        self.laid.push(new);
    }
}
