//! What `go` asks for, and what it gets.

use super::limit::Limit;
use crate::engine::rules::Cell;
use crate::engine::solver::Interrupt;
use crate::engine::strategy::Candidate;

pub(crate) struct ShotRequest<'a> {
    pub limit: Limit,
    /// `None` for as many as the rules call at once.
    pub shots: Option<usize>,
    /// Empty for the whole board.
    pub cells: &'a [Cell],
    pub with_candidates: bool,
    pub stop: Interrupt<'a>,
}

impl ShotRequest<'_> {
    /// For the best shot or volley on the whole board, and nothing else.
    pub fn within(limit: Limit) -> ShotRequest<'static> {
        ShotRequest {
            limit,
            shots: None,
            cells: &[],
            with_candidates: false,
            stop: &|| false,
        }
    }
}

/// The reply to a [`ShotRequest`].
pub(crate) struct Advice {
    /// At least one, and all different.
    pub cells: Vec<Cell>,
    /// Those cells first. Empty unless they were asked for.
    pub candidates: Vec<Candidate>,
}
