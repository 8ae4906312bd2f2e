//! The backward pass: the ways to finish from each node.

use super::arena::{Arena, blocks, clear};
use super::graph::{Graph, STEPS_PER_NODE};
use super::plan::Plan;
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::{BLOCK, Block, vectorised};

/// For a pass over a block of values, beyond what its edges have paid.
pub(super) const STEPS_PER_BLOCK: u64 = 6;

/// A problem's graph after the backward pass.
pub(crate) struct Sweep {
    pub(super) plan: Plan,
    pub(super) graph: Graph,
    pub(super) arena: Arena,
    /// The weight of the ways to finish, from each lane of each node.
    pub(super) values: Vec<f64>,
}

impl Sweep {
    /// It takes over the memory of `spare` values, and gives up if it would need more than
    /// `most_bytes`.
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
