//! How far a diagnosis has got, on standard error.

use std::time::Duration;

use crate::hosts::output;

/// A diagnosis that is over sooner prints no line of progress.
const SILENCE: Duration = Duration::from_secs(5);

/// Counts the games that are reviewed, and those that Dreadfish plays against fleets.
pub(super) struct Progress(output::Progress);

impl Progress {
    pub fn new() -> Progress {
        Progress(output::Progress::new(0, SILENCE))
    }

    pub fn expect(&self, games: usize) {
        self.0.bar.inc_length(games as u64);
    }

    pub fn count_game(&self) {
        let bar = &self.0.bar;
        bar.inc(1);
        let (done, games) = (bar.position(), bar.length().unwrap_or(0));
        self.0
            .tell(|| format!("{done}/{games} games reviewed or replayed"));
    }
}
