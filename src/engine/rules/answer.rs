//! Answers, the rule by which ships give them, and a shot with its answer.

use std::fmt;

use super::bitboard::Bitboard;
use super::cell::Cell;
use super::keywords::Tell;
use super::ruleset::Rules;
use super::ship::Ship;

/// What a shot found. The rules' [`Tell`] says which of these are given.
///
/// A ship's number counts from 1 through [`Rules::fleet`](super::Rules::fleet).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship that is still afloat, or under [`Tell::Hits`] any ship.
    Hit,
    /// The last unhit cell of a ship of this many cells, or its head if it has one.
    Sunk(u8),
    /// Under [`Tell::Wreck`]: the last unhit cell of this ship.
    Wreck(Ship),
    /// Under [`Tell::Name`]: the ship with this number, which is still afloat.
    HitShip(u8),
    /// Under [`Tell::Name`]: the last unhit cell of a ship.
    SunkShip {
        /// How many cells the ship has.
        length: u8,
        /// The ship's number.
        number: u8,
    },
    /// Under [`Tell::Sunk`]: the last unhit cell of some ship.
    SunkSome,
}

impl Answer {
    /// Whether the shot struck a ship, sinking it or not.
    pub fn struck(self) -> bool {
        self != Answer::Miss
    }

    /// Whether the answer says that a ship has sunk.
    pub fn sank(self) -> bool {
        !matches!(self, Answer::Miss | Answer::Hit | Answer::HitShip(_))
    }

    /// What `ship`, which has this `number`, answers to a shot that `sinks` it or does not. Whoever
    /// answers a shot, checks an answer or rules a placement out asks here.
    #[inline]
    pub(crate) fn of_ship(tell: Tell, ship: Ship, number: u8, sinks: bool) -> Answer {
        let length = ship.length() as u8;
        match (tell, sinks) {
            (Tell::Length, true) => Answer::Sunk(length),
            (Tell::Wreck, true) => Answer::Wreck(ship),
            (Tell::Name, true) => Answer::SunkShip { length, number },
            (Tell::Sunk, true) => Answer::SunkSome,
            (Tell::Name, false) => Answer::HitShip(number),
            _ => Answer::Hit,
        }
    }

    /// What the whole `layout` answers to a shot at `cell`. `fired_at` holds that shot and all
    /// before it.
    pub(crate) fn of_layout(
        rules: &Rules,
        layout: &[Ship],
        cell: Cell,
        fired_at: &Bitboard,
    ) -> Answer {
        let Some(index) = layout.iter().position(|ship| ship.covers(cell)) else {
            return Answer::Miss;
        };
        let ship = layout[index];
        let sinks = ship.is_vital(cell) && fired_at.sinks(ship);
        Answer::of_ship(rules.tell(), ship, rules.ship_number(layout, index), sinks)
    }

    /// Whether any ship could give this answer under `tell`.
    pub(crate) fn is_given_under(self, tell: Tell) -> bool {
        match self {
            Answer::Miss => true,
            Answer::Hit => tell != Tell::Name,
            Answer::Sunk(_) => tell == Tell::Length,
            Answer::Wreck(_) => tell == Tell::Wreck,
            Answer::HitShip(_) | Answer::SunkShip { .. } => tell == Tell::Name,
            Answer::SunkSome => tell == Tell::Sunk,
        }
    }

    /// A key that sorts the answers of a volley in the order of their words: `hit`, `miss`, `sunk`.
    pub(crate) fn place_in_totals(self) -> impl Ord {
        let word = (self.sank(), !self.struck());
        (word, self.sunk_length(), self.ship_number(), self.wreck())
    }

    /// The length of the ship that has sunk, if that is told.
    pub(crate) fn sunk_length(self) -> Option<usize> {
        match self {
            Answer::Sunk(length) | Answer::SunkShip { length, .. } => Some(length.into()),
            Answer::Wreck(ship) => Some(ship.length()),
            _ => None,
        }
    }

    /// The ship that has sunk, if its place is told.
    pub(crate) fn wreck(self) -> Option<Ship> {
        match self {
            Answer::Wreck(ship) => Some(ship),
            _ => None,
        }
    }

    /// The number of the ship that was struck, if that is told.
    pub(crate) fn ship_number(self) -> Option<u8> {
        match self {
            Answer::HitShip(number) | Answer::SunkShip { number, .. } => Some(number),
            _ => None,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Miss => f.write_str("miss"),
            Answer::Hit => f.write_str("hit"),
            Answer::Sunk(length) => write!(f, "sunk {length}"),
            Answer::Wreck(ship) => {
                write!(f, "sunk {} at ", ship.length())?;
                ship.write_place(f)
            }
            Answer::HitShip(number) => write!(f, "hit ship {number}"),
            Answer::SunkShip { length, number } => write!(f, "sunk {length} ship {number}"),
            Answer::SunkSome => f.write_str("sunk"),
        }
    }
}

/// A shot and its answer. `{}` prints it as `1 6 hit`, and `{:#}` as `B7 hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shot {
    /// Where the shot fell.
    pub cell: Cell,
    /// What the shot found.
    pub answer: Answer,
}

impl Shot {
    /// A shot at `cell` that got this `answer`.
    pub fn new(cell: Cell, answer: Answer) -> Shot {
        Shot { cell, answer }
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)?;
        f.write_str(" ")?;
        self.answer.fmt(f)
    }
}
