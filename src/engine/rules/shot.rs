//! Shots, and the rule by which ships answer them.

use std::fmt;

use super::bitboard::Bitboard;
use super::cell::Cell;
use super::ship::Ship;

/// What a shot found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// Water.
    Miss,
    /// A ship that is still afloat.
    Hit,
    /// The last unhit cell of a ship of this length.
    Sunk(u8),
}

impl Answer {
    /// Whether the shot struck a ship, sinking it or not.
    pub fn struck(self) -> bool {
        self != Answer::Miss
    }

    /// What `ship` answers to a shot that leaves `intact` of its cells unhit.
    ///
    /// Whoever answers a shot or checks an answer asks here. The solver's `Problem` draws the
    /// converse on whole bitboards, and its tests hold it to the answers of a naive player.
    #[inline]
    pub(crate) fn of_ship(ship: Ship, intact: usize) -> Answer {
        match intact {
            0 => Answer::Sunk(ship.length() as u8),
            _ => Answer::Hit,
        }
    }

    /// What `ship` answers to a shot at one of its cells. `fired_at` holds that shot and all before it.
    pub(crate) fn of_ship_under(ship: Ship, fired_at: &Bitboard) -> Answer {
        Answer::of_ship(ship, ship.length() - fired_at.count_under(ship))
    }

    /// What `layout` answers to a shot at `cell`. `fired_at` holds that shot and all before it.
    pub(crate) fn of_layout(layout: &[Ship], cell: Cell, fired_at: &Bitboard) -> Answer {
        match layout.iter().find(|ship| ship.covers(cell)) {
            Some(&ship) => Answer::of_ship_under(ship, fired_at),
            None => Answer::Miss,
        }
    }

    /// The length of the ship that is said to have sunk.
    pub(crate) fn sunk_length(self) -> Option<usize> {
        match self {
            Answer::Sunk(length) => Some(length.into()),
            Answer::Miss | Answer::Hit => None,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Miss => f.write_str("miss"),
            Answer::Hit => f.write_str("hit"),
            Answer::Sunk(length) => write!(f, "sunk {length}"),
        }
    }
}

/// A shot and its answer. `{}` prints it as `1 6 hit`, and `{:#}` as `B7 hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shot {
    /// Where it fell.
    pub cell: Cell,
    /// What it found.
    pub answer: Answer,
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)?;
        write!(f, " {}", self.answer)
    }
}
