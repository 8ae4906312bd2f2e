//! The two passes over a graph. The backward pass counts the ways to finish from each node. The
//! forward pass turns them into a heat map, or into a count that is too large for floats.

use std::ops::Range;

use super::graph::{Graph, STEPS_PER_NODE, Transition};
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
    /// Builds the graph and runs the backward pass. Takes over the memory of the `spare` values,
    /// and gives up if the sweep would need more than `most_bytes`.
    pub(super) fn by_plan(
        plan: Plan,
        spare: &mut Vec<f64>,
        most_bytes: usize,
        budget: &mut Budget,
    ) -> Result<Sweep, OutOfBudget> {
        vectorised(
            #[inline(always)]
            || {
                let graph = Graph::new(&plan, most_bytes, budget)?;
                let arena = Arena::new(&graph, &plan);
                if graph.bytes() + arena.size() * size_of::<f64>() > most_bytes {
                    return Err(OutOfBudget);
                }
                budget.spend(STEPS_PER_BLOCK * (arena.size() / BLOCK) as u64)?;
                let mut values = std::mem::take(spare);
                values.reserve_exact(arena.size().saturating_sub(values.len()));
                let mut sweep = Sweep {
                    plan,
                    graph,
                    arena,
                    values,
                };
                sweep.backward(budget)?;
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
    fn backward(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let Sweep {
            plan,
            graph,
            arena,
            values,
        } = self;
        clear(values, arena.layer(plan.places()));
        for node in graph.layer(plan.places()) {
            if graph.live[node] != 0 {
                values[arena.index(node, plan.last_lane)] = 1.0;
            }
        }
        for place in (0..plan.places()).rev() {
            clear(values, arena.layer(place));
            let values = &mut values[..];
            for node in graph.layer(place).filter(|&node| graph.live[node] != 0) {
                budget.pass(STEPS_PER_NODE)?;
                let here = arena.index(node, 0);
                for transition in graph.transitions(node, plan.choices_at(place)) {
                    let there = arena.index(transition.node, transition.choice.usage.lane_step);
                    let selected = transition.lanes.to_le_bytes();
                    for block in blocks(transition.lanes) {
                        let onward =
                            Block::load(values, there + block * BLOCK).only(selected[block]);
                        (onward * transition.choice.weight).add_to(values, here + block * BLOCK);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Sums of whole numbers stay exact in `f64` below this.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

impl Sweep {
    /// Adds to each placement's `mass` the weight of the layouts that use it. Returns the values'
    /// memory, for another sweep.
    pub(super) fn add_mass_to(
        mut self,
        mass: &mut PlacementMap,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, OutOfBudget> {
        if self.weight() > 0.0 {
            budget.spend(STEPS_PER_BLOCK * (self.arena.size() / BLOCK) as u64)?;
            vectorised(
                #[inline(always)]
                || self.forward(mass, budget),
            )?;
        }
        Ok(self.values)
    }

    #[inline(always)]
    fn forward(&mut self, mass: &mut PlacementMap, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let Sweep {
            plan,
            graph,
            arena,
            values,
        } = self;
        let arriving =
            |place| arena.layer(place).start + arena.lag..arena.layer(place).end + arena.lag;
        clear(values, arriving(0));
        values[arena.index(0, 0) + arena.lag] = 1.0;
        let mut cleared = 0;
        let mut through_choice = Vec::new();
        for place in 0..plan.places() {
            while cleared < plan.reach(place) {
                cleared += 1;
                clear(values, arriving(cleared));
            }
            let choices = plan.choices_at(place);
            through_choice.clear();
            through_choice.resize(choices.len(), Block::ZERO);
            for node in graph.layer(place).filter(|&node| graph.live[node] != 0) {
                budget.pass(STEPS_PER_NODE)?;
                for transition in graph.transitions(node, choices) {
                    through_choice[transition.number] += carry(node, transition, arena, values);
                }
            }
            for (choice, layouts) in choices.iter().zip(&through_choice) {
                if let Some(ship) = choice.ship {
                    mass[ship] += layouts.sum();
                }
            }
        }
        Ok(())
    }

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
        let widest = (0..=plan.places())
            .map(|place| arena.layer(place).len())
            .max();
        let size = arena.lag + widest.unwrap_or(0);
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

/// Carries the ways that have arrived at `node` along an edge. Returns the layouts that use the
/// edge.
#[inline(always)]
fn carry(node: usize, transition: Transition, arena: &Arena, values: &mut [f64]) -> Block {
    // Lanes are numbered as in the node that is written to, so that its blocks line up.
    let step = transition.choice.usage.lane_step;
    let lanes = transition.lanes << step;
    let here = (arena.index(node, 0) + arena.lag).wrapping_sub(step);
    let there = arena.index(transition.node, 0);
    let selected = lanes.to_le_bytes();
    let mut layouts = Block::ZERO;
    for block in blocks(lanes) {
        let lane = block * BLOCK;
        let arrived = Block::load(values, here.wrapping_add(lane)).only(selected[block]);
        let ways = arrived * transition.choice.weight;
        layouts += ways * Block::load(values, there + lane);
        ways.add_to(values, there + arena.lag + lane);
    }
    layouts
}

/// Where the values of a sweep lie: the live blocks of each node end to end, from the last layer to
/// the first. Fresh memory costs more than the arithmetic that is done on it, so both passes share
/// one stretch, which the next sweep can use again.
pub(super) struct Arena {
    /// For each node, where its lane 0 would lie.
    origins: Vec<u32>,
    /// Where the values of each layer end, and where the last layer's values start.
    layer_bounds: Vec<usize>,
    /// The ways to arrive lie this far behind the ways to finish, and so take the place of the ways
    /// to finish that the forward pass needs no more.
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

    /// How many values both passes need. A block that is read may reach beyond the last value.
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
