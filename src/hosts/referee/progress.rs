//! How a running match stands, on standard error.

use std::time::Duration;

use super::schedule::Schedule;
use crate::games::summary::Summary;
use crate::hosts::output::Progress;

pub(super) struct MatchProgress(Progress);

impl MatchProgress {
    pub fn new(schedule: &Schedule) -> MatchProgress {
        let progress = Progress::new(schedule.games_in_all(), Duration::ZERO);
        progress.bar.set_position(schedule.games_played());
        progress.bar.reset_eta();
        MatchProgress(progress)
    }

    /// After each game.
    pub fn show(&self, summary: &Summary) {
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
