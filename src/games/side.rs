use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// One of the two players, either of whom may shoot first. `!side` is the other. In JSON they are 0
/// and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number"))]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::A, Side::B];
}

impl Not for Side {
    type Output = Side;

    fn not(self) -> Side {
        match self {
            Side::A => Side::B,
            Side::B => Side::A,
        }
    }
}

impl From<Side> for u8 {
    fn from(side: Side) -> u8 {
        side as u8
    }
}

impl TryFrom<u8> for Side {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Side, Self::Error> {
        match number {
            0 => Ok(Side::A),
            1 => Ok(Side::B),
            _ => Err("a side is neither 0 nor 1"),
        }
    }
}

/// A value for each side. In JSON it is a list of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BySide<T>([T; 2]);

impl<T> BySide<T> {
    pub fn new(a: T, b: T) -> BySide<T> {
        BySide([a, b])
    }

    pub fn from_fn(value: impl FnMut(Side) -> T) -> BySide<T> {
        BySide(Side::BOTH.map(value))
    }

    /// Stops at the first error.
    pub fn try_from_fn<E>(mut value: impl FnMut(Side) -> Result<T, E>) -> Result<BySide<T>, E> {
        Ok(BySide([value(Side::A)?, value(Side::B)?]))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}
