//! Has one engine shoot at given fleets, in independent games under the referee.

use std::sync::Mutex;
use std::thread;

use indicatif::ProgressBar;

use super::Target;
use crate::engine::host::lock;
use crate::engine::rules::{Cell, Fleet};
use crate::engine::text::join;
use crate::games::game::Move;
use crate::games::record::Record;
use crate::games::side::{BySide, Side};
use crate::hosts::failure::Failure;
use crate::hosts::output::{progress_bar, with_stderr};
use crate::hosts::process::is_shutting_down;
use crate::hosts::referee::conditions::Conditions;
use crate::hosts::referee::game::{Referee, Sitting};
use crate::hosts::referee::roll_call::call;
use crate::hosts::referee::schedule::ScheduledGame;

pub(crate) struct FiringRange<'a> {
    conditions: &'a Conditions,
    name: String,
    referees: Vec<Referee<'a>>,
    games: u64,
    bar: ProgressBar,
}

impl<'a> FiringRange<'a> {
    /// Starts the engine. `games` is about how many will be played, for the progress bar.
    pub fn open(
        conditions: &'a Conditions,
        concurrency: usize,
        games: usize,
    ) -> Result<FiringRange<'a>, Failure> {
        let spec = &conditions.setup.engines[0];
        let arrival = call(spec, conditions, None)?;
        if let Some(unfit) = arrival.unfit {
            return Err(Failure::other(with_stderr(&unfit.reason, &unfit.stderr)));
        }
        let mut referees: Vec<Referee> =
            (0..concurrency).map(|_| Referee::new(conditions)).collect();
        referees[0].engines[0] = arrival.client;
        Ok(FiringRange {
            conditions,
            name: spec.name_given(&arrival.abilities),
            referees,
            games: 0,
            bar: progress_bar(games as u64),
        })
    }

    /// The engine's shots in one game against each of the `targets`. They are the same on any number
    /// of threads.
    pub fn shots_at(&mut self, targets: &[Target]) -> Result<Vec<Vec<Cell>>, Failure> {
        let mut shots = vec![Vec::new(); targets.len()];
        let jobs = Mutex::new((self.games..).zip(targets).zip(&mut shots));
        self.games += targets.len() as u64;
        let (conditions, bar) = (self.conditions, &self.bar);
        let next_job = || lock(&jobs).next();
        let work = |referee: &mut Referee| -> Result<(), Failure> {
            while let Some(((round, target), shots)) = next_job() {
                // After a failure, the other threads need not finish the batch.
                let drop_the_rest = |_: &Failure| lock(&jobs).by_ref().for_each(drop);
                *shots = play(referee, conditions, round, target).inspect_err(drop_the_rest)?;
                bar.inc(1);
            }
            Ok(())
        };
        thread::scope(|scope| {
            let mut workers = Vec::new();
            for referee in &mut self.referees {
                let started = thread::Builder::new().spawn_scoped(scope, || work(referee));
                workers.push(started.map_err(Failure::other)?);
            }
            let failed = |_| Failure::other("a worker has failed");
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().map_err(failed)?)
        })?;
        conditions.flush_log()?;
        Ok(shots)
    }

    /// Dismisses the engine, and returns its name.
    pub fn close(self) -> String {
        self.bar.finish_and_clear();
        self.referees.into_iter().for_each(Referee::dismiss_engines);
        self.name
    }
}

fn play(
    referee: &mut Referee,
    conditions: &Conditions,
    round: u64,
    target: &Target,
) -> Result<Vec<Cell>, Failure> {
    let game = ScheduledGame {
        number: round + 1,
        round,
        engines: BySide::new(0, 0),
        turn: Some(round),
    };
    let fleet = Fleet::complete(conditions.rules, &target.ships).map_err(Failure::other)?;
    referee.ghost = target.ghost;
    let sitting = referee.play(game, &BySide::new(None, Some(fleet)))?;
    if is_shutting_down() {
        return Err(Failure::other("interrupted"));
    }
    let failure = match sitting {
        Sitting::Played { record, .. } if record.game.has_finished(Side::A) => {
            return Ok(record
                .game
                .all_moves_of(Side::A)
                .flat_map(Move::cells)
                .collect());
        }
        Sitting::Played { record, .. } => failure_in(&record),
        Sitting::Prevented(_, withdrawal) => with_stderr(&withdrawal.reason, &withdrawal.stderr),
    };
    conditions.flush_log()?;
    Err(Failure::other(failure))
}

/// The message for a fleet that has made the engine fail. Such a fleet is the engine's worst.
fn failure_in(record: &Record) -> String {
    let forfeit = record.game.failure_of(Side::A);
    let cause = forfeit.map(|forfeit| with_stderr(&forfeit.reason, &forfeit.stderr));
    let fleet = join(
        record.game.fleet(Side::B).map_or(&[][..], Fleet::ships),
        ", ",
    );
    format!(
        "the engine did not sink the fleet {fleet}: {}",
        cause.unwrap_or_default()
    )
}
