use crate::engine::rules::{Bitboard, Ship, Touch};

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
