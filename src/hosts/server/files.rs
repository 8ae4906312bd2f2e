//! The page's files, which are built into the binary.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use include_dir::{Dir, include_dir};

use crate::games::language::PHRASES;

/// Cargo notices a change to one of the page's files, but not a new file: then touch this source
/// file.
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/hosts/page");

pub(crate) fn router() -> Router {
    Router::new()
        .route("/", get(send))
        .route("/{*file}", get(send))
}

async fn send(address: Uri) -> Response {
    let name = match address.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let contents = match name {
        "phrases.json" => Some(PHRASES.as_bytes()),
        "backend.js" => Some(include_str!("backend.js").as_bytes()),
        _ => PAGE.get_file(name).map(|file| file.contents()),
    };
    match contents {
        Some(contents) => ([(CONTENT_TYPE, content_type(name))], contents).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "text/plain; charset=utf-8",
    }
}
