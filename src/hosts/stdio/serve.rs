use std::io::{self, ErrorKind, Read, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::inbox::{Inbox, NextLine};
use crate::engine::host::lock;
use crate::engine::protocol::{Command, Reply, Session};
use crate::hosts::system::system;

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
    let mut session = Session::new(system());
    // Any thread of a search may look into it.
    let inbox = Mutex::new(inbox);
    loop {
        let Some(line) = lock(&inbox).take()? else {
            return Ok(());
        };
        let started = Instant::now();
        let command = session.read(line);
        let is_infinite = matches!(&command, Ok(Command::Go(go)) if go.is_infinite());
        let ends_the_search = |next: &NextLine| is_infinite || is_stop(next);
        let stop =
            || started.elapsed() > WATCH_AFTER && lock(&inbox).peek().is_some_and(ends_the_search);

        let response = session.respond(command, &stop);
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

fn is_stop(next: &NextLine) -> bool {
    matches!(next, Ok(Some(Ok(line))) if line.parse() == Ok(Command::Stop))
}
