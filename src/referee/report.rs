//! Reads records back into a summary.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::record::Record;
use super::record_file::read_records;
use super::setup::Setup;
use super::summary::Summary;
use crate::rules::Rules;
use crate::support::{Failure, fingerprint, warn};

/// What makes two records the same game: a seeded match has one game of each number, and
/// otherwise it takes the same moves.
fn identity(record: &Record) -> u64 {
    match &record.origin {
        Some((game, setup)) if setup.seed.is_some() => fingerprint(&format!("{game} {setup:?}")),
        _ => fingerprint(&Record { micros: [0; 2], ..record.clone() }.to_line()),
    }
}

/// One summary of all the files. A game that is in them twice counts once.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Summary, Failure> {
    let (mut summary, mut seen, mut repeats) = (None, HashSet::new(), 0);
    for path in paths {
        read_records(path, |record| {
            let summary = summary
                .get_or_insert_with(|| Summary::new(record.rules, record.origin.as_ref().map(|(_, setup)| setup)));
            if record.rules != summary.rules() {
                return Err(format!("this game has {}, but the first has {}", record.rules, summary.rules()));
            }
            if seen.insert(identity(&record)) {
                summary.add(&record)
            } else {
                repeats += 1
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }
    if repeats > 0 {
        warn(format!("warning: {repeats} records repeat a game, which is counted once"));
    }
    summary.ok_or_else(|| Failure::other("the files hold no games"))
}

/// Adds the games that a match has played already to `summary`, and returns their indices.
pub(super) fn resume(path: &Path, rules: Rules, setup: &Setup, summary: &mut Summary) -> Result<HashSet<u64>, Failure> {
    let mut done = HashSet::new();
    read_records(path, |record| {
        let (game, recorded) = record.origin.as_ref().ok_or("cannot resume: this game is not from a match")?;
        let other_rules =
            (record.rules != rules).then(|| format!("the rules are {} there and {rules} here", record.rules));
        if let Some(difference) = other_rules.or_else(|| (recorded != setup).then(|| setup.difference(recorded))?) {
            return Err(format!("cannot resume a match with another set-up: {difference}"));
        }
        if done.insert(game - 1) {
            summary.add(&record);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(done)
}
