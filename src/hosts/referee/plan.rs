//! A match as the command line asks for it.

use std::path::PathBuf;

use super::conditions::Conditions;
use super::schedule::Shard;
use crate::games::record::Withdrawal;
use crate::hosts::failure::Failure;
use crate::hosts::output::with_stderr;

pub(crate) struct Match {
    pub conditions: Conditions,
    /// The number of games for each pair of engines.
    pub games: u64,
    pub shard: Shard,
    pub concurrency: usize,
    pub record: Option<PathBuf>,
    pub resume: bool,
    /// Whether the length of a series is only the default, so that a resumed file's length comes
    /// first.
    pub leaves_series_open: bool,
    pub is_from_roster: bool,
    /// This many forfeits in a row withdraw an engine. With `None`, an engine that cannot play
    /// stops the match.
    pub withdraw_after: Option<u64>,
}

impl Match {
    /// The failure that ends the match instead of a `withdrawal`, where no engine may be withdrawn.
    pub(super) fn stopped_by(&self, withdrawal: &Withdrawal) -> Failure {
        let mut message = with_stderr(&withdrawal.reason, &withdrawal.stderr);
        if self.conditions.setup.engines.len() > 2 {
            message += "\nWith --withdraw-after N, the others play on without it.";
        }
        Failure::other(message)
    }
}
