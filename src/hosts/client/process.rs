//! Child processes, each in a group of its own, so that nothing that they start outlives us.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::EngineSpec;
use super::pipe::Pipe;
use crate::hosts::support::lock;

/// How much of the end of a child's standard error is kept.
const COMPLAINT_BYTES: usize = 1024;

const HOW_TO_NAME: &str = "cmd= takes one program, as in cmd=./bot or cmd=python3 arg=bot.py";

type Group = Mutex<Box<dyn ChildWrapper>>;

static GROUPS: Mutex<Vec<Weak<Group>>> = Mutex::new(Vec::new());
static SHUTTING_DOWN: AtomicBool = AtomicBool::new(false);

pub(super) struct Process {
    group: Arc<Group>,
    complaint: Arc<Mutex<Vec<u8>>>,
    listener: JoinHandle<()>,
}

impl Process {
    pub fn spawn(spec: &EngineSpec) -> io::Result<(Process, Pipe)> {
        if let Some(dir) = spec.dir.as_ref().filter(|dir| !Path::new(dir).is_dir()) {
            return Err(io::Error::other(format!("dir={dir} is not a directory")));
        }
        let program = program(spec)?;
        let mut command = CommandWrap::with_new(&program, |command| {
            command
                .args(&spec.args)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
            command.current_dir(spec.dir.as_deref().unwrap_or("."));
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let mut groups = lock(&GROUPS);
        if is_shutting_down() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut child = command.spawn().map_err(|error| {
            io::Error::other(format!("{}: {error}; {HOW_TO_NAME}", program.display()))
        })?;
        let pipes = child
            .stdin()
            .take()
            .zip(child.stdout().take())
            .zip(child.stderr().take());
        let (group, complaint) = (Arc::new(Mutex::new(child)), Arc::default());
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        let (((input, output), errors), tail) = (
            pipes.ok_or(io::ErrorKind::BrokenPipe)?,
            Arc::clone(&complaint),
        );
        let listener = std::thread::Builder::new().spawn(move || keep_tail(errors, &tail))?;
        Ok((
            Process {
                group,
                complaint,
                listener,
            },
            Pipe::new(input, output)?,
        ))
    }

    /// How it ended, if it does so within `patience`.
    pub fn exit_status(&self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let (status, late) = (
                lock(&self.group).inner_mut().try_wait().ok().flatten(),
                started.elapsed() > patience,
            );
            if late || (status.is_some() && self.listener.is_finished()) {
                return status;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// The last line that it wrote to standard error.
    pub fn complaint(&self) -> Option<String> {
        String::from_utf8_lossy(&lock(&self.complaint))
            .lines()
            .map(str::trim)
            .rfind(|line| !line.is_empty())
            .map(str::to_owned)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut group = lock(&self.group);
        kill(&mut group);
        let _ = group.wait();
    }
}

/// The child is killed by itself too, in case it has left its group.
fn kill(group: &mut Box<dyn ChildWrapper>) {
    let _ = group.start_kill();
    let _ = group.inner_mut().start_kill();
}

/// A bare name is looked up in `PATH`; a relative path is tried in `dir`, then where we stand.
fn program(spec: &EngineSpec) -> io::Result<PathBuf> {
    let Some(cmd) = spec.cmd.as_ref().map(Path::new) else {
        return std::env::current_exe();
    };
    if cmd.components().count() < 2 {
        return Ok(cmd.into());
    }
    std::path::absolute(
        spec.dir
            .as_ref()
            .map(|dir| Path::new(dir).join(cmd))
            .filter(|path| path.exists())
            .unwrap_or_else(|| cmd.into()),
    )
}

/// Reads all that comes, so that the child never blocks on it.
fn keep_tail(mut errors: ChildStderr, tail: &Mutex<Vec<u8>>) {
    let mut chunk = vec![0; 1 << 16];
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        let mut tail = lock(tail);
        tail.extend(&chunk[length.saturating_sub(COMPLAINT_BYTES)..length]);
        let excess = tail.len().saturating_sub(COMPLAINT_BYTES);
        tail.drain(..excess);
    }
}

/// Whether engines are being killed, so that their failures mean nothing.
pub(crate) fn is_shutting_down() -> bool {
    SHUTTING_DOWN.load(Ordering::SeqCst)
}

/// Kills every engine and all that they started. No other can be started afterwards.
pub(crate) fn shut_down() {
    SHUTTING_DOWN.store(true, Ordering::SeqCst);
    let groups = lock(&GROUPS);
    groups
        .iter()
        .filter_map(Weak::upgrade)
        .for_each(|group| kill(&mut lock(&group)));
    #[cfg(target_os = "linux")]
    if !groups.is_empty() && rustix::process::child_subreaper().is_ok_and(|reaper| reaper.is_some())
    {
        kill_orphans();
    }
}

/// On Linux, lets [`shut_down`] find descendants that have left their engine's group. It cannot
/// tell those from others, so a tool that starts anything but engines, such as a browser, must not call this.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

#[cfg(target_os = "linux")]
fn kill_orphans() {
    use rustix::process::{Pid, Signal, getpgrp, kill_process};
    /// Each round hands us the children of those that it killed.
    const ROUNDS: usize = 200;

    let (us, our_group) = (
        std::process::id().to_string(),
        getpgrp().as_raw_nonzero().to_string(),
    );
    let orphan = |entry: io::Result<std::fs::DirEntry>| {
        let stat = std::fs::read_to_string(entry.ok()?.path().join("stat")).ok()?;
        let [state, parent, group, ..] =
            stat.rsplit_once(") ")?.1.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        // A child in our own group is no engine's: a shell that we replaced may have started it.
        (parent == us && state != "Z" && group != our_group)
            .then(|| Pid::from_raw(stat.split(' ').next()?.parse().ok()?))?
    };
    for _ in 0..ROUNDS {
        let killed = std::fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .filter_map(orphan)
            .filter(|&pid| kill_process(pid, Signal::KILL).is_ok());
        if killed.count() == 0 {
            break;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}
