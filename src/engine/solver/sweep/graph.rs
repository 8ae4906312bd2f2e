//! The nodes of a sweep and the edges between them.

use std::ops::Range;

use super::plan::{Choice, Plan};
use crate::engine::solver::budget::{Budget, OutOfBudget};

/// The steps for finding an edge, and for its share of the backward pass, which is paid in advance.
const STEPS_PER_EDGE: u64 = 9;
/// The steps for a pass over a node. They are paid for with the edges, so this number only sets how
/// often a pass can be interrupted.
pub(super) const STEPS_PER_NODE: u64 = 20;
const NODE_BITS: u32 = 24;

/// An edge in one word. The high bits number its choice among the choices at its place, and the low
/// bits number the node to which it leads.
#[derive(Clone, Copy)]
struct Edge(u32);

/// An edge, followed for the live lanes of its node.
#[derive(Clone, Copy)]
pub(super) struct Transition<'a> {
    pub choice: &'a Choice,
    /// The number of the choice, among the choices at its place.
    pub number: usize,
    pub node: usize,
    /// The live lanes that lead to a finished fleet along the edge.
    pub lanes: u128,
}

/// A layer of nodes for each place, and a last layer in which only the finished fleet is live.
pub(super) struct Graph {
    /// For each node, the lanes that lie on a way from the start to a finished fleet.
    pub live: Vec<u128>,
    /// Where the nodes of each layer start, and where the last layer's nodes end.
    layer_bounds: Vec<usize>,
    edges: Vec<Edge>,
    /// Where the edges of each node start, and where the last node's edges end.
    edge_bounds: Vec<u32>,
}

impl Graph {
    #[inline(always)]
    pub fn new(plan: &Plan, most_bytes: usize, budget: &mut Budget) -> Result<Graph, OutOfBudget> {
        let mut graph = Graph {
            live: Vec::new(),
            layer_bounds: vec![0],
            edges: Vec::new(),
            edge_bounds: vec![0],
        };
        // Until its layer is complete, a node is known by its number there, and by how far ahead
        // that layer lies.
        let mut skips = Vec::new();
        let mut frontier = Frontier::new(plan.places());
        for place in 0..plan.places() {
            let bytes_before = graph.bytes();
            let steps_before = budget.steps();
            for state in frontier.take(place) {
                let edges_before = graph.edges.len();
                graph.add_node(plan, place, state, &mut frontier, &mut skips);
                budget.spend(1 + STEPS_PER_EDGE * (graph.edges.len() - edges_before) as u64)?;
            }
            graph.layer_bounds.push(graph.live.len());

            // Give up as soon as the layers to come, at a fraction of this layer's width, cannot be
            // paid for.
            let layers_ahead = (plan.places() - place) / 4;
            let steps_foreseen = (steps_before - budget.steps()) * layers_ahead as u64;
            let bytes_foreseen = graph.bytes() + (graph.bytes() - bytes_before) * layers_ahead;
            if steps_foreseen > budget.steps() || bytes_foreseen > most_bytes / 4 {
                return Err(OutOfBudget);
            }
        }
        for state in frontier.take(plan.places()) {
            let finished = u128::from(state.key == plan.last_key) << plan.last_lane;
            graph.live.push(state.live & finished);
        }
        graph.layer_bounds.push(graph.live.len());
        graph.drop_dead_ends(plan, &skips, budget)?;
        Ok(graph)
    }

    #[inline(always)]
    pub fn layer(&self, place: usize) -> Range<usize> {
        self.layer_bounds[place]..self.layer_bounds[place + 1]
    }

    /// The edges of a `node`, at whose place there are these `choices`.
    #[inline(always)]
    pub fn transitions<'a>(
        &'a self,
        node: usize,
        choices: &'a [Choice],
    ) -> impl Iterator<Item = Transition<'a>> {
        let live = self.live[node];
        self.edges[self.edges_of(node)].iter().map(
            #[inline(always)]
            move |&Edge(bits)| {
                let number = (bits >> NODE_BITS) as usize;
                let node = (bits % (1 << NODE_BITS)) as usize;
                let choice = &choices[number];
                let can_finish = self.live[node] >> choice.usage.lane_step;
                Transition {
                    choice,
                    number,
                    node,
                    lanes: live & choice.usage.lanes & can_finish,
                }
            },
        )
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.live[..])
            + size_of_val(&self.edges[..])
            + size_of_val(&self.edge_bounds[..])
    }

    #[inline(always)]
    fn edges_of(&self, node: usize) -> Range<usize> {
        self.edge_bounds[node] as usize..self.edge_bounds[node + 1] as usize
    }

    #[inline(always)]
    fn add_node(
        &mut self,
        plan: &Plan,
        place: usize,
        state: State,
        frontier: &mut Frontier,
        skips: &mut Vec<u8>,
    ) {
        let choices = plan.choices_at(place);
        // The choices are sifted without a branch, which the CPU could not predict.
        let mut fitting = 0u128;
        for choice in choices.iter().rev() {
            let fits = (state.blocked & choice.body == 0) & (state.live & choice.usage.lanes != 0);
            fitting = fitting << 1 | u128::from(fits);
        }
        let longest_skip = (plan.reach(place) - place) as u32;
        while fitting != 0 {
            let number = fitting.trailing_zeros();
            fitting &= fitting - 1;
            let Choice { zone, usage, .. } = &choices[number as usize];
            let Some(key) = usage.next_key(state.key) else {
                continue;
            };
            let blocked = state.blocked | zone;
            let skip = blocked.trailing_ones().min(longest_skip);
            let next = State {
                blocked: blocked >> skip,
                key,
                live: (state.live & usage.lanes) << usage.lane_step,
            };
            let node = frontier.merge(place + skip as usize, next);
            self.edges.push(Edge(number << NODE_BITS | node));
            skips.push(skip as u8);
        }
        self.live.push(state.live);
        self.edge_bounds.push(self.edges.len() as u32);
    }

    /// Gives the edges their nodes' lasting numbers, and narrows the lanes that can be reached to
    /// those that can also finish.
    #[inline(always)]
    fn drop_dead_ends(
        &mut self,
        plan: &Plan,
        skips: &[u8],
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        for place in (0..plan.places()).rev() {
            let nodes = self.layer(place);
            let edges =
                self.edge_bounds[nodes.start] as usize..self.edge_bounds[nodes.end] as usize;
            for (edge, &skip) in self.edges[edges.clone()].iter_mut().zip(&skips[edges]) {
                edge.0 += self.layer_bounds[place + usize::from(skip)] as u32;
            }
            for node in nodes {
                budget.pass(STEPS_PER_NODE / 4)?;
                let transitions = self.transitions(node, plan.choices_at(place));
                self.live[node] =
                    transitions.fold(0, |useful, transition| useful | transition.lanes);
            }
        }
        Ok(())
    }
}

/// A node while its layer is being filled.
#[derive(Clone, Copy)]
struct State {
    /// The pattern of cells ahead that no ship may cover.
    blocked: u128,
    /// The ships used of those classes that have no lanes.
    key: u64,
    /// The lanes that can be reached from the start.
    live: u128,
}

impl State {
    #[inline(always)]
    fn hash(&self) -> u64 {
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let rest = ((self.blocked >> 64) as u64 ^ self.key.rotate_left(32)).wrapping_mul(MIX);
        let mixed = self.blocked as u64 ^ rest;
        (mixed ^ mixed >> 29).wrapping_mul(MIX)
    }
}

struct Frontier {
    /// The open layer of each place.
    layers: Vec<OpenLayer>,
}

/// The states of one layer, in an open-addressed table.
#[derive(Default)]
struct OpenLayer {
    states: Vec<State>,
    /// Each slot holds an index into `states` plus one, or zero if it is empty.
    slots: Vec<u32>,
}

impl Frontier {
    /// A frontier with only the node at which the sweep starts.
    fn new(places: usize) -> Frontier {
        let layers = (0..=places).map(|_| OpenLayer::default()).collect();
        let mut frontier = Frontier { layers };
        let start = State {
            blocked: 0,
            key: 0,
            live: 1,
        };
        frontier.merge(0, start);
        frontier
    }

    /// The states of a layer that is complete.
    fn take(&mut self, place: usize) -> Vec<State> {
        std::mem::take(&mut self.layers[place]).states
    }

    /// The number of the node in its layer, to which it is added unless it is there already.
    #[inline(always)]
    fn merge(&mut self, place: usize, state: State) -> u32 {
        let layer = &mut self.layers[place];
        if layer.states.len() * 4 >= layer.slots.len() {
            layer.grow();
        }
        let slot = layer.find(&state);
        match layer.slots[slot] {
            0 => {
                layer.states.push(state);
                layer.slots[slot] = layer.states.len() as u32;
            }
            taken => layer.states[taken as usize - 1].live |= state.live,
        }
        layer.slots[slot] - 1
    }
}

impl OpenLayer {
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
        self.states
            .reserve(self.slots.len() / 4 - self.states.len());
        for index in 0..self.states.len() {
            let slot = self.find(&self.states[index]);
            self.slots[slot] = index as u32 + 1;
        }
    }
}
