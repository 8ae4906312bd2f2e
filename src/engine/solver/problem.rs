//! A position as the solver sees it: allowed placements for each ship, and cells to cover.

use std::iter::repeat_n;

use super::numbers::PlacementMap;
use crate::engine::rules::{
    Bitboard, ByDirection, Cell, Direction, Fleet, Observations, Rules, Ship, Touch,
};

/// Interchangeable ships, with the placements that the answers allow them.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub length: usize,
    pub count: usize,
    /// A sunk ship with several readings, rather than ships afloat.
    pub sunk: bool,
    starts: ByDirection<Bitboard>,
}

impl Group {
    fn afloat(length: usize, count: usize, room: &Room, touch: Touch) -> Group {
        // Inlined, so that each direction is a constant and its shifts become vector code.
        let starts = ByDirection::from_fn(
            #[inline(always)]
            |direction| afloat_starts(room, touch, direction, length),
        );
        Group {
            length,
            count,
            sunk: false,
            starts,
        }
    }

    /// Where a ship of the group can start in `direction` and lie on `free` cells only.
    #[inline(always)]
    pub fn starts_in(&self, free: &Bitboard, direction: Direction) -> Bitboard {
        self.starts[direction] & free.starts(direction, self.length)
    }

    /// A ship afloat has an unshot cell, so it covers fewer hits than its length.
    pub fn most_hits(&self) -> usize {
        if self.sunk {
            self.length
        } else {
            self.length - 1
        }
    }

    pub fn allows(&self, ship: Ship) -> bool {
        ship.length() == self.length && self.starts[ship.direction()].contains(ship.start())
    }

    pub fn ships_in(&self, free: Bitboard) -> impl Iterator<Item = Ship> + '_ {
        Direction::distinct(self.length)
            .iter()
            .flat_map(move |&direction| {
                let starts = self.starts_in(&free, direction).cells();
                starts.map(move |start| Ship::at(start, direction, self.length))
            })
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
    /// What is left once `ship` has been laid.
    #[inline]
    pub fn with(&self, ship: Ship, touch: Touch) -> Room {
        self.with_bodies(ship.body(), touch)
    }

    /// What is left once ships have been laid on `bodies`.
    #[inline]
    pub fn with_bodies(&self, bodies: Bitboard, touch: Touch) -> Room {
        Room {
            free: self.free - bodies.grown(touch),
            open: self.open - bodies,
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
        let mut problem = Problem {
            rules: seen.rules().with_touch(touch),
            room: Room {
                free: seen.unshot() | seen.hits(),
                open: seen.hits(),
            },
            fixed: Vec::new(),
            groups: Vec::new(),
        };
        problem.read_sinkings(seen);
        let room_afloat = Room {
            free: problem.room.free - seen.sinking_cells(),
            ..problem.room
        };
        for (length, count) in seen.afloat_classes() {
            problem
                .groups
                .push(Group::afloat(length, count, &room_afloat, touch));
        }
        problem
    }

    /// Every layout of the fleet.
    pub fn empty_board(rules: Rules) -> Problem {
        Problem::completing(&Fleet::empty(rules))
    }

    /// The ways to complete `fleet`.
    pub fn completing(fleet: &Fleet) -> Problem {
        let rules = *fleet.rules();
        let mut room = Room {
            free: rules.board(),
            open: Bitboard::EMPTY,
        };
        for &ship in fleet.ships() {
            room = room.with(ship, rules.touch());
        }
        let group = |equals: &[usize]| Group::afloat(equals[0], equals.len(), &room, rules.touch());
        let groups = fleet.missing().chunk_by(usize::eq).map(group).collect();
        Problem {
            rules,
            room,
            fixed: fleet.ships().to_vec(),
            groups,
        }
    }

    /// Fixes each sunk ship that has one reading left, and makes a group of each other one.
    fn read_sinkings(&mut self, seen: &Observations) {
        let sinking_cells = seen.sinking_cells();
        let mut unsettled: Vec<&[Ship]> = seen
            .sinkings()
            .iter()
            .map(|sinking| &sinking.readings[..])
            .collect();
        // Fixing one ship can leave another with a single reading.
        loop {
            let fixed_before = self.fixed.len();
            for readings in std::mem::take(&mut unsettled) {
                match self.possible_readings(readings, &sinking_cells)[..] {
                    [ship] => self.fix(ship),
                    _ => unsettled.push(readings),
                }
            }
            if self.fixed.len() == fixed_before {
                break;
            }
        }
        for readings in unsettled {
            let mut starts = ByDirection::<Bitboard>::default();
            for ship in self.possible_readings(readings, &sinking_cells) {
                starts[ship.direction()].insert(ship.start());
            }
            self.groups.push(Group {
                length: readings[0].length(),
                count: 1,
                sunk: true,
                starts,
            });
        }
    }

    fn possible_readings(&self, readings: &[Ship], sinking_cells: &Bitboard) -> Vec<Ship> {
        let touch = self.rules.touch();
        let touches_no_other_hit = |ship: Ship| {
            touch == Touch::Any || (ship.zone(touch) & self.room.open).count() == ship.length()
        };
        let is_possible = |&ship: &Ship| {
            self.room.free.holds(ship)
                && sinking_cells.count_under(ship) == 1
                && touches_no_other_hit(ship)
        };
        readings.iter().copied().filter(is_possible).collect()
    }

    fn fix(&mut self, ship: Ship) {
        self.room = self.room.with(ship, self.rules.touch());
        self.fixed.push(ship);
    }

    /// The same problem without the placements that `weights` gives no chance.
    pub fn supported_by(&self, weights: &PlacementMap) -> Problem {
        let mut problem = self.clone();
        for (group, original) in problem.groups.iter_mut().zip(&self.groups) {
            for ship in original.ships_in(self.room.free) {
                if weights[ship] == 0.0 {
                    group.starts[ship.direction()].remove(ship.start());
                }
            }
        }
        problem
    }

    /// How many ships each group has.
    pub fn counts(&self) -> Vec<usize> {
        self.groups.iter().map(|group| group.count).collect()
    }

    /// The index of its group for each ship still to be laid.
    pub fn group_of_each_ship(&self) -> Vec<usize> {
        let groups = self.groups.iter().enumerate();
        groups
            .flat_map(|(index, group)| repeat_n(index, group.count))
            .collect()
    }

    /// A whole layout: the fixed ships, then those that a method has `laid`.
    pub fn layout_with(&self, laid: impl IntoIterator<Item = Ship>) -> Vec<Ship> {
        self.fixed.iter().copied().chain(laid).collect()
    }
}

/// A ship afloat has an unshot cell, and may not lie against a hit that it does not cover.
#[inline(always)]
fn afloat_starts(room: &Room, touch: Touch, direction: Direction, length: usize) -> Bitboard {
    let Room { free, open: hits } = *room;
    if !Direction::distinct(length).contains(&direction) {
        return Bitboard::EMPTY;
    }
    if hits.is_empty() {
        return free.starts(direction, length);
    }
    let alongside_a_hit = match touch {
        Touch::Any => Bitboard::EMPTY,
        Touch::Corners => hits.flanks(direction.turned()),
        Touch::None => (hits | hits.flanks(direction)).flanks(direction.turned()),
    };
    let end_to_end_with_a_hit = match touch {
        Touch::Any => Bitboard::EMPTY,
        Touch::Corners | Touch::None => hits.after(direction) | hits.before(direction, length),
    };
    let wholly_hit = hits.starts(direction, length);
    (free - alongside_a_hit).starts(direction, length) - end_to_end_with_a_hit - wholly_hit
}
