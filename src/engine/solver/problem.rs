//! A position as the solver sees it: allowed placements for each ship, and cells to cover.

use std::iter::repeat_n;

use super::numbers::PlacementMap;
use crate::engine::rules::{
    Bitboard, ByDirection, Cell, Direction, Fleet, KnownShip, Observations, Rules, Ship, Touch,
    UNNAMED,
};

/// Interchangeable ships, with the placements that the answers allow them.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub length: usize,
    pub count: usize,
    /// A group of one ship may be of a known one. That has a hit which no other group can cover.
    pub known: Option<KnownShip>,
    /// Whether any of its placements lies wholly on hits.
    may_be_sunk: bool,
    starts: ByDirection<Bitboard>,
}

impl Group {
    /// Ships that may lie anywhere on the free cells, but not beside a hit that they do not cover.
    fn anywhere(length: usize, count: usize, room: &Room, touch: Touch) -> Group {
        // Inlined, so that each direction is a constant and its shifts become vector code.
        let starts = ByDirection::from_fn(
            #[inline(always)]
            |direction| starts_clear_of_hits(room, touch, direction, length),
        );
        Group {
            length,
            count,
            known: None,
            may_be_sunk: false,
            starts,
        }
    }

    fn of_known(known: KnownShip, readings: &[Ship]) -> Group {
        let mut starts = ByDirection::<Bitboard>::default();
        for ship in readings {
            starts[ship.direction()].insert(ship.start());
        }
        Group {
            length: known.length,
            count: 1,
            known: Some(known),
            may_be_sunk: known.is_sunk,
            starts,
        }
    }

    /// Drops the placements that would not have given the answers on their cells.
    fn keep_fitting(&mut self, seen: &Observations, room: &Room) {
        if room.open.is_empty() {
            return;
        }
        let unshot = room.free - room.open;
        for &direction in Direction::distinct(self.length) {
            let on_a_hit = self.starts[direction] - unshot.starts(direction, self.length);
            for start in on_a_hit.cells() {
                let ship = Ship::at(start, direction, self.length);
                if seen.fits(ship, UNNAMED) {
                    self.may_be_sunk |= room.open.holds(ship);
                } else {
                    self.starts[direction].remove(start);
                }
            }
        }
    }

    /// Whether it is one ship that is known to have sunk, though not where.
    pub fn is_sunk(&self) -> bool {
        self.known.is_some_and(|known| known.is_sunk)
    }

    /// Whether some of its ships may have sunk without their length being told.
    pub fn has_untold_wrecks(&self) -> bool {
        self.may_be_sunk && self.known.is_none()
    }

    /// Where a ship of the group can start in `direction` and lie on `free` cells only.
    #[inline(always)]
    pub fn starts_in(&self, free: &Bitboard, direction: Direction) -> Bitboard {
        self.starts[direction] & free.starts(direction, self.length)
    }

    /// A ship afloat covers fewer hits than its length.
    pub fn most_hits(&self) -> usize {
        if self.may_be_sunk {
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
    /// Known ships first, then the others from the longest down. No two allow the same placement.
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
        let known = seen.known_ships();
        problem.add_known_ships(seen, &known);
        let anchors: Bitboard = known.iter().map(|ship| ship.anchor).collect();
        let room = Room {
            free: problem.room.free - anchors,
            ..problem.room
        };
        for (length, count) in seen.unknown_classes(&known) {
            let mut group = Group::anywhere(length, count, &room, touch);
            group.keep_fitting(seen, &room);
            problem.groups.push(group);
        }
        problem.fix_forced_wrecks();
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
        let group =
            |equals: &[usize]| Group::anywhere(equals[0], equals.len(), &room, rules.touch());
        let groups = fleet.missing().chunk_by(usize::eq).map(group).collect();
        Problem {
            rules,
            room,
            fixed: fleet.ships().to_vec(),
            groups,
        }
    }

    /// Fixes each sunk ship that has one reading left, and makes a group of each other known ship.
    fn add_known_ships(&mut self, seen: &Observations, known: &[KnownShip]) {
        let with_readings = |&ship: &KnownShip| (ship, seen.readings(&ship, &self.room.free));
        let mut unsettled: Vec<(KnownShip, Vec<Ship>)> = known.iter().map(with_readings).collect();
        // Fixing one ship can leave another with a single reading.
        loop {
            let fixed_before = self.fixed.len();
            for (ship, mut readings) in std::mem::take(&mut unsettled) {
                readings.retain(|&reading| self.has_room_for(reading));
                match readings[..] {
                    [wreck] if ship.is_sunk => self.fix(wreck),
                    _ => unsettled.push((ship, readings)),
                }
            }
            if self.fixed.len() == fixed_before {
                break;
            }
        }
        for (ship, readings) in unsettled {
            self.groups.push(Group::of_known(ship, &readings));
        }
    }

    fn has_room_for(&self, ship: Ship) -> bool {
        let touch = self.rules.touch();
        let Room { free, open } = self.room;
        let touches_no_other_hit = || (ship.zone(touch) & open).count() == open.count_under(ship);
        free.holds(ship) && (touch == Touch::Any || touches_no_other_hit())
    }

    /// Where sinkings are not told with their lengths, a hit may still have just one way to be
    /// covered. If that ship has sunk, it is fixed.
    fn fix_forced_wrecks(&mut self) {
        while self.has_untold_wrecks()
            && let Some((group, wreck)) = self
                .room
                .open
                .cells()
                .find_map(|hit| self.forced_wreck(hit))
        {
            self.fix(wreck);
            self.groups[group].count -= 1;
            self.groups.retain(|group| group.count > 0);
        }
    }

    fn forced_wreck(&self, hit: Cell) -> Option<(usize, Ship)> {
        let mut ways = self.groups.iter().enumerate().flat_map(|(index, group)| {
            group
                .covering(hit, &self.room.free)
                .map(move |ship| (index, ship))
        });
        let (group, ship) = ways.next()?;
        (self.room.open.holds(ship) && ways.next().is_none()).then_some((group, ship))
    }

    /// Whether some of the ships that [`afloat`](Problem::afloat) lists may have sunk.
    pub fn has_untold_wrecks(&self) -> bool {
        self.groups.iter().any(Group::has_untold_wrecks)
    }

    /// The lengths of the ships that are not sure to have sunk, longest first.
    pub fn afloat(&self) -> Vec<usize> {
        let afloat = self.groups.iter().filter(|group| !group.is_sunk());
        let mut lengths: Vec<usize> = afloat
            .flat_map(|group| repeat_n(group.length, group.count))
            .collect();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        lengths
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

/// A ship may not lie against a hit that it does not cover.
#[inline(always)]
fn starts_clear_of_hits(
    room: &Room,
    touch: Touch,
    direction: Direction,
    length: usize,
) -> Bitboard {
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
    (free - alongside_a_hit).starts(direction, length) - end_to_end_with_a_hit
}
