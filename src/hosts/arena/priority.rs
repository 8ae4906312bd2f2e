//! Work that must not hold up a move.

use std::{panic, thread};

/// Runs `work` on a thread that gives way to the others, and waits for it. `work` must take no lock
/// that a move needs. Only Linux has such a priority for one thread.
pub(super) fn in_the_background<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let humbly = || {
        #[cfg(target_os = "linux")]
        {
            const NICENESS: i32 = 15;
            let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), NICENESS);
        }
        work()
    };
    let outcome = thread::scope(|scope| scope.spawn(humbly).join());
    outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
}
