//! The backward pass: the ways to finish from each node.

use std::ops::Range;

use super::graph::{self, Edge, Layer, MOST_BYTES};
use super::plan::{Choice, LANES, Plan};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::{BLOCK, Block, PlacementMap, vectorised};
use crate::engine::solver::problem::Problem;

/// The edges have paid for a sweep of this size. Beyond it, fresh memory costs more than the arithmetic.
const PREPAID_BYTES: usize = 16 << 20;
const STEPS_PER_LANE: u64 = 3;
/// Paid for with the edges; it only sets how often a pass can be interrupted.
pub(super) const STEPS_PER_NODE: u64 = 20;

/// A problem's graph after the backward pass.
pub(crate) struct Sweep {
    pub(super) plan: Plan,
    pub(super) layers: Vec<Layer>,
    /// The weight of the ways to finish, from each lane of each node.
    pub(super) onward: Vec<LayerValues>,
}

/// The live blocks of each node of a layer, end to end, with a spare block on either side.
#[derive(Default)]
pub(super) struct LayerValues {
    /// Where lane 0 of each node would lie, which may be before the start.
    origins: Vec<i32>,
    pub lanes: Vec<f64>,
}

impl LayerValues {
    #[inline(always)]
    pub fn index(&self, node: usize, lane: usize) -> usize {
        lane.wrapping_add_signed(self.origins[node] as isize)
    }
}

/// An edge, followed for some lanes of its node.
pub(super) struct Transition<'a> {
    pub choice: &'a Choice,
    /// The place and the node to which it leads.
    pub place: usize,
    pub node: usize,
    /// Those of the lanes that lead to a finished fleet along it.
    pub lanes: u128,
}

impl Transition<'_> {
    /// Where `lane` arrives among the `values` of the layer to which this leads.
    #[inline(always)]
    pub fn arrival(&self, values: &LayerValues, lane: usize) -> usize {
        values.index(self.node, lane + self.choice.usage.lane_step)
    }
}

/// The blocks from the first lane of `lanes` to the last.
#[inline(always)]
pub(super) fn blocks(lanes: u128) -> Range<usize> {
    let empty_before = lanes.trailing_zeros() as usize / BLOCK;
    let empty_after = lanes.leading_zeros() as usize / BLOCK;
    empty_before..LANES / BLOCK - empty_after
}

impl Sweep {
    pub fn new(
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Sweep, OutOfBudget> {
        budget.spend((problem.groups.len() * problem.rules.area()) as u64 * 20)?;
        let plan = Plan::new(problem, weights)?;
        vectorised(
            #[inline(always)]
            || {
                let layers = graph::build(&plan, budget)?;
                let onward = layers.iter().map(|_| LayerValues::default()).collect();
                let mut sweep = Sweep {
                    plan,
                    layers,
                    onward,
                };
                sweep.backward(budget)?;
                Ok(sweep)
            },
        )
    }

    /// The total weight of the layouts, fixed ships left out.
    pub(super) fn weight(&self) -> f64 {
        let start = &self.onward[0];
        if self.layers[0].live[0] == 0 {
            0.0
        } else {
            start.lanes[start.index(0, 0)]
        }
    }

    #[inline(always)]
    pub(super) fn follow(&self, from: usize, edge: Edge, lanes: u128) -> Transition<'_> {
        let choice = &self.plan.choices[from][usize::from(edge.choice)];
        let place = from + usize::from(edge.skip);
        let node = edge.node as usize;
        let can_finish = self.layers[place].live[node] >> choice.usage.lane_step;
        Transition {
            choice,
            place,
            node,
            lanes: lanes & choice.usage.lanes & can_finish,
        }
    }

    #[inline(always)]
    fn backward(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let mut bytes: usize = self.layers.iter().map(Layer::bytes).sum();
        for place in (0..self.layers.len()).rev() {
            let (origins, size) = self.narrow(place);
            bytes += size * size_of::<f64>();
            if bytes > MOST_BYTES {
                return Err(OutOfBudget);
            }
            let unpaid_lanes = if bytes > PREPAID_BYTES {
                size as u64
            } else {
                0
            };
            budget.spend(STEPS_PER_LANE * unpaid_lanes)?;

            let mut values = LayerValues {
                origins,
                lanes: vec![0.0; size],
            };
            for (node, live) in self.layers[place].live_nodes() {
                budget.pass(STEPS_PER_NODE)?;
                if place == self.plan.places() {
                    let finish = values.index(node, self.plan.last_lane);
                    values.lanes[finish] = 1.0;
                    continue;
                }
                let origin = values.index(node, 0);
                for &edge in self.layers[place].edges_of(node) {
                    let transition = self.follow(place, edge, live);
                    if transition.lanes != 0 {
                        self.add_ways_onward(&transition, origin, &mut values.lanes);
                    }
                }
            }
            self.onward[place] = values;
        }
        Ok(())
    }

    /// Narrows the live lanes of a layer to those that can finish. Returns the origins and the size of its values.
    #[inline(always)]
    fn narrow(&mut self, place: usize) -> (Vec<i32>, usize) {
        let nodes = self.layers[place].live.len();
        let mut origins = Vec::with_capacity(nodes);
        let mut size = BLOCK;
        for node in 0..nodes {
            if place < self.plan.places() {
                let reachable = self.layers[place].live[node];
                let mut useful = 0;
                for &edge in self.layers[place].edges_of(node) {
                    useful |= self.follow(place, edge, reachable).lanes;
                }
                self.layers[place].live[node] = useful;
            }
            let stored = blocks(self.layers[place].live[node]);
            origins.push(size as i32 - (stored.start * BLOCK) as i32);
            size += stored.len() * BLOCK;
        }
        (origins, size + BLOCK)
    }

    #[inline(always)]
    fn add_ways_onward(&self, transition: &Transition, origin_here: usize, lanes: &mut [f64]) {
        let after = &self.onward[transition.place];
        let origin_there = transition.arrival(after, 0);
        let selected = transition.lanes.to_le_bytes();
        for block in blocks(transition.lanes) {
            let here = origin_here.wrapping_add(block * BLOCK);
            let there = origin_there.wrapping_add(block * BLOCK);
            let ways = Block::load(&after.lanes, there)
                * Block::select(selected[block])
                * transition.choice.weight;
            ways.add_to(lanes, here);
        }
    }
}
