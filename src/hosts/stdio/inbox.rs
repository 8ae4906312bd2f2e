//! The commands that have yet to be served. They are read one at a time, so a client that writes
//! ahead is held back by the pipe; only a long search looks at the next one early, from a thread.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crate::engine::host::lock;
use crate::engine::protocol::{Line, LineReader};

/// `None` at the end of input.
pub(super) type NextLine = io::Result<Option<Line>>;

pub(super) struct Inbox<R> {
    reader: Arc<Mutex<LineReader<R>>>,
    reading: Option<JoinHandle<NextLine>>,
    next: Option<NextLine>,
}

impl<R: Read + Send + 'static> Inbox<R> {
    pub fn new(input: R) -> Inbox<R> {
        Inbox {
            reader: Arc::new(Mutex::new(LineReader::new(input))),
            reading: None,
            next: None,
        }
    }

    /// The next line, if it has arrived.
    pub fn peek(&mut self) -> Option<&NextLine> {
        if self.next.is_none() && self.reading.is_none() {
            let reader = Arc::clone(&self.reader);
            self.reading = std::thread::Builder::new()
                .spawn(move || lock(&reader).next())
                .ok();
        }
        if self.reading.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
        self.next.as_ref()
    }

    /// Blocks until the next line has arrived.
    pub fn wait(&mut self) {
        self.next = Some(self.take());
    }

    pub fn take(&mut self) -> NextLine {
        match (self.next.take(), self.reading.take()) {
            (Some(next), _) => next,
            (None, Some(thread)) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            (None, None) => lock(&self.reader).next(),
        }
    }
}
