use std::fmt;

use super::{Bitboard, Cell, Ship};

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

    /// The answer to a shot at `cell` of `layout`, when `fired_at` holds that shot and all before it.
    pub(crate) fn on(layout: &[Ship], cell: Cell, fired_at: &Bitboard) -> Answer {
        match layout.iter().copied().find(|ship| ship.covers(cell)) {
            None => Answer::Miss,
            Some(ship) if fired_at.holds(ship) => Answer::Sunk(ship.length() as u8),
            Some(_) => Answer::Hit,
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
