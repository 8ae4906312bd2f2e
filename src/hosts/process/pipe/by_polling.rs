//! Pipes on Unix.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::thread;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Ends;

/// Waking a core that has gone to sleep takes longer than a quick bot needs for a move. So a
/// reply is awaited for this long before we sleep.
const STAY_AWAKE: Duration = Duration::from_micros(200);

pub(crate) struct PolledEnds {
    input: Option<ChildStdin>,
    output: ChildStdout,
}

impl Ends for PolledEnds {
    fn new(input: ChildStdin, output: ChildStdout) -> io::Result<PolledEnds> {
        rustix::io::ioctl_fionbio(&input, true)?;
        rustix::io::ioctl_fionbio(&output, true)?;
        Ok(PolledEnds {
            input: Some(input),
            output,
        })
    }

    fn write(&mut self, mut bytes: &[u8], deadline: Instant) -> io::Result<()> {
        let input = self.input.as_mut().ok_or(ErrorKind::BrokenPipe)?;
        while !bytes.is_empty() {
            match unless_blocked(input.write(bytes))? {
                Some(written) => bytes = &bytes[written..],
                None => {
                    let left = deadline.checked_duration_since(Instant::now());
                    wait(input, PollFlags::OUT, left.ok_or(ErrorKind::TimedOut)?)?;
                }
            }
        }
        Ok(())
    }

    fn close_input(&mut self) {
        self.input = None;
    }

    fn read(&mut self, buffer: &mut [u8], patience: Duration) -> io::Result<Option<usize>> {
        let started = Instant::now();
        while started.elapsed() < STAY_AWAKE.min(patience) {
            if let Some(length) = unless_blocked(self.output.read(buffer))? {
                return Ok(Some(length));
            }
            // The child may be waiting for this very core.
            thread::yield_now();
        }
        let left = patience.saturating_sub(started.elapsed());
        wait(&self.output, PollFlags::IN, left)?;
        unless_blocked(self.output.read(buffer))
    }
}

fn unless_blocked(transferred: io::Result<usize>) -> io::Result<Option<usize>> {
    match transferred {
        Ok(length) => Ok(Some(length)),
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// Waits for up to `patience`, or until a signal comes.
fn wait(pipe: &impl AsFd, until: PollFlags, patience: Duration) -> io::Result<()> {
    let timeout = Timespec::try_from(patience).ok();
    match poll(&mut [PollFd::new(pipe, until)], timeout.as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
