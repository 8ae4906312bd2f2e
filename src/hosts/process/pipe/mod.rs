//! A child's pipes, on which neither reading nor writing outlasts a deadline.

#[cfg(unix)]
mod by_polling;
#[cfg(any(not(unix), test))]
mod by_threads;

use std::io::{self, ErrorKind, Read};
use std::process::{ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

#[cfg(unix)]
type NativeEnds = by_polling::PolledEnds;
#[cfg(not(unix))]
type NativeEnds = by_threads::ThreadedEnds;

/// Our ends of a child's input and output, as one kind of system can wait on them.
pub(super) trait Ends: Sized {
    fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self>;

    fn write(&mut self, bytes: &[u8], deadline: Instant) -> io::Result<()>;

    fn close_input(&mut self);

    /// `None` if nothing has come. A read may give up before its `patience` is spent.
    fn read(&mut self, buffer: &mut [u8], patience: Duration) -> io::Result<Option<usize>>;
}

pub(super) struct Pipe<E = NativeEnds> {
    ends: E,
    deadline: Instant,
    has_looked_late: bool,
}

impl<E: Ends> Pipe<E> {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Pipe<E>> {
        Ok(Pipe {
            ends: E::new(input, output)?,
            deadline: Instant::now(),
            has_looked_late: false,
        })
    }

    /// Sets the deadline.
    pub fn allow(&mut self, patience: Duration) {
        self.deadline = Instant::now() + patience;
        self.has_looked_late = false;
    }

    pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.ends.write(bytes, self.deadline)
    }

    pub fn close_input(&mut self) {
        self.ends.close_input();
    }
}

impl<E: Ends> Read for Pipe<E> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // It may be we who are late, and the answer there already. So there is one look after the
        // deadline, and only one, so that a flood still ends.
        while !self.has_looked_late {
            let left = self.deadline.saturating_duration_since(Instant::now());
            self.has_looked_late = left.is_zero();
            if let Some(length) = self.ends.read(buffer, left)? {
                return Ok(length);
            }
        }
        Err(ErrorKind::TimedOut.into())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};

    use super::*;

    fn echoes_times_out_and_ends<E: Ends>() {
        let mut cat = Command::new("cat")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (input, output) = (cat.stdin.take().unwrap(), cat.stdout.take().unwrap());
        let mut pipe = Pipe::<E>::new(input, output).unwrap();
        pipe.allow(Duration::from_millis(20));
        assert_eq!(pipe.read(&mut [0]).unwrap_err().kind(), ErrorKind::TimedOut);

        pipe.allow(Duration::from_secs(60));
        pipe.send(b"go\n").unwrap();
        pipe.close_input();
        assert_eq!(pipe.read(&mut [0]).unwrap(), 1);
        // The rest has arrived with that byte, so it is read however late we come.
        pipe.allow(Duration::ZERO);
        assert_eq!(pipe.read(&mut [0; 8]).unwrap(), 2);
        assert_eq!(pipe.read(&mut [0]).unwrap_err().kind(), ErrorKind::TimedOut);

        pipe.allow(Duration::from_secs(60));
        assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
        assert!(cat.wait().unwrap().success());
    }

    #[test]
    fn both_kinds_of_pipe_behave_alike() {
        echoes_times_out_and_ends::<by_polling::PolledEnds>();
        echoes_times_out_and_ends::<by_threads::ThreadedEnds>();
    }
}
