use std::fmt;
use std::time::{Duration, Instant};

/// How long each of many like pieces of work took.
#[derive(Default)]
pub(super) struct Times(Vec<Duration>);

impl Times {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let outcome = work();
        self.0.push(started.elapsed());
        outcome
    }

    fn millis(&self) -> impl Iterator<Item = f64> {
        self.0.iter().map(|time| time.as_secs_f64() * 1e3)
    }

    pub fn worst_millis(&self) -> f64 {
        self.millis().fold(0.0, f64::max)
    }

    pub fn mean_millis(&self) -> f64 {
        self.millis().sum::<f64>() / self.0.len() as f64
    }
}

impl fmt::Display for Times {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.0.len();
        let mean = self.mean_millis();
        let worst = self.worst_millis();
        write!(f, "{count} mean_ms {mean:.3} worst_ms {worst:.1}")
    }
}
