//! The bot's end of the WebSocket.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use axum::http::{StatusCode, Uri};
use thiserror::Error;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{ClientRequestBuilder, HandshakeError, Message, Utf8Bytes, WebSocket};

use super::Session;
use crate::hosts::arena::wire::{CLOCK_HEADER, LONGEST_MESSAGE, PATH, PING_EVERY, SESSION_HEADER};
use crate::hosts::process::is_shutting_down;

const CONNECTING_TIME: Duration = Duration::from_secs(10);
/// A read is broken off after this time, to see whether Ctrl-C has been pressed.
const READING_TIME: Duration = Duration::from_millis(250);
const LONGEST_CLOCK: Duration = Duration::from_secs(3_600);

pub(super) type Socket = WebSocket<MaybeTlsStream<TcpStream>>;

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
    #[error(transparent)]
    Network(#[from] io::Error),
    #[error(transparent)]
    Other(Box<tungstenite::Error>),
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

fn connect(url: &Uri, usual_port: u16) -> io::Result<TcpStream> {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    let mut outcome = Err(ErrorKind::NotFound.into());
    for address in (host, url.port_u16().unwrap_or(usual_port)).to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, CONNECTING_TIME));
    }
    outcome
}

/// Connects to the arena, and returns the socket with the time on the arena's clock. No redirection
/// is followed, as that would hand the token on.
pub(super) fn dial(
    url: &Uri,
    token: &str,
    session: &Session,
) -> Result<(Socket, Duration), DialError> {
    let stream = connect(
        url,
        if url.scheme_str() == Some("https") {
            443
        } else {
            80
        },
    )?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(CONNECTING_TIME))?;
    stream.set_write_timeout(Some(CONNECTING_TIME))?;
    let address = format!("{url}{PATH}").replacen("http", "ws", 1);
    let request = ClientRequestBuilder::new(address.parse().map_err(io::Error::other)?)
        .with_header("authorization", format!("Bearer {token}"))
        .with_header(SESSION_HEADER, format!("{} {}", session.id, session.seen));
    let limit = Some(LONGEST_MESSAGE);
    let config = WebSocketConfig::default()
        .read_buffer_size(4 << 10)
        .max_message_size(limit)
        .max_frame_size(limit);
    let handshake = tungstenite::client_tls_with_config(request, stream, Some(config), None);
    let (socket, response) = handshake.map_err(|error| match error {
        HandshakeError::Interrupted(_) => DialError::Network(ErrorKind::TimedOut.into()),
        HandshakeError::Failure(tungstenite::Error::Io(error))
            if error.kind() == ErrorKind::InvalidData =>
        {
            DialError::Tls(error)
        }
        HandshakeError::Failure(tungstenite::Error::Io(error)) => DialError::Network(error),
        HandshakeError::Failure(tungstenite::Error::Http(response)) => match response.status() {
            StatusCode::UNAUTHORIZED => DialError::Token,
            status => DialError::Status(status),
        },
        HandshakeError::Failure(error) => DialError::Other(error.into()),
    })?;
    stream_of(&socket)?.set_read_timeout(Some(READING_TIME))?;
    let millis = response
        .headers()
        .get(CLOCK_HEADER)
        .and_then(|value| value.to_str().ok()?.parse().ok());
    Ok((
        socket,
        millis
            .map_or(LONGEST_CLOCK, Duration::from_millis)
            .min(LONGEST_CLOCK),
    ))
}

fn stream_of(socket: &Socket) -> io::Result<&TcpStream> {
    match socket.get_ref() {
        MaybeTlsStream::Plain(stream) => Ok(stream),
        #[cfg(unix)]
        MaybeTlsStream::Rustls(secure) => Ok(secure.get_ref()),
        #[cfg(windows)]
        MaybeTlsStream::NativeTls(secure) => Ok(secure.get_ref()),
        _ => Err(ErrorKind::Unsupported.into()),
    }
}

pub(super) enum Heard {
    Commands(Utf8Bytes),
    Close(Option<CloseFrame>),
    CtrlC,
}

pub(super) fn listen(socket: &mut Socket) -> tungstenite::Result<Heard> {
    let is_a_pause = |error: &io::Error| {
        matches!(
            error.kind(),
            ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
        )
    };
    let mut last_heard = Instant::now();
    while !is_shutting_down() {
        match socket.read() {
            Ok(Message::Text(commands)) => return Ok(Heard::Commands(commands)),
            Ok(Message::Close(frame)) => return Ok(Heard::Close(frame)),
            Ok(_) => last_heard = Instant::now(),
            Err(tungstenite::Error::Io(error))
                if is_a_pause(&error) && last_heard.elapsed() < 2 * PING_EVERY => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Heard::CtrlC)
}
