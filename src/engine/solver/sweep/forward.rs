//! The forward pass, for the heat map and for a count that is too large for floats.

use super::arena::{Arena, blocks, clear};
use super::backward::{STEPS_PER_BLOCK, Sweep};
use super::graph::{STEPS_PER_NODE, Transition};
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::{BLOCK, Block, Count, PlacementMap, vectorised};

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

    /// The counts of the layers that are in use at one time go round a ring.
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

/// Carries the ways that have arrived at `node` on. Returns the layouts that go this way.
#[inline(always)]
fn carry(node: usize, transition: Transition, arena: &Arena, values: &mut [f64]) -> Block {
    // By the lanes of the node that is written to, so that its blocks line up.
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
