//! How far a diagnosis has got, on standard error.

use std::time::Duration;

use crate::hosts::output;

/// A diagnosis that is over sooner prints no line of progress.
const SILENCE: Duration = Duration::from_secs(5);

/// Counts the games that are reviewed, and those that Dreadfish plays against fleets.
/// The default shows nothing.
#[derive(Default)]
pub(super) struct Progress(Option<output::Progress>);

impl Progress {
    pub fn new() -> Progress {
        Progress(Some(output::Progress::new(0, SILENCE)))
    }

    pub fn expect(&self, games: usize) {
        if let Some(shown) = &self.0 {
            shown.bar.inc_length(games as u64);
        }
    }

    pub fn count_game(&self) {
        let Some(shown) = &self.0 else { return };
        shown.bar.inc(1);
        let (done, games) = (shown.bar.position(), shown.bar.length().unwrap_or(0));
        shown.tell(|| format!("{done}/{games} games reviewed or replayed"));
    }
}
