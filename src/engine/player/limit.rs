use std::time::Duration;

use crate::engine::host::Threads;
use crate::engine::rules::Rules;
use crate::engine::strategy::{Belief, suits_rollouts};

/// A node is about a microsecond of counted work.
const STEPS_PER_NODE: u64 = 100;
const DEFAULT_NODES: u64 = 2_000;
/// They need an exact count of a crowded board.
const DEFAULT_NODES_FOR_ROLLOUTS: u64 = 20_000;
/// For each shot of a volley that is planned as a whole.
const DEFAULT_NODES_FOR_VOLLEYS: u64 = 3_000;
const DEFAULT_NODES_FOR_TOTALS: u64 = 10_000;
/// However many shots a volley has.
const MOST_DEFAULT_NODES: u64 = 600_000;
/// A shot has its nodes once each for the odds, the search and the rollouts.
const BUDGETS_OF_A_SHOT: u64 = 3;
const SCORING_A_CELL_FOR_A_CLASS: Duration = Duration::from_nanos(120);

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
    pub(super) fn steps(self, rules: &Rules, threads: Threads) -> u64 {
        let nodes = match self {
            Limit::Default if suits_rollouts(rules) => DEFAULT_NODES_FOR_ROLLOUTS,
            Limit::Default => DEFAULT_NODES,
            Limit::Nodes(nodes) => nodes,
            Limit::Time(_) => {
                let time = self.time_to_think(rules).unwrap_or_default();
                let per_thread = u64::try_from(time.as_micros()).unwrap_or(u64::MAX);
                per_thread.saturating_mul(threads.count() as u64)
            }
        };
        nodes.saturating_mul(STEPS_PER_NODE)
    }

    /// What is left once so much time is `spent`.
    pub(super) fn less(self, spent: Duration) -> Limit {
        match self {
            Limit::Time(time) => Limit::Time(time.saturating_sub(spent)),
            Limit::Default | Limit::Nodes(_) => self,
        }
    }

    /// For each of so many `shots`. The default is for each already.
    pub(super) fn shared_by(self, shots: usize) -> Limit {
        match self {
            Limit::Default => self,
            Limit::Nodes(nodes) => Limit::Nodes(nodes / shots as u64),
            Limit::Time(time) => Limit::Time(time / shots as u32),
        }
    }

    /// For so many `shots` that are thought about at once.
    pub(super) fn for_all(self, shots: usize, rules: &Rules) -> Limit {
        let for_each = if rules.has_totals() {
            DEFAULT_NODES_FOR_TOTALS
        } else {
            DEFAULT_NODES_FOR_VOLLEYS
        };
        match self {
            Limit::Default => Limit::Nodes((for_each * shots as u64).min(MOST_DEFAULT_NODES)),
            Limit::Nodes(_) | Limit::Time(_) => self,
        }
    }

    /// The work after which the rest of a volley gets no thought. It is the most that a single
    /// shot could take under this limit.
    pub(super) fn steps_for_a_volley(self) -> u64 {
        match self {
            Limit::Default => MOST_DEFAULT_NODES * STEPS_PER_NODE,
            Limit::Nodes(nodes) => nodes
                .saturating_mul(BUDGETS_OF_A_SHOT * STEPS_PER_NODE)
                .saturating_add(Belief::PATIENT_STEPS),
            Limit::Time(_) => u64::MAX,
        }
    }

    /// A tenth is held back for freeing memory and answering, and more for scoring the cells of a
    /// large board, which cannot be cut short.
    pub(super) fn time_to_think(self, rules: &Rules) -> Option<Duration> {
        let Limit::Time(time) = self else {
            return None;
        };
        let scoring = SCORING_A_CELL_FOR_A_CLASS * (rules.area() * rules.classes().count()) as u32;
        Some(time - time / 10 - scoring.min(time / 2))
    }
}
