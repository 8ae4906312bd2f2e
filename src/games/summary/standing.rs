use super::effort::Effort;
use super::failures::Failures;
use crate::games::record::Withdrawal;

/// What is known of one engine, besides its meetings with others.
#[derive(Default)]
pub(crate) struct Standing {
    pub name: String,
    pub games: u64,
    pub failures: Failures,
    pub withdrawal: Option<Withdrawal>,
    /// In the games that had no other engine.
    pub(super) alone: Effort,
    /// Its place in the roster of the first match, which orders the standings.
    pub(super) roster_place: usize,
}
