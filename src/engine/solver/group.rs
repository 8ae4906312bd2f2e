//! Interchangeable ships, and the room that is left for them.

use rand::RngExt;

use crate::engine::host::Random;
use crate::engine::rules::{
    Bitboard, Cell, Class, Direction, KnownShip, Observations, Shape, Ship, Touch, UNNAMED,
};

/// Interchangeable ships, with the placements that the answers allow them.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub class: Class,
    pub count: usize,
    /// What was told of the group's ships, if they are known ships.
    pub known: Option<KnownShip>,
    /// Whether any of the group's placements lies wholly on cells that were shot at.
    may_be_sunk: bool,
    /// Each pose of the class, with the corners from which a ship may lie so.
    starts: Vec<(Shape, Bitboard)>,
}

impl Group {
    /// Ships that may lie anywhere on the free cells, but not beside a hit that they do not cover.
    pub(super) fn anywhere(class: Class, count: usize, room: &Room, touch: Touch) -> Group {
        let with_starts = |shape| (shape, starts_clear_of_hits(room, touch, shape));
        Group {
            class,
            count,
            known: None,
            may_be_sunk: false,
            starts: class.poses().into_iter().map(with_starts).collect(),
        }
    }

    pub(super) fn of_known(known: KnownShip, readings: &[Ship]) -> Group {
        let nowhere = |shape| (shape, Bitboard::EMPTY);
        let mut group = Group {
            class: known.class,
            count: 1,
            known: Some(known),
            may_be_sunk: known.is_sunk,
            starts: known.class.poses().into_iter().map(nowhere).collect(),
        };
        group.keep_only(readings.iter().copied());
        group
    }

    pub fn length(&self) -> usize {
        self.class.length()
    }

    /// In how many ways one of its ships can lie.
    pub(super) fn poses(&self) -> usize {
        self.starts.len()
    }

    pub fn is_straight(&self) -> bool {
        self.class.shape.is_straight()
    }

    /// Drops the placements that would not have given the answers on their cells.
    pub(super) fn keep_fitting(&mut self, seen: &Observations, room: &Room) {
        let shot_at = room.open | seen.in_doubt();
        if shot_at.is_empty() {
            return;
        }
        let unshot = room.free - shot_at;
        for (shape, starts) in &mut self.starts {
            let on_a_shot = *starts - unshot.starts(*shape);
            for start in on_a_shot.cells() {
                let ship = Ship::at(start, *shape);
                if seen.fits(ship, UNNAMED) {
                    self.may_be_sunk |= shot_at.sinks(ship);
                } else {
                    starts.remove(start);
                }
            }
        }
    }

    /// Whether the group is one ship, with a hit that no other ship can cover.
    pub fn is_anchored(&self) -> bool {
        self.known.is_some_and(|known| known.anchor.is_some())
    }

    pub(super) fn has_placements_of(&self, other: &Group) -> bool {
        self.starts == other.starts
    }

    /// Whether the group's ships are known to have sunk, though not where.
    pub fn is_sunk(&self) -> bool {
        self.known.is_some_and(|known| known.is_sunk)
    }

    /// Whether some of the group's ships may have sunk without their length being told.
    pub fn has_untold_wrecks(&self) -> bool {
        self.may_be_sunk && self.known.is_none()
    }

    /// Each pose, with the corners from which a ship of the group lies so on `free` cells only.
    #[inline(always)]
    pub fn starts_in(&self, free: Bitboard) -> impl Iterator<Item = (Shape, Bitboard)> + Clone {
        self.starts.iter().map(
            #[inline(always)]
            move |&(shape, starts)| (shape, starts & free.starts(shape)),
        )
    }

    pub(super) fn retain(&mut self, wanted: impl Fn(Ship) -> bool) {
        for (shape, starts) in &mut self.starts {
            *starts = starts.filter(|start| wanted(Ship::at(start, *shape)));
        }
    }

    pub(super) fn keep_only(&mut self, ships: impl Iterator<Item = Ship> + Clone) {
        for (shape, starts) in &mut self.starts {
            let posed = ships.clone().filter(|ship| ship.shape() == *shape);
            *starts = posed.map(Ship::start).collect();
        }
    }

    #[inline]
    pub fn allows(&self, ship: Ship) -> bool {
        let has_it = |(shape, starts): &(Shape, Bitboard)| {
            *shape == ship.shape() && starts.contains(ship.start())
        };
        self.starts.iter().any(has_it)
    }

    /// How many of `ships` are this group's.
    pub(super) fn count_among(&self, ships: &[Ship]) -> usize {
        ships.iter().filter(|&&ship| self.allows(ship)).count()
    }

    /// How many placements lie on `free` cells.
    pub(super) fn count_in(&self, free: &Bitboard) -> usize {
        self.starts_in(*free)
            .map(|(_, starts)| starts.count())
            .sum()
    }

    /// One of the placements on `free` cells, at random, with the number that it was drawn from.
    pub(super) fn draw_in(&self, free: &Bitboard, random: &mut Random) -> Option<(Ship, usize)> {
        let ways = Some(self.count_in(free)).filter(|&ways| ways > 0)?;
        let mut index = random.random_range(0..ways);
        for (shape, starts) in self.starts_in(*free) {
            match starts.nth(index) {
                Some(start) => return Some((Ship::at(start, shape), ways)),
                None => index -= starts.count(),
            }
        }
        None
    }

    pub fn ships_in(&self, free: Bitboard) -> impl Iterator<Item = Ship> + '_ {
        let posed = |(shape, starts): (Shape, Bitboard)| {
            starts.cells().map(move |start| Ship::at(start, shape))
        };
        self.starts_in(free).flat_map(posed)
    }

    /// The placements on `free` cells that cover `cell`.
    pub fn covering<'a>(
        &'a self,
        cell: Cell,
        free: &'a Bitboard,
    ) -> impl Iterator<Item = Ship> + 'a {
        self.starts.iter().flat_map(move |(shape, starts)| {
            Ship::through(cell, *shape)
                .filter(move |&ship| starts.contains(ship.start()) && free.holds(ship))
        })
    }
}

/// Where a ship can start on free cells without lying against a hit that it does not cover.
fn starts_clear_of_hits(room: &Room, touch: Touch, shape: Shape) -> Bitboard {
    if room.open.is_empty() || touch == Touch::Any {
        room.free.starts(shape)
    } else if !shape.is_straight() {
        room.free.starts(shape) - room.open.touched_from(shape, touch)
    } else if shape.height() == 1 {
        runs_clear_of_hits(room, touch, Direction::Across, shape.length())
    } else {
        runs_clear_of_hits(room, touch, Direction::Down, shape.length())
    }
}

/// The fast path, for a straight ship that may not share a side. It is inlined, so that the
/// direction is a constant and its shifts become vector code.
#[inline(always)]
fn runs_clear_of_hits(room: &Room, touch: Touch, direction: Direction, length: usize) -> Bitboard {
    let Room { free, open: hits } = *room;
    let alongside_a_hit = match touch {
        Touch::None => (hits | hits.flanks(direction)).flanks(direction.turned()),
        _ => hits.flanks(direction.turned()),
    };
    let end_to_end_with_a_hit = hits.after(direction) | hits.before(direction, length);
    (free - alongside_a_hit).runs(direction, length) - end_to_end_with_a_hit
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
