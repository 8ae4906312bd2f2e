//! One child process: starting it, and learning how it ended.

use std::io::{self, ErrorKind, Read};
use std::process::{ChildStderr, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;

use super::groups::{ProcessGroup, kill, spawn_group};
use super::pipe::Pipe;
use super::program::{explain, program};
use crate::engine::host::lock;
use crate::games::client::{Breakage, EXIT_PATIENCE, EngineSpec, LaunchError, StderrLines};

/// A child is looked at again after these pauses, each twice as long as the one before.
const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);

pub(super) type SharedStderr = Arc<Mutex<StderrLines>>;

/// Dropping it kills the child and its group.
pub(super) struct ChildProcess {
    group: Arc<ProcessGroup>,
    stderr_reader: Option<JoinHandle<()>>,
}

impl ChildProcess {
    pub fn spawn(
        spec: &EngineSpec,
        stderr_lines: &SharedStderr,
    ) -> Result<(ChildProcess, Pipe), LaunchError> {
        let mut command = program(spec)?;
        command.args(&spec.args);
        command.current_dir(spec.folder());
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped());
        command.stderr(Stdio::piped());
        let command = CommandWrap::from(command);
        let mut process = ChildProcess {
            group: spawn_group(command).map_err(|error| explain(spec, &error))?,
            stderr_reader: None,
        };
        let pipe = process.connect(Arc::clone(stderr_lines))?;
        Ok((process, pipe))
    }

    fn connect(&mut self, stderr_lines: SharedStderr) -> io::Result<Pipe> {
        let mut child = lock(&self.group);
        let stdin = child.stdin().take().ok_or(ErrorKind::BrokenPipe)?;
        let stdout = child.stdout().take().ok_or(ErrorKind::BrokenPipe)?;
        let stderr = child.stderr().take().ok_or(ErrorKind::BrokenPipe)?;
        let reader = thread::Builder::new().spawn(move || read_all(stderr, &stderr_lines))?;
        self.stderr_reader = Some(reader);
        Pipe::new(stdin, stdout)
    }

    /// How it ended, if it does so within `patience`. That time also serves to read its last words.
    pub fn exit_status(&self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        let mut pause = SHORTEST_PAUSE;
        loop {
            let status = lock(&self.group).inner_mut().try_wait().ok().flatten();
            let has_said_all = self.stderr_reader.iter().all(JoinHandle::is_finished);
            if status.is_some() && has_said_all || started.elapsed() > patience {
                return status;
            }
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    /// What an `error` on its pipes, which were allowed `patience`, says of it.
    pub fn breakage(&self, error: ErrorKind, patience: Duration) -> Breakage {
        let timed_out = error == ErrorKind::TimedOut;
        // A child whose pipe has closed is most likely on its way out.
        let wait = if timed_out {
            Duration::ZERO
        } else {
            EXIT_PATIENCE
        };
        match self.exit_status(wait) {
            Some(status) => Breakage::Exited {
                status: status.to_string(),
                is_success: status.success(),
            },
            None if timed_out => Breakage::Silent(patience),
            None => Breakage::Closed,
        }
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        kill(&self.group);
        let _ = lock(&self.group).wait();
    }
}

/// Reads all that comes, so that the child never blocks on it.
fn read_all(mut stderr: ChildStderr, lines: &Mutex<StderrLines>) {
    let mut chunk = vec![0; 1 << 16];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        lock(lines).write(&chunk[..length]);
    }
    lock(lines).end_line();
}
