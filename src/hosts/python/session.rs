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
use crate::engine::player::{Engine, Opponents};
use crate::engine::protocol::{Session, profile_file};

/// The fields of [`Opponents`], with each profile as its text.
type Memory = (Vec<String>, Option<String>, Option<String>, bool);

#[pyclass(frozen, name = "Session", module = "_dreadfish.native")]
pub(super) struct NativeSession(Mutex<Session>);

impl NativeSession {
    /// A copy of the engine, with its rules and its prior.
    pub fn engine(&self) -> Engine {
        lock(&self.0).engine().clone()
    }
}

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

    /// All that the engine has learnt, without the game in progress.
    fn memory(&self, py: Python<'_>) -> Memory {
        let opponents = py.detach(|| lock(&self.0).engine().opponents().clone());
        let as_text = |(name, profile): (&String, _)| profile_file::write(name, profile);
        let profiles = opponents.profiles.iter().map(as_text).collect();
        (
            profiles,
            opponents.selected,
            opponents.playing,
            opponents.is_chosen,
        )
    }

    /// Takes over the `memory` of an engine whose game this one has restored.
    fn set_memory(&self, py: Python<'_>, memory: Memory) -> PyResult<()> {
        let (profiles, selected, playing, is_chosen) = memory;
        let read = |text: &String| profile_file::read(text.as_bytes()).map_err(bad);
        let profiles = profiles.iter().map(read).collect::<PyResult<_>>()?;
        let opponents = Opponents {
            profiles,
            selected,
            playing,
            is_chosen,
        };
        py.detach(|| lock(&self.0).engine().set_opponents(opponents));
        Ok(())
    }

    /// A `profile` that was saved during the engine's game, without that game unless it is over.
    fn profile_before_game(&self, profile: &[u8]) -> PyResult<String> {
        let (name, mut profile) = profile_file::read(profile).map_err(bad)?;
        let mut session = lock(&self.0);
        let engine = session.engine();
        if engine.winner().is_none() {
            profile.forget_if_last(&engine.game_so_far());
        }
        Ok(profile_file::write(&name, &profile))
    }

    /// The observation of the board that the engine shoots at.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let seen = py.detach(|| lock(&self.0).engine().seen().clone());
        let rules = check_single_shots(*seen.rules())?;
        let observation = Observation::of(&seen)
            .ok_or_else(|| bad("a position from a picture has no observation"));
        observation?.to_numpy(py, &rules)
    }
}
