use crate::engine::rules::Direction;
use crate::engine::solver::numbers::{Grid, Plane, Planes};

/// Totals of placements over each cell, and over each link from a cell to its next neighbour.
///
/// Where a straight ship meets a convex shape they share exactly one more cell than links,
/// so cells minus links counts each meeting once.
#[derive(Clone, Debug, Default)]
pub(super) struct Sites {
    pub cell: Plane,
    pub link: Planes,
}

impl Sites {
    pub fn new(grid: &Grid) -> Sites {
        Sites {
            cell: grid.plane(),
            link: grid.planes(),
        }
    }

    #[inline(always)]
    pub fn scale(&mut self, grid: &Grid, factor: f64) {
        grid.scale(&mut self.cell, factor);
        for direction in Direction::BOTH {
            grid.scale(&mut self.link[direction], factor);
        }
    }

    /// Adds `factor` times each placement to the sites that it covers.
    #[inline(always)]
    pub fn spread(&mut self, grid: &Grid, placements: &Planes, length: usize, factor: f64) {
        for &direction in Direction::distinct(length) {
            let step = grid.step(direction);
            let starts = &placements[direction];
            for x in grid.chunks() {
                let running_on = starts.behind(x, step, length - 1) * factor;
                let ending_here = starts.at(x - (length - 1) * step) * factor;
                self.link[direction].add(x, running_on);
                self.cell.add(x, running_on + ending_here);
            }
        }
    }
}
