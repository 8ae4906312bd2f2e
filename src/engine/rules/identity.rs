//! Which ship is which: those that the answers have told apart, and the ways to number the rest.

use super::bitboard::Bitboard;
use super::cell::Cell;
use super::observations::{Observations, UNNAMED};
use super::ship::Ship;
use super::tell::Tell;

/// A ship that the answers have told apart from the others of its length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KnownShip {
    /// A hit that is on this ship.
    pub anchor: Cell,
    pub length: usize,
    /// [`UNNAMED`] unless the rules name ships.
    pub number: u8,
    pub is_sunk: bool,
    /// How many answers have named it.
    named_hits: usize,
}

impl Observations {
    /// Each ship that was named, or sunk with its length, in the order in which they became known.
    pub fn known_ships(&self) -> Vec<KnownShip> {
        let mut known: Vec<KnownShip> = Vec::new();
        for shot in self.shots() {
            let number = shot.answer.ship_number();
            let named_length = number.and_then(|number| self.rules().length_of_ship(number));
            let Some(length) = named_length.or(shot.answer.sunk_length()) else {
                continue;
            };
            let is_sunk = shot.answer.sank();
            match known.iter_mut().find(|ship| Some(ship.number) == number) {
                Some(ship) => {
                    ship.is_sunk = is_sunk;
                    ship.named_hits += 1;
                }
                None => known.push(KnownShip {
                    anchor: shot.cell,
                    length,
                    number: number.unwrap_or(UNNAMED),
                    is_sunk,
                    named_hits: number.iter().count(),
                }),
            }
        }
        known
    }

    /// The placements that a known ship can have, on `free` cells.
    pub fn readings(&self, known: &KnownShip, free: &Bitboard) -> Vec<Ship> {
        let has_all_named_hits = |ship: Ship| {
            let under_ship = self.shots().iter().filter(|shot| ship.covers(shot.cell));
            known.named_hits <= 1 || under_ship.count() == known.named_hits
        };
        let room = if known.is_sunk {
            *free & self.hits()
        } else {
            *free
        };
        Ship::through(known.anchor, known.length)
            .filter(|&ship| room.holds(ship) && self.fits(ship, known.number))
            .filter(|&ship| has_all_named_hits(ship))
            .collect()
    }

    /// Each length with the number of its ships that are not `known`, longest first.
    pub fn unknown_classes<'a>(
        &'a self,
        known: &'a [KnownShip],
    ) -> impl Iterator<Item = (usize, usize)> + 'a {
        self.rules().classes().filter_map(|(length, count)| {
            let unknown = count - known.iter().filter(|ship| ship.length == length).count();
            (unknown > 0).then_some((length, unknown))
        })
    }

    /// Whether the complete `layout`, with its equal ships in some order, fits all that was told.
    pub fn explained_by(&self, layout: &[Ship]) -> bool {
        let covered: Bitboard = layout.iter().flat_map(|ship| ship.cells()).collect();
        (self.hits() - covered).is_empty()
            && layout.iter().all(|&ship| self.fits_as_some_ship(ship))
    }

    /// Whether `layout`, which explains all before the last shot, explains that too.
    pub fn last_explained_by(&self, layout: &[Ship]) -> bool {
        let Some(shot) = self.shots().last() else {
            return self.explained_by(layout);
        };
        match layout.iter().find(|ship| ship.covers(shot.cell)) {
            Some(&ship) => self.fits_as_some_ship(ship),
            None => !shot.answer.struck(),
        }
    }

    fn fits_as_some_ship(&self, ship: Ship) -> bool {
        if self.rules().tell() != Tell::Name {
            return self.fits(ship, UNNAMED);
        }
        match self
            .known_ships()
            .iter()
            .find(|known| ship.covers(known.anchor))
        {
            Some(known) => known.length == ship.length() && self.fits(ship, known.number),
            None => self.fits(ship, UNNAMED),
        }
    }

    /// The solver takes unknown ships of equal length for interchangeable. Where ships have names,
    /// each of its layouts stands for as many as the product of these.
    pub fn numbering_factors(&self) -> Vec<usize> {
        if self.rules().tell() != Tell::Name {
            return Vec::new();
        }
        let known = self.known_ships();
        self.unknown_classes(&known)
            .flat_map(|(_, count)| 2..=count)
            .collect()
    }

    /// Those layouts themselves, each in the order of its ships' numbers.
    pub fn numberings(&self, layout: Vec<Ship>) -> Vec<Vec<Ship>> {
        if self.rules().tell() != Tell::Name {
            return vec![layout];
        }
        let known = self.known_ships();
        let told_number = |ship: Ship| {
            let on_it = known.iter().find(|known| ship.covers(known.anchor));
            on_it.map(|known| known.number)
        };
        let mut numberings: Vec<Vec<Ship>> = vec![Vec::new()];
        for (number, length) in (1..).zip(self.rules().fleet()) {
            let wanted = known
                .iter()
                .any(|known| known.number == number)
                .then_some(number);
            let suits = |ship: Ship| ship.length() == length && told_number(ship) == wanted;
            for start in std::mem::take(&mut numberings) {
                for &ship in &layout {
                    if suits(ship) && !start.contains(&ship) {
                        numberings.push([&start[..], &[ship]].concat());
                    }
                }
            }
        }
        numberings
    }
}
