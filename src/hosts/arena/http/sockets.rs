//! The WebSockets: a page's, which is sent its room after every change, and a bot's.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::time::{interval_at, timeout};

use super::{Served, Shared};
use crate::games::arena::{ArenaError, RoomView};
use crate::hosts::arena::secrets::hash_of;
use crate::hosts::arena::wire::{CLOCK_HEADER, Caller, LONGEST_MESSAGE, SESSION_HEADER};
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
        with_limit(upgrade, LONGEST_KEY).on_upgrade(|socket| async move {
            keep_informed(&served, socket).await;
            drop(place);
        }),
    )
}

fn json_of(view: &impl Serialize) -> String {
    serde_json::to_string(view).expect("a view has only strings, numbers and lists")
}

/// Sends a page its room after every change, until the page has gone. The key comes as the first
/// message, since an address could end up in a proxy's log.
async fn keep_informed(served: &Served, mut socket: WebSocket) -> Option<()> {
    let key = timeout(PATIENCE, socket.recv())
        .await
        .ok()??
        .ok()?
        .into_text()
        .ok()?;
    let rooms = Arc::clone(&served.arena.rooms);
    let mut watch = match served.limits.moves.run(move || rooms.watch(&key)).await {
        Ok(watch) => watch,
        Err(error) => return send(&mut socket, json_of(&error.view())).await,
    };
    watch.changes.mark_changed();
    let mut beats = interval_at(tokio::time::Instant::now() + HEARTBEAT, HEARTBEAT);
    loop {
        let text = tokio::select! {
            changed = watch.changes.changed() => {
                changed.ok()?;
                let room = Arc::clone(&watch.changes.borrow_and_update());
                let visitor = watch.visitor.clone();
                served.limits.moves.run(move || Ok(json_of(&RoomView::news(&room, &visitor)))).await.ok()?
            }
            _ = beats.tick() => String::new(),
            // A page has nothing more to say.
            message = socket.recv() => match message?.ok()? {
                Message::Ping(_) | Message::Pong(_) => continue,
                _ => return None,
            },
        };
        send(&mut socket, text).await?;
    }
}

async fn send(socket: &mut WebSocket, text: String) -> Option<()> {
    timeout(PATIENCE, socket.send(Message::text(text)))
        .await
        .ok()?
        .ok()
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
