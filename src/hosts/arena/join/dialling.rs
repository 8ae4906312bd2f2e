//! The bot's end of the WebSocket, for a program that does one thing at a time.

use std::io::{self, ErrorKind};
use std::net::IpAddr;
use std::time::{Duration, Instant};

use axum::http::header::{AUTHORIZATION, USER_AGENT};
use axum::http::{StatusCode, Uri};
use futures_util::{SinkExt, StreamExt};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::Tunnel;
use hyper_util::client::proxy::matcher::Matcher;
use thiserror::Error;
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{
    ClientRequestBuilder, Error as SocketError, Message, Utf8Bytes,
};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, client_async_tls_with_config};
use tower_service::Service;

use crate::hosts::arena::wire::{CLOCK_HEADER, PATH, PING_EVERY, SESSION_HEADER};

const PATIENCE: Duration = Duration::from_secs(10);
/// How often a wait for the arena looks up, to see whether it is time to leave.
const GLANCE_EVERY: Duration = Duration::from_millis(250);
const LONGEST_CLOCK: Duration = Duration::from_secs(3_600);
/// The most bytes of a message from the arena, which may hold a record.
const LONGEST_MESSAGE: usize = 1 << 20;
const AGENT: &str = concat!("dreadfish/", env!("CARGO_PKG_VERSION"));

#[derive(Debug, Error)]
pub(super) enum DialError {
    #[error("the arena does not know this token, or has revoked it")]
    Token,
    #[error(
        "the server answers {0}, and not as an arena; check the address, and that a proxy passes WebSockets on"
    )]
    Status(StatusCode),
    #[error(
        "no secure connection could be made ({0}); if the arena is behind no proxy, its address starts with http://"
    )]
    Tls(io::Error),
    #[error("{0}")]
    Network(String),
    #[error(transparent)]
    Other(Box<SocketError>),
}

impl DialError {
    /// Whether the error may go away by itself, as when the arena has yet to start.
    pub fn may_pass(&self) -> bool {
        match self {
            DialError::Network(_) => true,
            DialError::Status(status) => {
                status.is_server_error() || *status == StatusCode::TOO_MANY_REQUESTS
            }
            DialError::Token | DialError::Tls(_) | DialError::Other(_) => false,
        }
    }
}

impl From<SocketError> for DialError {
    fn from(error: SocketError) -> DialError {
        match error {
            SocketError::Io(error) if error.kind() == ErrorKind::InvalidData => {
                DialError::Tls(error)
            }
            SocketError::Io(error) => DialError::Network(error.to_string()),
            SocketError::Http(response) if response.status() == StatusCode::UNAUTHORIZED => {
                DialError::Token
            }
            SocketError::Http(response) => DialError::Status(response.status()),
            error => DialError::Other(error.into()),
        }
    }
}

/// The innermost cause, as the outer ones say only that connecting has failed.
fn cause_of(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), cause_of)
}

/// Connects to the host of `url`, through the proxy that the environment names unless the host is
/// this machine.
async fn connect(url: &Uri) -> Result<TcpStream, DialError> {
    let mut connector = HttpConnector::new();
    connector.enforce_http(false);
    connector.set_nodelay(true);
    let host = url.host().unwrap_or_default();
    let is_here = host == "localhost"
        || host
            .trim_matches(['[', ']'])
            .parse()
            .is_ok_and(|address: IpAddr| address.is_loopback());
    let Some(proxy) = Matcher::from_env().intercept(url).filter(|_| !is_here) else {
        let stream = connector.call(url.clone()).await;
        return Ok(stream
            .map_err(|error| DialError::Network(cause_of(&error)))?
            .into_inner());
    };
    let failed = |error: &dyn std::error::Error| {
        DialError::Network(format!("the proxy {}: {}", proxy.uri(), cause_of(error)))
    };
    let mut tunnel = Tunnel::new(proxy.uri().clone(), connector);
    if let Some(credentials) = proxy.basic_auth() {
        tunnel = tunnel.with_auth(credentials.clone());
    }
    let port = url
        .port_u16()
        .unwrap_or(if url.scheme_str() == Some("https") {
            443
        } else {
            80
        });
    let target = format!("http://{host}:{port}")
        .parse()
        .map_err(|error| failed(&error))?;
    Ok(tunnel
        .call(target)
        .await
        .map_err(|error| failed(&error))?
        .into_inner())
}

pub(super) struct Socket<'a> {
    runtime: &'a Runtime,
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// The time on the arena's clock.
    pub clock: Duration,
}

pub(super) enum Heard {
    Commands(Utf8Bytes),
    Close(Option<CloseFrame>),
    /// Nothing, for longer than there was patience.
    Nothing,
}

fn timed_out() -> SocketError {
    io::Error::from(ErrorKind::TimedOut).into()
}

impl<'a> Socket<'a> {
    /// No redirection is followed, as that would hand the token on.
    pub fn dial(
        runtime: &'a Runtime,
        url: &Uri,
        token: &str,
        session: &str,
    ) -> Result<Socket<'a>, DialError> {
        let address = format!("{url}{PATH}").replacen("http", "ws", 1);
        let request = ClientRequestBuilder::new(address.parse().map_err(SocketError::from)?)
            .with_header(USER_AGENT.as_str(), AGENT)
            .with_header(AUTHORIZATION.as_str(), format!("Bearer {token}"))
            .with_header(SESSION_HEADER, session);
        let limit = Some(LONGEST_MESSAGE);
        let config = WebSocketConfig::default()
            .read_buffer_size(4 << 10)
            .max_message_size(limit)
            .max_frame_size(limit);
        let handshake = async {
            let stream = connect(url).await?;
            Ok::<_, DialError>(
                client_async_tls_with_config(request, stream, Some(config), None).await?,
            )
        };
        let (stream, response) = runtime
            .block_on(async { timeout(PATIENCE, handshake).await })
            .map_err(|_| timed_out())??;
        let millis = response
            .headers()
            .get(CLOCK_HEADER)
            .and_then(|value| value.to_str().ok()?.parse().ok());
        let clock = millis
            .map_or(LONGEST_CLOCK, Duration::from_millis)
            .min(LONGEST_CLOCK);
        Ok(Socket {
            runtime,
            stream,
            clock,
        })
    }

    pub fn send(&mut self, message: Message) -> Result<(), SocketError> {
        let sending = self.stream.send(message);
        self.runtime
            .block_on(async { timeout(PATIENCE, sending).await })
            .map_err(|_| timed_out())?
    }

    /// Waits for the arena, for as long as `has_patience` holds for the time that has passed.
    pub fn listen(
        &mut self,
        has_patience: impl Fn(Duration) -> bool,
    ) -> Result<Heard, SocketError> {
        let started = Instant::now();
        let mut last_heard = started;
        while has_patience(started.elapsed()) {
            let reading = self.stream.next();
            let Ok(read) = self
                .runtime
                .block_on(async { timeout(GLANCE_EVERY, reading).await })
            else {
                if last_heard.elapsed() > 2 * PING_EVERY {
                    return Err(timed_out());
                }
                continue;
            };
            match read.ok_or(SocketError::ConnectionClosed)?? {
                Message::Text(commands) => return Ok(Heard::Commands(commands)),
                Message::Close(frame) => {
                    // The answer to the arena's frame goes out with the next use of the socket.
                    let _ = self.send(Message::Close(None));
                    return Ok(Heard::Close(frame));
                }
                _ => last_heard = Instant::now(),
            }
        }
        Ok(Heard::Nothing)
    }
}
