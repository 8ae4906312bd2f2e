//! Finds the nodes of a sweep and the edges between them.

use super::MOST_BYTES;
use super::plan::Plan;
use crate::engine::solver::{Budget, OutOfBudget};

/// Finding an edge, and its share of both passes, which is paid in advance.
const STEPS_PER_EDGE: u64 = 9;
/// Layers with more nodes than this fall out of the cache, and their edges cost double.
const WIDE_LAYER: usize = 16_000;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub node: u32,
    /// How many layers ahead the node lies. Blocked cells are skipped, so they need no nodes.
    pub skip: u8,
    pub choice: u8,
}

/// The nodes at one cell.
#[derive(Default)]
pub(super) struct Layer {
    /// For each node, the lanes that can be reached from the start.
    pub live: Vec<u128>,
    edge_ends: Vec<u32>,
    edges: Vec<Edge>,
}

impl Layer {
    #[inline(always)]
    pub fn edges_of(&self, node: usize) -> &[Edge] {
        let start = if node == 0 {
            0
        } else {
            self.edge_ends[node - 1]
        };
        &self.edges[start as usize..self.edge_ends[node] as usize]
    }

    pub fn edge_count(&self) -> u64 {
        self.edges.len() as u64
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.live[..])
            + size_of_val(&self.edge_ends[..])
            + size_of_val(&self.edges[..])
    }
}

#[derive(Clone, Copy)]
struct State {
    blocked: u128,
    key: u64,
    live: u128,
}

/// The states of a layer that is still being filled, in an open-addressed table.
#[derive(Default)]
struct Frontier {
    states: Vec<State>,
    /// An index into `states` plus one, or zero.
    slots: Vec<u32>,
}

impl Frontier {
    #[inline(always)]
    fn merge(&mut self, state: State) -> u32 {
        if self.states.len() * 3 >= self.slots.len() {
            self.grow();
        }
        let slot = self.find(&state);
        match self.slots[slot] {
            0 => {
                self.states.push(state);
                self.slots[slot] = self.states.len() as u32;
            }
            taken => self.states[taken as usize - 1].live |= state.live,
        }
        self.slots[slot] - 1
    }

    #[inline(always)]
    fn find(&self, state: &State) -> usize {
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let high = ((state.blocked >> 64) as u64).wrapping_mul(MIX)
            ^ state.key.wrapping_mul(MIX).rotate_left(32);
        let mixed = (state.blocked as u64 ^ high).wrapping_mul(MIX);
        let mut slot = ((mixed ^ mixed >> 32).wrapping_mul(MIX)
            >> (64 - self.slots.len().trailing_zeros())) as usize;
        while let Some(other) = self.states.get((self.slots[slot] as usize).wrapping_sub(1)) {
            if (other.blocked, other.key) == (state.blocked, state.key) {
                break;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; (self.slots.len() * 4).max(64)];
        for index in 0..self.states.len() {
            let slot = self.find(&self.states[index]);
            self.slots[slot] = index as u32 + 1;
        }
    }
}

/// One layer for each cell, and a last one in which only the finished fleet is live.
#[inline(always)]
pub(super) fn build(plan: &Plan, budget: &mut Budget) -> Result<Vec<Layer>, OutOfBudget> {
    let cells = plan.moves.len();
    let mut frontiers: Vec<Frontier> = (0..=cells).map(|_| Frontier::default()).collect();
    frontiers[0].merge(State {
        blocked: 0,
        key: 0,
        live: 1,
    });
    let (mut layers, mut bytes) = (Vec::new(), 0);
    for (place, moves) in plan.moves.iter().enumerate() {
        let states = std::mem::take(&mut frontiers[place]).states;
        let mut layer = Layer {
            live: states.iter().map(|state| state.live).collect(),
            ..Layer::default()
        };
        let steps_per_edge = STEPS_PER_EDGE * if states.len() > WIDE_LAYER { 2 } else { 1 };
        for state in &states {
            let before = layer.edges.len();
            for (choice, step) in moves.iter().enumerate() {
                let live = (state.live & step.usage.lanes) << step.usage.lane_step;
                if state.blocked & step.body != 0 || live == 0 {
                    continue;
                }
                let key = match step.usage.key_digit {
                    None => state.key,
                    Some((value, limit)) if state.key / value % (limit + 1) < limit => {
                        state.key + value
                    }
                    Some(_) => continue,
                };
                let blocked = state.blocked | step.zone;
                let skip = blocked.trailing_ones();
                let node = frontiers[place + skip as usize].merge(State {
                    blocked: blocked >> skip,
                    key,
                    live,
                });
                layer.edges.push(Edge {
                    node,
                    skip: skip as u8,
                    choice: choice as u8,
                });
            }
            layer.edge_ends.push(layer.edges.len() as u32);
            budget.spend(1 + steps_per_edge * (layer.edges.len() - before) as u64)?;
        }
        // Give up as soon as the layers to come, at a fraction of this one's width, cannot be paid for.
        let ahead = (cells - place) / 4;
        bytes += layer.bytes();
        if layer.edge_count() * steps_per_edge * ahead as u64 > budget.steps()
            || bytes + layer.bytes() * ahead > MOST_BYTES / 4
        {
            return Err(OutOfBudget);
        }
        layers.push(layer);
    }
    let finished = |state: &State| {
        if state.key == plan.last_key {
            state.live & 1 << plan.last_lane
        } else {
            0
        }
    };
    layers.push(Layer {
        live: frontiers[cells].states.iter().map(finished).collect(),
        ..Layer::default()
    });
    Ok(layers)
}
