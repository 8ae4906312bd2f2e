//! How a running match stands, on standard error.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};

use super::schedule::Schedule;
use crate::games::summary::Summary;
use crate::hosts::output::{progress_bar, warn};

/// Where no bar can be drawn, a sequential test prints a line so often.
const LINE_EVERY: Duration = Duration::from_secs(2);

pub(super) struct MatchProgress {
    bar: ProgressBar,
    last_line: Option<Instant>,
}

impl MatchProgress {
    pub fn new(schedule: &Schedule) -> MatchProgress {
        let bar = progress_bar(schedule.games_in_all())
            .with_position(schedule.games_played())
            .with_finish(ProgressFinish::AndClear);
        MatchProgress {
            bar,
            last_line: None,
        }
    }

    /// After each game.
    pub fn show(&mut self, summary: &Summary) {
        self.bar.inc(1);
        let (Some(meeting), 2) = (summary.meeting(0, 1), summary.standings.len()) else {
            return;
        };
        let score = format!("{} - {}", meeting.score.wins, meeting.score.losses);
        let Some(test) = summary.sprt() else {
            return self.bar.set_message(score);
        };
        if !self.bar.is_hidden() {
            let [lower, upper] = test.bounds;
            let ratio = test.log_likelihood_ratio;
            self.bar
                .set_message(format!("{score}, LLR {ratio:.2} ({lower:.2}, {upper:.2})"));
        } else if self
            .last_line
            .is_none_or(|last| last.elapsed() >= LINE_EVERY)
        {
            self.last_line = Some(Instant::now());
            warn(format!("SPRT at {score}: {test}"));
        }
    }
}
