//! Visits the layouts of a problem one by one, depth first.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::problem::{Problem, Room};
use super::{Budget, OutOfBudget};
use crate::engine::rules::{Cell, Ship, Touch};

/// Calls `visit` once for each layout, until it breaks. Returns whether it did.
pub(crate) fn each_layout(
    problem: &Problem,
    budget: &mut Budget,
    visit: &mut dyn FnMut(&[Ship]) -> ControlFlow<()>,
) -> Result<bool, OutOfBudget> {
    let mut search = Search {
        problem,
        left: problem.counts(),
        ships: problem.fixed.clone(),
        visit,
    };
    if search.is_overfull() {
        return Ok(false);
    }
    search.descend(&problem.room, None, budget)
}

struct Search<'a> {
    problem: &'a Problem,
    left: Vec<usize>,
    ships: Vec<Ship>,
    visit: &'a mut dyn FnMut(&[Ship]) -> ControlFlow<()>,
}

impl Search<'_> {
    /// Ships that may not touch each claim a second row and one more column, on a board one larger.
    fn is_overfull(&self) -> bool {
        let rules = &self.problem.rules;
        let claimed: usize = rules.fleet().map(|length| 2 * (length + 1)).sum();
        rules.touch() == Touch::None && claimed > (rules.rows() + 1) * (rules.cols() + 1)
    }

    /// `previous` is the last ship laid on open water; an equal one may only follow it.
    fn descend(
        &mut self,
        room: &Room,
        previous: Option<Ship>,
        budget: &mut Budget,
    ) -> Result<bool, OutOfBudget> {
        budget.spend(20)?;
        let groups = &self.problem.groups;
        let decks: usize = groups
            .iter()
            .zip(&self.left)
            .map(|(group, left)| group.length * left)
            .sum();
        let hits = room.open.count();
        let reach: usize = groups
            .iter()
            .zip(&self.left)
            .map(|(group, left)| group.most_hits() * left)
            .sum();
        if reach < hits || decks > room.free.count() {
            return Ok(false);
        }
        if hits > 0 {
            let mut options = self.tightest_hit(room, reach - hits, budget)?;
            options.sort_by_key(|&(_, ship)| Reverse(room.open.count_under(ship)));
            return self.try_each(options.into_iter(), room, false, budget);
        }
        let Some(index) = self.left.iter().position(|&left| left > 0) else {
            return Ok((self.visit)(&self.ships).is_break());
        };
        let rank = |ship: Ship| (Reverse(ship.length()), ship.direction(), ship.start());
        let later = groups[index]
            .ships_in(room.free)
            .filter(|&ship| previous.is_none_or(|previous| rank(previous) < rank(ship)));
        self.try_each(later.map(|ship| (index, ship)), room, true, budget)
    }

    fn try_each(
        &mut self,
        options: impl Iterator<Item = (usize, Ship)>,
        room: &Room,
        on_water: bool,
        budget: &mut Budget,
    ) -> Result<bool, OutOfBudget> {
        for (index, ship) in options {
            self.left[index] -= 1;
            self.ships.push(ship);
            if self.descend(
                &room.with(ship, self.problem.rules.touch()),
                on_water.then_some(ship),
                budget,
            )? {
                return Ok(true);
            }
            self.ships.pop();
            self.left[index] += 1;
        }
        Ok(false)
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
            let options = self.ways_to_cover(hit, room, slack, budget)?;
            if options.len() <= 1 {
                return Ok(options);
            }
            if fewest
                .as_ref()
                .is_none_or(|fewest| options.len() < fewest.len())
            {
                fewest = Some(options);
            }
        }
        Ok(fewest.unwrap_or_default())
    }

    /// No ship may fall more than `slack` hits short of what it could cover.
    fn ways_to_cover(
        &self,
        hit: Cell,
        room: &Room,
        slack: usize,
        budget: &mut Budget,
    ) -> Result<Vec<(usize, Ship)>, OutOfBudget> {
        let mut options = Vec::new();
        for (index, group) in self
            .problem
            .groups
            .iter()
            .enumerate()
            .filter(|&(index, _)| self.left[index] > 0)
        {
            budget.spend(2 * group.length as u64)?;
            let thrifty = |&ship: &Ship| group.most_hits() <= slack + room.open.count_under(ship);
            options.extend(
                group
                    .covering(hit, &room.free)
                    .filter(thrifty)
                    .map(|ship| (index, ship)),
            );
        }
        Ok(options)
    }
}
