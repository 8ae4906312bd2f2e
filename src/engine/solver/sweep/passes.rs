//! The two passes over a graph. The forward pass counts the ways to arrive at each node. The
//! backward pass puts the ways to finish in their place, and makes a heat map of the two.
//!
//! In this order a pass jumps about only among the layers that it has just been at, which are in
//! the CPU's cache. All other memory is met in sequence.

use std::ops::Range;

use super::graph::{Graph, STEPS_PER_NODE};
use super::plan::{LANES, Plan};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::{BLOCK, Block, Count, PlacementMap, vectorised};

/// The steps for a pass over a block of values, beyond what its edges have paid.
const STEPS_PER_BLOCK: u64 = 6;

/// A problem's graph after the backward pass.
pub(crate) struct Sweep {
    pub(super) plan: Plan,
    pub(super) graph: Graph,
    pub(super) arena: Arena,
    /// The weight of the ways to finish, from each lane of each node.
    pub(super) values: Vec<f64>,
}

impl Sweep {
    /// Builds the graph and counts it. Adds to each placement's `mass`, if that is wanted, the weight
    /// of the layouts that use it. Takes over the memory of the `spare` values, and gives up if the
    /// sweep would need more than `most_bytes`.
    pub(super) fn by_plan(
        plan: Plan,
        mass: Option<&mut PlacementMap>,
        spare: &mut Vec<f64>,
        most_bytes: usize,
        budget: &mut Budget,
    ) -> Result<Sweep, OutOfBudget> {
        vectorised(
            #[inline(always)]
            || {
                let graph = Graph::new(&plan, most_bytes, budget)?;
                let mut arena = Arena::new(&graph, &plan);
                if graph.bytes() + arena.size() * size_of::<f64>() > most_bytes {
                    return Err(OutOfBudget);
                }
                let passes = 1 + u64::from(mass.is_some());
                budget.spend(passes * STEPS_PER_BLOCK * (arena.size() / BLOCK) as u64)?;
                let mut values = std::mem::take(spare);
                values.reserve_exact(arena.size().saturating_sub(values.len()));
                arena.align_with(&values);
                let mut sweep = Sweep {
                    plan,
                    graph,
                    arena,
                    values,
                };
                if mass.is_some() {
                    sweep.forward(budget)?;
                }
                sweep.backward(mass, budget)?;
                Ok(sweep)
            },
        )
    }

    /// The total weight of the layouts, fixed ships left out.
    pub fn weight(&self) -> f64 {
        if self.graph.live[0] == 0 {
            0.0
        } else {
            self.values[self.arena.index(0, 0)]
        }
    }

    #[inline(always)]
    fn forward(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let Sweep {
            plan,
            graph,
            arena,
            values,
        } = self;
        clear(values, arena.layer(0));
        values[arena.index(0, 0)] = 1.0;
        let mut cleared = 0;
        for place in 0..plan.places() {
            while cleared < plan.reach(place) {
                cleared += 1;
                clear(values, arena.layer(cleared));
            }
            let values = &mut values[..];
            for node in graph.layer(place) {
                budget.pass(STEPS_PER_NODE)?;
                for transition in graph.transitions(node, plan.choices_at(place)) {
                    // Lanes are numbered as in the node that is written to, so that its blocks line up.
                    let step = transition.choice.usage.lane_step;
                    let lanes = transition.lanes << step;
                    let here = arena.index(node, 0) - step;
                    let there = arena.index(transition.node, 0);
                    let selected = lanes.to_le_bytes();
                    let weight = transition.choice.weight;
                    for block in blocks(lanes) {
                        let arrived =
                            Block::load(values, here + block * BLOCK).only(selected[block]);
                        (arrived * weight).add_to(values, there + block * BLOCK);
                    }
                }
            }
        }
        Ok(())
    }

    /// The `mass` needs a forward pass before this one.
    #[inline(always)]
    fn backward(
        &mut self,
        mut mass: Option<&mut PlacementMap>,
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let Sweep {
            plan,
            graph,
            arena,
            values,
        } = self;
        clear(values, arena.layer(plan.places()));
        let values = &mut values[..];
        for node in graph
            .layer(plan.places())
            .filter(|&node| graph.live[node] != 0)
        {
            values[arena.index(node, plan.last_lane)] = 1.0;
        }
        let mut arrived = [Block::ZERO; LANES / BLOCK];
        let mut through_choice = Vec::new();
        for place in (0..plan.places()).rev() {
            let choices = plan.choices_at(place);
            through_choice.clear();
            through_choice.resize(choices.len(), Block::ZERO);
            for node in graph.layer(place) {
                budget.pass(STEPS_PER_NODE)?;
                let here = arena.index(node, 0);
                for block in blocks(graph.live[node]) {
                    arrived[block] = Block::load(values, here + block * BLOCK);
                    Block::ZERO.store(values, here + block * BLOCK);
                }
                for transition in graph.transitions(node, choices) {
                    let there = arena.index(transition.node, transition.choice.usage.lane_step);
                    let selected = transition.lanes.to_le_bytes();
                    let weight = transition.choice.weight;
                    let mut layouts = Block::ZERO;
                    for block in blocks(transition.lanes) {
                        let onward = Block::load(values, there + block * BLOCK)
                            .only(selected[block])
                            * weight;
                        layouts += arrived[block] * onward;
                        onward.add_to(values, here + block * BLOCK);
                    }
                    through_choice[transition.number] += layouts;
                }
            }
            for (choice, layouts) in choices.iter().zip(&through_choice) {
                if let (Some(ship), Some(mass)) = (choice.ship, &mut mass) {
                    mass[ship] += layouts.sum();
                }
            }
        }
        Ok(())
    }
}

/// Sums of whole numbers stay exact in `f64` below this.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

impl Sweep {
    /// The exact total, when the weights are whole.
    pub(super) fn layouts(
        &self,
        most_bytes: usize,
        budget: &mut Budget,
    ) -> Result<Count, OutOfBudget> {
        if self.weight() < EXACT_BELOW {
            Ok(Count::new(self.weight() as u128))
        } else {
            self.count_in_wide_integers(most_bytes, budget)
        }
    }

    /// Counts the layouts in integers of full width. The counts of the layers that are in use at
    /// one time go round a ring buffer.
    fn count_in_wide_integers(
        &self,
        most_bytes: usize,
        budget: &mut Budget,
    ) -> Result<Count, OutOfBudget> {
        let Sweep {
            plan, graph, arena, ..
        } = self;
        let in_use = |place| arena.layer(plan.reach(place)).end - arena.layer(place).start;
        let size = (0..plan.places()).map(in_use).max().unwrap_or(0).max(LANES);
        if graph.bytes() + size_of_val(&self.values[..]) + size * size_of::<Count>() > most_bytes {
            return Err(OutOfBudget);
        }
        let mut arriving = vec![Count::default(); size];
        let index = |node, lane| arena.index(node, lane) % size;
        arriving[index(0, 0)] = Count::new(1);
        for place in 0..plan.places() {
            for node in graph.layer(place) {
                for mut transition in graph.transitions(node, plan.choices_at(place)) {
                    budget.spend(2 * u64::from(transition.lanes.count_ones()))?;
                    while transition.lanes != 0 {
                        let lane = transition.lanes.trailing_zeros() as usize;
                        transition.lanes &= transition.lanes - 1;
                        let mut ways = arriving[index(node, lane)];
                        if transition.choice.weight != 1.0 {
                            ways.multiply(transition.choice.weight as usize);
                        }
                        arriving[index(transition.node, lane + transition.choice.usage.lane_step)]
                            .add(ways);
                    }
                }
            }
            for done in arena.layer(place) {
                arriving[done % size] = Count::default();
            }
        }
        let mut total = Count::default();
        for finished in arriving {
            total.add(finished);
        }
        Ok(total)
    }
}

/// Where the values of a sweep lie: the live blocks of each node end to end, layer after layer.
/// Fresh memory costs more than the arithmetic that is done on it, so both passes share one stretch,
/// which the next sweep can use again.
pub(super) struct Arena {
    /// For each node, where its lane 0 would lie.
    origins: Vec<u32>,
    /// Where the values of each layer start, and where the last layer's values end.
    layer_bounds: Vec<usize>,
}

impl Arena {
    #[inline(always)]
    pub fn new(graph: &Graph, plan: &Plan) -> Arena {
        // Lane 0 of the first nodes, and the lanes that a step lies before it, need a place too.
        let mut size = 2 * LANES;
        let mut origins = Vec::with_capacity(graph.live.len());
        let mut layer_bounds = vec![size];
        for place in 0..=plan.places() {
            for node in graph.layer(place) {
                let stored = blocks(graph.live[node]);
                origins.push((size - stored.start * BLOCK) as u32);
                size += stored.len() * BLOCK;
            }
            layer_bounds.push(size);
        }
        Arena {
            origins,
            layer_bounds,
        }
    }

    /// Moves everything by a few values, so that no block lies across two lines of the CPU's cache.
    fn align_with(&mut self, values: &[f64]) {
        let shift = values.as_ptr().align_offset(size_of::<Block>()) % BLOCK;
        self.origins
            .iter_mut()
            .for_each(|origin| *origin += shift as u32);
        self.layer_bounds
            .iter_mut()
            .for_each(|bound| *bound += shift);
    }

    #[inline(always)]
    pub fn layer(&self, place: usize) -> Range<usize> {
        self.layer_bounds[place]..self.layer_bounds[place + 1]
    }

    /// How many values the passes need. A block that is read may reach beyond the last value, and
    /// so may the alignment.
    pub fn size(&self) -> usize {
        self.layer_bounds[self.layer_bounds.len() - 1] + 2 * BLOCK
    }

    #[inline(always)]
    pub fn index(&self, node: usize, lane: usize) -> usize {
        self.origins[node] as usize + lane
    }
}

/// The blocks from the first lane of `lanes` to the last.
#[inline(always)]
fn blocks(lanes: u128) -> Range<usize> {
    let empty_before = lanes.trailing_zeros() as usize / BLOCK;
    let empty_after = lanes.leading_zeros() as usize / BLOCK;
    empty_before..LANES / BLOCK - empty_after
}

/// Sets a stretch of `values` to zero, and lengthens them to hold it and a spare block.
#[inline(always)]
fn clear(values: &mut Vec<f64>, stretch: Range<usize>) {
    let old = stretch.start.min(values.len())..stretch.end.min(values.len());
    values[old].fill(0.0);
    values.resize(values.len().max(stretch.end + BLOCK), 0.0);
}
