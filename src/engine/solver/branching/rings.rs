//! The one case that forests miscount: four boxes that overlap in a ring, each with an edge on one
//! side of a rectangle. Each such arrangement comes out as -1 instead of 0, so their total is added
//! back.

use super::free_ships::FreeShips;
use crate::engine::rules::{ByDirection, Direction};
use crate::engine::solver::numbers::{Chunk, Grid, Number, Plane};

pub(super) const SHIPS_IN_A_RING: usize = 4;

/// Scratch space for the correction for rings.
pub(super) struct Rings<T> {
    grid: Grid,
    padding: usize,
    /// By class, span less one, and direction: the total of the boxes that have an edge on a cell
    /// and the `span` after it.
    edges: [Vec<ByDirection<BoxEdges<T>>>; SHIPS_IN_A_RING],
    /// For a side of a rectangle from each cell, the ways to form the other three sides.
    closing: BoxEdges<T>,
}

/// A value for each of a box's two edges in one direction.
struct BoxEdges<T> {
    /// The upper or left edge, which closes a rectangle that lies before the box.
    first: Plane<T>,
    last: Plane<T>,
}

/// One of the four ships.
#[derive(Clone, Copy, Default)]
struct RingShip {
    class: usize,
    longest_span: usize,
}

impl<T: Number> BoxEdges<T> {
    fn new(grid: &Grid) -> BoxEdges<T> {
        BoxEdges {
            first: grid.plane(),
            last: grid.plane(),
        }
    }
}

impl<T: Number> Rings<T> {
    pub fn new(grid: &Grid, padding: usize) -> Rings<T> {
        Rings {
            grid: *grid,
            padding,
            edges: Default::default(),
            closing: BoxEdges::new(grid),
        }
    }

    /// Adds the rings to the `mass` of four ships.
    #[inline(always)]
    pub fn correct(&mut self, classes: &mut [FreeShips<T>]) {
        let ships = self.each_ship(classes);
        if ships.iter().any(|ship| ship.longest_span == 0) {
            return;
        }
        for (index, class) in classes.iter().enumerate() {
            self.measure_edges(index, class, widest_side(&ships, index));
        }
        let mut own = 0;
        for (index, class) in classes.iter_mut().enumerate() {
            let others = [1, 2, 3].map(|turn| ships[(own + turn) % SHIPS_IN_A_RING]);
            own += class.count;
            for side in Direction::BOTH {
                for span in 1..=widest_side(&ships, index) {
                    self.close(others, side, span);
                    self.add_closed(class, side, span);
                }
            }
        }
    }

    #[inline(always)]
    fn each_ship(&self, classes: &[FreeShips<T>]) -> [RingShip; SHIPS_IN_A_RING] {
        let mut ships = [RingShip::default(); _];
        let mut first = 0;
        for (class, &FreeShips { length, count, .. }) in classes.iter().enumerate() {
            ships[first..first + count].fill(RingShip {
                class,
                longest_span: length + self.padding - 1,
            });
            first += count;
        }
        ships
    }

    /// Two numbers for a ship that lies in `direction`: at how many places a `span` can start on an
    /// edge of its box that runs along `side`, and how far the box's last such edge lies from the
    /// first.
    #[inline(always)]
    fn reach(
        &self,
        length: usize,
        direction: Direction,
        side: Direction,
        span: usize,
    ) -> [usize; 2] {
        let (along, across) = if direction == side {
            (length, 1)
        } else {
            (1, length)
        };
        let places = (along + self.padding).saturating_sub(span);
        let to_last_edge = (across + self.padding - 1) * self.grid.step(side.turned());
        [places, to_last_edge]
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn measure_edges(&mut self, index: usize, class: &FreeShips<T>, widest: usize) {
        let grid = self.grid;
        while self.edges[index].len() < widest {
            self.edges[index].push(ByDirection::from_fn(|_| BoxEdges::new(&grid)));
        }
        for span in 1..=widest {
            for side in Direction::BOTH {
                let step = grid.step(side);
                let reaches = ByDirection::from_fn(|way| self.reach(class.length, way, side, span));
                let edges = &mut self.edges[index][span - 1][side];
                for x in grid.chunks() {
                    let mut first = Chunk::ZERO;
                    let mut last = Chunk::ZERO;
                    for direction in Direction::BOTH {
                        let [places, to_last_edge] = reaches[direction];
                        first += class.weights[direction].behind(x, step, places);
                        last += class.weights[direction].behind(x - to_last_edge, step, places);
                    }
                    edges.first.set(x, first);
                    edges.last.set(x, last);
                }
            }
        }
    }

    /// Fills `closing` for a `side` that runs `span` steps.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn close(&mut self, others: [RingShip; 3], side: Direction, span: usize) {
        let grid = &self.grid;
        let along = grid.step(side) * span;
        let sideways = side.turned();
        grid.clear(&mut self.closing.first);
        grid.clear(&mut self.closing.last);
        for turn in 0..3 {
            if others[turn].longest_span < span {
                continue;
            }
            let opposite = &self.edges[others[turn].class][span - 1][side];
            let left = others[(turn + 1) % 3];
            let right = others[(turn + 2) % 3];
            for height in 1..=left.longest_span.min(right.longest_span) {
                let one = &self.edges[left.class][height - 1][sideways];
                let other = &self.edges[right.class][height - 1][sideways];
                let aside = grid.step(sideways) * height;
                for x in grid.chunks() {
                    let flanks = one.last.at(x) * other.first.at(x + along)
                        + other.last.at(x) * one.first.at(x + along);
                    // The rectangle from `x` may have the ship on either of its other sides.
                    let below = opposite.first.at(x + aside);
                    self.closing.last.add(x, flanks * below);
                    self.closing
                        .first
                        .add(x + aside, flanks * opposite.last.at(x));
                }
            }
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_closed(&self, class: &mut FreeShips<T>, side: Direction, span: usize) {
        let step = self.grid.step(side);
        for &direction in Direction::distinct(class.length) {
            let [places, to_last_edge] = self.reach(class.length, direction, side, span);
            if places == 0 {
                continue;
            }
            for x in self.grid.chunks() {
                let rings = self.closing.first.ahead(x, step, places)
                    + self.closing.last.ahead(x + to_last_edge, step, places);
                class.mass[direction].add(x, rings * class.weights[direction].at(x));
            }
        }
    }
}

/// The widest side of a ring that a ship of `class` can form. Another ship has to form the opposite
/// side, which is just as wide.
#[inline(always)]
fn widest_side(ships: &[RingShip; SHIPS_IN_A_RING], class: usize) -> usize {
    let own = ships
        .iter()
        .position(|ship| ship.class == class)
        .unwrap_or(0);
    let others = (1..SHIPS_IN_A_RING).map(|turn| ships[(own + turn) % SHIPS_IN_A_RING]);
    let widest_other = others.fold(0, |widest, ship| ship.longest_span.max(widest));
    ships[own].longest_span.min(widest_other)
}
