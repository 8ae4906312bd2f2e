//! JavaScript as the engine's host.

use std::io;
use std::path::Path;
use std::time::Duration;

use rand::SeedableRng;

use crate::engine::host::{Host, Random};

#[link(wasm_import_module = "dreadfish")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// The milliseconds since 1970.
    #[cfg(feature = "site")]
    pub(super) safe fn date() -> f64;
    safe fn random_byte() -> u8;
    /// Whether the caller wants the search to end.
    #[cfg(not(feature = "site"))]
    pub(super) safe fn is_stopped() -> bool;
    /// Each takes one line of UTF-8, which it reads before it returns.
    pub(super) safe fn progress(start: *const u8, length: usize);
    pub(super) safe fn reply(start: *const u8, length: usize);
}

pub(crate) struct JavaScript;

pub(crate) fn host() -> &'static JavaScript {
    &JavaScript
}

impl Host for JavaScript {
    fn unseeded_random(&self) -> Random {
        Random::from_seed(std::array::from_fn(|_| random_byte()))
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }

    fn cores(&self) -> usize {
        1
    }

    fn run_on_threads(&self, threads: usize, work: &(dyn Fn(usize) + Sync)) {
        (0..threads).for_each(work);
    }

    fn read_file(&self, _: &Path, _: u64) -> io::Result<Vec<u8>> {
        Err(no_files())
    }

    fn replace_file(&self, _: &Path, _: &str) -> io::Result<()> {
        Err(no_files())
    }
}

fn no_files() -> io::Error {
    io::Error::other("the WebAssembly module has no files")
}
