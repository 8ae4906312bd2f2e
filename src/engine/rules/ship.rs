use std::fmt;

use super::{Bitboard, Cell, MAX_SIDE, Touch};

/// The way a ship runs from its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// To the right; `h` in the protocol.
    Across,
    /// Downward; `v` in the protocol.
    Down,
}

impl Direction {
    pub(crate) const BOTH: [Direction; 2] = [Direction::Across, Direction::Down];

    /// The directions that give distinct ships of `length`.
    pub(crate) fn distinct(length: usize) -> &'static [Direction] {
        &Direction::BOTH[..length.min(2)]
    }

    /// The change in row and column from one cell of a ship to the next.
    pub(crate) fn step(self) -> (isize, isize) {
        match self {
            Direction::Across => (0, 1),
            Direction::Down => (1, 0),
        }
    }
}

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

    /// For ships that are known to lie on the board.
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
                let (rows, cols) = direction.step();
                (0..length as isize)
                    .filter_map(move |back| cell.offset(-back * rows, -back * cols))
                    .filter_map(move |start| Ship::new(start, direction, length))
            })
    }

    /// The top or left end.
    pub fn start(self) -> Cell {
        self.start
    }

    /// The way it runs from [`start`](Ship::start).
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// How many cells it covers.
    pub fn length(self) -> usize {
        self.length.into()
    }

    /// The cells that it covers, from its start.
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

    /// Whether the two overlap, or touch in a way that `touch` forbids.
    pub(crate) fn clashes(self, other: Ship, touch: Touch) -> bool {
        let (end, other_end) = (self.end(), other.end());
        let rows = self
            .start
            .row()
            .max(other.start.row())
            .saturating_sub(end.row().min(other_end.row()));
        let cols = self
            .start
            .col()
            .max(other.start.col())
            .saturating_sub(end.col().min(other_end.col()));
        match touch {
            Touch::Any => rows + cols == 0,
            Touch::Corners => rows + cols <= 1,
            Touch::None => rows.max(cols) <= 1,
        }
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = match self.direction {
            Direction::Across => 'h',
            Direction::Down => 'v',
        };
        self.start.fmt(f)?;
        write!(f, " {direction} {}", self.length)
    }
}
