//! One child process: finding its program, starting it, and learning how it ended or why it cannot
//! run.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;

use super::groups::{ProcessGroup, kill, spawn_group};
use super::pipe::Pipe;
use crate::engine::host::lock;
use crate::games::client::{Breakage, EXIT_PATIENCE, EngineSpec, LaunchError, StderrLines};

/// The pauses between looks at a child double, from the shortest up to the longest.
const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);

pub(super) type SharedStderr = Arc<Mutex<StderrLines>>;

/// A running child. Dropping this kills the child and its group.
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

    /// How the child ended, if it does so within `patience`. That time also serves to read its last
    /// words.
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

    /// What an `error` on the child's pipes, which were allowed `patience`, says of the child.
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

/// Reads all of the child's standard error, so that the child never blocks on writing it.
fn read_all(mut stderr: ChildStderr, lines: &Mutex<StderrLines>) {
    let mut chunk = vec![0; 1 << 16];
    while let Ok(length @ 1..) = stderr.read(&mut chunk) {
        lock(lines).write(&chunk[..length]);
    }
    lock(lines).end_line();
}

/// The command that starts Dreadfish, where the running program is another, as under Python.
pub(crate) static OWN_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();

/// The command for the program of `spec`. A bare name is looked up in `PATH`; a relative path is
/// tried in `dir`, then in the working directory.
pub(super) fn program(spec: &EngineSpec) -> Result<Command, LaunchError> {
    let folder = spec.folder();
    if !folder.is_dir() {
        let cause = format!("dir={} is not a directory", folder.display());
        return Err(LaunchError::Program(cause));
    }
    let (path, arguments) = match (
        spec.cmd.as_deref(),
        OWN_COMMAND.get().and_then(|own| own.split_first()),
    ) {
        (None, Some((path, arguments))) => (path.into(), arguments),
        (None, None) => (std::env::current_exe()?, &[][..]),
        (Some(cmd), _) if is_bare(cmd) => (with_extension(cmd.into()), &[][..]),
        (Some(cmd), _) => (std::path::absolute(nearby_file(spec, cmd))?, &[][..]),
    };
    let mut command = Command::new::<PathBuf>(path);
    command.args(arguments);
    Ok(command)
}

fn is_bare(cmd: &str) -> bool {
    Path::new(cmd).components().count() < 2
}

fn nearby_file(spec: &EngineSpec, cmd: &str) -> PathBuf {
    let in_dir = with_extension(spec.folder().join(cmd));
    if in_dir.exists() {
        in_dir
    } else {
        with_extension(cmd.into())
    }
}

/// On Windows `bot` may stand for `bot.exe`, `bot.cmd`, or whatever else `PATHEXT` lists.
fn with_extension(program: PathBuf) -> PathBuf {
    #[cfg(windows)]
    if let Ok(found) = which::which(&program) {
        return found;
    }
    program
}

/// Why the system has refused to start the program of `spec`.
fn explain(spec: &EngineSpec, error: &io::Error) -> LaunchError {
    if lacks_resources(error) {
        return LaunchError::System(format!(
            "{error}; each game at once keeps its own engines running, so lower --concurrency \
             or raise the limit (see ulimit)"
        ));
    }
    let Some(cmd) = spec.cmd.as_deref() else {
        return LaunchError::System(error.to_string());
    };
    let file = nearby_file(spec, cmd);
    let cause = match error.kind() {
        _ if file.is_dir() && !is_bare(cmd) => "that is a folder; cmd= takes a program".into(),
        ErrorKind::NotFound => why_not_found(cmd, &file),
        ErrorKind::PermissionDenied => format!(
            "it may not be run; make it executable, or name its interpreter, as in cmd=python3 arg={cmd}"
        ),
        _ => format!(
            "{error}; a script needs its interpreter, as in cmd=python3 arg={cmd}, \
             and a program must be built for this system"
        ),
    };
    LaunchError::Program(format!("{cmd}: {cause}"))
}

fn lacks_resources(error: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(rustix::io::Errno::MFILE | rustix::io::Errno::NFILE) =
        rustix::io::Errno::from_io_error(error)
    {
        return true;
    }
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory)
}

fn why_not_found(cmd: &str, file: &Path) -> String {
    if file.is_file() && is_bare(cmd) {
        format!("a bare name is looked up in PATH alone; for the file of that name write ./{cmd}")
    } else if file.is_file() {
        why_no_interpreter(file)
    } else if cmd.contains(' ') {
        "there is no such program; cmd= takes it alone, and arg= each argument, as in cmd=python3 arg=bot.py".into()
    } else if is_bare(cmd) {
        "there is no such program in PATH".into()
    } else {
        "there is no such file".into()
    }
}

/// The system says "not found" also of a file that is there, if its interpreter is missing.
fn why_no_interpreter(file: &Path) -> String {
    let mut start = Vec::new();
    let _ = File::open(file).and_then(|file| file.take(256).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    match start
        .split('\n')
        .next()
        .and_then(|line| line.strip_prefix("#!"))
    {
        Some(line) if line.ends_with('\r') => {
            "its #! line has a Windows line end; save it with LF".into()
        }
        Some(line) => format!("its interpreter, {}, is missing", line.trim()),
        None => "the file is there, but was built for another system".into(),
    }
}
