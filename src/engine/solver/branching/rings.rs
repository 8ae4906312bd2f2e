//! The one case that forests miscount: four ships that overlap in a ring, as the sides of a
//! rectangle. Each such arrangement comes out as -1 instead of 0, so their total is added back.

use super::free_ships::FreeShips;
use crate::engine::rules::Direction;
use crate::engine::solver::numbers::{Chunk, Grid, Plane, Planes};

/// Scratch space.
#[derive(Default)]
pub(super) struct Rings {
    /// By class and span: the total of the placements that cover a cell and the `span` after it.
    spans: Vec<Vec<Planes>>,
    /// For a side from each cell, the ways to form the other three.
    closing: Plane,
}

/// One of the four ships.
#[derive(Clone, Copy, Default)]
struct RingShip {
    class: usize,
    length: usize,
}

impl Rings {
    /// Adds the rings to the `mass` of four ships that are all longer than one cell.
    #[inline(always)]
    pub fn correct(&mut self, grid: &Grid, classes: &mut [FreeShips]) {
        self.measure_spans(grid, classes);
        let ships = each_ship(classes);
        let mut own = 0;
        for class in classes {
            let others = [1, 2, 3].map(|turn| ships[(own + turn) % 4]);
            own += class.count;
            // The opposite side is as wide as this one.
            let longest_other = others
                .iter()
                .fold(0, |longest, ship| ship.length.max(longest));
            for direction in Direction::BOTH {
                for width in 1..class.length.min(longest_other) {
                    self.close(grid, others, direction, width);
                    for x in grid.chunks() {
                        let rings =
                            self.closing
                                .ahead(x, grid.step(direction), class.length - width);
                        class.mass[direction].add(x, rings * class.weights[direction].at(x));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn measure_spans(&mut self, grid: &Grid, classes: &[FreeShips]) {
        if self.spans.is_empty() {
            self.spans = vec![Vec::new(); 4];
            self.closing = grid.plane();
        }
        for (spans, class) in self.spans.iter_mut().zip(classes) {
            spans.resize_with(spans.len().max(class.length), || grid.planes());
            for (span, totals) in spans.iter_mut().enumerate().take(class.length).skip(1) {
                for direction in Direction::BOTH {
                    let step = grid.step(direction);
                    for x in grid.chunks() {
                        let covering =
                            class.weights[direction].behind(x, step, class.length - span);
                        totals[direction].set(x, covering);
                    }
                }
            }
        }
    }

    /// Fills `closing` for a side that runs `width` steps in `direction`.
    #[inline(always)]
    fn close(&mut self, grid: &Grid, others: [RingShip; 3], direction: Direction, width: usize) {
        let along = grid.step(direction) * width;
        let sideways = direction.turned();
        grid.clear(&mut self.closing);
        for turn in 0..3 {
            if others[turn].length <= width {
                continue;
            }
            let opposite = &self.spans[others[turn].class][width][direction];
            let left = others[(turn + 1) % 3];
            let right = others[(turn + 2) % 3];
            for height in 1..left.length.min(right.length) {
                let one = &self.spans[left.class][height][sideways];
                let other = &self.spans[right.class][height][sideways];
                let aside = grid.step(sideways) * height;
                for x in grid.chunks() {
                    let mut rings = Chunk::ZERO;
                    // The rectangle may lie on either side of the ship.
                    for (corner, far_side) in [(x, x + aside), (x - aside, x - aside)] {
                        let sides = one.at(corner) * other.at(corner + along)
                            + other.at(corner) * one.at(corner + along);
                        rings += sides * opposite.at(far_side);
                    }
                    self.closing.add(x, rings);
                }
            }
        }
    }
}

#[inline(always)]
fn each_ship(classes: &[FreeShips]) -> [RingShip; 4] {
    let mut ships = [RingShip::default(); 4];
    let mut first = 0;
    for (class, &FreeShips { length, count, .. }) in classes.iter().enumerate() {
        ships[first..first + count].fill(RingShip { class, length });
        first += count;
    }
    ships
}
