//! Ctrl-C and termination signals. Engines have process groups of their own, so these signals never
//! reach them.

use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
use nix::sys::signal::{SigSet, Signal};

use crate::hosts::failure::Failure;
use crate::hosts::process::shut_down;

pub(super) const EXIT_CODE: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) fn has_happened() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

/// Notes a Ctrl-C that came as a key, and not as a signal.
pub(super) fn note() {
    INTERRUPTED.store(true, Ordering::SeqCst);
}

/// Under `nohup` a hangup is ignored, which the handlers below would undo. So this blocks the
/// signal instead, and must be called before any thread is started.
pub(super) fn keep_ignoring_hangups() {
    #[cfg(unix)]
    if are_hangups_ignored() {
        let _ = SigSet::from(Signal::SIGHUP).thread_block();
    }
}

/// Only Linux tells this without unsafe code. Elsewhere the sign is that `nohup` leaves no terminal
/// to write to.
#[cfg(unix)]
fn are_hangups_ignored() -> bool {
    use std::io::{IsTerminal, stderr, stdout};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & 1 << (Signal::SIGHUP as u32 - 1) != 0,
        None => !stdout().is_terminal() && !stderr().is_terminal(),
    }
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
    on_signal(handler)
}

/// The first signal is only noted, with this `notice`, so that the tool can finish what it does. A second exits.
#[cfg(feature = "gui")]
pub(super) fn finish_first(notice: &'static str) -> Result<(), Failure> {
    on_signal(move || {
        if INTERRUPTED.swap(true, Ordering::SeqCst) {
            exit();
        }
        crate::hosts::output::warn(notice);
    })
}

/// For tools that wait on a person: a signal runs `save` and exits.
pub(super) fn exit_after(save: impl Fn() + Send + 'static) -> Result<(), Failure> {
    let handler = move || {
        note();
        save();
        exit();
    };
    on_signal(handler)
}

#[cfg(not(windows))]
fn on_signal(handler: impl Fn() + Send + 'static) -> Result<(), Failure> {
    ctrlc::set_handler(handler).map_err(Failure::other)
}

/// When its console is closed, Windows ends a process as soon as the handler returns. The handler
/// of `ctrlc` returns at once, while tokio's holds on, which leaves us some seconds.
#[cfg(windows)]
fn on_signal(handler: impl Fn() + Send + 'static) -> Result<(), Failure> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let (mut key, mut pause, mut close, mut shutdown) = {
        let _context = runtime.enter();
        (ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_shutdown()?)
    };
    std::thread::Builder::new().spawn(move || {
        loop {
            runtime.block_on(async {
                tokio::select! {
                    _ = key.recv() => {}
                    _ = pause.recv() => {}
                    _ = close.recv() => {}
                    _ = shutdown.recv() => {}
                }
            });
            handler();
        }
    })?;
    Ok(())
}

pub(super) fn exit() {
    shut_down();
    std::process::exit(EXIT_CODE.into());
}
