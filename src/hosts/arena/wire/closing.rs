//! Ending a WebSocket as RFC 6455 says, so that the other end learns why.

use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Error as SocketError;
use tokio_tungstenite::tungstenite::error::{CapacityError, ProtocolError};

/// What a close frame has room for, in bytes.
pub(super) const LONGEST_REASON: usize = 123;
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) fn for_a_close_frame(reason: &str) -> String {
    if reason.len() <= LONGEST_REASON {
        return reason.into();
    }
    let start = (0..=LONGEST_REASON - 3)
        .rev()
        .find_map(|end| reason.get(..end));
    format!("{}...", start.unwrap_or_default())
}

pub(crate) fn close_frame(code: u16, reason: &str) -> CloseFrame {
    CloseFrame {
        code,
        reason: for_a_close_frame(reason).into(),
    }
}

/// What to tell the other end of an `error` in reading. `None` if the connection has just broken.
pub(crate) fn complaint_about(error: axum::Error) -> Option<CloseFrame> {
    Some(match *error.into_inner().downcast().ok()? {
        SocketError::Capacity(CapacityError::MessageTooLong { max_size, .. }) => close_frame(
            close_code::SIZE,
            &format!("a message may have at most {max_size} bytes"),
        ),
        SocketError::Utf8(_) => close_frame(close_code::INVALID, "text must be UTF-8"),
        SocketError::Protocol(ProtocolError::ResetWithoutClosingHandshake) => return None,
        SocketError::Protocol(error) => close_frame(close_code::PROTOCOL, &error.to_string()),
        _ => return None,
    })
}

/// Sends the `frame`, or without one answers the other end's. Then it gives the other end a moment,
/// as to hang up with something unread could make it miss the frame.
pub(crate) async fn close(mut socket: WebSocket, frame: Option<CloseFrame>) {
    let is_unread = frame
        .as_ref()
        .is_some_and(|frame| frame.code == close_code::SIZE);
    let closing = async {
        if frame.is_some() {
            let _ = socket.send(Message::Close(frame)).await;
        }
        while let Some(Ok(_)) = socket.recv().await {}
        if is_unread {
            sleep(PATIENCE).await;
        }
    };
    let _ = timeout(PATIENCE, closing).await;
}
