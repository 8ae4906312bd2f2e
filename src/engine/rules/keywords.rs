//! The values of the keywords `touch`, `tell`, `salvo` and `answers`.

use std::fmt;
use std::num::NonZeroU16;

use crate::engine::text::named_enum;

named_enum! {
    /// How closely two ships may lie.
    #[non_exhaustive]
    pub enum Touch {
        /// Side by side.
        Any = "any",
        /// Corner to corner, but sharing no side.
        Corners = "corners",
        /// With water all around each ship.
        None = "none",
    }
}

named_enum! {
    /// What a hit gives away.
    #[non_exhaustive]
    pub enum Tell {
        /// `hit`, and at a ship's last cell `sunk 3`.
        Length = "length",
        /// `hit`, and at a ship's last cell `sunk 3 at 4 4 h`.
        Wreck = "wreck",
        /// `hit ship 4`, and at a ship's last cell `sunk 3 ship 4`.
        Name = "name",
        /// `hit`, and at a ship's last cell `sunk`.
        Sunk = "sunk",
        /// `hit`, whether the ship sinks or not.
        Hits = "hits",
    }
}

/// How many shots a turn has. It never has more than there are unshot cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Salvo {
    /// Always this many shots.
    Shots(NonZeroU16),
    /// One shot for each of the shooter's own ships afloat.
    Afloat,
}

impl Salvo {
    /// One shot a turn.
    pub const SINGLE: Salvo = Salvo::Shots(NonZeroU16::MIN);

    /// The shots of a player who has so many `ships_afloat`.
    pub fn shots(self, ships_afloat: usize) -> usize {
        match self {
            Salvo::Shots(shots) => shots.get().into(),
            Salvo::Afloat => ships_afloat,
        }
    }
}

impl fmt::Display for Salvo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Salvo::Shots(shots) => shots.fmt(f),
            Salvo::Afloat => f.write_str("afloat"),
        }
    }
}

named_enum! {
    /// When the shots of a turn are answered.
    #[non_exhaustive]
    pub enum Answering {
        /// Each shot is answered before the next is fired.
        Each = "each",
        /// All shots are called first, and then answered in that order.
        Volley = "volley",
        /// All shots are called first, and the answers do not say which shot each belongs to.
        Totals = "totals",
    }
}
