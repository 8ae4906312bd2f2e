use std::array::from_fn;
use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::{Cell, Direction, MAX_SIDE, Ship, Touch};

/// Rounded up to whole vector registers.
const WORDS: usize = 28;
const ROW: u32 = (1 << MAX_SIDE) - 1;

/// A set of cells, one word to a row, so that every board size shares one type.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bitboard([u32; WORDS]);

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard([0; WORDS]);

    /// All cells from `first` at the top left to `last` at the bottom right.
    pub fn rectangle(first: Cell, last: Cell) -> Bitboard {
        let mut board = Bitboard::EMPTY;
        board.0[first.row()..=last.row()].fill((2 << last.col()) - (1 << first.col()));
        board
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> u32 {
        self.0[row]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row()] >> cell.col() & 1 == 1
    }

    /// Whether every cell of `ship` is in the set.
    pub fn holds(&self, ship: Ship) -> bool {
        ship.cells().all(|cell| self.contains(cell))
    }

    /// How many cells of `ship` are in the set.
    pub fn count_under(&self, ship: Ship) -> usize {
        ship.cells().filter(|&cell| self.contains(cell)).count()
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.row()] |= 1 << cell.col();
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.row()] &= !(1 << cell.col());
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as usize
    }

    pub fn first(&self) -> Option<Cell> {
        let row = self.0.iter().position(|&row| row != 0)?;
        Some(Cell::at(row, self.0[row].trailing_zeros() as usize))
    }

    /// The cell at `index` in reading order.
    pub fn nth(&self, mut index: usize) -> Option<Cell> {
        for (row, &word) in self.0.iter().enumerate() {
            match index.checked_sub(word.count_ones() as usize) {
                Some(rest) => index = rest,
                None => {
                    let word = (0..index).fold(word, |word, _| word & (word - 1));
                    return Some(Cell::at(row, word.trailing_zeros() as usize));
                }
            }
        }
        None
    }

    /// The cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut row, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                row += 1;
                word = *self.0.get(row)?;
            }
            let col = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(Cell::at(row, col))
        })
    }

    /// The cells from which `steps` steps in `direction` lead into the set.
    #[inline(always)]
    pub fn before(&self, direction: Direction, steps: usize) -> Bitboard {
        match direction {
            Direction::Across => Bitboard(self.0.map(|row| row >> steps)),
            Direction::Down => {
                let mut padded = [0; 2 * WORDS];
                padded[..WORDS].copy_from_slice(&self.0);
                let mut moved = Bitboard::EMPTY;
                moved.0.copy_from_slice(&padded[steps..steps + WORDS]);
                moved
            }
        }
    }

    /// The cells that one step in `direction` leads to.
    pub fn after(&self, direction: Direction) -> Bitboard {
        match direction {
            Direction::Across => Bitboard(self.0.map(|row| row << 1 & ROW)),
            Direction::Down => {
                let mut moved = Bitboard::EMPTY;
                moved.0[1..MAX_SIDE].copy_from_slice(&self.0[..MAX_SIDE - 1]);
                moved
            }
        }
    }

    /// The cells one step away along `direction`, either way.
    pub fn flanks(&self, direction: Direction) -> Bitboard {
        self.before(direction, 1) | self.after(direction)
    }

    /// The cells at which a ship of `length` can start and stay inside the set.
    #[inline(always)]
    pub fn starts(&self, direction: Direction, length: usize) -> Bitboard {
        let (mut starts, mut run) = (*self, 1);
        while run < length {
            let more = run.min(length - run);
            starts = starts & starts.before(direction, more);
            run += more;
        }
        starts
    }

    /// The set with the neighbours that `touch` closes to other ships.
    pub fn grown(&self, touch: Touch) -> Bitboard {
        let wide = || *self | self.flanks(Direction::Across);
        match touch {
            Touch::Any => *self,
            Touch::Corners => wide() | self.flanks(Direction::Down),
            Touch::None => wide() | wide().flanks(Direction::Down),
        }
    }
}

impl BitAnd for Bitboard {
    type Output = Bitboard;
    fn bitand(self, other: Bitboard) -> Bitboard {
        Bitboard(from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Bitboard {
    type Output = Bitboard;
    fn bitor(self, other: Bitboard) -> Bitboard {
        Bitboard(from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Sub for Bitboard {
    type Output = Bitboard;
    fn sub(self, other: Bitboard) -> Bitboard {
        Bitboard(from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Bitboard {
        let mut board = Bitboard::EMPTY;
        cells.into_iter().for_each(|cell| board.insert(cell));
        board
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self
            .0
            .iter()
            .rposition(|&row| row != 0)
            .map_or(0, |last| last + 1);
        let cols = self
            .0
            .iter()
            .map(|row| 32 - row.leading_zeros())
            .max()
            .unwrap_or(0);
        self.0[..rows].iter().try_for_each(|row| {
            let line: String = (0..cols)
                .map(|col| if row >> col & 1 == 1 { '#' } else { '.' })
                .collect();
            write!(f, "\n{line}")
        })
    }
}
