//! The one case that forests miscount: four ships that overlap in a ring, as the sides of a
//! rectangle. Each such arrangement comes out as -1 instead of 0, so their total is added back.

use super::branch::Crew;
use super::grid::{Chunk, Grid, Pair, Plane};

#[derive(Default)]
pub(super) struct Rings {
    /// By crew and span: the total of the placements that cover a cell and the `span` after it.
    spans: Vec<Vec<Pair>>,
    closing: Plane,
}

impl Rings {
    /// Adds the rings to the `mass` of four ships that are all longer than one cell.
    #[inline(always)]
    pub fn correct(&mut self, grid: &Grid, crews: &mut [Crew]) {
        self.measure_spans(grid, crews);
        let mut ships = [(0, 0); 4];
        let each = crews
            .iter()
            .enumerate()
            .flat_map(|(index, crew)| std::iter::repeat_n((index, crew.length), crew.count));
        ships
            .iter_mut()
            .zip(each)
            .for_each(|(ship, found)| *ship = found);
        for (index, crew) in crews.iter_mut().enumerate() {
            let own = ships
                .iter()
                .position(|&(of_crew, _)| of_crew == index)
                .unwrap_or_default();
            let others = [1, 2, 3].map(|turn| ships[(own + turn) % 4]);
            for (way, step) in grid.steps().into_iter().enumerate() {
                for width in 1..crew.length {
                    if !self.close(grid, others, way, width) {
                        break;
                    }
                    for x in grid.chunks() {
                        let rings = self.closing.ahead(x, step, crew.length - width);
                        crew.mass[way].add(x, rings * crew.weights[way].at(x));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn measure_spans(&mut self, grid: &Grid, crews: &[Crew]) {
        if self.spans.is_empty() {
            (self.spans, self.closing) = (vec![Vec::new(); 4], grid.plane());
        }
        for (spans, crew) in self.spans.iter_mut().zip(crews) {
            spans.resize_with(spans.len().max(crew.length), || grid.pair());
            for (span, pair) in spans.iter_mut().enumerate().take(crew.length).skip(1) {
                for (way, step) in grid.steps().into_iter().enumerate() {
                    for x in grid.chunks() {
                        pair[way].set(x, crew.weights[way].behind(x, step, crew.length - span));
                    }
                }
            }
        }
    }

    /// For a side that runs `width` steps along `way` from each cell, the ways in which `others`
    /// (crew and length) form the other three. False if none of them is long enough.
    #[inline(always)]
    fn close(
        &mut self,
        grid: &Grid,
        others: [(usize, usize); 3],
        way: usize,
        width: usize,
    ) -> bool {
        let (along, aside) = (grid.steps()[way] * width, grid.steps()[1 - way]);
        grid.clear(&mut self.closing);
        for turn in (0..3).filter(|&turn| width < others[turn].1) {
            let (left, right) = (others[(turn + 1) % 3], others[(turn + 2) % 3]);
            let opposite = &self.spans[others[turn].0][width][way];
            for height in 1..left.1.min(right.1) {
                let (one, other) = (
                    &self.spans[left.0][height][1 - way],
                    &self.spans[right.0][height][1 - way],
                );
                for x in grid.chunks() {
                    let mut rings = Chunk::ZERO;
                    for (corner, far) in [
                        (x, x + height * aside),
                        (x - height * aside, x - height * aside),
                    ] {
                        let sides = one.at(corner) * other.at(corner + along)
                            + other.at(corner) * one.at(corner + along);
                        rings += sides * opposite.at(far);
                    }
                    self.closing.add(x, rings);
                }
            }
        }
        others.iter().any(|&(_, length)| width < length)
    }
}
