//! How far a diagnosis has got, on standard error.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};

use crate::engine::host::lock;
use crate::hosts::output::{progress_bar, warn};

/// Where no bar can be drawn, a line is printed so often.
const LINE_EVERY: Duration = Duration::from_secs(5);

/// It counts the games that are reviewed, and those that Dreadfish plays against fleets.
pub(super) struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    pub fn new() -> Progress {
        let bar = progress_bar(0).with_finish(ProgressFinish::AndClear);
        Progress {
            bar,
            last_line: Mutex::new(Instant::now()),
        }
    }

    pub fn expect(&self, games: usize) {
        self.bar.inc_length(games as u64);
    }

    pub fn count_game(&self) {
        self.bar.inc(1);
        let mut last_line = lock(&self.last_line);
        if self.bar.is_hidden() && last_line.elapsed() >= LINE_EVERY {
            *last_line = Instant::now();
            let games = self.bar.length().unwrap_or(0);
            warn(format!(
                "{}/{games} games reviewed or replayed",
                self.bar.position()
            ));
        }
    }
}
