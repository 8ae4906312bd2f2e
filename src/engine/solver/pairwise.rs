//! Any number of ships under any touch rule, each kept clear of each other one as if the rest
//! were not there. That is exact for two ships and a first-order estimate for more.

use super::branch::Crew;
use super::grid::{Chunk, Grid, Pair, Plane, Sites};
use crate::engine::rules::{MAX_SIDE, Touch};

/// Chances below this are what rounding leaves of zero.
const NOISE: f64 = 1e-12;

/// Corrections for three or more ships that may not touch, whose zones fill much of the board.
/// `cargo test --lib crowding -- --nocapture` compares these values with their neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crowding {
    /// How far the rivals move toward the first round's answer for a second round. All the way overshoots.
    pub step: f64,
    /// Rivals also keep clear of each other, so their clashes add up faster than independent ones.
    pub exclusion: f64,
}

pub(super) const CROWDING: Crowding = Crowding {
    step: 0.35,
    exclusion: 0.4,
};

/// Scratch space.
pub(super) struct Pairwise {
    pub crowding: Crowding,
    /// Where one ship of each crew lies.
    sites: Vec<Sites>,
    /// What a ship's zone meets before its first cell, along each cell but the last, and from there on.
    head: Plane,
    body: Plane,
    tail: Plane,
    slice: Plane,
}

impl Pairwise {
    pub fn new(grid: &Grid, crews: usize) -> Pairwise {
        let plane = || grid.plane();
        Pairwise {
            crowding: CROWDING,
            sites: vec![Sites::new(grid); crews],
            head: plane(),
            body: plane(),
            tail: plane(),
            slice: plane(),
        }
    }

    /// Fills each crew's `mass` and returns the total, ships of one crew being told apart.
    #[inline(always)]
    pub fn count(&mut self, grid: &Grid, crews: &mut [Crew], touch: Touch) -> f64 {
        let (mut total, mut alone) = (1.0, [0.0; MAX_SIDE]);
        for (crew, alone) in crews.iter().zip(&mut alone) {
            *alone = sum(grid, &crew.weights);
            total *= power(*alone, crew.count);
        }
        let crowded = touch != Touch::Any && crews.iter().map(|crew| crew.count).sum::<usize>() > 2;
        for round in 0..if crowded { 2 } else { 1 } {
            for (crew, sites) in crews.iter_mut().zip(&mut self.sites) {
                let spread = if round == 0 {
                    &crew.weights
                } else {
                    &crew.mass
                };
                let found = sum(grid, spread);
                if found == 0.0 {
                    return 0.0;
                }
                let step = if round == 0 { 1.0 } else { self.crowding.step };
                sites.scale(grid, 1.0 - step);
                sites.spread(grid, spread, crew.length, step / found);
                for (mass, weights) in crew.mass.iter_mut().zip(&crew.weights) {
                    for x in grid.chunks() {
                        mass.set(x, weights.at(x));
                    }
                }
            }
            for source in 0..crews.len() {
                let clear = self.keep_clear(
                    grid,
                    crews,
                    &alone,
                    source,
                    touch,
                    if crowded {
                        self.crowding.exclusion
                    } else {
                        0.0
                    },
                );
                total *= if round == 0 { clear } else { 1.0 };
            }
        }
        for crew in crews.iter_mut() {
            let found = sum(grid, &crew.mass);
            if found == 0.0 {
                return 0.0;
            }
            for plane in &mut crew.mass {
                for x in grid.chunks() {
                    plane.set(x, plane.at(x) * (total / found));
                }
            }
        }
        total
    }

    /// Scales every placement by its chance to miss the ships of `source`. Returns the chance
    /// that they miss each other and the ships of later crews.
    #[inline(always)]
    fn keep_clear(
        &mut self,
        grid: &Grid,
        crews: &mut [Crew],
        alone: &[f64],
        source: usize,
        touch: Touch,
        exclusion: f64,
    ) -> f64 {
        let (sources, mut clear_weight) = (crews[source].count, [0.0; MAX_SIDE]);
        for (way, step) in grid.steps().into_iter().enumerate() {
            self.slice_zones(grid, source, way, touch);
            for (target, crew) in crews
                .iter_mut()
                .enumerate()
                .filter(|(_, crew)| way < crew.length)
            {
                let (rivals, mut weight) = (sources - usize::from(target == source), Chunk::ZERO);
                for x in grid.chunks() {
                    let last = x + (crew.length - 1) * step;
                    let clash = self.head.at(x - step)
                        + self.body.ahead(x, step, crew.length - 1)
                        + self.tail.at(last);
                    let clear = (Chunk::ONE - clash)
                        .map(|chance| if chance > NOISE { chance } else { 0.0 });
                    let mut mass = crew.mass[way].at(x);
                    for _ in 0..rivals {
                        mass = mass * clear * (Chunk::ONE - clash * exclusion);
                    }
                    crew.mass[way].set(x, mass);
                    weight += crew.weights[way].at(x) * clear;
                }
                clear_weight[target] += weight.sum();
            }
        }
        let mut chance = 1.0;
        for (target, crew) in crews.iter().enumerate().skip(source) {
            let pairs = if target == source {
                sources * (sources - 1) / 2
            } else {
                sources * crew.count
            };
            chance *= power(clear_weight[target] / alone[target], pairs);
        }
        chance
    }

    #[inline(always)]
    fn slice_zones(&mut self, grid: &Grid, source: usize, way: usize, touch: Touch) {
        let (step, aside) = (grid.steps()[way], grid.steps()[1 - way]);
        let (cell, along, across) = (
            &self.sites[source].cell,
            &self.sites[source].link[way],
            &self.sites[source].link[1 - way],
        );
        if touch != Touch::Any {
            for x in grid.chunks() {
                self.slice.set(
                    x,
                    cell.ahead(x - aside, aside, 3) - across.behind(x, aside, 2),
                );
            }
        }
        for x in grid.chunks() {
            let thin = cell.at(x) - along.at(x);
            let thick = self.slice.at(x) - along.ahead(x - aside, aside, 3);
            let (head, body, tail) = match touch {
                Touch::Any => (Chunk::ZERO, thin, cell.at(x)),
                Touch::Corners => (
                    thin,
                    thick,
                    self.slice.at(x) - along.at(x) + cell.at(x + step),
                ),
                Touch::None => (thick, thick, thick + self.slice.at(x + step)),
            };
            self.head.set(x, head);
            self.body.set(x, body);
            self.tail.set(x, tail);
        }
    }
}

#[inline(always)]
fn sum(grid: &Grid, placements: &Pair) -> f64 {
    grid.total(&placements[0]) + grid.total(&placements[1])
}

/// `powi` may round differently from one machine to the next.
#[inline(always)]
fn power(base: f64, exponent: usize) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
