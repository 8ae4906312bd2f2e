use std::ops::{Index, IndexMut};

use crate::engine::text::named_enum;

named_enum! {
    /// The way a ship runs from its first cell.
    #[derive(PartialOrd, Ord)]
    pub enum Direction {
        /// To the right; `h` in the protocol.
        Across = "h",
        /// Downward; `v` in the protocol.
        Down = "v",
    }
}

impl Direction {
    pub(crate) const BOTH: [Direction; 2] = [Direction::Across, Direction::Down];

    /// The directions that give distinct ships of `length`.
    #[inline(always)]
    pub(crate) fn distinct(length: usize) -> &'static [Direction] {
        &Direction::BOTH[..length.min(2)]
    }

    /// The other direction.
    #[inline(always)]
    pub(crate) fn turned(self) -> Direction {
        match self {
            Direction::Across => Direction::Down,
            Direction::Down => Direction::Across,
        }
    }
}

/// A value for each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ByDirection<T>([T; 2]);

impl<T> ByDirection<T> {
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Direction) -> T) -> ByDirection<T> {
        ByDirection([value(Direction::Across), value(Direction::Down)])
    }
}

impl<T> Index<Direction> for ByDirection<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, direction: Direction) -> &T {
        &self.0[direction as usize]
    }
}

impl<T> IndexMut<Direction> for ByDirection<T> {
    #[inline(always)]
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        &mut self.0[direction as usize]
    }
}
