//! What totals ask of several ships together: their shares must add up.

use super::group::Group;
use super::room::Room;
use crate::engine::rules::{Bitboard, Cell, Observations, Share, Ship, Tell, Touch, UNNAMED};

/// The totals that are still to be made up, numbered from 0. An open hit counts as a total of one.
#[derive(Clone, Debug)]
pub(crate) struct Debt {
    /// By total. None is zero.
    pub owed: Vec<usize>,
    /// By group: each placement with what it pays.
    pub placements: Vec<Vec<(Ship, Share)>>,
}

/// More is paid than is owed, or a group has no placement left.
struct Unpayable;

impl Debt {
    /// The debt of `groups`, which lose the placements that cannot help to pay it. `None` if the
    /// placements that are left pay all totals, however they are combined.
    pub(super) fn narrowing(
        groups: &mut [Group],
        seen: &Observations,
        fixed: &[Ship],
        room: &Room,
        touch: Touch,
    ) -> Option<Debt> {
        // An answer that names its ship is that ship's alone to give.
        if seen.in_doubt().is_empty() || seen.rules().tell() == Tell::Name {
            return None;
        }
        let mut debt = Debt::in_full(groups, seen, room);
        if debt.narrow(groups, seen, fixed, touch).is_err() {
            return Some(Debt {
                owed: vec![1],
                placements: vec![Vec::new(); groups.len()],
            });
        }
        for (group, placements) in groups.iter_mut().zip(&debt.placements) {
            group.keep_only(placements.iter().map(|&(ship, _)| ship));
        }
        let of_volleys = &debt.owed[..seen.shots().len()];
        of_volleys
            .iter()
            .any(|&owed| owed > 0)
            .then(|| debt.without_paid_totals())
    }

    /// For a problem that has no debt of its own.
    pub(super) fn of_open_hits(groups: &[Group], room: &Room) -> Debt {
        let hits: Vec<Cell> = room.open.cells().collect();
        let with_share = |ship: Ship| {
            let totals = ship
                .cells()
                .filter_map(|cell| hits.binary_search(&cell).ok());
            (ship, totals.collect())
        };
        let of_group = |group: &Group| group.ships_in(room.free).map(with_share).collect();
        Debt {
            owed: vec![1; hits.len()],
            placements: groups.iter().map(of_group).collect(),
        }
    }

    /// The totals keep the numbers that they have in `seen`, and the open hits follow.
    fn in_full(groups: &[Group], seen: &Observations, room: &Room) -> Debt {
        let rules = seen.rules();
        let total_of_hit = |hit| seen.shots().len() + rules.index(hit);
        let mut owed = vec![0; seen.shots().len() + rules.area()];
        for total in seen.totals() {
            owed[total] += 1;
        }
        for hit in room.open.cells() {
            owed[total_of_hit(hit)] = 1;
        }
        let with_share = |ship: Ship| {
            let mut share = seen.share_of(ship, UNNAMED)?;
            let hits = ship.cells().filter(|&cell| room.open.contains(cell));
            share.extend(hits.map(total_of_hit));
            Some((ship, share))
        };
        let of_group = |group: &Group| group.ships_in(room.free).filter_map(with_share).collect();
        Debt {
            owed,
            placements: groups.iter().map(of_group).collect(),
        }
    }

    fn narrow(
        &mut self,
        groups: &[Group],
        seen: &Observations,
        fixed: &[Ship],
        touch: Touch,
    ) -> Result<(), Unpayable> {
        for &ship in fixed {
            self.pay(&seen.share_of(ship, UNNAMED).ok_or(Unpayable)?, 1)?;
        }
        // Whatever one group loses can make another pay more for sure, or stand in more ways.
        loop {
            let before = self.size();
            for (index, group) in groups.iter().enumerate() {
                self.pay_what_is_sure(index, group.count)?;
                self.clear_the_way(index, touch);
            }
            let owed = &self.owed;
            for placements in &mut self.placements {
                placements.retain(|(_, share)| is_within(share, owed));
            }
            if self.size() == before {
                return Ok(());
            }
        }
    }

    fn size(&self) -> usize {
        self.placements.iter().map(Vec::len).sum()
    }

    fn pay(&mut self, share: &[usize], times: usize) -> Result<(), Unpayable> {
        for &total in share {
            self.owed[total] = self.owed[total].checked_sub(times).ok_or(Unpayable)?;
        }
        Ok(())
    }

    /// Takes what all placements of a group have in common out of their shares, and out of the debt.
    fn pay_what_is_sure(&mut self, group: usize, ships: usize) -> Result<(), Unpayable> {
        let (_, first) = self.placements[group].first().ok_or(Unpayable)?;
        for total in first.clone() {
            let placements = &mut self.placements[group];
            if placements.iter().all(|(_, share)| share.contains(&total)) {
                for (_, share) in placements {
                    share.remove(share.partition_point(|&other| other < total));
                }
                self.pay(&[total], ships)?;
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

    fn without_paid_totals(mut self) -> Debt {
        let unpaid: Vec<usize> = (0..self.owed.len())
            .filter(|&total| self.owed[total] > 0)
            .collect();
        for (_, share) in self.placements.iter_mut().flatten() {
            for total in share {
                *total = unpaid.partition_point(|other| other < total);
            }
        }
        self.owed.retain(|&owed| owed > 0);
        self
    }
}

fn is_within(share: &[usize], owed: &[usize]) -> bool {
    let mut runs = share.chunk_by(usize::eq);
    runs.all(|run| run.len() <= owed[run[0]])
}
