//! The browser board over HTTP on loopback: the page's files, the door to the API, and the guard in front of both.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Serialize;
use serde_json::Value;

use crate::games::language::PHRASES;
use crate::games::page::Page;
use crate::hosts::failure::Failure;

/// Several times the longest record.
const LARGEST_REQUEST: usize = 512 << 10;
/// Requests that are worked on at once; the others wait.
const WORKERS: usize = 4;
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

#[derive(Clone, Copy)]
struct StaticFile {
    path: &'static str,
    kind: &'static str,
    text: &'static str,
}

/// Lists the files in `page/` by their content type.
macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        [$($(StaticFile {
            path: concat!("/", $name),
            kind: $kind,
            text: include_str!(concat!("page/", $name)),
        },)*)*]
    };
}

const FILES: &[StaticFile] = &files! {
    "text/css; charset=utf-8": "style.css";
    "image/svg+xml": "icon.svg";
    "text/javascript; charset=utf-8": "main.js" "api.js" "dom.js" "words.js" "board.js" "pickers.js"
        "placing.js" "game.js" "play.js" "watch.js" "analyse.js" "review.js" "graph.js" "rules.js";
};
const INDEX: StaticFile = StaticFile {
    path: "/",
    kind: "text/html; charset=utf-8",
    text: include_str!("page/index.html"),
};
const PHRASE_TABLE: StaticFile = StaticFile {
    path: "/phrases.json",
    kind: "application/json",
    text: PHRASES,
};

#[derive(Serialize)]
struct ErrorBody {
    error: String,
}

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Port 0 takes any that is free.
    pub fn bind(port: u16) -> Result<Server, Failure> {
        let unusable = |error| {
            Failure::other(format!(
                "cannot listen on port {port}: {error}; choose another with --port"
            ))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(unusable)?;
        let port = listener.local_addr().map_err(unusable)?.port();
        Ok(Server { listener, port })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process is stopped.
    pub fn run(self, page: Page) -> std::io::Result<()> {
        let router = router(page, self.port);
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(WORKERS)
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener, router).await
        })
    }
}

fn router(page: Page, port: u16) -> Router {
    let mut router = Router::new().route("/api/{action}", post(call));
    for &file in FILES.iter().chain(&[INDEX, PHRASE_TABLE]) {
        let send = move || async move { ([(CONTENT_TYPE, file.kind)], file.text) };
        router = router.route(file.path, get(send));
    }
    router
        .with_state(Arc::new(page))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn_with_state(port, guard))
}

async fn call(
    State(page): State<Arc<Page>>,
    Path(action): Path<String>,
    body: Result<Json<Value>, JsonRejection>,
) -> Response {
    let fail = |status, error: String| (status, Json(ErrorBody { error })).into_response();
    let request = match body {
        Ok(Json(request)) => request,
        Err(rejection) => return fail(rejection.status(), rejection.body_text()),
    };
    match tokio::task::spawn_blocking(move || page.call(&action, &request)).await {
        Ok(Ok(view)) => Json(view).into_response(),
        Ok(Err(error)) if error.is_not_found() => fail(StatusCode::NOT_FOUND, error.to_string()),
        Ok(Err(error)) => fail(StatusCode::BAD_REQUEST, error.to_string()),
        Err(panic) => fail(StatusCode::INTERNAL_SERVER_ERROR, panic.to_string()),
    }
}

/// A foreign `Host` is another site's name pointed at this machine; a foreign `Origin` is another site's script.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_from_our_page(request.headers(), port) {
        return (
            StatusCode::FORBIDDEN,
            "Dreadfish answers only its own page on this machine.\n",
        )
            .into_response();
    }
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ];
    (headers, next.run(request).await).into_response()
}

fn is_from_our_page(headers: &HeaderMap, port: u16) -> bool {
    let mut our_hosts = Vec::new();
    for name in ["127.0.0.1", "localhost"] {
        our_hosts.push(format!("{name}:{port}"));
        // Browsers leave out the usual port.
        if port == 80 {
            our_hosts.push(name.to_owned());
        }
    }
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let mut ours = our_hosts.iter().map(|host| format!("{scheme}{host}"));
        ours.any(|ours| value.as_bytes().eq_ignore_ascii_case(ours.as_bytes()))
    };
    let are_all_ours = |header, scheme| {
        headers
            .get_all(header)
            .iter()
            .all(|value| is_ours(value, scheme))
    };
    headers.contains_key(HOST) && are_all_ours(HOST, "") && are_all_ours(ORIGIN, "http://")
}
