use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::inbox::Inbox;
use super::session::Session;
use super::{Command, Go, Reply, parse};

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
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<()> {
    match converse(&Mutex::new(Inbox::new(input)), &mut BufWriter::new(output)) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

fn converse(
    inbox: &Mutex<Inbox<impl Read + Send + 'static>>,
    output: &mut impl Write,
) -> io::Result<()> {
    let (mut session, inbox) = (Session::default(), || {
        inbox.lock().unwrap_or_else(PoisonError::into_inner)
    });
    loop {
        let Some(line) = inbox().take()? else {
            return Ok(());
        };
        let (command, started) = (session.read(line), Instant::now());
        let infinite = matches!(command, Ok(Command::Go(Go { infinite: true, .. })));
        let stop = || {
            started.elapsed() > WATCH_AFTER
                && inbox().peek().is_some_and(|next| {
                    infinite || matches!(next, Ok(Some(Ok(line))) if parse::command(line) == Ok(Command::Stop))
                })
        };
        let (infos, reply) = session.respond(command, &stop);
        if infinite && !matches!(reply, Reply::Error { .. }) {
            inbox().wait();
        }
        session.write(&infos, &reply, output)?;
        output.flush()?;
        if reply == Reply::Bye {
            return Ok(());
        }
    }
}
