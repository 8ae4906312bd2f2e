//! Cells, the two directions from a cell, and how cells are written.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::engine::text::named_enum;

/// The most rows or columns that a board can have: one for each letter.
pub(crate) const MAX_SIDE: usize = 26;

/// A square of the board, counted from 0 at the top left.
///
/// `{}` prints it as `1 6`, and `{:#}` by its board name, `B7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    col: u8,
}

impl Cell {
    /// The cell at `row` and `col`, or `None` if it lies beyond the largest board, 26x26.
    pub fn new(row: usize, col: usize) -> Option<Cell> {
        (row < MAX_SIDE && col < MAX_SIDE).then(|| Cell::at(row, col))
    }

    /// The cell at `row` and `col`, which are known to be in range.
    pub(crate) fn at(row: usize, col: usize) -> Cell {
        debug_assert!(row < MAX_SIDE && col < MAX_SIDE);
        Cell {
            row: row as u8,
            col: col as u8,
        }
    }

    /// The row, from 0 at the top.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0 at the left.
    pub fn col(self) -> usize {
        self.col.into()
    }

    /// The cell `rows` further down and `cols` to the right, if the largest board has it.
    pub(crate) fn offset(self, rows: isize, cols: isize) -> Option<Cell> {
        let row = self.row().checked_add_signed(rows)?;
        let col = self.col().checked_add_signed(cols)?;
        Cell::new(row, col)
    }

    /// The cell `steps` further in `direction`, if the largest board has it.
    pub(crate) fn step(self, direction: Direction, steps: isize) -> Option<Cell> {
        match direction {
            Direction::Across => self.offset(0, steps),
            Direction::Down => self.offset(steps, 0),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Notation::of(f) {
            Notation::Numbers => write!(f, "{} {}", self.row, self.col),
            letters @ Notation::Letters => {
                f.write_str(&letters.row_label(self.row()))?;
                f.write_str(&letters.col_label(self.col()))
            }
        }
    }
}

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

/// 0 for across and 1 for down, which is their order among the poses of a straight ship.
impl From<Direction> for usize {
    #[inline(always)]
    fn from(direction: Direction) -> usize {
        direction as usize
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

named_enum! {
    /// How cells are written. Whatever prints a cell uses numbers for `{}`, and letters for `{:#}`.
    #[derive(Default)]
    pub(crate) enum Notation {
        /// `1 6`
        #[default]
        Numbers = "numbers",
        /// `B7`
        Letters = "letters",
    }
}

impl Notation {
    /// The notation that a formatter asks for.
    pub fn of(f: &fmt::Formatter<'_>) -> Notation {
        if f.alternate() {
            Notation::Letters
        } else {
            Notation::Numbers
        }
    }

    pub fn show(self, value: impl fmt::Display) -> String {
        match self {
            Notation::Numbers => format!("{value}"),
            Notation::Letters => format!("{value:#}"),
        }
    }

    pub fn row_label(self, row: usize) -> String {
        match self {
            Notation::Numbers => row.to_string(),
            Notation::Letters => char::from(b'A' + row as u8).to_string(),
        }
    }

    pub fn col_label(self, col: usize) -> String {
        match self {
            Notation::Numbers => col.to_string(),
            Notation::Letters => (col + 1).to_string(),
        }
    }
}
