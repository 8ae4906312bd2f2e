//! Where the values of a sweep lie. Fresh memory costs more than the arithmetic that is done on it,
//! so both passes share one stretch, which the next sweep can use again.

use std::ops::Range;

use super::graph::Graph;
use super::plan::{LANES, Plan};
use crate::engine::solver::numbers::BLOCK;

/// The live blocks of each node lie end to end, from the last layer to the first.
pub(super) struct Arena {
    /// For each node, where its lane 0 would lie.
    origins: Vec<u32>,
    /// Where the values of each layer end, and where the last one's start.
    layer_bounds: Vec<usize>,
    /// The ways to arrive lie this far behind the ways to finish, and so take the place of those
    /// that the forward pass needs no more.
    pub lag: usize,
}

impl Arena {
    #[inline(always)]
    pub fn new(graph: &Graph, plan: &Plan) -> Arena {
        let mut size = LANES + BLOCK;
        let mut origins = vec![0; graph.live.len()];
        let mut layer_bounds = vec![size; plan.places() + 2];
        for place in (0..=plan.places()).rev() {
            for node in graph.layer(place) {
                let stored = blocks(graph.live[node]);
                origins[node] = size.wrapping_sub(stored.start * BLOCK) as u32;
                size += stored.len() * BLOCK;
            }
            layer_bounds[place] = size;
        }
        let in_use = |place| layer_bounds[place + 1] - layer_bounds[plan.reach(place) + 1];
        Arena {
            lag: (0..plan.places()).map(in_use).max().unwrap_or(0),
            origins,
            layer_bounds,
        }
    }

    #[inline(always)]
    pub fn layer(&self, place: usize) -> Range<usize> {
        self.layer_bounds[place + 1]..self.layer_bounds[place]
    }

    /// For both passes. A block that is read may reach beyond the last value.
    pub fn size(&self) -> usize {
        self.layer_bounds[0] + self.lag + BLOCK
    }

    #[inline(always)]
    pub fn index(&self, node: usize, lane: usize) -> usize {
        self.origins[node] as usize + lane
    }
}

/// The blocks from the first lane of `lanes` to the last.
#[inline(always)]
pub(super) fn blocks(lanes: u128) -> Range<usize> {
    let empty_before = lanes.trailing_zeros() as usize / BLOCK;
    let empty_after = lanes.leading_zeros() as usize / BLOCK;
    empty_before..LANES / BLOCK - empty_after
}

/// Sets a stretch of `values` to zero, and lengthens them to hold it and a spare block.
#[inline(always)]
pub(super) fn clear(values: &mut Vec<f64>, stretch: Range<usize>) {
    let old = stretch.start.min(values.len())..stretch.end.min(values.len());
    values[old].fill(0.0);
    values.resize(values.len().max(stretch.end + BLOCK), 0.0);
}
