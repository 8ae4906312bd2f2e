//! A match as the command line asks for it.

use std::path::PathBuf;

use super::conditions::Conditions;
use super::schedule::Shard;
use crate::games::record::Withdrawal;
use crate::hosts::failure::Failure;
use crate::hosts::output::with_stderr;

pub(crate) struct Match {
    pub conditions: Conditions,
    /// For each pair of engines.
    pub games: u64,
    pub shard: Shard,
    pub concurrency: usize,
    pub record: Option<PathBuf>,
    pub resume: bool,
    /// Whether the length of a series is only the default, so that a file's comes first.
    pub leaves_series_open: bool,
    pub is_from_roster: bool,
    /// So many forfeits in a row withdraw an engine. With `None`, one that cannot play stops the
    /// match.
    pub withdraw_after: Option<u64>,
}

impl Match {
    /// Where no engine may be withdrawn, one that would be ends the match.
    pub(super) fn stopped_by(&self, withdrawal: &Withdrawal) -> Failure {
        let mut message = with_stderr(&withdrawal.reason, &withdrawal.stderr);
        if self.conditions.setup.engines.len() > 2 {
            message += "\nWith --withdraw-after N, the others play on without it.";
        }
        Failure::other(message)
    }
}
