//! The WebSockets: a page's, which is sent its room after every change, and a bot's.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::time::{interval_at, timeout};

use super::{Served, Shared};
use crate::games::arena::{ArenaError, Visitor};
use crate::hosts::arena::rooms::Scene;
use crate::hosts::arena::secrets::hash_of;
use crate::hosts::arena::wire::{
    CLOCK_HEADER, Caller, LONGEST_MESSAGE, SESSION_HEADER, close, close_frame, complaint_about,
};
use crate::hosts::server::failure;

/// The time that a page has to send its key, and to take each message.
const PATIENCE: Duration = Duration::from_secs(20);
/// An empty message tells a page that it is still connected, and keeps proxies from hanging up.
const HEARTBEAT: Duration = Duration::from_secs(25);
const LONGEST_KEY: usize = 256;
/// The bytes of a socket's read buffer. The usual buffers would take more memory than all else.
const BUFFER: usize = 1 << 10;

fn with_limit(upgrade: WebSocketUpgrade, longest: usize) -> WebSocketUpgrade {
    upgrade
        .read_buffer_size(BUFFER)
        .write_buffer_size(0)
        .max_message_size(longest)
        .max_frame_size(longest)
}

pub(super) async fn for_a_page(
    State(served): Shared,
    upgrade: WebSocketUpgrade,
) -> Result<Response, ArenaError> {
    let place = served.limits.live_pages.take()?;
    Ok(
        with_limit(upgrade, LONGEST_KEY).on_upgrade(|mut socket| async move {
            let Err(farewell) = keep_informed(&served, &mut socket).await;
            close(socket, farewell).await;
            drop(place);
        }),
    )
}

fn json_of(view: &impl Serialize) -> String {
    serde_json::to_string(view).expect("a view has only strings, numbers and lists")
}

/// An error ends the socket, with the frame that says why, unless it is the page that has ended it.
type Open<T> = Result<T, Option<CloseFrame>>;

/// The page's next text, or `None` for a sign of life.
async fn receive(socket: &mut WebSocket) -> Open<Option<Utf8Bytes>> {
    match socket.recv().await.ok_or(None)?.map_err(complaint_about)? {
        Message::Text(text) => Ok(Some(text)),
        Message::Ping(_) | Message::Pong(_) => Ok(None),
        Message::Binary(_) => Err(Some(close_frame(
            close_code::UNSUPPORTED,
            "messages must be text",
        ))),
        Message::Close(_) => Err(None),
    }
}

/// Sends a page its room after every change, until the page has gone. The key comes as the first
/// message, since an address could end up in a proxy's log.
async fn keep_informed(served: &Served, socket: &mut WebSocket) -> Open<Infallible> {
    let only_a_key = || {
        Some(close_frame(
            close_code::POLICY,
            "expected one message, with a key",
        ))
    };
    let key = timeout(PATIENCE, receive(socket))
        .await
        .map_err(|_| only_a_key())??
        .ok_or_else(only_a_key)?;
    let rooms = Arc::clone(&served.arena.rooms);
    let mut watch = match served.limits.moves.run(move || rooms.watch(&key)).await {
        Ok(watch) => watch,
        Err(error) => {
            send(socket, Message::text(json_of(&error.view()))).await?;
            return Err(Some(close_frame(close_code::NORMAL, &error.to_string())));
        }
    };
    watch.changes.mark_changed();
    let mut beats = interval_at(tokio::time::Instant::now() + HEARTBEAT, HEARTBEAT);
    // A phone that has gone to sleep closes no socket, and its owner would seem to be there.
    let mut unanswered_pings = 0;
    loop {
        tokio::select! {
            changed = watch.changes.changed() => {
                changed.map_err(|_| None)?;
                let scene = Arc::clone(&watch.changes.borrow_and_update());
                let news = news_of(served, &scene, &watch.visitor).await;
                let news = news.map_err(|error| close_frame(close_code::AGAIN, &error.to_string()))?;
                send(socket, Message::Text(news)).await?;
            }
            _ = beats.tick() => {
                if unanswered_pings >= 2 {
                    return Err(Some(close_frame(close_code::AWAY, "no ping was answered")));
                }
                unanswered_pings += 1;
                send(socket, Message::Ping(Default::default())).await?;
                send(socket, Message::text("")).await?;
            }
            message = receive(socket) => match message? {
                None => unanswered_pings = 0,
                Some(_) => return Err(only_a_key()),
            },
        }
    }
}

/// The news of a `scene`. It is made once for all visitors of a kind, and the others wait without a thread.
async fn news_of(
    served: &Served,
    scene: &Arc<Scene>,
    visitor: &Visitor,
) -> Result<Utf8Bytes, ArenaError> {
    let make = async || -> Result<Utf8Bytes, ArenaError> {
        let (scene, visitor) = (Arc::clone(scene), visitor.clone());
        let news = served
            .limits
            .moves
            .run(move || Ok(json_of(&scene.news(&visitor))))
            .await?;
        served.reach_the_disk().await?;
        Ok(news.into())
    };
    scene
        .shared_news(visitor)
        .get_or_try_init(make)
        .await
        .cloned()
}

async fn send(socket: &mut WebSocket, message: Message) -> Open<()> {
    timeout(PATIENCE, socket.send(message))
        .await
        .map_err(|_| None)?
        .map_err(|_| None)
}

pub(super) async fn for_a_bot(
    State(served): Shared,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Result<Response, ArenaError> {
    let two_words = |name: &str| headers.get(name)?.to_str().ok()?.trim().split_once(' ');
    let bearer = two_words(AUTHORIZATION.as_str())
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    let token_hash = hash_of(bearer.map_or("", |(_, token)| token.trim()));
    let (store, hash) = (Arc::clone(&served.arena.store), token_hash.clone());
    let Some(name) = served
        .limits
        .moves
        .run(move || store.tables().bot_with(&hash))
        .await?
    else {
        let cause =
            "this token is unknown or revoked; it goes in the header Authorization: Bearer TOKEN";
        return Ok(failure(StatusCode::UNAUTHORIZED, cause.into()));
    };
    let (session, seen) =
        match two_words(SESSION_HEADER).map(|(id, seen)| (id, seen.parse::<u32>())) {
            Some((id, Ok(seen))) => (Some(id.to_owned()), seen),
            None if !headers.contains_key(SESSION_HEADER) => (None, 0),
            _ => {
                return Ok(failure(
                    StatusCode::BAD_REQUEST,
                    "Dreadfish-Session takes a word and a number".into(),
                ));
            }
        };
    let ladder = Arc::clone(&served.arena.ladder);
    let clock = ladder.clock;
    let caller = Caller {
        name,
        token_hash,
        session,
    };
    let connect =
        move |socket| async move { ladder.lobby.connect(caller, clock, socket, seen.into()) };
    let response = with_limit(upgrade, LONGEST_MESSAGE).on_upgrade(connect);
    Ok((
        [(CLOCK_HEADER, clock.game.as_millis().to_string())],
        response,
    )
        .into_response())
}
