use std::fmt;

use super::direction::Direction;
use super::notation::Notation;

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

    /// For coordinates that are known to be in range.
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

    /// The cell that many rows down and columns to the right, if the largest board has it.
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
