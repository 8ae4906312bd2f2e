//! The protocol within the process.

use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Instant;

use numpy::PyArrayDyn;
use pyo3::prelude::*;

use super::arguments::{bad, check_single_shots};
use super::observation::Observation;
use super::workers::WATCH_INTERVAL;
use crate::engine::host::lock;
use crate::engine::protocol::Session;

#[pyclass(frozen, name = "Session", module = "_dreadfish.native")]
pub(super) struct NativeSession(Mutex<Session>);

#[pymethods]
impl NativeSession {
    #[new]
    fn new() -> NativeSession {
        NativeSession(Mutex::new(Session::new()))
    }

    /// The lines that answer `line`. A signal ends a search, and is then raised.
    fn send(&self, py: Python<'_>, line: &str) -> PyResult<Vec<String>> {
        let signal = OnceLock::new();
        let caller = thread::current().id();
        let looked = Mutex::new(Instant::now());
        // Python hands signals to the calling thread alone, and its GIL is too dear to take often.
        let stop = || {
            if signal.get().is_none()
                && thread::current().id() == caller
                && lock(&looked).elapsed() > WATCH_INTERVAL
            {
                if let Err(raised) = Python::attach(|py| py.check_signals()) {
                    signal.get_or_init(|| raised);
                }
                *lock(&looked) = Instant::now();
            }
            signal.get().is_some()
        };
        let lines = py.detach(|| lock(&self.0).send_watched(line, Some(&stop), &|_| ()));
        signal.into_inner().map_or(Ok(lines), Err)
    }

    /// Of the board that the engine shoots at.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let seen = py.detach(|| lock(&self.0).engine().seen().clone());
        let rules = check_single_shots(*seen.rules())?;
        let observation = Observation::of(&seen)
            .ok_or_else(|| bad("a position from a picture has no observation"));
        observation?.to_numpy(py, &rules)
    }
}
