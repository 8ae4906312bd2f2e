//! Ctrl-C and termination signals. Engines have process groups of their own, so those never reach them.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::hosts::failure::Failure;
use crate::hosts::process::shut_down;

pub(super) const EXIT_CODE: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn has_happened() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// For a Ctrl-C that came as a key, and not as a signal.
pub(super) fn note() {
    INTERRUPTED.store(true, Ordering::SeqCst);
}

/// The first signal only kills the engines, upon which the tool winds up by itself. A second exits.
pub(super) fn wind_up() -> Result<(), Failure> {
    let handler = || {
        if INTERRUPTED.swap(true, Ordering::SeqCst) {
            exit()
        } else {
            shut_down()
        }
    };
    ctrlc::set_handler(handler).map_err(Failure::other)
}

/// For tools that wait on a person: a signal runs `save` and exits.
pub(super) fn exit_after(save: impl Fn() + Send + 'static) -> Result<(), Failure> {
    let handler = move || {
        note();
        save();
        exit();
    };
    ctrlc::set_handler(handler).map_err(Failure::other)
}

fn exit() {
    shut_down();
    std::process::exit(EXIT_CODE.into());
}
