//! The protocol over a pair of byte streams: the serving loop, and the inbox that it reads from.

use std::io::{self, ErrorKind, Read, Write};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::engine::host::lock;
use crate::engine::protocol::{
    Command, Line, LineReader, ReadLine, Reply, Response, Session, Watcher,
};
use crate::engine::solver::Interrupt;

/// A search that is over sooner than this is not worth a thread to watch for `stop`.
const WATCH_AFTER: Duration = Duration::from_millis(10);

/// Serves the line protocol until `quit`, the end of `input`, or `output` being closed.
///
/// ```
/// let mut replies = Vec::new();
/// dreadfish::serve(&b"place A1 h 5\nplace\nfire A1\n"[..], &mut replies)?;
/// assert_eq!(replies, b"ok\nok\nhit\n");
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If reading or writing fails for any other reason.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<()> {
    match converse(Inbox::new(input), &mut output) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

fn converse(inbox: Inbox<impl Read + Send + 'static>, output: &mut impl Write) -> io::Result<()> {
    let mut session = Session::new();
    // Any thread of a search may look into the inbox.
    let inbox = Mutex::new(inbox);
    loop {
        let Some(line) = lock(&inbox).take()? else {
            return Ok(());
        };
        let started = Instant::now();
        let line = session.read(line);
        let is_infinite = line.is_infinite();
        let ends_the_search = |next: &NextLine| is_infinite || is_stop(next);
        let stop =
            || started.elapsed() > WATCH_AFTER && lock(&inbox).peek().is_some_and(ends_the_search);

        let response = if session.reports_progress(&line) {
            respond_with_progress(&mut session, line, &stop, output)?
        } else {
            session.respond(
                line,
                Watcher {
                    stop: &stop,
                    ..Watcher::NONE
                },
            )
        };
        if is_infinite && !matches!(response.reply, Reply::Refusal { .. }) {
            lock(&inbox).wait();
        }
        output.write_all(session.write(&response).as_bytes())?;
        output.flush()?;
        if response.reply == Reply::Bye {
            return Ok(());
        }
    }
}

/// The search gets a thread of its own, as only the calling thread may write to `output`.
fn respond_with_progress(
    session: &mut Session,
    line: ReadLine,
    stop: Interrupt,
    output: &mut impl Write,
) -> io::Result<Response> {
    let (sender, lines) = mpsc::channel();
    let has_failed = &AtomicBool::new(false);
    let search = move || {
        let watcher = Watcher {
            stop: &|| stop() || has_failed.load(Ordering::Relaxed),
            print: &|line| drop(sender.send(line.to_owned())),
        };
        session.respond(line, watcher)
    };
    thread::scope(|scope| {
        let search = thread::Builder::new().spawn_scoped(scope, search)?;
        let print = |line| writeln!(output, "{line}").and_then(|()| output.flush());
        let printed = lines.into_iter().try_for_each(print);
        has_failed.store(printed.is_err(), Ordering::Relaxed);
        let response = search.join().unwrap_or_else(|panic| resume_unwind(panic));
        printed.map(|()| response)
    })
}

fn is_stop(next: &NextLine) -> bool {
    matches!(next, Ok(Some(Ok(line))) if line.parse() == Ok(Command::Stop))
}

/// A line that has been read, or `None` at the end of input.
pub(super) type NextLine = io::Result<Option<Line>>;

/// The commands that have yet to be served. They are read one at a time, so a client that writes
/// ahead is held back by the pipe; only a long search looks at the next command early, from a
/// thread.
struct Inbox<R> {
    reader: Arc<Mutex<LineReader<R>>>,
    reading: Option<JoinHandle<NextLine>>,
    next: Option<NextLine>,
}

impl<R: Read + Send + 'static> Inbox<R> {
    fn new(input: R) -> Inbox<R> {
        Inbox {
            reader: Arc::new(Mutex::new(LineReader::new(input))),
            reading: None,
            next: None,
        }
    }

    /// The next line, if it has arrived.
    fn peek(&mut self) -> Option<&NextLine> {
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
    fn wait(&mut self) {
        self.next = Some(self.take());
    }

    fn take(&mut self) -> NextLine {
        match (self.next.take(), self.reading.take()) {
            (Some(next), _) => next,
            (None, Some(thread)) => thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            (None, None) => lock(&self.reader).next(),
        }
    }
}
