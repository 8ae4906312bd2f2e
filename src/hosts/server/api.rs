//! The HTTP route for the page's actions.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};
use serde_json::Value;
use tokio::sync::Semaphore;

use super::connections::Connection;
use crate::games::page::{Action, ActionError, ErrorView, Page, read_action};

/// The most bytes of a request: several times those of the longest record.
pub(crate) const LARGEST_REQUEST: usize = 512 << 10;

/// Analyses that are worked on at once. The others wait without a thread, so that they hold up no
/// game, and are forgotten if their page hangs up meanwhile.
static ANALYSES: Semaphore = Semaphore::const_new(2);

pub(super) fn router(page: Page) -> Router {
    Router::new()
        .route("/api/{action}", post(call))
        .with_state(Arc::new(page))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
}

async fn call(
    State(page): State<Arc<Page>>,
    Extension(connection): Extension<Arc<Connection>>,
    Path(action): Path<String>,
    body: Result<Json<Value>, JsonRejection>,
) -> Response {
    let request = match body {
        Ok(Json(request)) => request,
        Err(rejection) => return failure(rejection.status(), rejection.body_text()),
    };
    let action: Action = match read_action(&action, request) {
        Ok(action) => action,
        Err(error) => return refusal(&error),
    };
    let mut turn = None;
    if action.is_analysis() {
        turn = ANALYSES.acquire().await.ok();
    }
    let work = tokio::task::spawn_blocking(move || {
        // The work goes on even if its page hangs up, so the turn has to last as long.
        let _turn = turn;
        page.answer(action)
    });
    match connection.keep_open_for(work).await {
        Ok(Ok(view)) => Json(view).into_response(),
        Ok(Err(error)) => refusal(&error),
        Err(panic) => failure(StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()),
    }
}

fn refusal(error: &ActionError) -> Response {
    let status = if error.is_not_found() {
        StatusCode::NOT_FOUND
    } else {
        StatusCode::BAD_REQUEST
    };
    (status, Json(error.view())).into_response()
}

pub(crate) fn failure(status: StatusCode, error: String) -> Response {
    let phrase = None;
    (status, Json(ErrorView { error, phrase })).into_response()
}
