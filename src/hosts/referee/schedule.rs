//! Who plays whom in which game.

use crate::games::record::{Pairing, Setup};
use crate::games::side::{BySide, Side};

/// The pairs of engines take turns, and the first move alternates within each.
pub(super) struct Schedule {
    /// The engines by their place in the set-up.
    pairs: Vec<BySide<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct ScheduledGame {
    /// From 0, over the whole match.
    pub index: u64,
    /// From 0, among the games of its pair.
    pub round: u64,
    pub engines: BySide<usize>,
    pub first: Side,
}

impl Schedule {
    pub fn new(setup: &Setup) -> Schedule {
        let engines = setup.engines.len();
        let challengers = match setup.tournament {
            Pairing::RoundRobin => engines,
            Pairing::Gauntlet => 1,
        };
        let mut pairs = Vec::new();
        for a in 0..challengers {
            pairs.extend((a + 1..engines).map(|b| BySide::new(a, b)));
        }
        Schedule { pairs }
    }

    pub fn pairs(&self) -> u64 {
        self.pairs.len() as u64
    }

    pub fn game(&self, index: u64) -> ScheduledGame {
        let round = index / self.pairs();
        ScheduledGame {
            index,
            round,
            engines: self.pairs[(index % self.pairs()) as usize],
            first: if round.is_multiple_of(2) {
                Side::A
            } else {
                Side::B
            },
        }
    }
}

/// One of `count` parts of a match, from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    pub number: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard {
        number: 1,
        count: 1,
    };

    /// Dealing each round from one place further gives every shard both first moves.
    pub(super) fn holds(self, index: u64) -> bool {
        (index + index / self.count) % self.count == self.number - 1
    }
}
