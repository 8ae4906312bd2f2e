//! Carries messages between a wire and whichever socket it has.
//!
//! A bot that names its session answers each message with one message. When it comes back it says
//! how many messages it has had, and repeats its last answer. So either end can tell what the other
//! lacks.

use std::future::pending;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::watch;
use tokio::time::{interval, timeout};

use super::closing::{LONGEST_REASON, close, close_frame, complaint_about};
use super::{Farewell, Order, PING_EVERY, Presence};
use crate::engine::text::excerpt;

/// How long the answer to a ping is waited for, and then how long a bot has to come back. The bot's
/// clock is added, as it may be thinking.
const PATIENCE: Duration = Duration::from_secs(90);
const SENDING_TIME: Duration = Duration::from_secs(10);
/// The bytes that a bot may send between two of the arena's messages. Every frame and line counts
/// as some bytes more.
const ALLOWANCE: usize = 256 << 10;
const OVERHEAD: usize = 64;

/// Any `Err` ends the wire.
type Carrying = Result<(), Presence>;

pub(super) struct Carrier {
    socket: Option<WebSocket>,
    can_resume: bool,
    patience: Duration,
    sent: u64,
    last_sent: String,
    answered: u64,
    /// Whether the next message repeats an answer that has come already.
    expects_repeat: bool,
    spent: usize,
    last_heard: Instant,
    lines: mpsc::Sender<(Instant, String)>,
    presence: watch::Sender<Presence>,
    progress: Arc<AtomicUsize>,
}

/// An error has the complaint to the bot, unless the connection has just broken.
type Received = Result<Message, Option<CloseFrame>>;

async fn next_message(socket: &mut Option<WebSocket>) -> Received {
    match socket {
        Some(socket) => socket.recv().await.ok_or(None)?.map_err(complaint_about),
        None => pending().await,
    }
}

impl Carrier {
    pub fn new(
        socket: WebSocket,
        seen: u64,
        can_resume: bool,
        clock: Duration,
        lines: mpsc::Sender<(Instant, String)>,
        presence: watch::Sender<Presence>,
        progress: Arc<AtomicUsize>,
    ) -> Carrier {
        Carrier {
            socket: Some(socket),
            can_resume,
            patience: PATIENCE + clock,
            sent: seen,
            last_sent: String::new(),
            answered: seen,
            expects_repeat: seen > 0,
            spent: 0,
            last_heard: Instant::now(),
            lines,
            presence,
            progress,
        }
    }

    pub async fn run(mut self, mut orders: UnboundedReceiver<Order>) {
        let mut ticks = interval(PING_EVERY);
        let end = loop {
            let carried = tokio::select! {
                order = orders.recv() => match order {
                    Some(order) => self.obey(order).await,
                    None => Err(Presence::Lost),
                },
                message = next_message(&mut self.socket) => self.take(message),
                _ = ticks.tick() => self.check_on_it().await,
            };
            if let Err(end) = carried {
                break end;
            }
        };
        self.presence.send_replace(end);
    }

    async fn obey(&mut self, order: Order) -> Carrying {
        match order {
            Order::Send(text) => {
                self.sent += 1;
                self.spent = 0;
                self.last_sent = text;
                self.send(Message::text(&self.last_sent)).await
            }
            Order::Attach(socket, seen) => {
                self.socket = Some(*socket);
                self.last_heard = Instant::now();
                self.expects_repeat = seen > 0 && self.answered >= seen;
                self.presence.send_replace(Presence::Connected);
                match self.sent.checked_sub(seen) {
                    Some(0) => Ok(()),
                    Some(1) => self.send(Message::text(&self.last_sent)).await,
                    _ => self.close(Farewell::for_now("its session has lost count")),
                }
            }
            Order::Close(farewell) => self.close(farewell),
        }
    }

    fn take(&mut self, received: Received) -> Carrying {
        let message = match received {
            Ok(message) => message,
            Err(None) => return self.lose_socket(),
            Err(Some(complaint)) => return self.close_with(complaint),
        };
        self.last_heard = Instant::now();
        self.spent += OVERHEAD;
        match message {
            Message::Text(_) if std::mem::take(&mut self.expects_repeat) => {}
            Message::Text(text) => {
                self.answered += 1;
                for line in text.lines().filter(|line| !line.trim().is_empty()) {
                    self.spent += line.len() + OVERHEAD;
                    let _ = self.lines.send((self.last_heard, line.into()));
                }
            }
            Message::Binary(_) => {
                return self.close(Farewell::for_good("messages must be text"));
            }
            Message::Close(frame) => {
                self.hang_up(None);
                if frame
                    .as_ref()
                    .is_some_and(|frame| frame.code == close_code::AWAY)
                {
                    return Err(Presence::Lost);
                }
                let reason = frame.map(|frame| excerpt(&frame.reason, LONGEST_REASON));
                let reason = reason.filter(|reason| !reason.is_empty());
                return Err(Presence::Closed(
                    reason.unwrap_or("it closed its connection".into()),
                ));
            }
            // Pings and pongs count for little, so that an hour's rest cannot add up to a flood.
            Message::Ping(_) => self.spent -= OVERHEAD - 1,
            Message::Pong(payload) => {
                self.spent -= OVERHEAD - 1;
                if let Ok(answered) = String::from_utf8_lossy(&payload).parse() {
                    self.progress.store(answered, Ordering::Relaxed);
                }
            }
        }
        if self.spent > ALLOWANCE {
            return self.close(Farewell::for_now("it sent lines without end"));
        }
        Ok(())
    }

    async fn check_on_it(&mut self) -> Carrying {
        match (&self.socket, self.last_heard.elapsed() > self.patience) {
            (Some(_), false) => self.send(Message::Ping(Default::default())).await,
            (Some(_), true) => self.lose_socket(),
            (None, false) => Ok(()),
            (None, true) => Err(Presence::Lost),
        }
    }

    async fn send(&mut self, message: Message) -> Carrying {
        let Some(socket) = &mut self.socket else {
            return Ok(());
        };
        match timeout(SENDING_TIME, socket.send(message)).await {
            Ok(Ok(())) => Ok(()),
            _ => self.lose_socket(),
        }
    }

    fn lose_socket(&mut self) -> Carrying {
        self.socket = None;
        self.last_heard = Instant::now();
        self.presence.send_replace(Presence::Away);
        if self.can_resume {
            Ok(())
        } else {
            Err(Presence::Lost)
        }
    }

    fn close(&mut self, Farewell { is_final, reason }: Farewell) -> Carrying {
        let code = if is_final {
            close_code::POLICY
        } else {
            close_code::NORMAL
        };
        self.close_with(close_frame(code, &reason))
    }

    fn close_with(&mut self, frame: CloseFrame) -> Carrying {
        let reason = frame.reason.to_string();
        self.hang_up(Some(frame));
        Err(Presence::Closed(reason))
    }

    fn hang_up(&mut self, frame: Option<CloseFrame>) {
        if let Some(socket) = self.socket.take() {
            tokio::spawn(close(socket, frame));
        }
    }
}
