//! The arithmetic of a sweep: backward to count, forward to find where the ships lie.

use rand::RngExt;

use super::MOST_BYTES;
use super::graph::{self, Edge, Layer};
use super::plan::{Move, Plan};
use crate::engine::rules::Ship;
use crate::engine::solver::problem::Problem;
use crate::engine::solver::simd::{BLOCK, Block};
use crate::engine::solver::{Budget, Count, OutOfBudget, PlacementMap, Random, Tally, vectorised};

/// Sums of whole numbers stay exact in `f64` below this.
const EXACT_BELOW: f64 = (1u64 << 53) as f64;
/// The edges have paid for a sweep of this size. Beyond it, fresh memory costs more than the arithmetic.
const PREPAID_BYTES: usize = 16 << 20;
const STEPS_PER_LANE: u64 = 3;

/// The blocks from the first lane of `lanes` to the last.
#[inline(always)]
fn blocks(lanes: u128) -> std::ops::Range<usize> {
    lanes.trailing_zeros() as usize / BLOCK..16 - lanes.leading_zeros() as usize / BLOCK
}

/// The live blocks of each node of a layer, end to end, with a spare block on either side.
#[derive(Default)]
struct Values {
    /// Where lane 0 of each node would lie, which may be before the start.
    origins: Vec<i32>,
    lanes: Vec<f64>,
}

impl Values {
    #[inline(always)]
    fn index(&self, node: usize, lane: usize) -> usize {
        lane.wrapping_add_signed(self.origins[node] as isize)
    }
}

pub(crate) struct Sweep {
    plan: Plan,
    layers: Vec<Layer>,
    /// The weight of the ways to finish, from each lane of each node.
    onward: Vec<Values>,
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
                let mut sweep = Sweep {
                    plan,
                    onward: layers.iter().map(|_| Values::default()).collect(),
                    layers,
                };
                sweep.backward(budget).map(|()| sweep)
            },
        )
    }

    /// The total weight of the layouts, fixed ships left out.
    pub fn weight(&self) -> f64 {
        if self.layers[0].live[0] == 0 {
            0.0
        } else {
            self.onward[0].lanes[self.onward[0].index(0, 0)]
        }
    }

    /// An edge's move, its target layer, and those of `lanes` that lead to a finished fleet along it.
    #[inline(always)]
    fn follow(&self, place: usize, edge: Edge, lanes: u128) -> (&Move, usize, u128) {
        let (step, target) = (
            &self.plan.moves[place][usize::from(edge.choice)],
            place + usize::from(edge.skip),
        );
        (
            step,
            target,
            lanes
                & step.usage.lanes
                & self.layers[target].live[edge.node as usize] >> step.usage.lane_step,
        )
    }

    /// Narrows the live lanes of a layer to those that can finish, and makes room for them.
    #[inline(always)]
    fn narrow(&mut self, place: usize) -> (Vec<i32>, usize) {
        let (mut origins, mut size) = (Vec::with_capacity(self.layers[place].live.len()), BLOCK);
        for node in 0..self.layers[place].live.len() {
            let mut live = self.layers[place].live[node];
            if place < self.plan.moves.len() {
                let edges = self.layers[place].edges_of(node).iter();
                live = edges.fold(0, |useful, &edge| useful | self.follow(place, edge, live).2);
            }
            self.layers[place].live[node] = live;
            origins.push(size as i32 - (blocks(live).start * BLOCK) as i32);
            size += blocks(live).len() * BLOCK;
        }
        (origins, size + BLOCK)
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
            budget.spend(if bytes > PREPAID_BYTES {
                STEPS_PER_LANE * size as u64
            } else {
                0
            })?;
            let mut values = Values {
                origins,
                lanes: vec![0.0; size],
            };
            for (node, &live) in self.layers[place]
                .live
                .iter()
                .enumerate()
                .filter(|&(_, &live)| live != 0)
            {
                budget.pass(20)?;
                if place == self.plan.moves.len() {
                    let finish = values.index(node, self.plan.last_lane);
                    values.lanes[finish] = 1.0;
                    continue;
                }
                for &edge in self.layers[place].edges_of(node) {
                    let (step, target, lanes) = self.follow(place, edge, live);
                    let (after, selected) = (&self.onward[target], lanes.to_le_bytes());
                    let (here, there) = (
                        values.index(node, 0),
                        after.index(edge.node as usize, step.usage.lane_step),
                    );
                    for block in blocks(lanes) {
                        let (here, there) = (
                            here.wrapping_add(block * BLOCK),
                            there.wrapping_add(block * BLOCK),
                        );
                        let ways = Block::load(&after.lanes, there)
                            * Block::select(selected[block])
                            * step.weight;
                        (Block::load(&values.lanes, here) + ways).store(&mut values.lanes, here);
                    }
                }
            }
            self.onward[place] = values;
        }
        Ok(())
    }

    pub fn tally(
        mut self,
        problem: &Problem,
        weights: &PlacementMap,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        let (weight, mut mass) = (self.weight(), PlacementMap::zeros(&problem.rules));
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
        let mut so_far: Vec<Vec<f64>> = vec![Vec::new(); self.layers.len()];
        so_far[0] = vec![0.0; self.onward[0].lanes.len()];
        so_far[0][self.onward[0].index(0, 0)] = 1.0;
        for place in 0..self.plan.moves.len() {
            // No edge leads back here, so the allocator can reuse this layer's memory.
            let (arrived, origins) = (
                std::mem::take(&mut so_far[place]),
                std::mem::take(&mut self.onward[place]).origins,
            );
            let mut through = vec![Block::ZERO; self.plan.moves[place].len()];
            for (node, &live) in self.layers[place]
                .live
                .iter()
                .enumerate()
                .filter(|&(_, &live)| live != 0)
            {
                budget.pass(20)?;
                for &edge in self.layers[place].edges_of(node) {
                    let (step, target, lanes) = self.follow(place, edge, live);
                    let (after, ahead, selected) = (
                        &self.onward[target],
                        &mut so_far[target],
                        lanes.to_le_bytes(),
                    );
                    if ahead.is_empty() {
                        ahead.resize(after.lanes.len(), 0.0);
                    }
                    let (there, mut sum) = (
                        after.index(edge.node as usize, step.usage.lane_step),
                        Block::ZERO,
                    );
                    for block in blocks(lanes) {
                        let (here, there) = (
                            (block * BLOCK).wrapping_add_signed(origins[node] as isize),
                            there.wrapping_add(block * BLOCK),
                        );
                        let ways = Block::load(&arrived, here)
                            * Block::select(selected[block])
                            * step.weight;
                        (Block::load(ahead, there) + ways).store(ahead, there);
                        sum += ways * Block::load(&after.lanes, there);
                    }
                    through[usize::from(edge.choice)] += sum;
                }
            }
            for (step, sum) in self.plan.moves[place].iter().zip(through) {
                if let Some(ship) = step.ship {
                    mass[ship] += sum.sum();
                }
            }
        }
        Ok(())
    }

    /// The exact number of layouts, when all weights are one.
    pub fn layouts(&self, budget: &mut Budget) -> Result<Count, OutOfBudget> {
        if self.weight() < EXACT_BELOW {
            return Ok(Count::new(self.weight() as u128));
        }
        let mut so_far: Vec<Vec<Count>> = vec![Vec::new(); self.layers.len()];
        so_far[0] = vec![Count::new(1); self.onward[0].lanes.len()];
        let mut held = so_far[0].len();
        for place in 0..self.plan.moves.len() {
            let arrived = std::mem::take(&mut so_far[place]);
            for (node, &live) in self.layers[place].live.iter().enumerate() {
                for &edge in self.layers[place].edges_of(node) {
                    let (step, target, lanes) = self.follow(place, edge, live);
                    budget.spend(lanes.count_ones().into())?;
                    if so_far[target].is_empty() {
                        held += self.onward[target].lanes.len();
                        if held * size_of::<Count>() > MOST_BYTES / 3 {
                            return Err(OutOfBudget);
                        }
                        so_far[target] = vec![Count::default(); self.onward[target].lanes.len()];
                    }
                    for lane in (0..=self.plan.last_lane).filter(|lane| lanes >> lane & 1 == 1) {
                        let there = self.onward[target]
                            .index(edge.node as usize, lane + step.usage.lane_step);
                        so_far[target][there].add(arrived[self.onward[place].index(node, lane)]);
                    }
                }
            }
            held -= arrived.len();
        }
        let mut total = Count::default();
        so_far
            .iter()
            .flatten()
            .for_each(|&finished| total.add(finished));
        Ok(total)
    }

    /// The ships of one layout, drawn in proportion to its weight, or `None` if there is no layout.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<Ship>> {
        let (mut place, mut node, mut lane, mut ships) = (0, 0, 0, Vec::new());
        while place < self.plan.moves.len() {
            let (mut seen, mut chosen) = (0.0, None);
            for &edge in self.layers[place].edges_of(node) {
                let (step, target, lanes) = self.follow(place, edge, 1 << lane);
                if lanes != 0 {
                    let after = &self.onward[target];
                    let ways = step.weight
                        * after.lanes[after.index(edge.node as usize, lane + step.usage.lane_step)];
                    seen += ways;
                    if random.random::<f64>() * seen <= ways {
                        chosen = Some((step, target, edge.node as usize));
                    }
                }
            }
            let step;
            (step, place, node) = chosen?;
            lane += step.usage.lane_step;
            ships.extend(step.ship);
        }
        (self.weight() > 0.0).then_some(ships)
    }
}
