//! The arena's routes.

mod actions;
mod downloads;
mod limits;
mod sockets;

use std::sync::Arc;

use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};

use self::limits::Limits;
pub(super) use self::limits::{MOST_CONNECTIONS, allow_open_files};
use super::answering::Arena;
use super::log::log;
use super::wire;
use crate::games::arena::ArenaError;
use crate::hosts::server::page_files;

struct Served {
    arena: Arena,
    limits: Limits,
}

impl Served {
    /// Waits until all changes so far would outlast a power cut. Nobody hears of a change before.
    async fn reach_the_disk(&self) -> Result<(), ArenaError> {
        if self.arena.store.is_on_the_disk() {
            return Ok(());
        }
        let store = Arc::clone(&self.arena.store);
        self.limits.flushes.run(move || store.sync()).await
    }
}

type Shared = axum::extract::State<Arc<Served>>;

/// Any host name may lead to these routes, as through a proxy. No cookie is set, so another site
/// has no more rights than a stranger.
pub(super) fn router(arena: Arena) -> Router {
    let served = Arc::new(Served {
        arena,
        limits: Limits::new(),
    });
    Router::new()
        .route("/api/{action}", post(actions::of_the_board))
        .route("/api/arena/{action}", post(actions::of_the_arena))
        .route("/live", get(sockets::for_a_page))
        .route(&format!("/{}", wire::PATH), get(sockets::for_a_bot))
        .route("/ladder", get(Redirect::to("./#ladder")))
        .route("/ladder.json", get(downloads::standings))
        .route("/finals/{file}", get(downloads::of_a_final))
        .route("/records.jsonl", get(downloads::records))
        .with_state(Arc::clone(&served))
        .merge(page_files())
        .layer(middleware::from_fn_with_state(served, limits::admit))
}

impl IntoResponse for ArenaError {
    fn into_response(self) -> Response {
        let status = match &self {
            ArenaError::NoSuchGame
            | ArenaError::NoSuchBot(_)
            | ArenaError::NoSuchLadder(_)
            | ArenaError::NoSuchFinal
            | ArenaError::NotOffered => StatusCode::NOT_FOUND,
            ArenaError::Action(error) if error.is_not_found() => StatusCode::NOT_FOUND,
            ArenaError::NoSeat => StatusCode::FORBIDDEN,
            ArenaError::TooFast(_) => {
                return (
                    StatusCode::TOO_MANY_REQUESTS,
                    [(RETRY_AFTER, "1")],
                    Json(self.view()),
                )
                    .into_response();
            }
            ArenaError::Busy(_) => StatusCode::SERVICE_UNAVAILABLE,
            ArenaError::Full(_) => StatusCode::INSUFFICIENT_STORAGE,
            ArenaError::Storage(_) => {
                log(format!("warning: {self}"));
                StatusCode::INTERNAL_SERVER_ERROR
            }
            _ => StatusCode::BAD_REQUEST,
        };
        (status, Json(self.view())).into_response()
    }
}
