//! Connects a bot to an arena, and keeps it connected.

mod dialling;
mod relay;
mod version;

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use axum::http::Uri;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error as SocketError, Message};

use self::dialling::{DialError, Heard, Socket};
use self::relay::Relay;
use super::secrets::new_secret;
use super::wire::{RECORD, for_a_close_frame};
use crate::engine::rules::Rules;
use crate::engine::text::printable;
use crate::games::client::EngineSpec;
use crate::hosts::failure::Failure;
use crate::hosts::output::{warn, with_stderr};

/// The pauses between tries to connect double, from the shortest up to the longest.
const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// An arena that has never answered in this time is taken for a wrong address.
const FIRST_PATIENCE: Duration = Duration::from_secs(10);
/// How long the arena's last words are waited for: the record of a game, or its answer to a close frame.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub(crate) struct Joining {
    pub url: Uri,
    pub token: String,
    pub spec: EngineSpec,
    /// If there are rules, the bot is offered no others.
    pub rules: Option<Rules>,
    /// A word that tells this version of the bot from others, in the place of its files.
    pub label: Option<String>,
    pub log: Option<PathBuf>,
    pub record: Option<PathBuf>,
    /// Whether the bot is to leave once it has finished its game.
    pub is_to_leave: fn() -> bool,
}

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
    Left,
}

/// Keeps the bot connected, and returns only when it is to leave or trying again is of no use.
pub(crate) fn join(joining: &Joining) -> Result<(), Failure> {
    let Joining {
        url,
        token,
        is_to_leave,
        ..
    } = joining;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let mut relay = Relay::new(
        &joining.spec,
        joining.rules,
        joining.label.as_deref(),
        joining.log.as_deref(),
        joining.record.as_deref(),
    )?;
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
    while !is_to_leave() {
        let cause = match Socket::dial(
            &runtime,
            url,
            token,
            &format!("{} {}", session.id, session.seen),
        ) {
            Ok(mut socket) => {
                tell(format!(
                    "Connected to {url} Ctrl-C finishes the game and leaves."
                ));
                give_up_at = None;
                relay.patience = socket.clock;
                let seen = session.seen;
                let ending = converse(&mut socket, &mut session, &mut relay, *is_to_leave);
                relay.check_files()?;
                if session.seen != seen || matches!(ending, Ending::Lost(_)) {
                    pause = SHORTEST_PAUSE;
                }
                match ending {
                    Ending::Lost(cause) | Ending::Closed(cause) => cause,
                    Ending::Dismissed(reason) => {
                        let told = with_stderr(&reason, relay.objections());
                        return Err(Failure::other(format!(
                            "the arena has sent the bot away: {told}"
                        )));
                    }
                    Ending::Left => return Ok(()),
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
        let paused = Instant::now();
        while paused.elapsed() < pause && !is_to_leave() {
            thread::sleep(Duration::from_millis(50));
        }
        pause = LONGEST_PAUSE.min(2 * pause);
    }
    Ok(())
}

fn converse(
    socket: &mut Socket,
    session: &mut Session,
    relay: &mut Relay,
    is_to_leave: fn() -> bool,
) -> Ending {
    let lost = |error: SocketError| Ending::Lost(format!("the connection is lost: {error}"));
    let mut is_answer_due = session.seen > 0;
    loop {
        if is_answer_due && let Err(error) = socket.send(Message::text(&session.last_answer)) {
            return lost(error);
        }
        let may_leave = || is_to_leave() && !relay.is_in_a_game();
        let commands = match socket.listen(|waited| !may_leave() || waited < LAST_WORDS) {
            Ok(Heard::Commands(commands)) if !may_leave() || commands.starts_with(RECORD) => {
                commands
            }
            Ok(Heard::Commands(_) | Heard::Nothing) => {
                return hang_up(
                    socket,
                    CloseCode::Away,
                    "its author has stopped it",
                    Ending::Left,
                );
            }
            Ok(Heard::Close(frame)) => {
                relay.end_game();
                return closed_by_the_arena(frame);
            }
            Err(error) => return lost(error),
        };
        session.seen = session.seen.checked_add(1).unwrap_or(1);
        is_answer_due = true;
        // The answers go back together, so the arena could not else tell which command has failed.
        let note_progress =
            |answered: usize| drop(socket.send(Message::Pong(answered.to_string().into())));
        match relay.answer(&commands, note_progress) {
            Ok(answer) if relay.has_sound_files() => session.last_answer = answer,
            Ok(_) => {
                return hang_up(
                    socket,
                    CloseCode::Away,
                    "it cannot write its files",
                    Ending::Left,
                );
            }
            Err(breakdown) => {
                session.last_answer = format!("error state {}", breakdown.public);
                let told = with_stderr(&breakdown.error.to_string(), breakdown.error.stderr());
                return hang_up(
                    socket,
                    CloseCode::Normal,
                    &breakdown.public,
                    Ending::Closed(told),
                );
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
fn hang_up(socket: &mut Socket, code: CloseCode, reason: &str, ending: Ending) -> Ending {
    let reason = for_a_close_frame(reason).into();
    let _ = socket.send(Message::Close(Some(CloseFrame { code, reason })));
    match socket.listen(|waited| waited < LAST_WORDS) {
        Ok(Heard::Close(Some(frame))) if frame.code == CloseCode::Policy => {
            closed_by_the_arena(Some(frame))
        }
        _ => ending,
    }
}
