use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::cell::{Cell, Direction, MAX_SIDE};
use super::keywords::Touch;

/// One word for each row, rounded up to whole vector registers.
const WORDS: usize = 28;
const ROW: u32 = (1 << MAX_SIDE) - 1;

/// A set of cells, one word to a row, so that every board size shares one type.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard([u32; WORDS]);

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard([0; WORDS]);

    /// All cells from `first` at the top left to `last` at the bottom right.
    pub fn rectangle(first: Cell, last: Cell) -> Bitboard {
        let mut board = Bitboard::EMPTY;
        let cols = (2 << last.col()) - (1 << first.col());
        board.0[first.row()..=last.row()].fill(cols);
        board
    }

    /// The set with a bit for each column of each of these rows.
    #[inline]
    pub fn from_rows(rows: impl Iterator<Item = (usize, u32)>) -> Bitboard {
        let mut board = Bitboard::EMPTY;
        for (row, bits) in rows {
            board.0[row] = bits;
        }
        board
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> u32 {
        self.0[row]
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row()] >> cell.col() & 1 == 1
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
        for (row, mut word) in self.0.into_iter().enumerate() {
            let in_row = word.count_ones() as usize;
            if index < in_row {
                for _ in 0..index {
                    word &= word - 1;
                }
                return Some(Cell::at(row, word.trailing_zeros() as usize));
            }
            index -= in_row;
        }
        None
    }

    /// The cells of the set for which `wanted` holds.
    pub fn filter(self, wanted: impl Fn(Cell) -> bool) -> Bitboard {
        self.cells().filter(|&cell| wanted(cell)).collect()
    }

    /// The cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let mut row = 0;
        let mut word = self.0[0];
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

    /// Combines the two sets row by row. This is a loop, as `array::from_fn` is not always inlined.
    #[inline(always)]
    fn by_rows(mut self, other: Bitboard, combine: impl Fn(u32, u32) -> u32) -> Bitboard {
        for row in 0..WORDS {
            self.0[row] = combine(self.0[row], other.0[row]);
        }
        self
    }

    /// The cells from which `steps` steps in `direction` lead into the set.
    #[inline(always)]
    pub fn before(&self, direction: Direction, steps: usize) -> Bitboard {
        match direction {
            Direction::Across => self.by_rows(*self, |row, _| row >> steps),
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
            Direction::Across => self.by_rows(*self, |row, _| row << 1 & ROW),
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

    /// The cells from which so many `rows` down and `cols` to the right lead into the set. Neither
    /// is below -1.
    #[inline]
    pub fn seen_from(&self, rows: isize, cols: isize) -> Bitboard {
        let moved = |set: &Bitboard, direction, steps| match usize::try_from(steps) {
            Ok(steps) => set.before(direction, steps),
            Err(_) => set.after(direction),
        };
        moved(&moved(self, Direction::Down, rows), Direction::Across, cols)
    }

    /// The cells at which a run of `length` cells of the set starts.
    #[inline(always)]
    pub fn runs(&self, direction: Direction, length: usize) -> Bitboard {
        let mut starts = *self;
        // Each round doubles the run of cells that is known to be in the set.
        let mut run = 1;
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

    /// The set, with every cell of `among` that is joined to it, side by side.
    pub fn with_joined(mut self, among: Bitboard) -> Bitboard {
        loop {
            let joined = self | (self.grown(Touch::Corners) & among);
            if joined == self {
                return self;
            }
            self = joined;
        }
    }
}

impl BitAnd for Bitboard {
    type Output = Bitboard;
    #[inline(always)]
    fn bitand(self, other: Bitboard) -> Bitboard {
        self.by_rows(other, |one, other| one & other)
    }
}

impl BitOr for Bitboard {
    type Output = Bitboard;
    #[inline(always)]
    fn bitor(self, other: Bitboard) -> Bitboard {
        self.by_rows(other, |one, other| one | other)
    }
}

impl Sub for Bitboard {
    type Output = Bitboard;
    #[inline(always)]
    fn sub(self, other: Bitboard) -> Bitboard {
        self.by_rows(other, |one, other| one & !other)
    }
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Bitboard {
        let mut board = Bitboard::EMPTY;
        for cell in cells {
            board.insert(cell);
        }
        board
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}
