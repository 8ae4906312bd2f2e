use std::ops::Not;

use crate::engine::text::named_enum;

named_enum! {
    /// One of the two players, as an engine sees them. `!party` is the other.
    pub enum Party {
        /// The engine itself.
        Engine = "engine",
        /// Whoever it plays.
        Opponent = "opponent",
    }
}

impl Not for Party {
    type Output = Party;

    fn not(self) -> Party {
        match self {
            Party::Engine => Party::Opponent,
            Party::Opponent => Party::Engine,
        }
    }
}
