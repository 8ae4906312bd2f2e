//! The module as an engine: each line is a command of the protocol.

use std::sync::{LazyLock, Mutex};

use super::imports::{host, is_stopped, progress, reply};
use crate::engine::host::lock;
use crate::engine::protocol::Session;

static SESSION: LazyLock<Mutex<Session>> = LazyLock::new(|| Mutex::new(Session::on(host())));

pub(super) fn answer(line: &str, can_stop: bool) {
    let stop = || is_stopped();
    let print = |line: &str| progress(line.as_ptr(), line.len());
    let stop = can_stop.then_some(&stop as _);
    for line in lock(&SESSION).send_watched(line, stop, &print) {
        reply(line.as_ptr(), line.len());
    }
}
