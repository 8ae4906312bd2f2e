//! What `go` asks for, what it reports on the way, and what it gets.

use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

use crate::engine::host::{Host, Threads, lock};
use crate::engine::rules::{Cell, Rules};
use crate::engine::solver::Interrupt;
use crate::engine::strategy::{Belief, Candidate, Lookahead, suits_rollouts};

/// What is asked of [`Engine::go`](super::Engine::go).
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering};
/// use dreadfish::{Engine, Limit, ShotRequest};
///
/// let is_cancelled = AtomicBool::new(false);
/// let stop = || is_cancelled.load(Ordering::Relaxed);
/// let request = ShotRequest::within(Limit::Nodes(10_000)).with_candidates(3).stopped_by(&stop);
/// let best = Engine::new().go(&request)?;
/// assert_eq!(best.candidates.len(), 3);
/// assert_eq!(best.candidates[0].cell, best.cells[0]);
/// # Ok::<(), dreadfish::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct ShotRequest<'a> {
    pub(crate) limit: Limit,
    /// The size of the volley. `None` for as many shots as the rules call at once.
    pub(crate) shots: Option<usize>,
    /// The cells to choose among. Empty for the whole board.
    pub(crate) cells: &'a [Cell],
    pub(crate) candidates: usize,
    pub(crate) stop: Interrupt<'a>,
    pub(crate) reporter: Option<Reporter<'a>>,
    /// Whether the thinking is by the lots of safe play, and not by the odds that are stated.
    pub(super) is_by_lot: bool,
    /// A callback that hears of each depth that is finished, for the reporter's sake.
    pub(super) deepened: &'a (dyn Fn(Lookahead) + Sync),
}

impl<'a> ShotRequest<'a> {
    /// A request for the best shot on the whole board, or the best volley of the engine's own
    /// salvo.
    pub fn within(limit: Limit) -> ShotRequest<'a> {
        ShotRequest {
            limit,
            shots: None,
            cells: &[],
            candidates: 0,
            stop: &|| false,
            reporter: None,
            is_by_lot: false,
            deepened: &|_| (),
        }
    }

    /// Asks for a volley of so many `shots`.
    #[must_use]
    pub fn with_shots(self, shots: usize) -> ShotRequest<'a> {
        let shots = Some(shots);
        ShotRequest { shots, ..self }
    }

    /// Limits the choice to these `cells`, unless there are none.
    #[must_use]
    pub fn among(self, cells: &'a [Cell]) -> ShotRequest<'a> {
        ShotRequest { cells, ..self }
    }

    /// Asks for so many of the best cells to be valued, and at least the chosen cells. Valuing them
    /// never changes play.
    #[must_use]
    pub fn with_candidates(self, candidates: usize) -> ShotRequest<'a> {
        ShotRequest { candidates, ..self }
    }

    /// Asks for an answer at once when `stop` returns true, which it then has to go on doing.
    /// `stop` is called several times a millisecond, by any thread of the search.
    #[must_use]
    pub fn stopped_by(self, stop: &'a (dyn Fn() -> bool + Sync)) -> ShotRequest<'a> {
        ShotRequest { stop, ..self }
    }

    /// Asks for `reporter` to be called four times a second, by any thread of the search.
    #[must_use]
    pub fn reporting_to(self, reporter: &'a (dyn Fn(SearchProgress) + Sync)) -> ShotRequest<'a> {
        let reporter = Some(reporter);
        ShotRequest { reporter, ..self }
    }

    pub(super) fn wants_candidates(&self) -> bool {
        self.candidates > 0
    }
}

impl fmt::Debug for ShotRequest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShotRequest")
            .field("limit", &self.limit)
            .field("shots", &self.shots)
            .field("cells", &self.cells)
            .field("candidates", &self.candidates)
            .finish_non_exhaustive()
    }
}

/// The reply to a [`ShotRequest`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BestMove {
    /// The shot, or the cells of the volley, which are all different.
    pub cells: Vec<Cell>,
    /// The chosen cells, and then others from better to worse. Empty unless candidates were asked
    /// for.
    pub candidates: Vec<Candidate>,
    /// The turns that volleys of this size need on average, this volley included. Given only with
    /// the candidates of a volley, and `None` where there is no sound estimate.
    pub turns: Option<f64>,
}

/// A node is about a microsecond of counted work.
const STEPS_PER_NODE: u64 = 100;
const DEFAULT_NODES: u64 = 2_000;
/// Rollouts get more nodes, as they need an exact count of a crowded board.
const DEFAULT_NODES_FOR_ROLLOUTS: u64 = 20_000;
/// So do shots at heads, which are played out on every layout.
const DEFAULT_NODES_FOR_HEADS: u64 = 12_000;
/// The nodes for each shot of a volley that is planned as a whole.
const DEFAULT_NODES_FOR_VOLLEYS: u64 = 3_000;
const DEFAULT_NODES_FOR_TOTALS: u64 = 10_000;
/// The most nodes that a volley gets by default, however many shots it has.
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
            Limit::Default if rules.has_heads() => DEFAULT_NODES_FOR_HEADS,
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

    /// What is left of the limit once so much time is `spent`.
    pub(super) fn less(self, spent: Duration) -> Limit {
        match self {
            Limit::Time(time) => Limit::Time(time.saturating_sub(spent)),
            Limit::Default | Limit::Nodes(_) => self,
        }
    }

    /// The limit for each of so many `shots`. The default limit is for one shot already.
    pub(super) fn shared_by(self, shots: usize) -> Limit {
        match self {
            Limit::Default => self,
            Limit::Nodes(nodes) => Limit::Nodes(nodes / shots as u64),
            Limit::Time(time) => Limit::Time(time / shots as u32),
        }
    }

    /// The limit for so many `shots` that are thought about at once.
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

    /// The time for thinking, if the limit is a time. A tenth is held back for freeing memory and
    /// answering, and more for scoring the cells of a large board, which cannot be cut short.
    pub(super) fn time_to_think(self, rules: &Rules) -> Option<Duration> {
        let Limit::Time(time) = self else {
            return None;
        };
        let scoring = SCORING_A_CELL_FOR_A_CLASS * (rules.area() * rules.classes().count()) as u32;
        Some(time - time / 10 - scoring.min(time / 2))
    }
}

/// The time between reports. A search that is over sooner reports nothing.
const INTERVAL: Duration = Duration::from_millis(250);

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchProgress {
    /// The time since the search began.
    pub time: Duration,
    /// The deepest look ahead that the search has finished, if few enough layouts are left for one.
    pub lookahead: Option<Lookahead>,
}

/// A callback for reports of progress. Any thread of a search may call it.
pub(crate) type Reporter<'a> = &'a (dyn Fn(SearchProgress) + Sync);

/// Calls a reporter at intervals, for as long as it is polled.
pub(super) struct Pulse<'a> {
    host: &'a dyn Host,
    reporter: Reporter<'a>,
    started: Duration,
    last: Mutex<SearchProgress>,
}

impl<'a> Pulse<'a> {
    pub fn new(host: &'a dyn Host, reporter: Reporter<'a>) -> Pulse<'a> {
        Pulse {
            host,
            reporter,
            started: host.now(),
            last: Mutex::new(SearchProgress {
                time: Duration::ZERO,
                lookahead: None,
            }),
        }
    }

    /// Keeps `lookahead` if it is the deepest so far. Threads finish their depths in any order.
    pub fn note(&self, lookahead: Lookahead) {
        let deepest = &mut lock(&self.last).lookahead;
        if deepest.is_none_or(|deepest| deepest.depth < lookahead.depth) {
            *deepest = Some(lookahead);
        }
    }

    pub fn poll(&self) {
        let time = self.host.now() - self.started;
        let mut last = lock(&self.last);
        if time >= last.time + INTERVAL {
            last.time = time;
            (self.reporter)(*last);
        }
    }
}
