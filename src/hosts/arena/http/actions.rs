//! The HTTP handlers for the arena's actions, and for the browser board's.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, FromRequest, Path, Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::timeout;

use super::Shared;
use super::limits::Sender;
use crate::games::arena::{ArenaAction, ArenaError};
use crate::games::page::{Action, read_action};
use crate::hosts::server::{LARGEST_REQUEST, failure};

/// The most bytes of an arena's action: more than a volley at every cell of the largest board.
const LARGEST_ACTION: usize = 16 << 10;
const READING_TIME: Duration = Duration::from_secs(10);

async fn read<T: DeserializeOwned>(
    name: &str,
    mut request: Request,
    most_bytes: usize,
) -> Result<T, Box<Response>> {
    DefaultBodyLimit::max(most_bytes).apply(&mut request);
    let refusal = match timeout(READING_TIME, Json::<Value>::from_request(request, &())).await {
        Ok(Ok(Json(fields))) => match read_action(name, fields) {
            Ok(action) => return Ok(action),
            Err(error) => ArenaError::from(error).into_response(),
        },
        Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => failure(
            rejection.status(),
            format!("this request may have at most {} KiB", most_bytes >> 10),
        ),
        Ok(Err(rejection)) => failure(rejection.status(), rejection.body_text()),
        Err(_) => failure(
            StatusCode::REQUEST_TIMEOUT,
            "the request took too long to arrive".into(),
        ),
    };
    Err(Box::new(refusal))
}

pub(super) async fn of_the_arena(
    State(served): Shared,
    Extension(sender): Extension<Sender>,
    Path(name): Path<String>,
    request: Request,
) -> Result<Response, ArenaError> {
    let action: ArenaAction = match read(&name, request, LARGEST_ACTION).await {
        Ok(action) => action,
        Err(refusal) => return Ok(*refusal),
    };
    let limits = &served.limits;
    if matches!(
        action,
        ArenaAction::Start { .. } | ArenaAction::Rematch { .. }
    ) {
        limits.new_games.count(sender)?;
    }
    let lane = match action {
        ArenaAction::Ladder {} | ArenaAction::Bot { .. } | ArenaAction::Record { .. } => {
            &limits.ladder
        }
        ArenaAction::Diagnosis { .. } => &limits.diagnoses,
        ArenaAction::Seats { .. } => &limits.placing,
        _ => &limits.moves,
    };
    let own = Arc::clone(&served);
    let response = lane
        .run(move || Ok(Json(own.arena.answer(action)?).into_response()))
        .await?;
    served.reach_the_disk().await?;
    Ok(response)
}

pub(super) async fn of_the_board(
    State(served): Shared,
    Path(name): Path<String>,
    request: Request,
) -> Result<Response, ArenaError> {
    let limits = &served.limits;
    let _place = limits.uploads.take()?;
    let action: Action = match read(&name, request, LARGEST_REQUEST).await {
        Ok(action) => action,
        Err(refusal) => return Ok(*refusal),
    };
    let lane = match action {
        // No page opens without its configuration, so that must not wait behind a search for a
        // fleet.
        Action::Config {} => &limits.moves,
        _ if action.is_analysis() => &limits.analysis,
        _ => &limits.placing,
    };
    let served = Arc::clone(&served);
    lane.run(move || Ok(Json(served.arena.answer_board(action)?).into_response()))
        .await
}
