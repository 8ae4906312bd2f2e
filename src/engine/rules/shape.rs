//! The outline of a ship. A straight ship is the shape that fills a box of one row or one column.

use std::fmt::{self, Write};
use std::ops::Deref;
use std::str::FromStr;

use thiserror::Error;

use super::cell::{Direction, MAX_SIDE};
use crate::engine::text::{join, quote};

/// The most rows or columns of a shape that is drawn.
pub(crate) const SHAPE_SIDE: usize = 8;
/// A shape can be turned in four ways, and each of those can be flipped.
pub(crate) const MOST_POSES: usize = 8;
/// The most cells of a ship.
pub(crate) const MOST_DECKS: usize = SHAPE_SIDE * SHAPE_SIDE;
const NO_HEAD: u8 = u8::MAX;

/// A ship's outline as it lies: its decks within their box, and its head if it has one.
///
/// Its text is the rows with `/` between them, where `x` is a deck, `.` a gap and `@` the head. So
/// `xxx/.x.` is a T.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    height: u8,
    width: u8,
    length: u8,
    /// The cells of the box that are no decks, as a bit for each column of each row. A straight
    /// ship has none, and so may be longer than this.
    gaps: [u8; SHAPE_SIDE],
    /// The head's bit among the gaps, or [`NO_HEAD`].
    head: u8,
}

/// Why a text is no [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A character that stands for nothing.
    #[error("{} is no part of a shape; expected x for a deck, . for a gap, @ for the head, and / between rows", quote(&.0.to_string()))]
    Character(char),
    /// Rows of different lengths.
    #[error(
        "row {row} of the shape has {found} cells, but its first row has {wanted}; fill the gaps with ."
    )]
    Ragged {
        /// Which row differs, from 1.
        row: usize,
        /// The cells of that row.
        found: usize,
        /// The cells of the first row.
        wanted: usize,
    },
    /// Gaps alone.
    #[error("the shape has no deck; draw one with x")]
    NoDeck,
    /// Several heads.
    #[error("the shape has {0} heads, but may have only one @")]
    Heads(usize),
    /// Too many rows or columns.
    #[error(
        "a shape of {0}x{1} is out of range; it must fit into {SHAPE_SIDE}x{SHAPE_SIDE}, and a longer straight ship goes by its length"
    )]
    Size(usize, usize),
}

impl Shape {
    /// A straight ship that runs across, or `None` unless its `length` is from 1 to 26.
    pub fn straight(length: usize) -> Option<Shape> {
        (1..=MAX_SIDE)
            .contains(&length)
            .then(|| Shape::line(Direction::Across, length))
    }

    /// A straight ship, for a `length` that is known to be in range.
    #[inline]
    pub(crate) const fn line(direction: Direction, length: usize) -> Shape {
        let length = length as u8;
        let (height, width) = match direction {
            Direction::Across => (1, length),
            Direction::Down => (length, 1),
        };
        Shape {
            height,
            width,
            length,
            gaps: [0; _],
            head: NO_HEAD,
        }
    }

    /// How many rows its box has.
    #[inline]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// How many columns its box has.
    #[inline]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// How many cells it covers.
    #[inline]
    pub const fn length(self) -> usize {
        self.length as usize
    }

    /// The row and the column of its head within its box. A ship with a head sinks when that is
    /// hit, and only then.
    #[inline]
    pub const fn head(self) -> Option<(usize, usize)> {
        match self.head {
            NO_HEAD => None,
            bit => Some((bit as usize / SHAPE_SIDE, bit as usize % SHAPE_SIDE)),
        }
    }

    /// Whether it is one unbroken line without a head, and so goes by its length.
    #[inline]
    pub const fn is_straight(self) -> bool {
        self.fills_box() && (self.height == 1 || self.width == 1) && self.head == NO_HEAD
    }

    #[inline]
    pub(crate) const fn fills_box(self) -> bool {
        u64::from_ne_bytes(self.gaps) == 0
    }

    /// The longer side of its box.
    pub(crate) fn extent(self) -> usize {
        self.height().max(self.width())
    }

    /// How many hits it takes to sink.
    pub(crate) fn hits_to_sink(self) -> usize {
        if self.head == NO_HEAD {
            self.length()
        } else {
            1
        }
    }

    /// A bit for each deck in that `row` of its box.
    #[inline]
    pub(crate) fn row(self, row: usize) -> u32 {
        let gaps = self.gaps.get(row).copied().unwrap_or(0);
        ((1 << self.width) - 1) & !u32::from(gaps)
    }

    /// Whether it has a deck there. The place may lie outside its box.
    #[inline]
    pub(crate) fn has_deck(self, row: usize, col: usize) -> bool {
        row < self.height() && col < self.width() && self.row(row) >> col & 1 == 1
    }

    /// The row and the column of each deck within its box, in reading order.
    #[inline]
    pub(crate) fn decks(self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let mut row = 0;
        let mut bits = self.row(0);
        (0..self.length).map(move |_| {
            while bits == 0 {
                row += 1;
                bits = self.row(row);
            }
            let col = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            (row, col)
        })
    }

    /// How many cells it takes with the water below it and to its right. Ships that may not touch
    /// share none of those.
    pub(crate) fn cells_with_margin(self) -> usize {
        let widened = |row| {
            if row < self.height() {
                self.row(row) | self.row(row) << 1
            } else {
                0
            }
        };
        let rows = (0..=self.height()).map(|row| widened(row) | widened(row.wrapping_sub(1)));
        rows.map(u32::count_ones).sum::<u32>() as usize
    }

    pub(crate) fn flipped(self, flip: Flip) -> Shape {
        let mut image = self;
        if flip.rows_to_columns {
            (image.height, image.width) = (self.width, self.height);
        }
        let moved = |bit: u32| {
            let place = (bit as usize / SHAPE_SIDE, bit as usize % SHAPE_SIDE);
            let (row, col) = flip.within(place, self.height(), self.width());
            row * SHAPE_SIDE + col
        };
        let mut gaps = u64::from_le_bytes(self.gaps);
        let mut moved_gaps = 0u64;
        while gaps != 0 {
            moved_gaps |= 1 << moved(gaps.trailing_zeros());
            gaps &= gaps - 1;
        }
        image.gaps = moved_gaps.to_le_bytes();
        if self.head != NO_HEAD {
            image.head = moved(self.head.into()) as u8;
        }
        image
    }

    /// Every way in which it can lie: turned, and also flipped if it `may_mirror`.
    #[inline]
    pub(crate) fn poses(self, may_mirror: bool) -> Poses {
        let mut poses = Poses {
            shapes: [self; _],
            count: 0,
        };
        if self.is_straight() {
            poses.count = self.length().min(2);
            poses.shapes[0] = Shape::line(Direction::Across, self.length());
            poses.shapes[1] = Shape::line(Direction::Down, self.length());
            return poses;
        }
        for flip in Flip::all().filter(|flip| may_mirror || !flip.mirrors()) {
            let image = self.flipped(flip);
            if !poses.contains(&image) {
                poses.shapes[poses.count] = image;
                poses.count += 1;
            }
        }
        poses.shapes[..poses.count].sort();
        poses
    }

    /// Reads a drawing, with the numbers of empty rows above its decks and empty columns before them.
    pub(crate) fn read(text: &str) -> Result<(Shape, (usize, usize)), ShapeError> {
        let mut decks = Vec::new();
        let mut heads = Vec::new();
        let rows = || text.split('/').enumerate();
        for (row, line) in rows() {
            for (col, character) in line.chars().enumerate() {
                match character {
                    '.' => continue,
                    'x' | 'X' => {}
                    '@' => heads.push((row, col)),
                    other => return Err(ShapeError::Character(other)),
                }
                decks.push((row, col));
            }
        }
        let wanted = text.split('/').next().map_or(0, str::len);
        if let Some((row, line)) = rows().find(|(_, line)| line.len() != wanted) {
            return Err(ShapeError::Ragged {
                row: row + 1,
                found: line.len(),
                wanted,
            });
        }
        if heads.len() > 1 {
            return Err(ShapeError::Heads(heads.len()));
        }
        let (top, _) = *decks.first().ok_or(ShapeError::NoDeck)?;
        let left = decks.iter().fold(wanted, |left, &(_, col)| left.min(col));
        let height = decks[decks.len() - 1].0 + 1 - top;
        let width = decks.iter().fold(0, |right, &(_, col)| col.max(right)) + 1 - left;
        if height.max(width) > SHAPE_SIDE {
            return Err(ShapeError::Size(height, width));
        }
        let mut gaps = [0; SHAPE_SIDE];
        gaps[..height].fill(u8::MAX >> (SHAPE_SIDE - width));
        for (row, col) in &decks {
            gaps[row - top] &= !(1 << (col - left));
        }
        let bit_of = |(row, col): &(usize, usize)| ((row - top) * SHAPE_SIDE + col - left) as u8;
        let shape = Shape {
            height: height as u8,
            width: width as u8,
            length: decks.len() as u8,
            gaps,
            head: heads.first().map_or(NO_HEAD, bit_of),
        };
        Ok((shape, (top, left)))
    }

    /// As a fleet lists it: by its length if it is straight, and else by its drawing.
    pub(crate) fn kind(self) -> String {
        match self.is_straight() {
            true => self.length.to_string(),
            false => self.to_string(),
        }
    }

    /// For a message: "length 3", or "shape xxx/.x.".
    pub(crate) fn described(self) -> String {
        let noun = if self.is_straight() {
            "length"
        } else {
            "shape"
        };
        format!("{noun} {}", self.kind())
    }
}

/// A shape that is written into the source.
///
/// # Panics
/// If its box has an empty edge or is too large, which in a constant is an error of the build.
pub(super) const fn drawn(rows: &[&str]) -> Shape {
    let mut shape = Shape {
        height: rows.len() as u8,
        width: rows[0].len() as u8,
        length: 0,
        gaps: [0; _],
        head: NO_HEAD,
    };
    let mut place = 0;
    while place < rows.len() * rows[0].len() {
        let (row, col) = (place / rows[0].len(), place % rows[0].len());
        match rows[row].as_bytes()[col] {
            b'.' => shape.gaps[row] |= 1 << col,
            deck => {
                shape.length += 1;
                if deck == b'@' {
                    shape.head = (row * SHAPE_SIDE + col) as u8;
                }
            }
        }
        place += 1;
    }
    shape
}

/// Ships as a fleet lists them: `5,xxx/.x.,3`.
pub(crate) fn kinds(shapes: impl IntoIterator<Item = Shape>) -> String {
    join(shapes.into_iter().map(Shape::kind), ",")
}

impl FromStr for Shape {
    type Err = ShapeError;

    /// Empty rows and columns around the decks are dropped.
    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        Ok(Shape::read(text.trim())?.0)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.height() {
            if row > 0 {
                f.write_char('/')?;
            }
            for col in 0..self.width() {
                f.write_char(match self.has_deck(row, col) {
                    _ if self.head() == Some((row, col)) => '@',
                    true => 'x',
                    false => '.',
                })?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shape({self})")
    }
}

/// The different ways in which one shape can lie, in order. A straight ship lies across first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Poses {
    shapes: [Shape; MOST_POSES],
    count: usize,
}

impl Deref for Poses {
    type Target = [Shape];

    #[inline(always)]
    fn deref(&self) -> &[Shape] {
        &self.shapes[..self.count]
    }
}

impl IntoIterator for Poses {
    type Item = Shape;
    type IntoIter = std::iter::Take<std::array::IntoIter<Shape, MOST_POSES>>;

    fn into_iter(self) -> Self::IntoIter {
        self.shapes.into_iter().take(self.count)
    }
}

/// One of the eight ways to lay a square on itself.
#[derive(Clone, Copy)]
pub(crate) struct Flip {
    upside_down: bool,
    left_to_right: bool,
    pub rows_to_columns: bool,
}

impl Flip {
    /// The flip that moves nothing comes first.
    pub fn all() -> impl Iterator<Item = Flip> {
        (0..MOST_POSES).map(|bits| Flip {
            upside_down: bits & 1 != 0,
            left_to_right: bits & 2 != 0,
            rows_to_columns: bits & 4 != 0,
        })
    }

    pub fn moves_nothing(self) -> bool {
        !(self.upside_down || self.left_to_right || self.rows_to_columns)
    }

    /// Whether it is no mere turn.
    pub fn mirrors(self) -> bool {
        self.upside_down ^ self.left_to_right ^ self.rows_to_columns
    }

    /// Where a row and a column go, within a box of so many `rows` and `cols`.
    pub fn within(self, (row, col): (usize, usize), rows: usize, cols: usize) -> (usize, usize) {
        let row = if self.upside_down {
            rows - 1 - row
        } else {
            row
        };
        let col = if self.left_to_right {
            cols - 1 - col
        } else {
            col
        };
        if self.rows_to_columns {
            (col, row)
        } else {
            (row, col)
        }
    }
}

#[test]
fn a_shape_has_as_many_poses_as_its_symmetry_leaves() {
    let poses = |text: &str| {
        [true, false].map(|may_mirror| text.parse::<Shape>().unwrap().poses(may_mirror).len())
    };
    assert_eq!(poses("x"), [1, 1]);
    assert_eq!(poses("xxx"), [2, 2]);
    assert_eq!(poses("@xx"), [4, 4]);
    assert_eq!(poses("x@x"), [2, 2]);
    assert_eq!(poses("xx/xx"), [1, 1]);
    assert_eq!(poses("xx./.xx"), [4, 2]);
    assert_eq!(poses("xxx/x.."), [8, 4]);
}
