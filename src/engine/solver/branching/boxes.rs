//! Ships as boxes that must not overlap. If ships may not touch, each box is a cell longer and
//! wider than its ship.
//!
//! A *site* is a cell, the link between two neighbouring cells, or a square of four. Boxes that
//! overlap pairwise have a box in common, whose cells and squares are one more than its links.

use crate::engine::rules::{Direction, Touch};
use crate::engine::solver::numbers::{Chunk, Grid, Number, Plane, Planes};

/// The kinds of site, in the order in which a chunk's values lie.
const CELL: usize = 0;
const SQUARE: usize = 3;

#[inline(always)]
fn link(direction: Direction) -> usize {
    1 + direction as usize
}

/// How many cells a box is larger than its ship. `None` if clashes are not overlaps of boxes.
pub(super) fn padding(touch: Touch) -> Option<usize> {
    match touch {
        Touch::Any => Some(0),
        Touch::None => Some(1),
        Touch::Corners => None,
    }
}

/// Carries values from placements to sites and back. The values of sites lie chunk by chunk, and
/// within that kind by kind.
pub(super) struct Boxes<T> {
    /// The board's grid, with the row below the board if boxes reach into that row.
    grid: Grid,
    padding: usize,
    /// For each kind of site, the values that were last [loaded](Boxes::load).
    sites: Vec<Plane<T>>,
}

impl<T: Number> Boxes<T> {
    pub fn new(board: &Grid, padding: usize) -> Boxes<T> {
        let grid = board.with_more_rows(padding);
        let kinds = SQUARE + padding;
        Boxes {
            grid,
            padding,
            sites: vec![grid.plane(); kinds],
        }
    }

    /// How many chunks it takes to give each site a value.
    #[inline(always)]
    pub fn site_chunks(&self) -> usize {
        self.sites.len() * self.grid.chunks().len()
    }

    /// Adds `factor` times each placement to the `sites` that its box covers.
    #[inline(always)]
    pub fn spread(&self, placements: &Planes<T>, length: usize, factor: T, sites: &mut [Chunk<T>]) {
        let links = length + self.padding - 1;
        for &direction in Direction::distinct(length) {
            let step = self.grid.step(direction);
            let aside = self.grid.step(direction.turned());
            let starts = &placements[direction];
            for (x, sites) in self.grid.chunks().zip(sites.chunks_mut(self.sites.len())) {
                let (on_cell, on_link) = line_totals(starts, x, step, links, factor);
                sites[CELL] += on_cell;
                sites[link(direction)] += on_link;
                if self.padding > 0 {
                    sites[link(direction.turned())] += on_cell;
                    sites[SQUARE] += on_link;
                    let (on_cell, on_link) = line_totals(starts, x - aside, step, links, factor);
                    sites[CELL] += on_cell;
                    sites[link(direction)] += on_link;
                }
            }
        }
    }

    #[inline(always)]
    pub fn load(&mut self, sites: &[Chunk<T>]) {
        for (x, sites) in self.grid.chunks().zip(sites.chunks(self.sites.len())) {
            for (plane, &values) in self.sites.iter_mut().zip(sites) {
                plane.set(x, values);
            }
        }
    }

    /// For each placement from `x`, the loaded values of its cells and squares less those of its
    /// links.
    #[inline(always)]
    pub fn overlap(&self, x: usize, direction: Direction, length: usize) -> Chunk<T> {
        let step = self.grid.step(direction);
        let links = length + self.padding - 1;
        let mut sum = self.along(x, step, links, [CELL, link(direction)]);
        if self.padding > 0 {
            let aside = self.grid.step(direction.turned());
            sum += self.along(x + aside, step, links, [CELL, link(direction)]);
            sum = sum - self.along(x, step, links, [link(direction.turned()), SQUARE]);
        }
        sum
    }

    /// The sum of the sites of one kind in a line, less the `links` sites of another kind that lie
    /// between them.
    #[inline(always)]
    fn along(&self, x: usize, step: usize, links: usize, kinds: [usize; 2]) -> Chunk<T> {
        self.sites[kinds[0]].ahead(x, step, links + 1) - self.sites[kinds[1]].ahead(x, step, links)
    }
}

/// Two totals of the lines that have so many `links` and start at `starts`: of the lines on each
/// cell from `x`, and of the lines that also run on from that cell.
#[inline(always)]
fn line_totals<T: Number>(
    starts: &Plane<T>,
    x: usize,
    step: usize,
    links: usize,
    factor: T,
) -> (Chunk<T>, Chunk<T>) {
    let running_on = starts.behind(x, step, links) * factor;
    let ending_here = starts.at(x - links * step) * factor;
    (running_on + ending_here, running_on)
}
