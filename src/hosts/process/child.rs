//! One child process: starting it, and learning how it ended.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;
use thiserror::Error;

use super::groups::{ProcessGroup, kill, spawn_group};
use super::pipe::Pipe;
use crate::engine::host::lock;
use crate::games::client::EngineSpec;

/// How much of the end of a child's standard error is kept.
const COMPLAINT_BYTES: usize = 1024;

#[derive(Debug, Error)]
enum SpawnError {
    #[error("dir={0} is not a directory")]
    Folder(String),
    #[error(
        "{}: {cause}; cmd= takes one program, as in cmd=./bot or cmd=python3 arg=bot.py",
        .program.display()
    )]
    Program { program: PathBuf, cause: io::Error },
}

/// Dropping it kills the child and its group.
pub(super) struct ChildProcess {
    group: Arc<ProcessGroup>,
    end_of_stderr: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
}

impl ChildProcess {
    pub fn spawn(spec: &EngineSpec) -> io::Result<(ChildProcess, Pipe)> {
        if let Some(dir) = &spec.dir
            && !Path::new(dir).is_dir()
        {
            return Err(io::Error::other(SpawnError::Folder(dir.clone())));
        }
        let program = program(spec)?;
        let command = CommandWrap::with_new(&program, |command| {
            command.args(&spec.args);
            command.current_dir(spec.dir.as_deref().unwrap_or("."));
            command.stdin(Stdio::piped());
            command.stdout(Stdio::piped());
            command.stderr(Stdio::piped());
        });
        let group = spawn_group(command)
            .map_err(|cause| io::Error::other(SpawnError::Program { program, cause }))?;

        let mut child = lock(&group);
        let stdin = child.stdin().take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stdout = child.stdout().take().ok_or(io::ErrorKind::BrokenPipe)?;
        let stderr = child.stderr().take().ok_or(io::ErrorKind::BrokenPipe)?;
        drop(child);

        let end_of_stderr = Arc::default();
        let end = Arc::clone(&end_of_stderr);
        let stderr_reader = thread::Builder::new().spawn(move || keep_end(stderr, &end))?;
        let process = ChildProcess {
            group,
            end_of_stderr,
            stderr_reader,
        };
        Ok((process, Pipe::new(stdin, stdout)?))
    }

    /// How it ended, if it does so within `patience`. That time also serves to read its last words.
    pub fn exit_status(&self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = lock(&self.group).inner_mut().try_wait().ok().flatten();
            let has_said_all = status.is_some() && self.stderr_reader.is_finished();
            if has_said_all || started.elapsed() > patience {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// The last line that it wrote to standard error.
    pub fn complaint(&self) -> Option<String> {
        let bytes = lock(&self.end_of_stderr);
        let text = String::from_utf8_lossy(&bytes);
        let last = text.lines().map(str::trim).rfind(|line| !line.is_empty())?;
        Some(last.to_owned())
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        kill(&self.group);
        let _ = lock(&self.group).wait();
    }
}

/// A bare name is looked up in `PATH`; a relative path is tried in `dir`, then where we stand.
fn program(spec: &EngineSpec) -> io::Result<PathBuf> {
    let Some(cmd) = spec.cmd.as_ref().map(Path::new) else {
        return std::env::current_exe();
    };
    if cmd.components().count() < 2 {
        return Ok(cmd.into());
    }
    let in_dir = spec.dir.as_ref().map(|dir| Path::new(dir).join(cmd));
    let found = in_dir.as_deref().filter(|path| path.exists());
    std::path::absolute(found.unwrap_or(cmd))
}

/// Reads all that comes, so that the child never blocks on it.
fn keep_end(mut stderr: ChildStderr, end: &Mutex<Vec<u8>>) {
    let mut chunk = vec![0; 1 << 16];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        let mut end = lock(end);
        end.extend(&chunk[length.saturating_sub(COMPLAINT_BYTES)..length]);
        let excess = end.len().saturating_sub(COMPLAINT_BYTES);
        end.drain(..excess);
    }
}
