//! A child's pipes, on which neither reading nor writing outlasts a deadline.

#[cfg(unix)]
pub(super) use by_polling::Pipe;
#[cfg(not(unix))]
pub(super) use by_threads::Pipe;

#[cfg(unix)]
mod by_polling {
    use std::io::{self, ErrorKind, Read, Write};
    use std::os::fd::AsFd;
    use std::process::{ChildStdin, ChildStdout};
    use std::time::{Duration, Instant};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    pub(crate) struct Pipe {
        input: Option<ChildStdin>,
        output: ChildStdout,
        /// The deadline after which one last look has been taken.
        overdue: Option<Instant>,
        pub deadline: Instant,
    }

    impl Pipe {
        pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Pipe> {
            rustix::io::ioctl_fionbio(&input, true)?;
            Ok(Pipe {
                input: Some(input),
                output,
                overdue: None,
                deadline: Instant::now(),
            })
        }

        pub fn send(&mut self, mut bytes: &[u8]) -> io::Result<()> {
            let input = self.input.as_mut().ok_or(ErrorKind::BrokenPipe)?;
            while !bytes.is_empty() {
                match input.write(bytes) {
                    Ok(written) => bytes = &bytes[written..],
                    Err(error)
                        if matches!(
                            error.kind(),
                            ErrorKind::WouldBlock | ErrorKind::Interrupted
                        ) =>
                    {
                        wait(input, PollFlags::OUT, self.deadline)?
                    }
                    Err(error) => return Err(error),
                }
            }
            Ok(())
        }

        pub fn close_input(&mut self) {
            self.input = None;
        }
    }

    impl Read for Pipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if let Err(late) = wait(&self.output, PollFlags::IN, self.deadline) {
                // It may be we who are late, and the answer there already. One look, so that a flood still ends.
                let has_looked = self.overdue == Some(self.deadline);
                self.overdue = Some(self.deadline);
                if has_looked || !is_ready(&self.output, PollFlags::IN, Duration::ZERO)? {
                    return Err(late);
                }
            }
            self.output.read(buffer)
        }
    }

    fn wait(pipe: &impl AsFd, until: PollFlags, deadline: Instant) -> io::Result<()> {
        loop {
            let left = deadline
                .checked_duration_since(Instant::now())
                .ok_or(ErrorKind::TimedOut)?;
            if is_ready(pipe, until, left)? {
                return Ok(());
            }
        }
    }

    /// Waits for up to `patience`, or until a signal comes.
    fn is_ready(pipe: &impl AsFd, until: PollFlags, patience: Duration) -> io::Result<bool> {
        let timeout = Timespec::try_from(patience).ok();
        match poll(&mut [PollFd::new(pipe, until)], timeout.as_ref()) {
            Ok(ready) => Ok(ready > 0),
            Err(rustix::io::Errno::INTR) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }
}

#[cfg(any(not(unix), test))]
mod by_threads {
    use std::collections::VecDeque;
    use std::io::{self, ErrorKind, Read, Write};
    use std::process::{ChildStdin, ChildStdout};
    use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
    use std::thread::Builder;
    use std::time::Instant;

    /// Lines or chunks that may wait in either direction.
    const BACKLOG: usize = 16;

    pub(crate) struct Pipe {
        input: Option<SyncSender<Vec<u8>>>,
        output: Receiver<Vec<u8>>,
        unread: VecDeque<u8>,
        pub deadline: Instant,
    }

    impl Pipe {
        pub fn new(mut input: ChildStdin, mut output: ChildStdout) -> io::Result<Pipe> {
            let (to_child, lines) = sync_channel::<Vec<u8>>(BACKLOG);
            Builder::new().spawn(move || {
                for line in lines {
                    if input.write_all(&line).is_err() {
                        break;
                    }
                }
            })?;
            let (chunks, from_child) = sync_channel(BACKLOG);
            Builder::new().spawn(move || {
                let mut chunk = [0; 8192];
                while let Ok(length @ 1..) = output.read(&mut chunk) {
                    if chunks.send(chunk[..length].to_vec()).is_err() {
                        break;
                    }
                }
            })?;
            Ok(Pipe {
                input: Some(to_child),
                output: from_child,
                unread: VecDeque::new(),
                deadline: Instant::now(),
            })
        }

        pub fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
            self.input
                .as_ref()
                .ok_or(ErrorKind::BrokenPipe)?
                .try_send(bytes.to_vec())
                .map_err(|error| match error {
                    TrySendError::Full(_) => ErrorKind::TimedOut.into(),
                    TrySendError::Disconnected(_) => ErrorKind::BrokenPipe.into(),
                })
        }

        pub fn close_input(&mut self) {
            self.input = None;
        }
    }

    impl Read for Pipe {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let left = self
                .deadline
                .checked_duration_since(Instant::now())
                .ok_or(ErrorKind::TimedOut)?;
            if self.unread.is_empty() {
                match self.output.recv_timeout(left) {
                    Ok(chunk) => self.unread = chunk.into(),
                    Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::TimedOut.into()),
                    Err(RecvTimeoutError::Disconnected) => {}
                }
            }
            self.unread.read(buffer)
        }
    }

    #[cfg(unix)]
    #[test]
    fn the_portable_pipe_echoes_times_out_and_ends() {
        use std::process::{Command, Stdio};
        use std::time::Duration;

        let mut cat = Command::new("cat")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut pipe = Pipe::new(cat.stdin.take().unwrap(), cat.stdout.take().unwrap()).unwrap();
        pipe.deadline = Instant::now() + Duration::from_millis(20);
        assert_eq!(pipe.read(&mut [0]).unwrap_err().kind(), ErrorKind::TimedOut);
        pipe.deadline = Instant::now() + Duration::from_secs(60);
        pipe.send(b"go\n").unwrap();
        pipe.close_input();
        assert_eq!(io::read_to_string(&mut pipe).unwrap(), "go\n");
        assert!(cat.wait().unwrap().success());
    }
}
