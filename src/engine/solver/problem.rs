//! A position as the solver sees it: allowed placements for each ship, and cells to cover.

use super::PlacementMap;
use crate::engine::rules::{Bitboard, Cell, Direction, Fleet, Observations, Rules, Ship, Touch};

/// Interchangeable ships, with the placements that the answers allow them.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub length: usize,
    pub count: usize,
    /// A sunk ship with several readings, rather than ships afloat.
    pub sunk: bool,
    starts: [Bitboard; 2],
}

impl Group {
    /// Where a ship of the group can start in `direction` and lie on `free` cells only.
    #[inline(always)]
    pub fn starts_in(&self, free: &Bitboard, direction: Direction) -> Bitboard {
        self.starts[direction as usize] & free.starts(direction, self.length)
    }

    /// A ship afloat has an unshot cell, so it covers fewer hits than its length.
    pub fn most_hits(&self) -> usize {
        self.length - usize::from(!self.sunk)
    }

    pub fn allows(&self, ship: Ship) -> bool {
        ship.length() == self.length
            && self.starts[ship.direction() as usize].contains(ship.start())
    }

    pub fn ships_in(&self, free: Bitboard) -> impl Iterator<Item = Ship> + '_ {
        Direction::distinct(self.length)
            .iter()
            .flat_map(move |&direction| {
                self.starts_in(&free, direction)
                    .cells()
                    .map(move |start| Ship::at(start, direction, self.length))
            })
    }

    pub fn count_in(&self, free: &Bitboard) -> usize {
        Direction::distinct(self.length)
            .iter()
            .map(|&direction| self.starts_in(free, direction).count())
            .sum()
    }

    /// The placements on `free` cells that cover `cell`.
    pub fn covering<'a>(
        &'a self,
        cell: Cell,
        free: &'a Bitboard,
    ) -> impl Iterator<Item = Ship> + 'a {
        Ship::through(cell, self.length).filter(move |&ship| self.allows(ship) && free.holds(ship))
    }
}

/// The cells still to be had while ships are laid one by one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    /// Where another ship may lie.
    pub free: Bitboard,
    /// Hits that no ship covers yet.
    pub open: Bitboard,
}

impl Room {
    #[inline]
    pub fn with(&self, ship: Ship, touch: Touch) -> Room {
        let body = ship.body();
        Room {
            free: self.free - body.grown(touch),
            open: self.open - body,
        }
    }
}

/// What is left to decide about a fleet. A layout puts every ship of every group on an allowed
/// placement, clear of the others, and covers every open hit.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub rules: Rules,
    pub room: Room,
    /// Ships whose place is known.
    pub fixed: Vec<Ship>,
    /// Sunk ones first, then those afloat from the longest down.
    pub groups: Vec<Group>,
}

impl Problem {
    pub fn new(seen: &Observations) -> Problem {
        Problem::assuming(seen, seen.rules().touch())
    }

    /// The position, if the opponent keeps to `touch`, which may be stricter than the rules.
    pub fn assuming(seen: &Observations, touch: Touch) -> Problem {
        let hits = seen.hits();
        let room = Room {
            free: seen.unshot() | hits,
            open: hits,
        };
        let mut problem = Problem {
            rules: seen.rules().with_touch(touch),
            room,
            fixed: Vec::new(),
            groups: Vec::new(),
        };
        let last_blows: Bitboard = seen.sinkings().iter().map(|sinking| sinking.cell).collect();
        problem.read_sinkings(seen, last_blows);
        let free = problem.room.free - last_blows;
        for (length, count) in seen.afloat_classes() {
            let starts = Direction::BOTH
                .map(|way| afloat_starts(&free, &problem.room.open, touch, way, length));
            problem.groups.push(Group {
                length,
                count,
                sunk: false,
                starts,
            });
        }
        problem
    }

    /// The ways to complete `fleet`.
    pub fn completing(fleet: &Fleet) -> Problem {
        let rules = *fleet.rules();
        let empty = Room {
            free: rules.board(),
            open: Bitboard::EMPTY,
        };
        let room = fleet
            .ships()
            .iter()
            .fold(empty, |room, &ship| room.with(ship, rules.touch()));
        let group = |run: &[usize]| {
            let starts = Direction::BOTH
                .map(|way| afloat_starts(&room.free, &room.open, rules.touch(), way, run[0]));
            Group {
                length: run[0],
                count: run.len(),
                sunk: false,
                starts,
            }
        };
        Problem {
            rules,
            room,
            fixed: fleet.ships().to_vec(),
            groups: fleet.missing().chunk_by(usize::eq).map(group).collect(),
        }
    }

    /// Fixes each sunk ship that has one reading left, and makes a group of each other one.
    fn read_sinkings(&mut self, seen: &Observations, last_blows: Bitboard) {
        let touch = self.rules.touch();
        let possible = |room: &Room, ship: Ship| {
            let alone =
                || touch == Touch::Any || (ship.zone(touch) & room.open).count() == ship.length();
            room.free.holds(ship) && last_blows.count_under(ship) == 1 && alone()
        };
        let mut unsettled: Vec<&[Ship]> = seen
            .sinkings()
            .iter()
            .map(|sinking| &sinking.readings[..])
            .collect();
        loop {
            let before = unsettled.len();
            unsettled.retain(|readings| {
                let mut left = readings
                    .iter()
                    .copied()
                    .filter(|&ship| possible(&self.room, ship));
                let (Some(ship), None) = (left.next(), left.next()) else {
                    return true;
                };
                self.room = self.room.with(ship, touch);
                self.fixed.push(ship);
                false
            });
            if unsettled.len() == before {
                break;
            }
        }
        for readings in unsettled {
            let mut starts = [Bitboard::EMPTY; 2];
            for ship in readings.iter().filter(|&&ship| possible(&self.room, ship)) {
                starts[ship.direction() as usize].insert(ship.start());
            }
            self.groups.push(Group {
                length: readings[0].length(),
                count: 1,
                sunk: true,
                starts,
            });
        }
    }

    /// The same problem without the placements that `weights` gives no chance.
    pub fn supported_by(&self, weights: &PlacementMap) -> Problem {
        let mut problem = self.clone();
        for (group, original) in problem.groups.iter_mut().zip(&self.groups) {
            for ship in original
                .ships_in(self.room.free)
                .filter(|&ship| weights[ship] == 0.0)
            {
                group.starts[ship.direction() as usize].remove(ship.start());
            }
        }
        problem
    }

    pub fn counts(&self) -> Vec<usize> {
        self.groups.iter().map(|group| group.count).collect()
    }

    /// The index of its group for each ship still to be laid.
    pub fn group_of_each_ship(&self) -> Vec<usize> {
        self.groups
            .iter()
            .enumerate()
            .flat_map(|(index, group)| std::iter::repeat_n(index, group.count))
            .collect()
    }
}

/// A ship afloat has an unshot cell, and may not lie against a hit that it does not cover.
fn afloat_starts(
    free: &Bitboard,
    hits: &Bitboard,
    touch: Touch,
    way: Direction,
    length: usize,
) -> Bitboard {
    if !Direction::distinct(length).contains(&way) {
        return Bitboard::EMPTY;
    }
    if hits.is_empty() {
        return free.starts(way, length);
    }
    let sideways = Direction::BOTH[1 - way as usize];
    let (alongside, end_to_end) = match touch {
        Touch::Any => (Bitboard::EMPTY, Bitboard::EMPTY),
        Touch::Corners => (
            hits.flanks(sideways),
            hits.after(way) | hits.before(way, length),
        ),
        Touch::None => (
            (*hits | hits.flanks(way)).flanks(sideways),
            hits.after(way) | hits.before(way, length),
        ),
    };
    (*free - alongside).starts(way, length) - end_to_end - hits.starts(way, length)
}
