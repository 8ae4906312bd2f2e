//! Visits the layouts of a problem one by one, depth first.

use std::cmp::Reverse;

use crate::engine::rules::{Cell, Rules, Ship, Touch};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::group::Group;
use crate::engine::solver::problem::Problem;
use crate::engine::solver::room::Room;

/// The first so many layouts of a problem that has no demand, or all if there are fewer.
pub(super) fn first_layouts(
    problem: &Problem,
    wanted: usize,
    budget: &mut Budget,
) -> Result<Vec<Vec<Ship>>, OutOfBudget> {
    let mut search = DepthFirst {
        problem,
        left: problem.counts(),
        laid: problem.fixed.clone(),
        found: Vec::new(),
        wanted,
    };
    if !is_overfull(&problem.rules) {
        search.descend(&problem.room, None, budget)?;
    }
    Ok(search.found)
}

/// Ships that may not touch each claim a second row and one more column, on a board one larger.
fn is_overfull(rules: &Rules) -> bool {
    let claimed: usize = rules.fleet().map(|length| 2 * (length + 1)).sum();
    rules.touch() == Touch::None && claimed > (rules.rows() + 1) * (rules.cols() + 1)
}

struct DepthFirst<'a> {
    problem: &'a Problem,
    /// How many ships of each group have yet to be laid.
    left: Vec<usize>,
    laid: Vec<Ship>,
    found: Vec<Vec<Ship>>,
    /// The search ends once it has found this many.
    wanted: usize,
}

impl DepthFirst<'_> {
    /// `previous` is the last ship laid on open water, with its group; another of that may only
    /// follow it.
    fn descend(
        &mut self,
        room: &Room,
        previous: Option<(usize, Ship)>,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        budget.spend(20)?;
        let hits = room.open.count();
        let coverable_hits = self.sum_over_ships_left(Group::most_hits);
        let decks = self.sum_over_ships_left(|group| group.length);
        if coverable_hits < hits || decks > room.free.count() {
            return Ok(());
        }
        if hits > 0 {
            let mut options = self.tightest_hit(room, coverable_hits - hits, budget)?;
            options.sort_by_key(|&(_, ship)| Reverse(room.open.count_under(ship)));
            return self.try_each(options.into_iter(), room, budget);
        }
        let Some(group) = self.left.iter().position(|&left| left > 0) else {
            self.found.push(self.laid.clone());
            return Ok(());
        };
        let rank = |(group, ship): (usize, Ship)| (group, ship.direction(), ship.start());
        let comes_later =
            |&ship: &Ship| previous.is_none_or(|previous| rank(previous) < rank((group, ship)));
        let ships = self.problem.groups[group]
            .ships_in(room.free)
            .filter(comes_later);
        self.try_each(ships.map(|ship| (group, ship)), room, budget)
    }

    fn sum_over_ships_left(&self, value: impl Fn(&Group) -> usize) -> usize {
        let groups = self.problem.groups.iter().zip(&self.left);
        groups.map(|(group, left)| value(group) * left).sum()
    }

    /// Each option is a group and a placement.
    fn try_each(
        &mut self,
        options: impl Iterator<Item = (usize, Ship)>,
        room: &Room,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let on_water = room.open.is_empty();
        for (group, ship) in options {
            let rest = room.with(ship, self.problem.rules.touch());
            self.left[group] -= 1;
            self.laid.push(ship);
            self.descend(&rest, on_water.then_some((group, ship)), budget)?;
            self.laid.pop();
            self.left[group] += 1;
            if self.found.len() == self.wanted {
                break;
            }
        }
        Ok(())
    }

    /// The ways to cover the open hit that has the fewest.
    fn tightest_hit(
        &self,
        room: &Room,
        slack: usize,
        budget: &mut Budget,
    ) -> Result<Vec<(usize, Ship)>, OutOfBudget> {
        let mut fewest: Option<Vec<_>> = None;
        for hit in room.open.cells() {
            let to_beat = fewest.as_ref().map_or(usize::MAX, Vec::len);
            let options = self.ways_to_cover(hit, room, slack, to_beat, budget)?;
            if options.len() <= 1 {
                return Ok(options);
            }
            if options.len() < to_beat {
                fewest = Some(options);
            }
        }
        Ok(fewest.unwrap_or_default())
    }

    /// Up to the `most` that are of interest. No ship may fall more than `slack` hits short of what
    /// it could cover.
    fn ways_to_cover(
        &self,
        hit: Cell,
        room: &Room,
        slack: usize,
        most: usize,
        budget: &mut Budget,
    ) -> Result<Vec<(usize, Ship)>, OutOfBudget> {
        let mut options = Vec::new();
        for (index, group) in self.problem.groups.iter().enumerate() {
            if self.left[index] == 0 {
                continue;
            }
            budget.spend(2 * group.length as u64)?;
            let covers_enough =
                |&ship: &Ship| group.most_hits() <= slack + room.open.count_under(ship);
            let ships = group.covering(hit, &room.free).filter(covers_enough);
            for ship in ships.take(most - options.len()) {
                options.push((index, ship));
            }
        }
        Ok(options)
    }
}
