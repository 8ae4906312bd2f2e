//! From files of records to what is said of them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::engine::text::{join, quote};
use crate::games::client::EngineSpec;
use crate::games::record::{Entry, Record};
use crate::games::summary::Summary;
use crate::hosts::diagnosis::{Diagnosis, Examiner};
use crate::hosts::failure::Failure;
use crate::hosts::files::read_distinct;
use crate::hosts::output::warn;

const NO_GAMES: &str = "there are no games to report on";

/// Warns once of each name under which differently started engines have played.
#[derive(Default)]
struct EngineNames {
    first_specs: Vec<EngineSpec>,
    warned_of: BTreeSet<String>,
}

impl EngineNames {
    fn note(&mut self, record: &Record) {
        let specs = record.setup().into_iter().flat_map(|setup| &setup.engines);
        let players = record.game.players();
        for spec in specs.filter(|spec| players.iter().any(|&side| record.names[side] == spec.name))
        {
            match self
                .first_specs
                .iter()
                .find(|first| first.name == spec.name)
            {
                None => self.first_specs.push(spec.clone()),
                Some(first) if first != spec && self.warned_of.insert(spec.name.clone()) => {
                    warn(format!(
                        "warning: engines with different set-ups are counted together as {}",
                        quote(&spec.name)
                    ))
                }
                Some(_) => {}
            }
        }
    }
}

/// The times at which the wanted games began, in seconds since 1970. `None` takes all games.
pub(crate) type Period = Option<Range<i64>>;

/// A summary for each set of rules in the files. An `examiner` is shown each game too.
pub(crate) fn sum_up(
    paths: &[PathBuf],
    period: &Period,
    mut examiner: Option<&mut Examiner>,
) -> Result<Vec<Summary>, Failure> {
    let mut summaries: Vec<Summary> = Vec::new();
    let mut names = EngineNames::default();
    let mut undated = 0;
    read_distinct(paths, |entry, place| {
        if let (Entry::Game(record), Some(period)) = (&entry, period) {
            undated += u64::from(record.time.is_none());
            if !record
                .time
                .is_some_and(|time| period.contains(&(time as i64)))
            {
                return Ok(());
            }
        }
        Summary::of_rules(&mut summaries, *entry.rules()).add(&entry, place);
        if let Entry::Game(record) = entry {
            names.note(&record);
            if let Some(examiner) = &mut examiner {
                examiner.add(*record, place)?;
            }
        }
        Ok(())
    })?;
    if undated > 0 {
        warn(format!(
            "warning: {undated} games of an earlier release have no time, and are left out"
        ));
    }
    if period.is_some()
        && summaries
            .iter()
            .all(|summary| summary.games == 0 && summary.broken_off.is_empty())
    {
        return Err(Failure::other("no game began in that time"));
    }
    if summaries.is_empty() {
        return Err(Failure::other("the files hold no games"));
    }
    Ok(summaries)
}

/// The diagnoses of the bot of `name`, or of all bots, under each set of rules that a bot has
/// played.
pub(crate) fn diagnose(
    path: &Path,
    period: &Period,
    name: Option<&str>,
    most_games: Option<u64>,
) -> Result<Vec<Diagnosis>, Failure> {
    let mut examiner = Examiner::new(name.map(str::to_owned), most_games);
    let summaries = sum_up(&[path.into()], period, Some(&mut examiner))?;
    let diagnoses = examiner.finish()?;
    if !diagnoses.is_empty() {
        return Ok(diagnoses);
    }
    let standings = summaries.iter().flat_map(|summary| &summary.standings);
    let players = standings.filter(|standing| standing.games > 0);
    let names: BTreeSet<String> = players.map(|standing| quote(&standing.name)).collect();
    let cause = match name {
        Some(name) if !names.is_empty() => {
            format!(
                "{} has no games here; those who have are {}",
                quote(name),
                join(names, ", ")
            )
        }
        _ => NO_GAMES.into(),
    };
    Err(Failure::in_file(path, cause))
}
