//! Keeps other sites away from the server, and its page away from them.

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(HeaderName, &str); 3] = [
    (CONTENT_SECURITY_POLICY, POLICY),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (CACHE_CONTROL, "no-store"),
];

/// The `response` with the headers that every response has, unless it has its own.
pub(crate) fn with_usual_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Refuses requests from other sites. A foreign `Host` is another site's name pointed at this
/// machine; a foreign `Origin` is another site's script.
pub(super) async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_from_our_page(request.headers(), port) {
        return (
            StatusCode::FORBIDDEN,
            "Dreadfish answers only its own page on this machine.\n",
        )
            .into_response();
    }
    with_usual_headers(next.run(request).await)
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
