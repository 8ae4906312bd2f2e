//! The operating system as the engine's host.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use rand::rngs::SysRng;
use rand::{Rng, SeedableRng};

use crate::engine::host::{Host, Random};
use crate::engine::solver::forbid_avx2;

static SYSTEM: LazyLock<System> = LazyLock::new(|| {
    if std::env::var_os("DREADFISH_NO_AVX2").is_some() {
        forbid_avx2();
    }
    System {
        started: Instant::now(),
    }
});

pub(crate) struct System {
    started: Instant,
}

pub(crate) fn system() -> &'static System {
    &SYSTEM
}

impl Host for System {
    fn unseeded_random(&self) -> Random {
        // The thread's own generator will not do, as a forked process has a copy of it.
        Random::try_from_rng(&mut SysRng).expect("the operating system has entropy")
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn cores(&self) -> usize {
        // Finding out takes several system calls.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        *CORES
    }

    fn run_on_threads(&self, threads: usize, work: &(dyn Fn(usize) + Sync)) {
        thread::scope(|scope| {
            let mut for_this_thread = vec![0];
            for number in 1..threads {
                let started = thread::Builder::new().spawn_scoped(scope, move || work(number));
                if started.is_err() {
                    for_this_thread.push(number);
                }
            }
            for number in for_this_thread {
                work(number);
            }
        });
    }

    fn read_file(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        // Opening a pipe could block for ever.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn replace_file(&self, path: &Path, text: &str) -> io::Result<()> {
        // A link stays a link: it is its target that is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let tag = self.unseeded_random().next_u64();
        let draft = target.with_file_name(format!(".dreadfish-{tag:016x}.tmp"));
        let outcome = write_draft(&draft, &target, text).and_then(|()| fs::rename(&draft, &target));
        if outcome.is_err() {
            let _ = fs::remove_file(&draft);
        }
        outcome
    }
}

fn write_draft(draft: &Path, target: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(draft)?;
    if let Ok(existing) = fs::metadata(target) {
        file.set_permissions(existing.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.sync_all()
}
