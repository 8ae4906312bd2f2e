//! What totals ask of several ships together: their contributions must add up.

use super::group::{Group, Room};
use crate::engine::rules::{
    Bitboard, Cell, Contribution, Observations, Ship, Tell, Touch, UNNAMED,
};

/// The totals that are still to be made up, numbered from 0. An open hit counts as a total of one.
#[derive(Clone, Debug)]
pub(crate) struct Demand {
    /// How much of each total is still to be made up. No amount is zero.
    pub unmet: Vec<usize>,
    /// For each group, its placements with their contributions.
    pub placements: Vec<Vec<(Ship, Contribution)>>,
}

/// More is contributed than is demanded, or a group has no placement left.
struct Infeasible;

impl Demand {
    /// The demand of `groups`, which lose the placements that cannot help to meet it. `None` if the
    /// placements that are left meet all totals, however they are combined.
    pub(super) fn narrowing(
        groups: &mut [Group],
        seen: &Observations,
        fixed: &[Ship],
        room: &Room,
        touch: Touch,
    ) -> Option<Demand> {
        // An answer that names its ship is that ship's alone to give.
        if seen.in_doubt().is_empty() || seen.rules().tell() == Tell::Name {
            return None;
        }
        let mut demand = Demand::in_full(groups, seen, room);
        if demand.narrow(groups, seen, fixed, touch).is_err() {
            return Some(Demand {
                unmet: vec![1],
                placements: vec![Vec::new(); groups.len()],
            });
        }
        for (group, placements) in groups.iter_mut().zip(&demand.placements) {
            group.keep_only(placements.iter().map(|&(ship, _)| ship));
        }
        let of_volleys = &demand.unmet[..seen.shots().len()];
        of_volleys
            .iter()
            .any(|&unmet| unmet > 0)
            .then(|| demand.without_paid_totals())
    }

    /// The demand that the open hits are covered, for a problem that has no demand of its own.
    pub(super) fn of_open_hits(groups: &[Group], room: &Room) -> Demand {
        let hits: Vec<Cell> = room.open.cells().collect();
        let with_share = |ship: Ship| {
            let totals = ship
                .cells()
                .filter_map(|cell| hits.binary_search(&cell).ok());
            (ship, totals.collect())
        };
        let of_group = |group: &Group| group.ships_in(room.free).map(with_share).collect();
        Demand {
            unmet: vec![1; hits.len()],
            placements: groups.iter().map(of_group).collect(),
        }
    }

    /// The demand before any narrowing. The totals keep the numbers that they have in `seen`, and
    /// the open hits follow.
    fn in_full(groups: &[Group], seen: &Observations, room: &Room) -> Demand {
        let rules = seen.rules();
        let total_of_hit = |hit| seen.shots().len() + rules.index(hit);
        let mut unmet = vec![0; seen.shots().len() + rules.area()];
        for total in seen.totals() {
            unmet[total] += 1;
        }
        for hit in room.open.cells() {
            unmet[total_of_hit(hit)] = 1;
        }
        let with_share = |ship: Ship| {
            let mut contribution = seen.contribution_of(ship, UNNAMED)?;
            let hits = ship.cells().filter(|&cell| room.open.contains(cell));
            contribution.extend(hits.map(total_of_hit));
            Some((ship, contribution))
        };
        let of_group = |group: &Group| group.ships_in(room.free).filter_map(with_share).collect();
        Demand {
            unmet,
            placements: groups.iter().map(of_group).collect(),
        }
    }

    fn narrow(
        &mut self,
        groups: &[Group],
        seen: &Observations,
        fixed: &[Ship],
        touch: Touch,
    ) -> Result<(), Infeasible> {
        for &ship in fixed {
            self.subtract(&seen.contribution_of(ship, UNNAMED).ok_or(Infeasible)?, 1)?;
        }
        // The placements that one group loses can make another group contribute more for sure, or
        // stand in the way of more placements.
        loop {
            let before = self.size();
            for (index, group) in groups.iter().enumerate() {
                self.subtract_what_is_sure(index, group.count)?;
                self.clear_the_way(index, touch);
            }
            let unmet = &self.unmet;
            for placements in &mut self.placements {
                placements.retain(|(_, contribution)| is_within(contribution, unmet));
            }
            if self.size() == before {
                return Ok(());
            }
        }
    }

    fn size(&self) -> usize {
        self.placements.iter().map(Vec::len).sum()
    }

    fn subtract(&mut self, contribution: &[usize], times: usize) -> Result<(), Infeasible> {
        for &total in contribution {
            self.unmet[total] = self.unmet[total].checked_sub(times).ok_or(Infeasible)?;
        }
        Ok(())
    }

    /// Takes what all placements of a group have in common out of their contributions, and out of
    /// the demand.
    fn subtract_what_is_sure(&mut self, group: usize, ships: usize) -> Result<(), Infeasible> {
        let (_, first) = self.placements[group].first().ok_or(Infeasible)?;
        for total in first.clone() {
            let placements = &mut self.placements[group];
            if placements
                .iter()
                .all(|(_, contribution)| contribution.contains(&total))
            {
                for (_, contribution) in placements {
                    contribution.remove(contribution.partition_point(|&other| other < total));
                }
                self.subtract(&[total], ships)?;
            }
        }
        Ok(())
    }

    /// Keeps the other groups off the cells that `group` claims wherever it lies.
    fn clear_the_way(&mut self, group: usize, touch: Touch) {
        let mut zones = self.placements[group]
            .iter()
            .map(|(ship, _)| ship.zone(touch));
        let mut claimed = zones.next().unwrap_or(Bitboard::EMPTY);
        while !claimed.is_empty()
            && let Some(zone) = zones.next()
        {
            claimed = claimed & zone;
        }
        for (other, placements) in self.placements.iter_mut().enumerate() {
            if other != group && !claimed.is_empty() {
                placements.retain(|&(ship, _)| claimed.count_under(ship) == 0);
            }
        }
    }

    fn without_paid_totals(mut self) -> Demand {
        let unpaid: Vec<usize> = (0..self.unmet.len())
            .filter(|&total| self.unmet[total] > 0)
            .collect();
        for (_, contribution) in self.placements.iter_mut().flatten() {
            for total in contribution {
                *total = unpaid.partition_point(|other| other < total);
            }
        }
        self.unmet.retain(|&unmet| unmet > 0);
        self
    }
}

fn is_within(contribution: &[usize], unmet: &[usize]) -> bool {
    let mut runs = contribution.chunk_by(usize::eq);
    runs.all(|run| run.len() <= unmet[run[0]])
}
