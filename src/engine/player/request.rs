//! What `go` asks for, and what it gets.

use std::fmt;

use super::limit::Limit;
use super::progress::{Reporter, SearchProgress};
use crate::engine::rules::Cell;
use crate::engine::solver::Interrupt;
use crate::engine::strategy::{Candidate, Lookahead};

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
    /// `None` for as many as the rules call at once.
    pub(crate) shots: Option<usize>,
    /// Empty for the whole board.
    pub(crate) cells: &'a [Cell],
    pub(crate) candidates: usize,
    pub(crate) stop: Interrupt<'a>,
    pub(crate) reporter: Option<Reporter<'a>>,
    /// Whether the thinking is by the lots of safe play, and not by the odds that are stated.
    pub(super) is_by_lot: bool,
    /// Hears of each depth that is finished, for the reporter's sake.
    pub(super) deepened: &'a (dyn Fn(Lookahead) + Sync),
}

impl<'a> ShotRequest<'a> {
    /// For the best shot on the whole board, or the best volley of the engine's own salvo.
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

    /// For a volley of so many `shots`.
    #[must_use]
    pub fn with_shots(self, shots: usize) -> ShotRequest<'a> {
        let shots = Some(shots);
        ShotRequest { shots, ..self }
    }

    /// To choose among these `cells` only, unless there are none.
    #[must_use]
    pub fn among(self, cells: &'a [Cell]) -> ShotRequest<'a> {
        ShotRequest { cells, ..self }
    }

    /// To have so many of the best cells valued, and at least the chosen ones. That never changes
    /// play.
    #[must_use]
    pub fn with_candidates(self, candidates: usize) -> ShotRequest<'a> {
        ShotRequest { candidates, ..self }
    }

    /// To be answered at once when `stop` returns true, as it then has to go on doing. It is asked
    /// several times a millisecond, by any thread of the search.
    #[must_use]
    pub fn stopped_by(self, stop: &'a (dyn Fn() -> bool + Sync)) -> ShotRequest<'a> {
        ShotRequest { stop, ..self }
    }

    /// To have `reporter` called four times a second, by any thread of the search.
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
    /// Those cells, and then others from better to worse. Empty unless they were asked for.
    pub candidates: Vec<Candidate>,
    /// With the candidates of a volley: the turns that volleys of its size need on average, this one
    /// included. `None` where there is no sound estimate.
    pub turns: Option<f64>,
}
