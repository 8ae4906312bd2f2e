//! The ships of a fleet that are equal, as they can be turned or flipped into each other.

use super::cell::Cell;
use super::shape::{Poses, Shape};
use super::ship::Ship;

/// The equal ships of a fleet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    /// Its place among the fleet's classes, which run from the longest down.
    pub index: usize,
    pub count: usize,
    /// One of its poses, as the rules drew it.
    pub shape: Shape,
    pub(super) may_mirror: bool,
}

impl Class {
    #[inline]
    pub fn length(self) -> usize {
        self.shape.length()
    }

    #[inline]
    pub fn poses(self) -> Poses {
        self.shape.poses(self.may_mirror)
    }

    /// A measure of the work of trying every placement through a cell: the length, and more for a
    /// shape with more than two poses.
    pub fn cells_to_try(self) -> usize {
        self.length() * self.poses().len().div_ceil(2)
    }

    /// Whether a ship of the class can lie as `shape` does.
    #[inline]
    pub fn includes(self, shape: Shape) -> bool {
        let is_a_pose = || match self.shape.is_straight() {
            true => shape.is_straight(),
            false => self.shape == shape || self.poses().contains(&shape),
        };
        self.length() == shape.length() && is_a_pose()
    }

    /// Every ship of the class that covers `cell`, on the largest board.
    pub fn through(self, cell: Cell) -> impl Iterator<Item = Ship> {
        let poses = self.poses().into_iter();
        poses.flat_map(move |shape| Ship::through(cell, shape))
    }
}
