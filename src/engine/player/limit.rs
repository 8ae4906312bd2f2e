use std::time::Duration;

use crate::engine::host::Threads;

/// A node is about a microsecond of counted work.
const STEPS_PER_NODE: u64 = 100;
const DEFAULT_NODES: u64 = 2_000;
const DEFAULT_NODES_FOR_TOTALS: u64 = 6_000;

/// How long to think about a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// A few milliseconds of counted work.
    #[default]
    Default,
    /// Counted work, about a microsecond to a node. A seeded engine repeats its shots.
    Nodes(u64),
    /// Time on the clock.
    Time(Duration),
}

impl Limit {
    pub(super) fn steps(self, threads: Threads) -> u64 {
        let nodes = match self {
            Limit::Default => DEFAULT_NODES,
            Limit::Nodes(nodes) => nodes,
            Limit::Time(time) => {
                let per_thread = u64::try_from(time.as_micros()).unwrap_or(u64::MAX);
                per_thread.saturating_mul(threads.count() as u64)
            }
        };
        nodes.saturating_mul(STEPS_PER_NODE)
    }

    /// For each of so many `shots`. The default is for each already.
    pub(super) fn shared_by(self, shots: usize) -> Limit {
        match self {
            Limit::Default => self,
            Limit::Nodes(nodes) => Limit::Nodes(nodes / shots as u64),
            Limit::Time(time) => Limit::Time(time / shots as u32),
        }
    }

    /// For so many `shots` that are answered with totals, and so thought about at once.
    pub(super) fn for_all(self, shots: usize) -> Limit {
        match self {
            Limit::Default => Limit::Nodes(DEFAULT_NODES_FOR_TOTALS * shots as u64),
            Limit::Nodes(_) | Limit::Time(_) => self,
        }
    }

    /// A tenth is held back for freeing memory and answering.
    pub(super) fn time_to_think(self) -> Option<Duration> {
        match self {
            Limit::Time(time) => Some(time - time / 10),
            Limit::Default | Limit::Nodes(_) => None,
        }
    }
}
