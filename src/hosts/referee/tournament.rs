//! Runs the games of a match on several workers, and counts each exactly once.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use super::game::{self, Stable};
use super::record::Record;
use super::record_file::Recorder;
use super::report;
use super::setup::{Fixture, Fleets, Setup, Shard};
use super::summary::Summary;
use crate::engine::rules::Rules;
use crate::hosts::client::{self, Client, Log};
use crate::hosts::support::{Failure, lock, progress_bar};

pub(crate) struct Match {
    pub rules: Rules,
    pub setup: Setup,
    pub fleets: Fleets,
    /// For each pairing.
    pub games: u64,
    pub shard: Shard,
    pub concurrency: usize,
    /// The time allowed for `go` and for `result`.
    pub per_move: Duration,
    /// The time allowed for every other reply.
    pub startup: Duration,
    pub log: Option<Arc<Log>>,
    pub record: Option<PathBuf>,
    pub resume: bool,
    /// For each engine, whether it has ever got through its handshake.
    pub has_started: Vec<AtomicBool>,
}

/// A game's place in the order of counting, or `None` if it counts as soon as it ends.
type Place = Option<usize>;
/// Games that one worker plays in a row.
type Job = (Place, Box<dyn Iterator<Item = u64> + Send>);
type Finished = (Place, Result<Record, Failure>);

impl Match {
    /// Plays until the schedule ends, the sequential test decides, or the engines are shut down.
    pub fn run(&self) -> Result<Summary, Failure> {
        let mut summary = Summary::new(self.rules, Some(&self.setup));
        let done = match self
            .record
            .as_deref()
            .filter(|path| self.resume && path.exists())
        {
            Some(path) => report::resume(path, self.rules, &self.setup, &mut summary)?,
            None => HashSet::new(),
        };
        let recorder = self.record.as_deref().map(Recorder::open).transpose()?;
        let (jobs, over) = (
            Mutex::new(self.jobs(&done)),
            AtomicBool::new(summary.is_decided()),
        );
        let outcome = std::thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(self.concurrency);
            let start = |_| {
                let (sender, jobs, over) = (sender.clone(), &jobs, &over);
                let next_job = move || lock(jobs).next();
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || self.work(next_job, over, &sender))
                    .map(drop)
            };
            let started = (0..self.concurrency)
                .try_for_each(start)
                .map_err(|error| Failure::other(format!("cannot start a worker: {error}")));
            drop(sender);
            let outcome = started
                .and_then(|()| self.count(finished, done.len() as u64, recorder, &mut summary));
            over.store(true, Ordering::Relaxed);
            if outcome.is_err() {
                client::shut_down();
            }
            outcome
        });
        outcome.and(self.flush_log()).map(|()| summary)
    }

    fn total_games(&self) -> u64 {
        self.games * self.setup.pairings().len() as u64
    }

    /// One job for each game; with learning, one for each pairing.
    fn jobs<'a>(&'a self, done: &'a HashSet<u64>) -> Box<dyn Iterator<Item = Job> + Send + 'a> {
        let (total, pairings) = (self.total_games(), self.setup.pairings().len());
        if self.setup.learn {
            return Box::new((0..pairings).map(move |pairing| {
                (
                    None,
                    Box::new((pairing as u64..total).step_by(pairings)) as _,
                )
            }));
        }
        let due = (0..total).filter(|index| self.shard.holds(*index) && !done.contains(index));
        Box::new(
            due.enumerate()
                .map(|(place, index)| (Some(place), Box::new(std::iter::once(index)) as _)),
        )
    }

    fn work(
        &self,
        next_job: impl Fn() -> Option<Job>,
        over: &AtomicBool,
        finished: &mpsc::SyncSender<Finished>,
    ) {
        let (pairings, mut stable): (_, Stable) = (
            self.setup.pairings(),
            self.setup.engines.iter().map(|_| None).collect(),
        );
        let games = std::iter::from_fn(next_job)
            .flat_map(|(place, indices)| indices.map(move |index| (place, index)));
        for (place, index) in games.take_while(|_| !over.load(Ordering::Relaxed)) {
            let record = game::play(self, Fixture::new(index, &pairings), &mut stable);
            // An engine that we killed has not forfeited.
            if client::is_shutting_down() || finished.send((place, record)).is_err() {
                break;
            }
        }
        stable.into_iter().flatten().for_each(Client::quit);
    }

    /// Counts games in the order of the schedule, so that neither the records nor the sequential
    /// test depend on which games happen to end first.
    fn count(
        &self,
        finished: mpsc::Receiver<Finished>,
        done: u64,
        mut recorder: Option<Recorder>,
        summary: &mut Summary,
    ) -> Result<(), Failure> {
        let bar = progress_bar(self.total_games().div_ceil(self.shard.count))
            .with_position(done)
            .with_finish(indicatif::ProgressFinish::AndClear);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (place, record) in finished {
            early.insert(place.unwrap_or(due), record?);
            while let Some(record) = early.remove(&due) {
                due += 1;
                recorder
                    .as_mut()
                    .map_or(Ok(()), |recorder| recorder.append(&record))?;
                self.flush_log()?;
                summary.add(&record);
                bar.set_message(summary.score());
                bar.inc(1);
                if summary.is_decided() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn flush_log(&self) -> Result<(), Failure> {
        self.log.as_ref().map_or(Ok(()), |log| log.flush())
    }
}
