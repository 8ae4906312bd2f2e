//! The games of a match: each is counted once, and an engine that cannot go on is withdrawn.

use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use super::game::{Referee, Sitting};
use super::plan::Match;
use super::roll_call::Arrival;
use super::schedule::Schedule;
use super::scorebook::Scorebook;
use super::workers::Workers;
use crate::engine::text::printable;
use crate::games::forfeit::Forfeit;
use crate::games::record::{Attendance, Entry, Record, Withdrawal};
use crate::games::side::BySide;
use crate::games::summary::{GamePlace, Summary};
use crate::hosts::failure::Failure;
use crate::hosts::files::Recorder;
use crate::hosts::output::{Progress, warn};

/// What a match has come to.
pub(crate) struct MatchOutcome {
    pub summary: Summary,
    /// Whether any two engines that were to meet have not been withdrawn.
    pub has_rivals: bool,
}

/// A match that is under way. It is played in stages, each until an engine is withdrawn.
pub(super) struct Contest<'a> {
    pub plan: &'a Match,
    pub scorebook: Scorebook,
    pub recorder: Option<Recorder>,
    /// If there is a file, a game is known by its place there, as `review` takes it.
    pub games_on_file: Option<u64>,
}

/// The engines that are to leave, by name. None leaves if the sequential test ends a stage.
type Leaving = Vec<(String, Withdrawal)>;

impl Contest<'_> {
    pub fn play(mut self, arrivals: Vec<Option<Arrival>>) -> Result<MatchOutcome, Failure> {
        let conditions = &self.plan.conditions;
        let mut referees: Vec<Referee> = (0..self.plan.concurrency)
            .map(|_| Referee::new(conditions))
            .collect();
        for (engine, arrival) in arrivals.into_iter().enumerate() {
            let name = &conditions.setup.engines[engine].name;
            self.admit(name, arrival.as_ref())?;
            if let Some(mut client) = arrival.and_then(|arrival| arrival.client) {
                client.name.clone_from(name);
                referees[0].engines[engine] = Some(client);
            }
        }
        let has_rivals = self.play_stages(&mut referees)?;
        thread::scope(|scope| {
            for referee in referees {
                // Without a thread the referee is dropped, which kills its engines.
                let _ = thread::Builder::new().spawn_scoped(scope, || referee.dismiss_engines());
            }
        });
        let summary = self.scorebook.summary;
        Ok(MatchOutcome {
            summary,
            has_rivals,
        })
    }

    /// Notes it if an engine is not to play, or is back after a withdrawal.
    fn admit(&mut self, name: &str, arrival: Option<&Arrival>) -> Result<(), Failure> {
        let was_withdrawn = self.scorebook.is_withdrawn(name);
        let Some(arrival) = arrival else {
            let withdrawal = Withdrawal {
                reason: format!("the match was resumed without {}", printable(name)),
                stderr: Vec::new(),
            };
            return if was_withdrawn {
                Ok(())
            } else {
                self.withdraw(name, withdrawal)
            };
        };
        if self.plan.conditions.setup.learn {
            arrival.warn_if_it_cannot_learn(name);
        }
        match &arrival.unfit {
            Some(withdrawal) => self.withdraw(name, withdrawal.clone()),
            None if was_withdrawn => self.readmit(name),
            None => Ok(()),
        }
    }

    /// Returns whether anyone is left to play.
    fn play_stages(&mut self, referees: &mut [Referee]) -> Result<bool, Failure> {
        let Match {
            conditions,
            games,
            shard,
            ..
        } = self.plan;
        let setup = &conditions.setup;
        loop {
            let schedule = Schedule::new(setup, *games, *shard, &self.scorebook);
            if !schedule.has_rivals() || self.scorebook.summary.is_decided() {
                return Ok(schedule.has_rivals());
            }
            let progress = MatchProgress::new(&schedule);
            let workers = Workers::new(schedule.jobs(), setup.paired);
            let leaving = workers.run(referees, |sitting| {
                let leaving = self.count(sitting)?;
                progress.show(&self.scorebook.summary);
                let goes_on = leaving.is_empty() && !self.scorebook.summary.is_decided();
                Ok(if goes_on {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(leaving)
                })
            })?;
            drop(progress);
            let Some(leaving) = leaving else {
                return Ok(true);
            };
            for (name, withdrawal) in leaving {
                self.withdraw(&name, withdrawal)?;
            }
        }
    }

    fn count(&mut self, sitting: Sitting) -> Result<Leaving, Failure> {
        let (record, is_unsupported) = match sitting {
            Sitting::Played {
                record,
                is_unsupported,
            } => (record, is_unsupported),
            Sitting::Prevented(engine, withdrawal) => {
                let name = self.plan.conditions.setup.engines[engine].name.clone();
                return self.unfit(vec![(name, withdrawal)]);
            }
        };
        let unable = self.unable_to_play(&record, is_unsupported);
        if !unable.is_empty() {
            return self.unfit(unable);
        }
        self.games_on_file = self.games_on_file.map(|games| games + 1);
        let in_schedule = record.origin.as_ref().map_or(0, |origin| origin.number);
        let game = self.games_on_file.unwrap_or(in_schedule);
        self.enter(&Entry::Game(record.clone()), game)?;
        Ok(self.failing_too_often(&record))
    }

    /// The engines that leave for having answered `error unsupported`. Once an engine has finished
    /// a game, it can no longer get out of the match by that answer.
    fn unable_to_play(&self, record: &Record, is_unsupported: BySide<bool>) -> Leaving {
        let mut leaving = Vec::new();
        for &side in record.game.players() {
            let name = &record.names[side];
            let is_new = !self.scorebook.form(name).has_finished_a_game;
            if let Some(failure) = record.game.failure_of(side)
                && is_unsupported[side]
                && is_new
            {
                leaving.push((
                    name.clone(),
                    withdrawal_after("it does not support this match", failure),
                ));
            }
        }
        leaving
    }

    fn failing_too_often(&self, record: &Record) -> Leaving {
        let mut leaving = Vec::new();
        for &side in record.game.players() {
            let name = &record.names[side];
            let forfeits = self.scorebook.form(name).forfeits_in_a_row;
            if let Some(failure) = record.game.failure_of(side)
                && self
                    .plan
                    .withdraw_after
                    .is_some_and(|most| forfeits >= most)
            {
                let cause = format!("forfeits in a row: {forfeits}; the last time");
                leaving.push((name.clone(), withdrawal_after(&cause, failure)));
            }
        }
        leaving
    }

    /// Lets engines that cannot play leave, or stops the match if no engine may be withdrawn.
    fn unfit(&self, leaving: Leaving) -> Result<Leaving, Failure> {
        match (self.plan.withdraw_after, leaving.first()) {
            (None, Some((_, withdrawal))) => Err(self.plan.stopped_by(withdrawal)),
            _ => Ok(leaving),
        }
    }

    fn withdraw(&mut self, name: &str, withdrawal: Withdrawal) -> Result<(), Failure> {
        let reason = printable(&withdrawal.reason);
        warn(format!(
            "warning: {} is withdrawn: {reason}",
            printable(name)
        ));
        self.note_attendance(name, Some(withdrawal))
    }

    fn readmit(&mut self, name: &str) -> Result<(), Failure> {
        if self.scorebook.form(name).forfeits_in_a_row > 0 {
            warn(format!(
                "warning: {} is back, and its forfeits stand; for a clean start, enter it under a new name",
                printable(name)
            ));
        }
        self.note_attendance(name, None)
    }

    fn note_attendance(
        &mut self,
        name: &str,
        withdrawal: Option<Withdrawal>,
    ) -> Result<(), Failure> {
        let setup = &self.plan.conditions.setup;
        let place = setup.engines.iter().position(|spec| spec.name == name);
        let attendance = Attendance {
            rules: self.plan.conditions.rules,
            setup: setup.excerpt(place.as_slice()),
            name: name.into(),
            withdrawal,
        };
        self.enter(&Entry::Attendance(Box::new(attendance)), 0)
    }

    fn enter(&mut self, entry: &Entry, game: u64) -> Result<(), Failure> {
        if let Some(recorder) = &mut self.recorder {
            recorder.append(entry)?;
        }
        self.plan.conditions.flush_log()?;
        self.scorebook.add(entry, &GamePlace { game, file: None });
        Ok(())
    }
}

fn withdrawal_after(cause: &str, failure: &Forfeit) -> Withdrawal {
    Withdrawal {
        reason: format!("{cause}: {}", failure.reason),
        stderr: failure.stderr.clone(),
    }
}

struct MatchProgress(Progress);

impl MatchProgress {
    fn new(schedule: &Schedule) -> MatchProgress {
        let progress = Progress::new(schedule.games_in_all(), Duration::ZERO);
        progress.bar.set_position(schedule.games_played());
        progress.bar.reset_eta();
        MatchProgress(progress)
    }

    /// Counts one more game, and shows the score.
    fn show(&self, summary: &Summary) {
        let bar = &self.0.bar;
        bar.inc(1);
        let (Some(meeting), 2) = (summary.meeting(0, 1), summary.standings.len()) else {
            return;
        };
        let score = format!("{} - {}", meeting.score.wins, meeting.score.losses);
        let Some(test) = summary.sprt() else {
            return bar.set_message(score);
        };
        let [lower, upper] = test.bounds;
        let ratio = test.log_likelihood_ratio;
        bar.set_message(format!("{score}, LLR {ratio:.2} ({lower:.2}, {upper:.2})"));
        self.0.tell(|| format!("SPRT at {score}: {test}"));
    }
}
