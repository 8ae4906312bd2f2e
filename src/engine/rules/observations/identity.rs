//! Which ship is which: the ships that the answers have told apart, and the ways to number the
//! rest.

use super::totals::Contribution;
use super::{Observations, UNNAMED};
use crate::engine::rules::answer::Answer;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::cell::Cell;
use crate::engine::rules::class::Class;
use crate::engine::rules::keywords::Tell;
use crate::engine::rules::ship::Ship;

/// A ship that the answers have told apart from the others of its length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KnownShip {
    /// A hit that is on this ship. Totals may tell of a ship without giving one.
    pub anchor: Option<Cell>,
    /// The index of the first answer that told of the ship.
    first_told: usize,
    pub class: Class,
    /// The ship's number, which is [`UNNAMED`] unless the rules name ships.
    pub number: u8,
    pub is_sunk: bool,
    /// How many answers have named the ship.
    named_hits: usize,
}

impl Observations {
    /// The class of the ship that gave `answer`, if the answer alone settles that. A length does
    /// not, where ships of several shapes have it.
    pub(super) fn class_told_by(&self, answer: Answer) -> Option<Class> {
        if let Some(number) = answer.ship_number() {
            return self.rules.class_of_ship(number);
        }
        if let Some(wreck) = answer.wreck() {
            return self.rules.class_of(wreck.shape());
        }
        let length = answer.sunk_length()?;
        let mut classes = self
            .rules
            .classes()
            .filter(|class| class.length() == length);
        classes.next().filter(|_| classes.next().is_none())
    }

    /// Each ship whose class an answer has told, in the order in which they became known.
    pub fn known_ships(&self) -> Vec<KnownShip> {
        let mut known: Vec<KnownShip> = Vec::new();
        for (index, shot) in self.shots().iter().enumerate() {
            let number = shot.answer.ship_number();
            let Some(class) = self.class_told_by(shot.answer) else {
                continue;
            };
            let is_sunk = shot.answer.sank();
            let anchor = (!self.is_in_doubt(index)).then_some(shot.cell);
            match known.iter_mut().find(|ship| Some(ship.number) == number) {
                Some(ship) => {
                    ship.anchor = ship.anchor.or(anchor);
                    ship.is_sunk |= is_sunk;
                    ship.named_hits += 1;
                }
                None => known.push(KnownShip {
                    anchor,
                    first_told: index,
                    class,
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
        let room = if known.is_sunk && known.class.shape.head().is_none() {
            *free & (self.hits() | self.in_doubt())
        } else {
            *free
        };
        let through = |cell| {
            known
                .class
                .through(cell)
                .filter(move |&ship| room.holds(ship) && self.is_reading(known, ship))
        };
        if let Some(anchor) = known.anchor {
            return through(anchor).collect();
        }
        let volley = &self.shots()[self.shot_list().volley_around(known.first_told)];
        let mut readings: Vec<Ship> = volley.iter().flat_map(|shot| through(shot.cell)).collect();
        readings.sort();
        readings.dedup();
        readings
    }

    /// Whether `ship` would have given all that was told of the `known` ship, and no more.
    fn is_reading(&self, known: &KnownShip, ship: Ship) -> bool {
        let gives_an_answer_of_it = || match known.anchor {
            Some(anchor) => ship.covers(anchor),
            None => {
                let total = self.total_of(known.first_told, self.shots()[known.first_told].answer);
                let contribution = self.contribution_of(ship, known.number).unwrap_or_default();
                total.is_some_and(|total| contribution.contains(&total))
            }
        };
        let has_all_named_hits = || {
            known.named_hits <= 1 || self.answers_of(ship, known.number).count() == known.named_hits
        };
        known.class.includes(ship.shape())
            && self.fits(ship, known.number)
            && gives_an_answer_of_it()
            && has_all_named_hits()
    }

    /// Each class with the number of its ships that are not `known`, longest first.
    pub fn unknown_classes<'a>(
        &'a self,
        known: &'a [KnownShip],
    ) -> impl Iterator<Item = (Class, usize)> + 'a {
        self.rules().classes().filter_map(|class| {
            let unknown = class.count
                - known
                    .iter()
                    .filter(|ship| ship.class.index == class.index)
                    .count();
            (unknown > 0).then_some((class, unknown))
        })
    }

    /// Whether the complete `layout`, with its equal ships in some order, fits all that was told.
    pub fn explained_by(&self, layout: &[Ship]) -> bool {
        let mut unmatched = self.known_ships();
        let mut contributions = Contribution::new();
        for &ship in layout {
            let is_it = |known: &KnownShip| self.is_reading(known, ship);
            let number = match unmatched.iter().position(is_it) {
                Some(known) => unmatched.swap_remove(known).number,
                None if self.fits(ship, UNNAMED) => UNNAMED,
                None => return false,
            };
            contributions.extend(self.contribution_of(ship, number).unwrap_or_default());
        }
        contributions.sort();
        let covered: Bitboard = layout.iter().flat_map(|ship| ship.cells()).collect();
        (self.hits() - covered).is_empty() && unmatched.is_empty() && contributions == self.totals()
    }

    /// The hits that `layout` does not cover, and the shots at those of its ships that would have
    /// answered otherwise. If there are none, it can only be the totals that do not add up.
    pub fn at_odds_with(&self, layout: &[Ship]) -> Bitboard {
        let numbers = UNNAMED..=layout.len() as u8;
        let is_at_odds = |&&ship: &&Ship| !numbers.clone().any(|number| self.fits(ship, number));
        let cells_of = |ship: &Ship| ship.cells();
        let covered: Bitboard = layout.iter().flat_map(cells_of).collect();
        let at_odds: Bitboard = layout
            .iter()
            .filter(is_at_odds)
            .flat_map(cells_of)
            .collect();
        let cells = (self.hits() - covered) | (at_odds - self.unshot());
        if cells.is_empty() {
            self.in_doubt()
        } else {
            cells
        }
    }

    /// Whether `layout`, which explains every entry before the last, explains the last too.
    pub fn last_explained_by(&self, layout: &[Ship]) -> bool {
        let last = self.shots().last();
        let Some(shot) = last.filter(|shot| !self.in_doubt().contains(shot.cell)) else {
            return self.explained_by(layout);
        };
        match layout.iter().find(|ship| ship.covers(shot.cell)) {
            // Which number the ship has depends on the other ships.
            Some(_) if self.rules().tell() == Tell::Name => self.explained_by(layout),
            Some(&ship) => self.fits(ship, UNNAMED),
            None => !shot.answer.struck(),
        }
    }

    /// Whether the ship with this `number` could lie at `ship`, given the `known` ships. Where
    /// ships have no names, any ship could be any other of its length.
    pub fn could_be(&self, ship: Ship, number: u8, known: &[KnownShip]) -> bool {
        let has_shape = self
            .rules()
            .class_of_ship(number)
            .is_some_and(|class| class.includes(ship.shape()));
        match known.iter().find(|known| known.number == number) {
            Some(known) => self.is_reading(known, ship),
            None => has_shape && (self.rules().tell() != Tell::Name || self.fits(ship, UNNAMED)),
        }
    }

    /// The ways to number the ships of `layout`. Each way lists the ships in the order of their
    /// numbers.
    pub fn numberings(&self, layout: Vec<Ship>) -> Vec<Vec<Ship>> {
        if self.rules().tell() != Tell::Name {
            return vec![layout];
        }
        let known = self.known_ships();
        let mut numberings: Vec<Vec<Ship>> = vec![Vec::new()];
        for number in 1..=layout.len() as u8 {
            for start in std::mem::take(&mut numberings) {
                for &ship in &layout {
                    if self.could_be(ship, number, &known) && !start.contains(&ship) {
                        numberings.push([&start[..], &[ship]].concat());
                    }
                }
            }
        }
        numberings
    }

    /// One numbering of `layout`, in which ships that could swap their numbers keep their order.
    pub fn in_order_of_numbers(&self, layout: &[Ship], known: &[KnownShip]) -> Vec<Ship> {
        let mut unnumbered = layout.to_vec();
        let take = |number| {
            let is_it = |&ship: &Ship| self.could_be(ship, number, known);
            let index = unnumbered.iter().position(is_it)?;
            Some(unnumbered.remove(index))
        };
        (1..=layout.len() as u8).filter_map(take).collect()
    }
}
