use std::fmt;
use std::num::NonZeroU16;

/// How many shots a turn has. It never has more than there are unshot cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Salvo {
    /// Always this many.
    Shots(NonZeroU16),
    /// One for each of the shooter's own ships afloat.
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
