//! Reads records back into a summary.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::engine::rules::Rules;
use crate::engine::text::quote;
use crate::games::client::EngineSpec;
use crate::games::record::{Record, Setup, SetupDifference};
use crate::games::seeds::fingerprint;
use crate::games::side::BySide;
use crate::games::summary::Summary;
use crate::hosts::failure::Failure;
use crate::hosts::files::read_records;
use crate::hosts::output::warn;

/// Why a sound record does not belong with the others.
#[derive(Debug, Error)]
enum ForeignGame {
    #[error("this game has {found}, but the first has {first}")]
    OtherRules { found: Rules, first: Rules },
    #[error("cannot resume: this game is not from a match")]
    NotFromAMatch,
    #[error(
        "cannot resume a match with another set-up: the rules are {stored} there and {wanted} here"
    )]
    ResumedRules { stored: Rules, wanted: Rules },
    #[error("cannot resume a match with another set-up: {0}")]
    ResumedSetup(SetupDifference),
}

/// Tells new games from those that have been counted, by a number that stands for each.
#[derive(Default)]
struct CountedGames {
    keys: HashSet<u64>,
    repeats: u64,
}

impl CountedGames {
    fn count_once(&mut self, key: u64, record: &Record, summary: &mut Summary) {
        if self.keys.insert(key) {
            summary.add(record);
        } else {
            self.repeats += 1;
        }
    }

    fn warn_of_repeats(&self) {
        if self.repeats > 0 {
            warn(format!(
                "warning: {} records repeat a game, which is counted once",
                self.repeats
            ));
        }
    }
}

/// Warns once of each name under which differently started engines are counted.
#[derive(Default)]
struct EngineNames {
    first_specs: HashMap<String, EngineSpec>,
    warned_of: HashSet<String>,
}

impl EngineNames {
    fn note(&mut self, spec: &EngineSpec) {
        let first = self
            .first_specs
            .entry(spec.name.clone())
            .or_insert_with(|| spec.clone());
        if first != spec && self.warned_of.insert(spec.name.clone()) {
            let name = quote(&spec.name);
            warn(format!(
                "warning: engines with different set-ups are counted together as {name}"
            ));
        }
    }
}

/// One summary of all the files. A game that is in them twice counts once.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<Summary, Failure> {
    let mut summary = None;
    let mut counted = CountedGames::default();
    let mut names = EngineNames::default();
    for path in paths {
        read_records(path, |record| {
            let rules = *record.game.rules();
            let summary = summary.get_or_insert_with(|| Summary::new(rules, record.setup()));
            if rules != summary.rules {
                return Err(ForeignGame::OtherRules {
                    found: rules,
                    first: summary.rules,
                }
                .into());
            }
            for spec in record.setup().iter().flat_map(|setup| &setup.engines) {
                names.note(spec);
            }
            counted.count_once(identity(&record), &record, summary);
            Ok(ControlFlow::Continue(()))
        })?;
    }
    counted.warn_of_repeats();
    summary.ok_or_else(|| Failure::other("the files hold no games"))
}

/// Two records are the same game if they differ in nothing but their times.
fn identity(record: &Record) -> u64 {
    let untimed = Record {
        micros: BySide::default(),
        ..record.clone()
    };
    fingerprint(&untimed.to_line())
}

/// Adds the games that a match has played already to its `summary`, and returns their indices.
pub(super) fn resume(
    path: &Path,
    setup: &Setup,
    summary: &mut Summary,
) -> Result<HashSet<u64>, Failure> {
    let mut counted = CountedGames::default();
    read_records(path, |record| {
        let origin = record.origin.as_ref().ok_or(ForeignGame::NotFromAMatch)?;
        let stored = *record.game.rules();
        if stored != summary.rules {
            return Err(ForeignGame::ResumedRules {
                stored,
                wanted: summary.rules,
            }
            .into());
        }
        if let Some(difference) = setup.difference_in(&origin.setup) {
            return Err(ForeignGame::ResumedSetup(difference).into());
        }
        counted.count_once(origin.number - 1, &record, summary);
        Ok(ControlFlow::Continue(()))
    })?;
    counted.warn_of_repeats();
    Ok(counted.keys)
}
