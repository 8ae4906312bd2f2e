//! What JavaScript calls. Each instance of the module shares nothing with any other.

use std::sync::Mutex;

#[cfg(feature = "site")]
use super::actions::answer;
#[cfg(not(feature = "site"))]
use super::commands::answer;
use crate::engine::host::lock;

static LINE: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Where to write a line of so many bytes, before calling [`dreadfish_send`].
#[unsafe(no_mangle)]
extern "C" fn dreadfish_line(length: usize) -> *mut u8 {
    let mut line = lock(&LINE);
    line.resize(length, 0);
    line.as_mut_ptr()
}

/// Answers that line. `can_stop` says whether the caller has a way to end a search.
#[unsafe(no_mangle)]
extern "C" fn dreadfish_send(can_stop: bool) {
    answer(&String::from_utf8_lossy(&lock(&LINE)), can_stop);
}
