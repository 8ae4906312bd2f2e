//! A number for every cell, laid out for vector passes.

use std::ops::{Index, IndexMut};

use super::simd::{BLOCK, Block, Lanes, Number};
use crate::engine::rules::{Bitboard, ByDirection, Cell, Direction, Rules};

const WIDTH: usize = 16;

/// The piece of a plane that one step of a pass handles.
pub(crate) type Chunk<T = f64> = Lanes<WIDTH, T>;

/// Where cells lie in a [`Plane`]. Rows have a spare column and the board has margins of zeros,
/// so that a pass can look a ship's length in any direction without testing for the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    rows: usize,
    stride: usize,
    margin: usize,
    chunks: usize,
}

impl Grid {
    pub fn new(rules: &Rules) -> Grid {
        let stride = rules.cols() + 1;
        let furthest_look = ((rules.longest() + 1) * (stride + 1)).max(stride + WIDTH);
        let margin = furthest_look.next_multiple_of(BLOCK);
        Grid {
            rows: rules.rows(),
            stride,
            margin,
            chunks: (rules.rows() * stride).div_ceil(WIDTH),
        }
    }

    /// A grid with `more` rows. Its passes can read the planes of this grid, which are zero in up
    /// to one more row.
    pub fn with_more_rows(&self, more: usize) -> Grid {
        let rows = self.rows + more;
        Grid {
            rows,
            chunks: (rows * self.stride).div_ceil(WIDTH),
            ..*self
        }
    }

    pub fn plane<T: Number>(&self) -> Plane<T> {
        Plane(vec![T::ZERO; self.chunks * WIDTH + 2 * self.margin])
    }

    pub fn planes<T: Number>(&self) -> Planes<T> {
        ByDirection::from_fn(|_| self.plane())
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        self.margin + cell.row() * self.stride + cell.col()
    }

    /// The distance between neighbours along `direction`.
    #[inline(always)]
    pub fn step(&self, direction: Direction) -> usize {
        match direction {
            Direction::Across => 1,
            Direction::Down => self.stride,
        }
    }

    /// Where each chunk of the board starts.
    #[inline(always)]
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        let margin = self.margin;
        (0..self.chunks).map(move |chunk| margin + chunk * WIDTH)
    }

    #[inline(always)]
    pub fn total<T: Number>(&self, plane: &Plane<T>) -> f64 {
        let mut sum = Chunk::<f64>::ZERO;
        for x in self.chunks() {
            sum += plane.at(x).convert();
        }
        sum.sum()
    }

    #[inline(always)]
    pub fn total_of_both<T: Number>(&self, planes: &Planes<T>) -> f64 {
        self.total(&planes[Direction::Across]) + self.total(&planes[Direction::Down])
    }

    #[inline(always)]
    pub fn scale(&self, plane: &mut Plane, factor: f64) {
        for x in self.chunks() {
            plane.set(x, plane.at(x) * factor);
        }
    }

    #[inline(always)]
    pub fn add_scaled<T: Number>(&self, sums: &mut Planes, added: &Planes<T>, factor: f64) {
        for direction in Direction::BOTH {
            for x in self.chunks() {
                sums[direction].add(x, added[direction].at(x).convert() * factor);
            }
        }
    }

    #[inline(always)]
    pub fn largest(&self, plane: &Plane) -> f64 {
        let mut most = Chunk::ZERO;
        for x in self.chunks() {
            for (most, value) in most.0.iter_mut().zip(plane.at(x).0) {
                *most = if value > *most { value } else { *most };
            }
        }
        most.0.into_iter().fold(0.0, f64::max)
    }

    #[inline(always)]
    pub fn clear<T: Number>(&self, plane: &mut Plane<T>) {
        plane.0[self.margin..self.margin + self.chunks * WIDTH].fill(T::ZERO);
    }

    /// Sets `into` to the values of `from` on `cells`, and to zero elsewhere.
    #[inline(always)]
    pub fn mask<T: Number>(&self, into: &mut Plane<T>, from: &Plane, cells: &Bitboard) {
        // A row's last block spills zeros into the next row, which is written after it.
        for row in 0..self.rows {
            for col in (0..self.stride - 1).step_by(BLOCK) {
                let x = self.margin + row * self.stride + col;
                let selected = (cells.row(row) >> col) as u8;
                Block::load(&from.0, x)
                    .only(selected)
                    .convert()
                    .store(&mut into.0, x);
            }
        }
    }

    /// Sets `plane` to 1 on `cells`, and to zero elsewhere.
    pub fn mark(&self, plane: &mut Plane, cells: &Bitboard) {
        let ones = Plane(vec![1.0; plane.0.len()]);
        self.mask(plane, &ones, cells);
    }

    /// For each cell from `x`, the total of the placements of `length` that cover it.
    #[inline(always)]
    pub fn cover(&self, placements: &Planes, length: usize, x: usize) -> Chunk {
        let across = placements[Direction::Across].behind(x, 1, length);
        let down = placements[Direction::Down].behind(x, self.stride, length);
        across + down
    }
}

/// A number for every cell of a [`Grid`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Plane<T = f64>(Vec<T>);

/// A number for every placement of one ship, by direction and first cell.
pub(crate) type Planes<T = f64> = ByDirection<Plane<T>>;

impl<T: Number> Plane<T> {
    #[inline(always)]
    pub fn at(&self, x: usize) -> Chunk<T> {
        Chunk::load(&self.0, x)
    }

    #[inline(always)]
    pub fn set(&mut self, x: usize, values: Chunk<T>) {
        values.store(&mut self.0, x);
    }

    #[inline(always)]
    pub fn add(&mut self, x: usize, values: Chunk<T>) {
        values.add_to(&mut self.0, x);
    }

    /// The sum of `count` values from `x` onward, `step` apart.
    #[inline(always)]
    pub fn ahead(&self, x: usize, step: usize, count: usize) -> Chunk<T> {
        let mut sum = Chunk::ZERO;
        for i in 0..count {
            sum += self.at(x + i * step);
        }
        sum
    }

    /// The sum of `count` values from `x` backward, `step` apart.
    #[inline(always)]
    pub fn behind(&self, x: usize, step: usize, count: usize) -> Chunk<T> {
        self.ahead(x + step - count * step, step, count)
    }
}

impl Index<usize> for Plane {
    type Output = f64;
    #[inline(always)]
    fn index(&self, x: usize) -> &f64 {
        &self.0[x]
    }
}

impl IndexMut<usize> for Plane {
    #[inline(always)]
    fn index_mut(&mut self, x: usize) -> &mut f64 {
        &mut self.0[x]
    }
}
