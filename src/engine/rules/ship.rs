use std::fmt;

use super::bitboard::Bitboard;
use super::cell::{Cell, Direction, MAX_SIDE};
use super::keywords::Touch;

/// A ship lying somewhere on the board.
///
/// `{}` prints it as `1 6 h 3`, and `{:#}` as `B7 h 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ship {
    start: Cell,
    direction: Direction,
    length: u8,
}

impl Ship {
    /// A ship from its top or left end, or `None` if it has no cells or leaves the largest board.
    /// A ship of one cell always runs across.
    pub fn new(start: Cell, direction: Direction, length: usize) -> Option<Ship> {
        let from = match direction {
            Direction::Across => start.col(),
            Direction::Down => start.row(),
        };
        (1..=MAX_SIDE - from)
            .contains(&length)
            .then(|| Ship::at(start, direction, length))
    }

    /// A ship that is known to lie on the board.
    pub(crate) fn at(start: Cell, direction: Direction, length: usize) -> Ship {
        let direction = if length == 1 {
            Direction::Across
        } else {
            direction
        };
        Ship {
            start,
            direction,
            length: length as u8,
        }
    }

    /// Every ship of `length` that covers `cell`, on the largest board.
    pub(crate) fn through(cell: Cell, length: usize) -> impl Iterator<Item = Ship> {
        Direction::distinct(length)
            .iter()
            .flat_map(move |&direction| {
                (0..length as isize)
                    .filter_map(move |back| cell.step(direction, -back))
                    .filter_map(move |start| Ship::new(start, direction, length))
            })
    }

    /// The top or left end.
    pub fn start(self) -> Cell {
        self.start
    }

    /// The way the ship runs from [`start`](Ship::start).
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// How many cells the ship covers.
    pub fn length(self) -> usize {
        self.length.into()
    }

    /// The cells that the ship covers, from its start.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length()).map(move |i| self.cell(i))
    }

    pub(crate) fn end(self) -> Cell {
        self.cell(self.length() - 1)
    }

    fn cell(self, index: usize) -> Cell {
        match self.direction {
            Direction::Across => Cell::at(self.start.row(), self.start.col() + index),
            Direction::Down => Cell::at(self.start.row() + index, self.start.col()),
        }
    }

    pub(crate) fn covers(self, cell: Cell) -> bool {
        (self.start.row()..=self.end().row()).contains(&cell.row())
            && (self.start.col()..=self.end().col()).contains(&cell.col())
    }

    pub(crate) fn body(self) -> Bitboard {
        Bitboard::rectangle(self.start, self.end())
    }

    /// The cells that no other ship may cover.
    pub(crate) fn zone(self, touch: Touch) -> Bitboard {
        self.body().grown(touch)
    }

    /// Whether the two ships overlap, or touch in a way that `touch` forbids.
    pub(crate) fn clashes(self, other: Ship, touch: Touch) -> bool {
        let end = self.end();
        let other_end = other.end();
        let lower_top = self.start.row().max(other.start.row());
        let upper_bottom = end.row().min(other_end.row());
        let later_left = self.start.col().max(other.start.col());
        let earlier_right = end.col().min(other_end.col());
        let rows_apart = lower_top.saturating_sub(upper_bottom);
        let cols_apart = later_left.saturating_sub(earlier_right);
        match touch {
            Touch::Any => rows_apart + cols_apart == 0,
            Touch::Corners => rows_apart + cols_apart <= 1,
            Touch::None => rows_apart.max(cols_apart) <= 1,
        }
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start.fmt(f)?;
        write!(f, " {} {}", self.direction, self.length)
    }
}

impl Bitboard {
    /// Whether every cell of `ship` is in the set.
    pub fn holds(&self, ship: Ship) -> bool {
        ship.cells().all(|cell| self.contains(cell))
    }

    /// How many cells of `ship` are in the set.
    pub fn count_under(&self, ship: Ship) -> usize {
        ship.cells().filter(|&cell| self.contains(cell)).count()
    }
}
