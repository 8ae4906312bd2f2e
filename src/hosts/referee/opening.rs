//! What comes before the first game of a match: claiming and reading its record file, and settling
//! who is in the match.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::contest::{Contest, MatchOutcome};
use super::plan::Match;
use super::resume::{PastEntrants, read_past};
use super::roll_call::{Arrival, call};
use super::schedule::Shard;
use super::scorebook::Scorebook;
use crate::games::client::{EngineSpec, settle_names};
use crate::hosts::failure::Failure;
use crate::hosts::files::{Recorder, count_games};
use crate::hosts::process::is_shutting_down;

impl Match {
    /// Plays until the schedule ends, the sequential test decides, or the engines are shut down.
    pub fn run(mut self) -> Result<MatchOutcome, Failure> {
        let outcome = self.open_and_play();
        // The log is wanted most when the match has failed.
        let logged = self.conditions.flush_log();
        outcome.and_then(|outcome| logged.map(|()| outcome))
    }

    fn open_and_play(&mut self) -> Result<MatchOutcome, Failure> {
        let claim = |path| Claim::new(path, self.shard, self.resume);
        let _claim = self.record.as_deref().map(claim).transpose()?;
        let mut scorebook = Scorebook::new(self.conditions.rules);
        let past = match &self.record {
            Some(path) if self.resume && path.exists() => read_past(
                path,
                &mut self.conditions.setup,
                self.leaves_series_open,
                &mut scorebook,
            )?,
            _ => PastEntrants::default(),
        };
        let recorder = self.record.as_deref().map(Recorder::open).transpose()?;
        let games_on_file = self.record.as_deref().map(count_games).transpose()?;
        let arrivals = self.call_roll(&past)?;
        scorebook.summary.enter(&self.conditions.setup);
        let contest = Contest {
            plan: self,
            scorebook,
            recorder,
            games_on_file,
        };
        contest.play(arrivals)
    }

    /// Settles who is in the match, and under which names. Returns an arrival for each engine that
    /// has been named this time.
    fn call_roll(&mut self, past: &PastEntrants) -> Result<Vec<Option<Arrival>>, Failure> {
        let mut given = self.conditions.setup.engines.clone();
        past.lend_names(&mut given);
        let mut arrivals = Vec::new();
        for spec in &mut given {
            let arrival = call(spec, &self.conditions, self.withdraw_after)?;
            if is_shutting_down() {
                return Err(Failure::other("interrupted"));
            }
            if let (Some(withdrawal), None) = (&arrival.unfit, self.withdraw_after) {
                return Err(self.stopped_by(withdrawal));
            }
            if spec.has_made_up_name {
                spec.name = spec.usual_name(arrival.abilities.name.as_deref());
            }
            arrivals.push(Some(arrival));
        }
        settle_names(&mut given, &past.names_in_games()).map_err(Failure::usage)?;

        let setup = &mut self.conditions.setup;
        setup.engines.clone_from(&given);
        let entrants = past.joined_by(setup, self.shard != Shard::WHOLE, self.is_from_roster);
        setup.engines = entrants.map_err(Failure::other)?;
        let arrival_of = |spec: &EngineSpec| {
            let index = given.iter().position(|named| named.name == spec.name)?;
            arrivals[index].take()
        };
        Ok(setup.engines.iter().map(arrival_of).collect())
    }
}

/// Keeps two referees from playing the same games into one file. The file's own lock is held only
/// for a line at a time, so a claim locks files beside it. A claim lasts until it is dropped, or
/// the process ends in any way.
struct Claim(Vec<(PathBuf, File)>);

impl Claim {
    /// A match that `resumes` needs its games for itself. Any other match only makes itself known.
    fn new(record: &Path, shard: Shard, resumes: bool) -> Result<Claim, Failure> {
        let mut claim = Claim(Vec::new());
        let target = fs::canonicalize(record).unwrap_or_else(|_| record.into());
        if target.exists() && !target.is_file() {
            return Ok(claim);
        }
        let mut parts = vec![(String::new(), resumes && shard == Shard::WHOLE)];
        if shard != Shard::WHOLE {
            parts.push((format!(".{}-{}", shard.number, shard.count), resumes));
        }
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        for (part, is_exclusive) in parts {
            let is_free = claim.take(
                target.with_file_name(format!(".{name}{part}.lock")),
                is_exclusive,
            );
            if !is_free && resumes {
                let cause =
                    "another match is playing into this file; resume it once that has ended";
                return Err(Failure::in_file(record, cause));
            }
        }
        Ok(claim)
    }

    /// Locks the file at `path`, and returns whether it was free. Where no lock can be made, nobody
    /// is known to be in the way.
    fn take(&mut self, path: PathBuf, is_exclusive: bool) -> bool {
        let Ok(file) = File::create(&path) else {
            return true;
        };
        let outcome = if is_exclusive {
            file.try_lock()
        } else {
            file.try_lock_shared()
        };
        self.0.push((path, file));
        !matches!(outcome, Err(TryLockError::WouldBlock))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        for (path, file) in &self.0 {
            let _ = file.unlock();
            // The last to leave tidies up.
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                let _ = fs::remove_file(path);
            }
        }
    }
}
