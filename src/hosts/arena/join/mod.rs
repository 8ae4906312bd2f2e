//! Connects a bot to an arena, and keeps it connected.

mod dialling;
mod relay;

use std::thread;
use std::time::{Duration, Instant};

use axum::http::Uri;
use tungstenite::Message;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;

use self::dialling::{DialError, Heard, Socket, dial, listen};
use self::relay::Relay;
use super::secrets::new_secret;
use super::wire::for_a_close_frame;
use crate::engine::rules::Rules;
use crate::engine::text::printable;
use crate::games::client::EngineSpec;
use crate::hosts::failure::Failure;
use crate::hosts::output::{warn, with_stderr};
use crate::hosts::process::is_shutting_down;

/// The pauses between tries to connect double, from the shortest up to the longest.
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// An arena that has never answered in this time is taken for a wrong address.
const FIRST_PATIENCE: Duration = Duration::from_secs(10);

/// What lets a game go on over a new connection.
struct Session {
    id: String,
    seen: u32,
    last_answer: String,
}

enum Ending {
    Lost(String),
    /// The engine's run is over, but the bot may connect again.
    Closed(String),
    Dismissed(String),
    Interrupted,
}

/// Keeps the bot connected, and returns only at an interrupt or when trying again is of no use.
/// With `rules`, the bot is offered no other rules.
pub(crate) fn join(
    url: &Uri,
    token: &str,
    spec: &EngineSpec,
    rules: Option<Rules>,
) -> Result<(), Failure> {
    let mut relay = Relay::new(spec, rules)?;
    let mut session = Session {
        id: new_secret(),
        seen: 0,
        last_answer: String::new(),
    };
    let mut give_up_at = Some(Instant::now() + FIRST_PATIENCE);
    let mut pause = SHORTEST_PAUSE;
    let mut last_news = String::new();
    let mut tell = |news: String| {
        if news != last_news {
            warn(&news);
            last_news = news;
        }
    };
    while !is_shutting_down() {
        let cause = match dial(url, token, &session) {
            Ok((mut socket, clock)) => {
                tell(format!("Connected to {url} Ctrl-C leaves."));
                give_up_at = None;
                relay.patience = clock;
                let connected = Instant::now();
                let ending = converse(&mut socket, &mut session, &mut relay);
                if connected.elapsed() > Duration::from_secs(1) || matches!(ending, Ending::Lost(_))
                {
                    pause = SHORTEST_PAUSE;
                }
                match ending {
                    Ending::Lost(cause) | Ending::Closed(cause) => cause,
                    Ending::Dismissed(reason) => {
                        return Err(Failure::other(format!(
                            "the arena has sent the bot away: {reason}"
                        )));
                    }
                    Ending::Interrupted => return Ok(()),
                }
            }
            Err(error @ DialError::Token) => return Err(Failure::other(error)),
            Err(error)
                if give_up_at.is_some_and(|time| !error.may_pass() || Instant::now() > time) =>
            {
                return Err(Failure::other(format!(
                    "cannot join {url}: {}",
                    printable(&error.to_string())
                )));
            }
            Err(error) => format!("cannot reach the arena: {}", printable(&error.to_string())),
        };
        tell(format!("warning: {cause}\nTrying again."));
        sleep_unless_interrupted(pause);
        pause = LONGEST_PAUSE.min(2 * pause);
    }
    Ok(())
}

fn sleep_unless_interrupted(time: Duration) {
    let started = Instant::now();
    while started.elapsed() < time && !is_shutting_down() {
        thread::sleep(Duration::from_millis(50));
    }
}

fn converse(socket: &mut Socket, session: &mut Session, relay: &mut Relay) -> Ending {
    let lost = |error: tungstenite::Error| Ending::Lost(format!("the connection is lost: {error}"));
    let mut is_answer_due = session.seen > 0;
    loop {
        if is_answer_due && let Err(error) = socket.send(Message::text(&session.last_answer)) {
            return lost(error);
        }
        let commands = match listen(socket) {
            Ok(Heard::Commands(commands)) => commands,
            Ok(Heard::Close(frame)) => return closed_by_the_arena(frame),
            Ok(Heard::CtrlC) => {
                return hang_up(socket, "its author has stopped it", Ending::Interrupted);
            }
            Err(error) => return lost(error),
        };
        session.seen = session.seen.checked_add(1).unwrap_or(1);
        is_answer_due = true;
        match relay.answer(&commands) {
            Ok(answer) => session.last_answer = answer,
            Err(_) if is_shutting_down() => {
                return hang_up(socket, "its author has stopped it", Ending::Interrupted);
            }
            Err(breakdown) => {
                session.last_answer = format!("error state {}", breakdown.public);
                let told = with_stderr(&breakdown.error.to_string(), breakdown.error.stderr());
                return hang_up(socket, &breakdown.public, Ending::Closed(told));
            }
        }
    }
}

fn closed_by_the_arena(frame: Option<CloseFrame>) -> Ending {
    match frame {
        Some(frame) if frame.code == CloseCode::Policy => {
            Ending::Dismissed(printable(&frame.reason))
        }
        Some(frame) => Ending::Closed(printable(&frame.reason)),
        None => Ending::Lost("the arena has closed the connection".into()),
    }
}

/// Closes the connection. Returns `ending`, unless the arena has something final to say at the same
/// moment.
fn hang_up(socket: &mut Socket, reason: &str, ending: Ending) -> Ending {
    let reason = for_a_close_frame(reason).into();
    let _ = socket.close(Some(CloseFrame {
        code: CloseCode::Normal,
        reason,
    }));
    match socket.read() {
        Ok(Message::Close(Some(frame))) if frame.code == CloseCode::Policy => {
            closed_by_the_arena(Some(frame))
        }
        _ => ending,
    }
}
