//! All that the engine needs from the world around it. Whoever runs the engine hands it in.

use std::io;
use std::panic::RefUnwindSafe;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// A generator whose output `rand` promises never to change.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// An operating system, or whatever stands in for one.
pub(crate) trait Host: Sync + RefUnwindSafe {
    /// A generator that nobody can predict.
    fn unseeded_random(&self) -> Random;

    /// The time since some fixed moment. It never runs backward.
    fn now(&self) -> Duration;

    /// How many threads can usefully run at once.
    fn cores(&self) -> usize;

    /// Calls `work` once with each number below `threads`, side by side if it can, and waits for
    /// all.
    fn run_on_threads(&self, threads: usize, work: &(dyn Fn(usize) + Sync));

    /// The start of a regular file, up to `most_bytes`.
    fn read_file(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>>;

    /// Writes a file whole, or leaves it as it was.
    fn replace_file(&self, path: &Path, text: &str) -> io::Result<()>;
}

/// The threads that a computation may use.
#[derive(Clone, Copy)]
pub(crate) enum Threads {
    One,
    Several {
        count: usize,
        host: &'static dyn Host,
    },
}

impl Threads {
    /// As many as are `wanted`, but no more than the host has cores.
    pub fn up_to(wanted: usize, host: &'static dyn Host) -> Threads {
        if wanted == 1 {
            return Threads::One;
        }
        let count = wanted.min(host.cores());
        Threads::Several { count, host }
    }

    pub fn count(self) -> usize {
        match self {
            Threads::One => 1,
            Threads::Several { count, .. } => count,
        }
    }

    /// The outcome of `job` for each number below `tasks`, in that order.
    pub fn map<T: Send + Sync>(self, tasks: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let Threads::Several { count, host } = self else {
            return (0..tasks).map(job).collect();
        };
        let outcomes: Vec<OnceLock<T>> = (0..tasks).map(|_| OnceLock::new()).collect();
        host.run_on_threads(count, &|thread| {
            for task in (thread..tasks).step_by(count) {
                outcomes[task].get_or_init(|| job(task));
            }
        });
        outcomes
            .into_iter()
            .filter_map(OnceLock::into_inner)
            .collect()
    }
}

/// Locks `mutex`, even if it is poisoned. A panic elsewhere is no reason to stop using what that
/// thread had locked.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
