//! Plays a schedule on several threads, and hands its games on in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;

use super::game::{Referee, Sitting};
use super::schedule::{Job, Jobs};
use super::scorebook::{KeptFleets, fleets_of};
use crate::engine::host::lock;
use crate::hosts::failure::Failure;
use crate::hosts::process::{is_shutting_down, shut_down};

struct FinishedGame {
    turn: u64,
    sitting: Result<Sitting, Failure>,
}

/// What the workers share.
pub(super) struct Workers<'a> {
    jobs: Mutex<Jobs<'a>>,
    is_paired: bool,
    is_over: AtomicBool,
}

impl<'a> Workers<'a> {
    pub fn new(jobs: Jobs<'a>, is_paired: bool) -> Workers<'a> {
        Workers {
            jobs: Mutex::new(jobs),
            is_paired,
            is_over: AtomicBool::new(false),
        }
    }

    /// Gives each of the `referees` a thread, and each game to `count`. If `count` breaks, the
    /// games that are under way are dropped.
    pub fn run<T>(
        &self,
        referees: &mut [Referee],
        count: impl FnMut(Sitting) -> Result<ControlFlow<T>, Failure>,
    ) -> Result<Option<T>, Failure> {
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(referees.len());
            let started = referees.iter_mut().try_for_each(|referee| {
                let sender = sender.clone();
                let work = move || self.work(referee, &sender);
                thread::Builder::new().spawn_scoped(scope, work).map(drop)
            });
            drop(sender);
            let outcome = started
                .map_err(|error| Failure::other(format!("cannot start a worker: {error}")))
                .and_then(|()| count_in_order(finished, count));
            self.is_over.store(true, Ordering::Relaxed);
            if outcome.is_err() {
                shut_down();
            }
            outcome
        })
    }

    fn work(&self, referee: &mut Referee, finished: &mpsc::SyncSender<FinishedGame>) {
        while let Some(Job {
            games,
            mut kept_fleets,
        }) = self.next_job()
        {
            for game in games {
                if self.is_over.load(Ordering::Relaxed) || is_shutting_down() {
                    referee.end_series();
                    return;
                }
                let sitting = referee.play(game, &kept_fleets);
                kept_fleets = match &sitting {
                    Ok(Sitting::Played { record, .. }) if self.is_paired => fleets_of(&record.game),
                    _ => KeptFleets::default(),
                };
                let Some(turn) = game.turn else { continue };
                // An engine that we killed has not forfeited.
                if is_shutting_down() || finished.send(FinishedGame { turn, sitting }).is_err() {
                    referee.end_series();
                    return;
                }
            }
            referee.end_series();
        }
    }

    fn next_job(&self) -> Option<Job> {
        lock(&self.jobs).next()
    }
}

/// Gives the games to `count` in the order of the schedule, so that neither the records, nor the
/// sequential test, nor a withdrawal depend on which games happen to end first.
fn count_in_order<T>(
    finished: mpsc::Receiver<FinishedGame>,
    mut count: impl FnMut(Sitting) -> Result<ControlFlow<T>, Failure>,
) -> Result<Option<T>, Failure> {
    let mut waiting = BTreeMap::new();
    let mut next_turn = 0;
    for FinishedGame { turn, sitting } in finished {
        waiting.insert(turn, sitting?);
        while let Some(sitting) = waiting.remove(&next_turn) {
            next_turn += 1;
            if let ControlFlow::Break(reason) = count(sitting)? {
                return Ok(Some(reason));
            }
        }
    }
    Ok(None)
}
