//! Runs the games of a match on several workers, and counts each exactly once.

use std::collections::{BTreeMap, HashSet};
use std::iter::StepBy;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use indicatif::ProgressFinish;

use super::conditions::Conditions;
use super::game::Referee;
use super::report::resume;
use super::schedule::{Schedule, Shard};
use crate::engine::host::lock;
use crate::engine::text::join;
use crate::games::record::Record;
use crate::games::summary::Summary;
use crate::hosts::failure::Failure;
use crate::hosts::files::Recorder;
use crate::hosts::output::progress_bar;
use crate::hosts::process::{is_shutting_down, shut_down};

pub(crate) struct Match {
    pub conditions: Conditions,
    /// For each pair of engines.
    pub games: u64,
    pub shard: Shard,
    pub concurrency: usize,
    pub record: Option<PathBuf>,
    pub resume: bool,
}

/// Games that one worker plays in a row.
struct Job {
    /// Its place in the order of counting, or `None` if each game counts as soon as it ends.
    place: Option<usize>,
    indices: StepBy<Range<u64>>,
}

struct FinishedGame {
    place: Option<usize>,
    record: Result<Record, Failure>,
}

/// What the workers share.
struct Workers<'a> {
    conditions: &'a Conditions,
    schedule: &'a Schedule,
    jobs: Mutex<Box<dyn Iterator<Item = Job> + Send + 'a>>,
    has_started: Vec<AtomicBool>,
    is_over: AtomicBool,
}

impl Match {
    /// Plays until the schedule ends, the sequential test decides, or the engines are shut down.
    pub fn run(&self) -> Result<Summary, Failure> {
        let Conditions { rules, setup, .. } = &self.conditions;
        let mut summary = Summary::new(*rules, Some(setup));
        let done = match &self.record {
            Some(path) if self.resume && path.exists() => resume(path, setup, &mut summary)?,
            _ => HashSet::new(),
        };
        let recorder = self.record.as_deref().map(Recorder::open).transpose()?;
        let schedule = &Schedule::new(setup);
        let workers = &Workers {
            conditions: &self.conditions,
            schedule,
            jobs: Mutex::new(self.jobs(schedule, &done)),
            has_started: setup
                .engines
                .iter()
                .map(|_| AtomicBool::new(false))
                .collect(),
            is_over: AtomicBool::new(summary.is_decided()),
        };
        let outcome = thread::scope(|scope| {
            let finished = workers.start(self.concurrency, scope);
            let outcome = finished
                .and_then(|games| self.count(games, schedule, done.len(), recorder, &mut summary));
            workers.is_over.store(true, Ordering::Relaxed);
            if outcome.is_err() {
                shut_down();
            }
            outcome
        });
        // The log is wanted most when the match has failed.
        let logged = self.conditions.flush_log();
        outcome?;
        logged?;
        Ok(summary)
    }

    /// One job for each game; with learning, one for each pair of engines.
    fn jobs<'a>(
        &'a self,
        schedule: &Schedule,
        done: &'a HashSet<u64>,
    ) -> Box<dyn Iterator<Item = Job> + Send + 'a> {
        let pairs = schedule.pairs();
        let total = self.games * pairs;
        if self.conditions.setup.learn {
            let games_of = move |pair| Job {
                place: None,
                indices: (pair..total).step_by(pairs as usize),
            };
            return Box::new((0..pairs).map(games_of));
        }
        let due = (0..total).filter(|index| self.shard.holds(*index) && !done.contains(index));
        let one_game = |(place, index)| Job {
            place: Some(place),
            indices: (index..index + 1).step_by(1),
        };
        Box::new(due.enumerate().map(one_game))
    }

    /// Counts games in the order of the schedule, so that neither the records nor the sequential
    /// test depend on which games happen to end first.
    fn count(
        &self,
        finished: mpsc::Receiver<FinishedGame>,
        schedule: &Schedule,
        done_before: usize,
        mut recorder: Option<Recorder>,
        summary: &mut Summary,
    ) -> Result<(), Failure> {
        let own_games = (self.games * schedule.pairs()).div_ceil(self.shard.count);
        let bar = progress_bar(own_games)
            .with_position(done_before as u64)
            .with_finish(ProgressFinish::AndClear);
        let mut waiting = BTreeMap::new();
        let mut next_place = 0;
        for FinishedGame { place, record } in finished {
            waiting.insert(place.unwrap_or(next_place), record?);
            while let Some(record) = waiting.remove(&next_place) {
                next_place += 1;
                if let Some(recorder) = &mut recorder {
                    recorder.append(&record)?;
                }
                self.conditions.flush_log()?;
                summary.add(&record);

                let wins = summary.standings.iter().map(|standing| standing.wins);
                bar.set_message(join(wins, " - "));
                bar.inc(1);
                if summary.is_decided() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl Workers<'_> {
    /// The games come out of the channel as they end. It closes when all workers have stopped.
    fn start<'scope>(
        &'scope self,
        count: usize,
        scope: &'scope thread::Scope<'scope, '_>,
    ) -> Result<mpsc::Receiver<FinishedGame>, Failure> {
        let (sender, receiver) = mpsc::sync_channel(count);
        for _ in 0..count {
            let sender = sender.clone();
            let started = thread::Builder::new().spawn_scoped(scope, move || {
                let mut referee = Referee::new(self.conditions, &self.has_started);
                self.work(&mut referee, &sender);
                referee.dismiss_engines();
            });
            started.map_err(|error| Failure::other(format!("cannot start a worker: {error}")))?;
        }
        Ok(receiver)
    }

    fn work(&self, referee: &mut Referee, finished: &mpsc::SyncSender<FinishedGame>) {
        while let Some(Job { place, indices }) = self.next_job() {
            for index in indices {
                if self.is_over.load(Ordering::Relaxed) {
                    return;
                }
                let record = referee.play(self.schedule.game(index));
                // An engine that we killed has not forfeited.
                if is_shutting_down() || finished.send(FinishedGame { place, record }).is_err() {
                    return;
                }
            }
        }
    }

    fn next_job(&self) -> Option<Job> {
        lock(&self.jobs).next()
    }
}
