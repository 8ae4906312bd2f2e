//! What follows from the ways to finish: the heat map, the exact count, and a random layout.

use std::mem::take;

use rand::RngExt;

use super::backward::{STEPS_PER_NODE, Sweep, Transition, blocks};
use super::graph::MOST_BYTES;
use crate::engine::host::Random;
use crate::engine::rules::Ship;
use crate::engine::solver::budget::{Budget, OutOfBudget};
use crate::engine::solver::numbers::{BLOCK, Block, Count, PlacementMap, vectorised};
use crate::engine::solver::problem::Problem;
use crate::engine::solver::tally::Tally;

/// Sums of whole numbers stay exact in `f64` below this.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;

impl Sweep {
    pub fn tally(
        mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        let weight = self.weight();
        let mut mass = PlacementMap::zeros(&problem.rules);
        if weight > 0.0 {
            vectorised(
                #[inline(always)]
                || self.forward(&mut mass, budget),
            )?;
        }
        Ok(Tally::new(problem, weights, weight, mass, weight))
    }

    #[inline(always)]
    fn forward(&mut self, mass: &mut PlacementMap, budget: &mut Budget) -> Result<(), OutOfBudget> {
        // The weight of the ways to arrive, laid out as `onward` is.
        let mut arriving: Vec<Vec<f64>> = vec![Vec::new(); self.layers.len()];
        arriving[0] = vec![0.0; self.onward[0].lanes.len()];
        arriving[0][self.onward[0].index(0, 0)] = 1.0;
        for place in 0..self.plan.places() {
            // No edge leads back here, so the allocator can reuse this layer's memory.
            let mut arrived = take(&mut self.onward[place]);
            arrived.lanes = take(&mut arriving[place]);
            let mut through_choice = vec![Block::ZERO; self.plan.choices[place].len()];
            for (node, live) in self.layers[place].live_nodes() {
                budget.pass(STEPS_PER_NODE)?;
                let origin = arrived.index(node, 0);
                for &edge in self.layers[place].edges_of(node) {
                    let transition = self.follow(place, edge, live);
                    if transition.lanes == 0 {
                        continue;
                    }
                    let ahead = &mut arriving[transition.place];
                    through_choice[usize::from(edge.choice)] +=
                        self.carry(&transition, &arrived.lanes, origin, ahead);
                }
            }
            for (choice, layouts) in self.plan.choices[place].iter().zip(through_choice) {
                if let Some(ship) = choice.ship {
                    mass[ship] += layouts.sum();
                }
            }
        }
        Ok(())
    }

    /// Carries the ways that have `arrived` at a node on to the layer `ahead`. Returns the layouts that go this way.
    #[inline(always)]
    fn carry(
        &self,
        transition: &Transition,
        arrived: &[f64],
        origin_here: usize,
        ahead: &mut Vec<f64>,
    ) -> Block {
        let after = &self.onward[transition.place];
        if ahead.is_empty() {
            ahead.resize(after.lanes.len(), 0.0);
        }
        let origin_there = transition.arrival(after, 0);
        let selected = transition.lanes.to_le_bytes();
        let mut layouts = Block::ZERO;
        for block in blocks(transition.lanes) {
            let here = origin_here.wrapping_add(block * BLOCK);
            let there = origin_there.wrapping_add(block * BLOCK);
            let ways = Block::load(arrived, here)
                * Block::select(selected[block])
                * transition.choice.weight;
            ways.add_to(ahead, there);
            layouts += ways * Block::load(&after.lanes, there);
        }
        layouts
    }

    /// The exact number of layouts, when all weights are one.
    pub fn layouts(&self, budget: &mut Budget) -> Result<Count, OutOfBudget> {
        if self.weight() < EXACT_BELOW {
            Ok(Count::new(self.weight() as u128))
        } else {
            self.count_in_wide_integers(budget)
        }
    }

    fn count_in_wide_integers(&self, budget: &mut Budget) -> Result<Count, OutOfBudget> {
        let mut arriving: Vec<Vec<Count>> = vec![Vec::new(); self.layers.len()];
        arriving[0] = vec![Count::new(1); self.onward[0].lanes.len()];
        let mut held = arriving[0].len();
        for place in 0..self.plan.places() {
            let arrived = take(&mut arriving[place]);
            for (node, &live) in self.layers[place].live.iter().enumerate() {
                for &edge in self.layers[place].edges_of(node) {
                    let transition = self.follow(place, edge, live);
                    budget.spend(transition.lanes.count_ones().into())?;
                    let after = &self.onward[transition.place];
                    let ahead = &mut arriving[transition.place];
                    if ahead.is_empty() {
                        held += after.lanes.len();
                        if held * size_of::<Count>() > MOST_BYTES / 3 {
                            return Err(OutOfBudget);
                        }
                        *ahead = vec![Count::default(); after.lanes.len()];
                    }
                    for lane in
                        (0..=self.plan.last_lane).filter(|lane| transition.lanes >> lane & 1 == 1)
                    {
                        let ways = arrived[self.onward[place].index(node, lane)];
                        ahead[transition.arrival(after, lane)].add(ways);
                    }
                }
            }
            held -= arrived.len();
        }
        let mut total = Count::default();
        for &finished in arriving.iter().flatten() {
            total.add(finished);
        }
        Ok(total)
    }

    /// The ships of one layout, drawn in proportion to its weight, or `None` if there is no layout.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<Ship>> {
        let mut ships = Vec::new();
        let mut place = 0;
        let mut node = 0;
        let mut lane = 0;
        while place < self.plan.places() {
            let transition = self.draw_transition(place, node, lane, random)?;
            ships.extend(transition.choice.ship);
            place = transition.place;
            node = transition.node;
            lane += transition.choice.usage.lane_step;
        }
        (self.weight() > 0.0).then_some(ships)
    }

    /// In one pass: each edge takes the place of the one chosen so far by its part of the ways so far.
    fn draw_transition(
        &self,
        place: usize,
        node: usize,
        lane: usize,
        random: &mut Random,
    ) -> Option<Transition<'_>> {
        let mut ways_so_far = 0.0;
        let mut chosen = None;
        for &edge in self.layers[place].edges_of(node) {
            let transition = self.follow(place, edge, 1 << lane);
            if transition.lanes == 0 {
                continue;
            }
            let after = &self.onward[transition.place];
            let ways = transition.choice.weight * after.lanes[transition.arrival(after, lane)];
            ways_so_far += ways;
            if random.random::<f64>() * ways_so_far <= ways {
                chosen = Some(transition);
            }
        }
        chosen
    }
}
