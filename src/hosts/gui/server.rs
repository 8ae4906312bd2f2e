//! HTTP: the page's files, the door to the API, and the guard in front of both.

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
use serde_json::{Value, json};

use super::Api;
use super::api::Refusal;
use crate::hosts::support::Failure;

/// Several times the longest record.
const LARGEST_REQUEST: usize = 512 << 10;
/// Requests that are worked on at once; the others wait.
const WORKERS: usize = 4;
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        [$($((concat!("/", $name), $kind, include_str!(concat!("page/", $name))),)*)*]
    };
}

const FILES: &[(&str, &str, &str)] = &files! {
    "text/css; charset=utf-8": "style.css";
    "image/svg+xml": "icon.svg";
    "text/javascript; charset=utf-8": "main.js" "api.js" "dom.js" "words.js" "board.js" "pickers.js" "placing.js"
        "game.js" "play.js" "watch.js" "analyse.js" "review.js" "graph.js" "rules.js";
};

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Port 0 takes any that is free.
    pub fn bind(port: u16) -> Result<Server, Failure> {
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|listener| {
            Ok(Server {
                port: listener.local_addr()?.port(),
                listener,
            })
        });
        bound.map_err(|error| {
            Failure::other(format!(
                "cannot listen on port {port}: {error}; choose another with --port"
            ))
        })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process is stopped.
    pub fn run(self, api: Arc<Api>) -> std::io::Result<()> {
        let page = [
            (
                "/",
                "text/html; charset=utf-8",
                include_str!("page/index.html"),
            ),
            (
                "/phrases.json",
                "application/json",
                crate::hosts::front::PHRASES,
            ),
        ];
        let with_file =
            |router: Router<_>, &(path, kind, text): &(&str, &'static str, &'static str)| {
                router.route(
                    path,
                    get(move || async move { ([(CONTENT_TYPE, kind)], text) }),
                )
            };
        let router = FILES
            .iter()
            .chain(&page)
            .fold(Router::new(), with_file)
            .route("/api/{action}", post(call))
            .with_state(api);
        let router = router
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(middleware::from_fn_with_state(self.port, guard));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(WORKERS)
            .build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        })
    }
}

async fn call(
    State(api): State<Arc<Api>>,
    Path(action): Path<String>,
    body: Result<Json<Value>, JsonRejection>,
) -> Response {
    let refuse =
        |status, message: String| (status, Json(json!({ "error": message }))).into_response();
    let request = match body {
        Ok(Json(request)) => request,
        Err(rejection) => return refuse(rejection.status(), rejection.body_text()),
    };
    match tokio::task::spawn_blocking(move || api.call(&action, request)).await {
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(Refusal::NotFound(message))) => refuse(StatusCode::NOT_FOUND, message),
        Ok(Err(Refusal::Bad(message))) => refuse(StatusCode::BAD_REQUEST, message),
        Err(error) => refuse(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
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
    (
        [
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CACHE_CONTROL, "no-store"),
        ],
        next.run(request).await,
    )
        .into_response()
}

fn is_from_our_page(headers: &HeaderMap, port: u16) -> bool {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let named = |host| {
            [format!("{scheme}{host}:{port}")]
                .into_iter()
                .chain((port == 80).then(|| format!("{scheme}{host}")))
        };
        ["127.0.0.1", "localhost"]
            .into_iter()
            .flat_map(named)
            .any(|ours| value.as_bytes().eq_ignore_ascii_case(ours.as_bytes()))
    };
    let all_ours = |header, scheme| {
        headers
            .get_all(header)
            .iter()
            .all(|value| is_ours(value, scheme))
    };
    headers.contains_key(HOST) && all_ours(HOST, "") && all_ours(ORIGIN, "http://")
}
