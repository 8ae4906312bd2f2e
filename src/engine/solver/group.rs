//! Interchangeable ships, and the room that is left for them.

use rand::RngExt;

use crate::engine::host::Random;
use crate::engine::rules::{
    Bitboard, ByDirection, Cell, Direction, KnownShip, Observations, Ship, Touch, UNNAMED,
};

/// Interchangeable ships, with the placements that the answers allow them.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub length: usize,
    pub count: usize,
    /// What was told of the group's ships, if they are known ships.
    pub known: Option<KnownShip>,
    /// Whether any of the group's placements lies wholly on cells that were shot at.
    may_be_sunk: bool,
    starts: ByDirection<Bitboard>,
}

impl Group {
    /// Ships that may lie anywhere on the free cells, but not beside a hit that they do not cover.
    pub(super) fn anywhere(length: usize, count: usize, room: &Room, touch: Touch) -> Group {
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

    pub(super) fn of_known(known: KnownShip, readings: &[Ship]) -> Group {
        Group {
            length: known.length,
            count: 1,
            known: Some(known),
            may_be_sunk: known.is_sunk,
            starts: starts_of(readings.iter().copied()),
        }
    }

    /// Drops the placements that would not have given the answers on their cells.
    pub(super) fn keep_fitting(&mut self, seen: &Observations, room: &Room) {
        let shot_at = room.open | seen.in_doubt();
        if shot_at.is_empty() {
            return;
        }
        let unshot = room.free - shot_at;
        for &direction in Direction::distinct(self.length) {
            let on_a_shot = self.starts[direction] - unshot.starts(direction, self.length);
            for start in on_a_shot.cells() {
                let ship = Ship::at(start, direction, self.length);
                if seen.fits(ship, UNNAMED) {
                    self.may_be_sunk |= shot_at.holds(ship);
                } else {
                    self.starts[direction].remove(start);
                }
            }
        }
    }

    /// Whether the group is one ship, with a hit that no other ship can cover.
    pub fn is_anchored(&self) -> bool {
        self.known.is_some_and(|known| known.anchor.is_some())
    }

    pub(super) fn has_placements_of(&self, other: &Group) -> bool {
        self.length == other.length && self.starts == other.starts
    }

    /// Whether the group's ships are known to have sunk, though not where.
    pub fn is_sunk(&self) -> bool {
        self.known.is_some_and(|known| known.is_sunk)
    }

    /// Whether some of the group's ships may have sunk without their length being told.
    pub fn has_untold_wrecks(&self) -> bool {
        self.may_be_sunk && self.known.is_none()
    }

    /// Where a ship of the group can start in `direction` and lie on `free` cells only.
    #[inline(always)]
    pub fn starts_in(&self, free: &Bitboard, direction: Direction) -> Bitboard {
        self.starts[direction] & free.starts(direction, self.length)
    }

    pub(super) fn retain(&mut self, wanted: impl Fn(Ship) -> bool) {
        for direction in Direction::BOTH {
            let is_wanted = |start| wanted(Ship::at(start, direction, self.length));
            self.starts[direction] = self.starts[direction].filter(is_wanted);
        }
    }

    pub(super) fn keep_only(&mut self, ships: impl Iterator<Item = Ship>) {
        self.starts = starts_of(ships);
    }

    pub fn allows(&self, ship: Ship) -> bool {
        ship.length() == self.length && self.starts[ship.direction()].contains(ship.start())
    }

    /// How many of `ships` are this group's.
    pub(super) fn count_among(&self, ships: &[Ship]) -> usize {
        ships.iter().filter(|&&ship| self.allows(ship)).count()
    }

    /// How many placements lie on `free` cells.
    pub(super) fn count_in(&self, free: &Bitboard) -> usize {
        Direction::BOTH
            .map(|direction| self.starts_in(free, direction).count())
            .iter()
            .sum()
    }

    /// One of the placements on `free` cells, at random, with the number that it was drawn from.
    pub(super) fn draw_in(&self, free: &Bitboard, random: &mut Random) -> Option<(Ship, usize)> {
        let [across, down] = Direction::BOTH.map(|direction| self.starts_in(free, direction));
        let ways_across = across.count();
        let ways = Some(ways_across + down.count()).filter(|&ways| ways > 0)?;
        let index = random.random_range(0..ways);
        let ship = match index.checked_sub(ways_across) {
            None => Ship::at(across.nth(index)?, Direction::Across, self.length),
            Some(index) => Ship::at(down.nth(index)?, Direction::Down, self.length),
        };
        Some((ship, ways))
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

fn starts_of(ships: impl Iterator<Item = Ship>) -> ByDirection<Bitboard> {
    let mut starts = ByDirection::<Bitboard>::default();
    for ship in ships {
        starts[ship.direction()].insert(ship.start());
    }
    starts
}

/// Where a ship can start on free cells without lying against a hit that it does not cover.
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
