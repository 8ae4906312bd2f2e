//! The nodes of the layers that the sweep has not come to yet.

/// A node while its layer is being filled.
#[derive(Clone, Copy)]
pub(super) struct State {
    /// The pattern of cells ahead that no ship may cover.
    pub blocked: u128,
    /// The ships used of those classes that have no lanes.
    pub key: u64,
    /// The lanes that can be reached from the start.
    pub live: u128,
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

pub(super) struct Frontier {
    /// By place.
    layers: Vec<OpenLayer>,
}

/// The states of one layer, in an open-addressed table.
#[derive(Default)]
struct OpenLayer {
    states: Vec<State>,
    /// An index into `states` plus one, or zero.
    slots: Vec<u32>,
}

impl Frontier {
    /// With the node at which the sweep starts.
    pub fn new(places: usize) -> Frontier {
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
    pub fn take(&mut self, place: usize) -> Vec<State> {
        std::mem::take(&mut self.layers[place]).states
    }

    /// The number of the node in its layer, to which it is added unless it is there already.
    #[inline(always)]
    pub fn merge(&mut self, place: usize, state: State) -> u32 {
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
