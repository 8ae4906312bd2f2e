//! Long work on several threads, without the GIL, that Ctrl-C can stop.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::engine::host::{Host, lock};
use crate::engine::solver::Interrupt;
use crate::hosts::system::system;

/// How often the calling thread takes the GIL, to look for a signal and to tell of progress.
pub(super) const WATCH_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Workers<'py> {
    /// The number of threads, or 0 for one on each core.
    pub threads: usize,
    /// A function that is called with the number of jobs that have been begun.
    pub progress: Bound<'py, PyAny>,
}

impl Workers<'_> {
    /// The outcomes of so many `jobs`, in their order, or the failure of the first that fails. Each
    /// thread has a state of its own, from `start`. A job should end soon once its interrupt
    /// returns true, and its outcome is then dropped.
    pub fn map<State, T: Send>(
        &self,
        jobs: usize,
        start: impl Fn() -> PyResult<State> + Sync,
        job: impl Fn(&mut State, usize, Interrupt) -> PyResult<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let threads = match self.threads {
            0 => system().cores(),
            wanted => wanted.min(system().cores()),
        };
        let next = AtomicUsize::new(0);
        let skip_the_rest = || next.store(jobs, Ordering::Relaxed);
        let is_interrupted = AtomicBool::new(false);
        let interrupt = || is_interrupted.load(Ordering::Relaxed);
        let give_up = |_: &PyErr| {
            skip_the_rest();
            is_interrupted.store(true, Ordering::Relaxed);
        };
        let outcomes = Mutex::new(Vec::from_iter((0..jobs).map(|_| None)));
        let work = || -> PyResult<()> {
            let mut state = start().inspect_err(|_| skip_the_rest())?;
            while let Some(index) =
                Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < jobs)
            {
                let outcome = job(&mut state, index, &interrupt).inspect_err(|_| skip_the_rest());
                lock(&outcomes)[index] = Some(outcome);
            }
            Ok(())
        };
        let progress = self.progress.clone().unbind();
        let watch = |py: Python<'_>| {
            py.check_signals()?;
            progress.call1(py, (next.load(Ordering::Relaxed).min(jobs),))
        };
        self.progress.py().detach(|| {
            thread::scope(|scope| -> PyResult<()> {
                let (sender, endings) = mpsc::channel();
                for sender in vec![sender; threads.min(jobs).max(1)] {
                    thread::Builder::new().spawn_scoped(scope, move || sender.send(work()))?;
                }
                loop {
                    match endings.recv_timeout(WATCH_INTERVAL) {
                        Ok(ending) => ending?,
                        Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
                        Err(mpsc::RecvTimeoutError::Timeout) => {
                            drop(Python::attach(watch).inspect_err(give_up)?)
                        }
                    }
                }
            })
        })?;
        // Jobs are begun in order, so any that was skipped comes after a failure.
        std::mem::take(&mut *lock(&outcomes))
            .into_iter()
            .flatten()
            .collect()
    }
}

/// Fails once the work is interrupted. A job calls this between its steps.
pub(super) fn check(interrupt: Interrupt) -> PyResult<()> {
    match interrupt() {
        true => Err(PyKeyboardInterrupt::new_err(())),
        false => Ok(()),
    }
}
