//! Pipes that cannot be polled, as on Windows: a thread waits on each.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread::Builder;
use std::time::{Duration, Instant};

use super::Ends;

/// Lines or chunks that may wait in either direction.
const BACKLOG: usize = 1024;

pub(crate) struct ThreadedEnds {
    input: Option<SyncSender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
}

impl Ends for ThreadedEnds {
    fn new(mut input: ChildStdin, mut output: ChildStdout) -> io::Result<ThreadedEnds> {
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
        Ok(ThreadedEnds {
            input: Some(to_child),
            output: from_child,
            unread: VecDeque::new(),
        })
    }

    fn write(&mut self, bytes: &[u8], _: Instant) -> io::Result<()> {
        let input = self.input.as_ref().ok_or(ErrorKind::BrokenPipe)?;
        input.try_send(bytes.to_vec()).map_err(|error| match error {
            TrySendError::Full(_) => ErrorKind::TimedOut.into(),
            TrySendError::Disconnected(_) => ErrorKind::BrokenPipe.into(),
        })
    }

    fn close_input(&mut self) {
        self.input = None;
    }

    fn read(&mut self, buffer: &mut [u8], patience: Duration) -> io::Result<Option<usize>> {
        if self.unread.is_empty() {
            match self.output.recv_timeout(patience) {
                Ok(chunk) => self.unread = chunk.into(),
                Err(RecvTimeoutError::Timeout) => return Ok(None),
                Err(RecvTimeoutError::Disconnected) => return Ok(Some(0)),
            }
            // A reply may have come in pieces, and this may be the last look.
            let later_chunks = self.output.try_iter().take(BACKLOG);
            self.unread.extend(later_chunks.flatten());
        }
        self.unread.read(buffer).map(Some)
    }
}
