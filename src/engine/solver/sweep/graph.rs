//! Finds the nodes of a sweep and the edges between them.

use super::plan::{Choice, Plan};
use crate::engine::solver::budget::{Budget, OutOfBudget};

/// A sweep that would need more memory than this gives up.
pub(super) const MOST_BYTES: usize = 500 << 20;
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

    /// Each node that has live lanes, with those.
    #[inline(always)]
    pub fn live_nodes(&self) -> impl Iterator<Item = (usize, u128)> {
        let nodes = self.live.iter().copied().enumerate();
        nodes.filter(|&(_, live)| live != 0)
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

/// A node while its layer is being filled.
#[derive(Clone, Copy)]
struct State {
    /// The pattern of cells ahead that no ship may cover.
    blocked: u128,
    /// The ships used of those classes that have no lanes.
    key: u64,
    live: u128,
}

impl State {
    #[inline(always)]
    fn hash(&self) -> u64 {
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let far = ((self.blocked >> 64) as u64).wrapping_mul(MIX);
        let key = self.key.wrapping_mul(MIX).rotate_left(32);
        let mixed = (self.blocked as u64 ^ far ^ key).wrapping_mul(MIX);
        (mixed ^ mixed >> 32).wrapping_mul(MIX)
    }
}

/// The states of a layer that is still being filled, in an open-addressed table.
#[derive(Default)]
struct Frontier {
    states: Vec<State>,
    /// An index into `states` plus one, or zero.
    slots: Vec<u32>,
}

impl Frontier {
    /// The index of the node, which is added unless it is there already.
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

    /// The slot that holds the node, or the empty one where it belongs.
    #[inline(always)]
    fn find(&self, state: &State) -> usize {
        let slot_bits = self.slots.len().trailing_zeros();
        let mut slot = (state.hash() >> (u64::BITS - slot_bits)) as usize;
        while let Some(other) = self.states.get((self.slots[slot] as usize).wrapping_sub(1)) {
            if other.blocked == state.blocked && other.key == state.key {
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
    let places = plan.places();
    let mut frontiers: Vec<Frontier> = (0..=places).map(|_| Frontier::default()).collect();
    frontiers[0].merge(State {
        blocked: 0,
        key: 0,
        live: 1,
    });
    let mut layers = Vec::new();
    let mut bytes = 0;
    for (place, choices) in plan.choices.iter().enumerate() {
        let states = std::mem::take(&mut frontiers[place]).states;
        let mut layer = Layer {
            live: states.iter().map(|state| state.live).collect(),
            ..Layer::default()
        };
        let steps_per_edge = if states.len() > WIDE_LAYER {
            2 * STEPS_PER_EDGE
        } else {
            STEPS_PER_EDGE
        };
        for state in &states {
            let edges_before = layer.edge_count();
            add_edges(state, choices, &mut frontiers[place..], &mut layer);
            budget.spend(1 + steps_per_edge * (layer.edge_count() - edges_before))?;
        }
        // Give up as soon as the layers to come, at a fraction of this one's width, cannot be paid for.
        let layers_ahead = (places - place) / 4;
        bytes += layer.bytes();
        let steps_foreseen = layer.edge_count() * steps_per_edge * layers_ahead as u64;
        let bytes_foreseen = bytes + layer.bytes() * layers_ahead;
        if steps_foreseen > budget.steps() || bytes_foreseen > MOST_BYTES / 4 {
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
        live: frontiers[places].states.iter().map(finished).collect(),
        ..Layer::default()
    });
    Ok(layers)
}

/// Adds the edges of the layer's next node. `frontiers` start with the layer's own.
#[inline(always)]
fn add_edges(state: &State, choices: &[Choice], frontiers: &mut [Frontier], layer: &mut Layer) {
    for (index, choice) in choices.iter().enumerate() {
        let live = (state.live & choice.usage.lanes) << choice.usage.lane_step;
        if state.blocked & choice.body != 0 || live == 0 {
            continue;
        }
        let Some(key) = choice.usage.next_key(state.key) else {
            continue;
        };
        let blocked = state.blocked | choice.zone;
        let skip = blocked.trailing_ones();
        let node = frontiers[skip as usize].merge(State {
            blocked: blocked >> skip,
            key,
            live,
        });
        layer.edges.push(Edge {
            node,
            skip: skip as u8,
            choice: index as u8,
        });
    }
    layer.edge_ends.push(layer.edges.len() as u32);
}
