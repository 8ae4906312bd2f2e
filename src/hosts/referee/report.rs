//! Reads records back into a summary.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::record::Record;
use super::record_file::read_records;
use super::setup::Setup;
use super::summary::Summary;
use crate::engine::rules::Rules;
use crate::engine::text::quote;
use crate::hosts::support::{Failure, fingerprint, warn};

/// Two records are the same game if they differ in nothing but their times.
fn identity(record: &Record) -> u64 {
    fingerprint(
        &Record {
            micros: [0; 2],
            ..record.clone()
        }
        .to_line(),
    )
}

/// One summary of all the files. A game that is in them twice counts once.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Summary, Failure> {
    let (mut summary, mut seen, mut repeats) = (None, HashSet::new(), 0);
    let mut specs = HashMap::new();
    for path in paths {
        read_records(path, |record| {
            let summary = summary.get_or_insert_with(|| {
                Summary::new(record.rules, record.origin.as_ref().map(|(_, setup)| setup))
            });
            if record.rules != summary.rules() {
                return Err(format!(
                    "this game has {}, but the first has {}",
                    record.rules,
                    summary.rules()
                ));
            }
            for spec in record.origin.iter().flat_map(|(_, setup)| &setup.engines) {
                let (first, warned) = specs
                    .entry(spec.name.clone())
                    .or_insert_with(|| (spec.clone(), false));
                if first != spec && !std::mem::replace(warned, true) {
                    warn(format!(
                        "warning: engines with different set-ups are counted together as {}",
                        quote(&spec.name)
                    ));
                }
            }
            if seen.insert(identity(&record)) {
                summary.add(&record)
            } else {
                repeats += 1
            }
            Ok(ControlFlow::Continue(()))
        })?;
    }
    warn_of_repeats(repeats);
    summary.ok_or_else(|| Failure::other("the files hold no games"))
}

/// Adds the games that a match has played already to `summary`, and returns their indices.
pub(super) fn resume(
    path: &Path,
    rules: Rules,
    setup: &Setup,
    summary: &mut Summary,
) -> Result<HashSet<u64>, Failure> {
    let (mut done, mut repeats) = (HashSet::new(), 0);
    read_records(path, |record| {
        let (game, recorded) = record
            .origin
            .as_ref()
            .ok_or("cannot resume: this game is not from a match")?;
        let other_rules = (record.rules != rules)
            .then(|| format!("the rules are {} there and {rules} here", record.rules));
        if let Some(difference) =
            other_rules.or_else(|| (recorded != setup).then(|| setup.difference(recorded))?)
        {
            return Err(format!(
                "cannot resume a match with another set-up: {difference}"
            ));
        }
        if done.insert(game - 1) {
            summary.add(&record)
        } else {
            repeats += 1
        }
        Ok(ControlFlow::Continue(()))
    })?;
    warn_of_repeats(repeats);
    Ok(done)
}

fn warn_of_repeats(repeats: u64) {
    if repeats > 0 {
        warn(format!(
            "warning: {repeats} records repeat a game, which is counted once"
        ));
    }
}
