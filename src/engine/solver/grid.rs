//! A number for every cell, laid out for vector passes.

use std::ops::{Index, IndexMut};

use super::simd::{BLOCK, Block, Lanes};
use crate::engine::rules::{Bitboard, Cell, Direction, Rules};

const WIDTH: usize = 16;

/// The piece of a plane that one step of a pass handles.
pub(crate) type Chunk = Lanes<WIDTH>;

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
        let margin = ((rules.longest() + 1) * (stride + 1)).next_multiple_of(BLOCK);
        Grid {
            rows: rules.rows(),
            stride,
            margin,
            chunks: (rules.rows() * stride).div_ceil(WIDTH),
        }
    }

    pub fn plane(&self) -> Plane {
        Plane(vec![0.0; self.chunks * WIDTH + 2 * self.margin])
    }

    pub fn pair(&self) -> Pair {
        [self.plane(), self.plane()]
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        self.margin + cell.row() * self.stride + cell.col()
    }

    /// The distance between neighbours along each of [`Direction::BOTH`].
    #[inline(always)]
    pub fn steps(&self) -> [usize; Direction::BOTH.len()] {
        [1, self.stride]
    }

    /// Where each chunk of the board starts.
    #[inline(always)]
    pub fn chunks(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        let margin = self.margin;
        (0..self.chunks).map(move |chunk| margin + chunk * WIDTH)
    }

    #[inline(always)]
    pub fn total(&self, plane: &Plane) -> f64 {
        let mut sum = Chunk::ZERO;
        for x in self.chunks() {
            sum += plane.at(x);
        }
        sum.sum()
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
    pub fn clear(&self, plane: &mut Plane) {
        plane.0[self.margin..self.margin + self.chunks * WIDTH].fill(0.0);
    }

    /// Sets `into` to the values of `from` on `cells`, and to zero elsewhere.
    #[inline(always)]
    pub fn mask(&self, into: &mut Plane, from: &Plane, cells: &Bitboard) {
        // A row's last block spills zeros into the next row, which is written after it.
        for row in 0..self.rows {
            for col in (0..self.stride - 1).step_by(BLOCK) {
                let x = self.margin + row * self.stride + col;
                (Block::load(&from.0, x) * Block::select((cells.row(row) >> col) as u8))
                    .store(&mut into.0, x);
            }
        }
    }

    /// For each cell from `x`, the total of the placements of `length` that cover it.
    #[inline(always)]
    pub fn cover(&self, placements: &Pair, length: usize, x: usize) -> Chunk {
        placements[0].behind(x, 1, length) + placements[1].behind(x, self.stride, length)
    }
}

/// A number for every cell of a [`Grid`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Plane(Vec<f64>);

/// A number for every placement of one ship, by direction and first cell.
pub(crate) type Pair = [Plane; 2];

impl Plane {
    #[inline(always)]
    pub fn at(&self, x: usize) -> Chunk {
        Chunk::load(&self.0, x)
    }

    #[inline(always)]
    pub fn set(&mut self, x: usize, values: Chunk) {
        values.store(&mut self.0, x);
    }

    #[inline(always)]
    pub fn add(&mut self, x: usize, values: Chunk) {
        self.set(x, self.at(x) + values);
    }

    /// The sum of `count` values from `x` onward, `step` apart.
    #[inline(always)]
    pub fn ahead(&self, x: usize, step: usize, count: usize) -> Chunk {
        let mut sum = Chunk::ZERO;
        for i in 0..count {
            sum += self.at(x + i * step);
        }
        sum
    }

    /// The sum of `count` values from `x` backward, `step` apart.
    #[inline(always)]
    pub fn behind(&self, x: usize, step: usize, count: usize) -> Chunk {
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

/// Totals of placements over each cell, and over each link from a cell to its next neighbour.
///
/// Where a straight ship meets a convex shape they share exactly one more cell than links,
/// so cells minus links counts each meeting once.
#[derive(Clone, Debug, Default)]
pub(super) struct Sites {
    pub cell: Plane,
    pub link: Pair,
}

impl Sites {
    pub fn new(grid: &Grid) -> Sites {
        Sites {
            cell: grid.plane(),
            link: grid.pair(),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self, grid: &Grid) {
        grid.clear(&mut self.cell);
        grid.clear(&mut self.link[0]);
        grid.clear(&mut self.link[1]);
    }

    #[inline(always)]
    pub fn scale(&mut self, grid: &Grid, factor: f64) {
        for plane in self.link.iter_mut().chain([&mut self.cell]) {
            for x in grid.chunks() {
                plane.set(x, plane.at(x) * factor);
            }
        }
    }

    /// Adds `factor` times each placement to the sites that it covers.
    #[inline(always)]
    pub fn spread(&mut self, grid: &Grid, placements: &Pair, length: usize, factor: f64) {
        for (way, step) in grid.steps().into_iter().enumerate().take(length) {
            for x in grid.chunks() {
                let link = placements[way].behind(x, step, length - 1) * factor;
                self.link[way].add(x, link);
                self.cell.add(
                    x,
                    link + placements[way].at(x - (length - 1) * step) * factor,
                );
            }
        }
    }

    /// For each placement from `x`, the total that overlaps it.
    #[inline(always)]
    pub fn overlap(&self, x: usize, way: usize, step: usize, length: usize) -> Chunk {
        self.cell.ahead(x, step, length) - self.link[way].ahead(x, step, length - 1)
    }
}
