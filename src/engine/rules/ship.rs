//! A ship on the board: a shape, and the top left corner of its box.

use std::fmt;

use super::bitboard::Bitboard;
use super::cell::{Cell, Direction, MAX_SIDE};
use super::keywords::Touch;
use super::shape::Shape;

/// A ship lying somewhere on the board.
///
/// `{}` prints it as `1 6 h 3` or `1 6 xxx/.x.`, and `{:#}` as `B7 h 3` or `B7 xxx/.x.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ship {
    start: Cell,
    shape: Shape,
}

impl Ship {
    /// A straight ship from its top or left end, or `None` if it has no cells or leaves the largest
    /// board. A ship of one cell always runs across.
    pub fn new(start: Cell, direction: Direction, length: usize) -> Option<Ship> {
        Shape::straight(length)?;
        Ship::shaped(start, Shape::line(direction, length))
    }

    /// A ship of that `shape`, from the top left corner of its box, or `None` if it leaves the
    /// largest board.
    pub fn shaped(start: Cell, shape: Shape) -> Option<Ship> {
        let fits =
            start.row() + shape.height() <= MAX_SIDE && start.col() + shape.width() <= MAX_SIDE;
        fits.then_some(Ship { start, shape })
    }

    /// A ship that is known to lie on the board.
    #[inline]
    pub(crate) fn at(start: Cell, shape: Shape) -> Ship {
        Ship { start, shape }
    }

    /// Every ship of just that `shape` that covers `cell`, on the largest board.
    #[inline]
    pub(crate) fn through(cell: Cell, shape: Shape) -> impl Iterator<Item = Ship> {
        let with_deck_on_cell = move |(row, col): (usize, usize)| {
            Ship::shaped(cell.offset(-(row as isize), -(col as isize))?, shape)
        };
        shape.decks().filter_map(with_deck_on_cell)
    }

    /// The top left corner of its box, which of a straight ship is the top or left end.
    pub fn start(self) -> Cell {
        self.start
    }

    /// Its outline, as it lies.
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The way it runs from [`start`](Ship::start): down if its box is taller than wide.
    pub fn direction(self) -> Direction {
        match self.shape.height() > self.shape.width() {
            true => Direction::Down,
            false => Direction::Across,
        }
    }

    /// How many cells it covers.
    pub fn length(self) -> usize {
        self.shape.length()
    }

    /// The cells that it covers, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.shape.decks().map(move |place| self.cell(place))
    }

    /// The cell that sinks it, if it has a head.
    #[inline]
    pub fn head(self) -> Option<Cell> {
        self.shape.head().map(|place| self.cell(place))
    }

    /// Whether it cannot sink without a hit on `cell`, which is one of its own. That holds of a
    /// head, and of every cell of a ship without one.
    #[inline]
    pub(crate) fn is_vital(self, cell: Cell) -> bool {
        self.head().is_none_or(|head| head == cell)
    }

    #[inline]
    pub(crate) fn vital_cells(self) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&cell| self.is_vital(cell))
    }

    /// The bottom right corner of its box.
    #[inline]
    pub(crate) fn end(self) -> Cell {
        self.cell((self.shape.height() - 1, self.shape.width() - 1))
    }

    #[inline]
    fn cell(self, (row, col): (usize, usize)) -> Cell {
        Cell::at(self.start.row() + row, self.start.col() + col)
    }

    #[inline]
    pub(crate) fn covers(self, cell: Cell) -> bool {
        let row = cell.row().wrapping_sub(self.start.row());
        let col = cell.col().wrapping_sub(self.start.col());
        self.shape.has_deck(row, col)
    }

    /// Each row of the board that its box reaches, with a bit for each column that it covers there.
    #[inline]
    fn rows(self) -> impl Iterator<Item = (usize, u32)> {
        (0..self.shape.height()).map(move |row| {
            (
                self.start.row() + row,
                self.shape.row(row) << self.start.col(),
            )
        })
    }

    #[inline]
    pub(crate) fn body(self) -> Bitboard {
        Bitboard::from_rows(self.rows())
    }

    /// The cells that no other ship may cover.
    pub(crate) fn zone(self, touch: Touch) -> Bitboard {
        self.body().grown(touch)
    }

    /// Whether the two overlap, or touch in a way that `touch` forbids.
    #[inline]
    pub(crate) fn clashes(self, other: Ship, touch: Touch) -> bool {
        let end = self.end();
        let other_end = other.end();
        let lower_top = self.start.row().max(other.start.row());
        let upper_bottom = end.row().min(other_end.row());
        let later_left = self.start.col().max(other.start.col());
        let earlier_right = end.col().min(other_end.col());
        let rows_apart = lower_top.saturating_sub(upper_bottom);
        let cols_apart = later_left.saturating_sub(earlier_right);
        let boxes_clash = match touch {
            Touch::Any => rows_apart + cols_apart == 0,
            Touch::Corners => rows_apart + cols_apart <= 1,
            Touch::None => rows_apart.max(cols_apart) <= 1,
        };
        let are_boxes = self.shape.fills_box() && other.shape.fills_box();
        boxes_clash && (are_boxes || self.has_a_deck_against(other, touch))
    }

    fn has_a_deck_against(self, other: Ship, touch: Touch) -> bool {
        let zone = zone_rows(self.shape, touch);
        other.rows().any(|(row, decks)| {
            let closed = zone.get((row + 1).wrapping_sub(self.start.row()));
            closed.is_some_and(|closed| (closed << self.start.col() >> 1) & decks != 0)
        })
    }

    /// Where it lies, as an answer gives that after `at`: `1 6 h`, or `1 6 xxx/.x.`.
    pub(crate) fn write_place(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.start, f)?;
        match self.shape.is_straight() {
            true => write!(f, " {}", self.direction()),
            false => write!(f, " {}", self.shape),
        }
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_place(f)?;
        if self.shape.is_straight() {
            write!(f, " {}", self.length())?;
        }
        Ok(())
    }
}

impl Bitboard {
    /// Whether every cell of `ship` is in the set.
    #[inline]
    pub fn holds(&self, ship: Ship) -> bool {
        ship.rows().all(|(row, decks)| decks & !self.row(row) == 0)
    }

    /// How many cells of `ship` are in the set.
    #[inline]
    pub fn count_under(&self, ship: Ship) -> usize {
        ship.cells().filter(|&cell| self.contains(cell)).count()
    }

    /// Whether shots at all these cells sink `ship`.
    #[inline]
    pub fn sinks(&self, ship: Ship) -> bool {
        ship.head()
            .map_or_else(|| self.holds(ship), |head| self.contains(head))
    }

    /// The corners from which a ship of that `shape` lies wholly inside the set.
    #[inline(always)]
    pub fn starts(&self, shape: Shape) -> Bitboard {
        if shape.fills_box() {
            return self
                .runs(Direction::Across, shape.width())
                .runs(Direction::Down, shape.height());
        }
        let with_deck_inside =
            |(row, col): (usize, usize)| self.seen_from(row as isize, col as isize);
        shape
            .decks()
            .map(with_deck_inside)
            .reduce(|starts, more| starts & more)
            .unwrap_or_default()
    }

    /// The corners from which a ship of that `shape` would touch a cell of the set that it does not
    /// cover, in a way that `touch` forbids.
    pub fn touched_from(&self, shape: Shape, touch: Touch) -> Bitboard {
        let zone = zone_rows(shape, touch);
        let mut starts = Bitboard::EMPTY;
        for (row, &bits) in zone.iter().enumerate().take(shape.height() + 2) {
            let is_beside = |&col: &usize| {
                bits >> col & 1 == 1 && !shape.has_deck(row.wrapping_sub(1), col.wrapping_sub(1))
            };
            for col in (0..shape.width() + 2).filter(is_beside) {
                starts = starts | self.seen_from(row as isize - 1, col as isize - 1);
            }
        }
        starts
    }
}

/// The cells that a ship of that `shape` closes to others, as a bit for each column of each row.
/// They count from the row above its box, and from the column before it.
#[inline]
pub(crate) fn zone_rows(shape: Shape, touch: Touch) -> [u32; MAX_SIDE + 2] {
    let mut zone = [0; _];
    for row in 0..shape.height() {
        let decks = shape.row(row) << 1;
        let widened = decks | decks << 1 | decks >> 1;
        let (beside, above_and_below) = match touch {
            Touch::Any => (decks, 0),
            Touch::Corners => (widened, decks),
            Touch::None => (widened, widened),
        };
        zone[row] |= above_and_below;
        zone[row + 1] |= beside;
        zone[row + 2] |= above_and_below;
    }
    zone
}
