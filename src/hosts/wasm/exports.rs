//! What JavaScript calls. Each instance of the module is one session.

use std::sync::{LazyLock, Mutex};

use super::imports::{host, is_stopped, progress, reply};
use crate::engine::host::lock;
use crate::engine::protocol::Session;

static SESSION: LazyLock<Mutex<Session>> = LazyLock::new(|| Mutex::new(Session::on(host())));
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
    let bytes = lock(&LINE);
    let line = String::from_utf8_lossy(&bytes);
    let stop = || is_stopped();
    let print = |line: &str| progress(line.as_ptr(), line.len());
    let stop = can_stop.then_some(&stop as _);
    for line in lock(&SESSION).send_watched(&line, stop, &print) {
        reply(line.as_ptr(), line.len());
    }
}
