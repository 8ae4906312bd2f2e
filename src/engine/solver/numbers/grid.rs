//! A number for every cell, laid out for vector passes.

use std::ops::{Index, IndexMut};

use super::simd::{BLOCK, Block, Lanes, Number};
use crate::engine::rules::{Bitboard, Cell, Direction, MOST_POSES, Poses, Rules, Shape};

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
        let furthest_look = ((rules.reach() + 1) * (stride + 1)).max(stride + WIDTH);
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

    /// Zeros for the placements of a ship that has these `poses`.
    pub fn planes_for<T: Number>(&self, poses: Poses) -> Planes<T> {
        let mut planes = Planes {
            poses,
            planes: std::array::from_fn(|_| Plane(Vec::new())),
        };
        self.reshape(&mut planes, poses);
        planes
    }

    /// A plane of zeros for each direction.
    pub fn planes<T: Number>(&self) -> Planes<T> {
        self.planes_for(Shape::line(Direction::Across, 2).poses(true))
    }

    /// Makes scratch space serve a ship with other `poses`. What it holds stays.
    #[inline(always)]
    pub fn reshape<T: Number>(&self, planes: &mut Planes<T>, poses: Poses) {
        planes.poses = poses;
        for plane in &mut planes.planes[..poses.len().max(Direction::BOTH.len())] {
            if plane.0.is_empty() {
                *plane = self.plane();
            }
        }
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
    pub fn total_of_all<T: Number>(&self, planes: &Planes<T>) -> f64 {
        let mut total = 0.0;
        for (_, plane) in planes.iter() {
            total += self.total(plane);
        }
        total
    }

    #[inline(always)]
    pub fn scale(&self, plane: &mut Plane, factor: f64) {
        for x in self.chunks() {
            plane.set(x, plane.at(x) * factor);
        }
    }

    #[inline(always)]
    pub fn add_scaled<T: Number>(&self, sums: &mut Planes, added: &Planes<T>, factor: f64) {
        for pose in 0..sums.poses.len() {
            for x in self.chunks() {
                sums[pose].add(x, added[pose].at(x).convert() * factor);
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

    /// How far a place in a ship's box lies from the box's corner.
    #[inline(always)]
    pub fn offset(&self, (row, col): (usize, usize)) -> usize {
        row * self.stride + col
    }

    /// For each ship of this `shape` that starts from `x`, the total of the `cells` under it.
    #[inline(always)]
    pub fn under(&self, cells: &Plane, shape: Shape, x: usize) -> Chunk {
        if shape.is_straight() {
            return cells.ahead(x, self.step_along(shape), shape.length());
        }
        let mut sum = Chunk::ZERO;
        for deck in shape.decks() {
            sum += cells.at(x + self.offset(deck));
        }
        sum
    }

    /// For each cell from `x`, the total of the `placements` that cover it.
    #[inline(always)]
    pub fn cover(&self, placements: &Planes, x: usize) -> Chunk {
        let first = placements.poses[0];
        if first.is_straight() && first.length() > 1 {
            let across = placements[Direction::Across].behind(x, 1, first.length());
            let down = placements[Direction::Down].behind(x, self.stride, first.length());
            return across + down;
        }
        let mut sum = Chunk::ZERO;
        for (shape, starts) in placements.iter() {
            for deck in shape.decks() {
                sum += starts.at(x - self.offset(deck));
            }
        }
        sum
    }

    /// For each cell from `x`, the total of the `placements` that have their head there.
    #[inline(always)]
    pub fn heads(&self, placements: &Planes, x: usize) -> Chunk {
        let mut sum = Chunk::ZERO;
        for (shape, starts) in placements.iter() {
            if let Some(head) = shape.head() {
                sum += starts.at(x - self.offset(head));
            }
        }
        sum
    }

    #[inline(always)]
    fn step_along(&self, line: Shape) -> usize {
        if line.height() == 1 { 1 } else { self.stride }
    }
}

/// A number for every cell of a [`Grid`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Plane<T = f64>(Vec<T>);

/// A number for every placement of one ship, by its pose and the corner of its box.
///
/// The poses of a straight ship are its two directions. A ship of one cell has one pose, but both
/// planes, so that the kernels need not tell it apart.
#[derive(Clone, Debug)]
pub(crate) struct Planes<T = f64> {
    poses: Poses,
    planes: [Plane<T>; MOST_POSES],
}

impl<T> Planes<T> {
    #[inline(always)]
    pub fn poses(&self) -> Poses {
        self.poses
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Shape, &Plane<T>)> {
        self.poses.iter().copied().zip(&self.planes)
    }

    #[inline(always)]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Shape, &mut Plane<T>)> {
        self.poses.iter().copied().zip(&mut self.planes)
    }
}

impl<T, P: Into<usize>> Index<P> for Planes<T> {
    type Output = Plane<T>;
    #[inline(always)]
    fn index(&self, pose: P) -> &Plane<T> {
        &self.planes[pose.into()]
    }
}

impl<T, P: Into<usize>> IndexMut<P> for Planes<T> {
    #[inline(always)]
    fn index_mut(&mut self, pose: P) -> &mut Plane<T> {
        &mut self.planes[pose.into()]
    }
}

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
