//! The arena's end of the WebSocket to a bot, and the link through which a client talks to the bot
//! against its clock. A wire outlasts a lost connection if the bot asks for that.

mod carrying;

use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use axum::extract::ws::WebSocket;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::watch;

use crate::engine::host::lock;
use crate::engine::protocol::{Line, Verb};
use crate::engine::text::Named;
use crate::games::client::{Breakage, Client, EngineSpec, Link, StartError};

/// The path at which bots connect, below the arena's own address.
pub(super) const PATH: &str = "bot";
/// The header with a bot's name for its run, and the number of messages that it has had in that
/// run.
pub(super) const SESSION_HEADER: &str = "dreadfish-session";
/// The header with the milliseconds of a game's clock.
pub(super) const CLOCK_HEADER: &str = "dreadfish-clock";
pub(super) const LONGEST_MESSAGE: usize = 64 << 10;
/// How often the arena pings. Either end gives a connection up after several such times of silence.
pub(super) const PING_EVERY: Duration = Duration::from_secs(15);

/// What a close frame has room for, in bytes.
const LONGEST_REASON: usize = 123;

pub(super) fn for_a_close_frame(reason: &str) -> String {
    if reason.len() <= LONGEST_REASON {
        return reason.into();
    }
    let start = (0..=LONGEST_REASON - 3)
        .rev()
        .find_map(|end| reason.get(..end));
    format!("{}...", start.unwrap_or_default())
}

/// Why the arena closes a connection.
#[derive(Clone)]
pub(super) struct Farewell {
    /// Whether connecting again would be of no use.
    pub is_final: bool,
    pub reason: String,
}

impl Farewell {
    pub fn for_good(reason: impl ToString) -> Farewell {
        Farewell {
            is_final: true,
            reason: reason.to_string(),
        }
    }

    pub fn for_now(reason: impl ToString) -> Farewell {
        Farewell {
            is_final: false,
            reason: reason.to_string(),
        }
    }
}

#[derive(Clone, PartialEq)]
enum Presence {
    Connected,
    /// The connection has broken, but the bot may yet come back.
    Away,
    Lost,
    /// One end has closed the connection, with this reason.
    Closed(String),
}

enum Order {
    Send(String),
    /// A new socket, with the number of messages that the bot has had.
    Attach(Box<WebSocket>, u64),
    Close(Farewell),
}

/// Who is at the other end.
pub(super) struct Caller {
    pub name: String,
    pub token_hash: String,
    pub session: Option<String>,
}

pub(super) struct Wire {
    pub caller: Caller,
    clock: Clock,
    orders: UnboundedSender<Order>,
    /// The bot's lines, each with the time at which it came.
    lines: Mutex<mpsc::Receiver<(Instant, String)>>,
    presence: watch::Receiver<Presence>,
}

impl Wire {
    /// `seen` is the number of messages that the bot has had before this connection.
    pub fn open(caller: Caller, clock: Clock, socket: WebSocket, seen: u64) -> Arc<Wire> {
        let (orders, due_orders) = unbounded_channel();
        let (new_lines, lines) = mpsc::channel();
        let (new_presence, presence) = watch::channel(Presence::Connected);
        let carrier = carrying::Carrier::new(
            socket,
            seen,
            caller.session.is_some(),
            clock.game,
            new_lines,
            new_presence,
        );
        tokio::spawn(carrier.run(due_orders));
        Arc::new(Wire {
            caller,
            clock,
            orders,
            lines: Mutex::new(lines),
            presence,
        })
    }

    pub fn reattach(&self, socket: WebSocket, seen: u64) {
        let _ = self.orders.send(Order::Attach(Box::new(socket), seen));
    }

    pub fn close(&self, farewell: Farewell) {
        let _ = self.orders.send(Order::Close(farewell));
    }

    pub fn is_connected(&self) -> bool {
        *self.presence.borrow() == Presence::Connected
    }

    /// Whether the connection has broken, rather than been closed.
    pub fn is_lost(&self) -> bool {
        matches!(*self.presence.borrow(), Presence::Away | Presence::Lost)
    }

    pub fn has_ended(&self) -> bool {
        self.orders.is_closed()
    }

    /// A client for the bot at the start of a series, for which the bot's end starts a new process.
    pub fn client(self: &Arc<Self>) -> Result<Client, StartError> {
        let spec = EngineSpec::remote(&self.caller.name);
        let link = Box::new(WireLink::new(Arc::clone(self)));
        let mut client = Client::over(link, &spec.name, self.clock.game);
        client.greet(&spec)?;
        Ok(client)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    /// The time for all of a bot's replies in one game.
    pub game: Duration,
    /// The part of each wait that is put down to the network.
    pub lag: Duration,
}

struct WireLink {
    wire: Arc<Wire>,
    /// What the clock had left at the last line.
    left: Duration,
    deadline: Instant,
}

impl WireLink {
    fn new(wire: Arc<Wire>) -> WireLink {
        WireLink {
            left: wire.clock.game,
            deadline: Instant::now(),
            wire,
        }
    }

    fn end(&self) -> Breakage {
        let status = match &*self.wire.presence.borrow() {
            Presence::Closed(reason) => reason.clone(),
            _ => "its connection was lost".into(),
        };
        Breakage::Exited {
            status,
            is_success: false,
        }
    }
}

impl Link for WireLink {
    /// Does nothing, as only the clock limits a reply.
    fn allow(&mut self, _: Duration) {}

    fn send(&mut self, lines: &[String]) -> Result<(), Breakage> {
        let clock = self.wire.clock;
        if lines
            .iter()
            .any(|line| line.starts_with(Verb::NewGame.name()))
        {
            self.left = clock.game;
        }
        self.deadline = Instant::now() + clock.lag + self.left;
        self.wire
            .orders
            .send(Order::Send(lines.join("\n")))
            .map_err(|_| self.end())
    }

    fn receive(&mut self) -> Result<Line, Breakage> {
        let patience = self.deadline.saturating_duration_since(Instant::now());
        let received = lock(&self.wire.lines).recv_timeout(patience);
        match received {
            Ok((arrival, line)) if arrival <= self.deadline => {
                self.left = self.left.min(self.deadline - arrival);
                Ok(Ok(line))
            }
            Err(RecvTimeoutError::Timeout) if self.wire.is_lost() => Err(self.end()),
            Ok(_) | Err(RecvTimeoutError::Timeout) => {
                Err(Breakage::OutOfTime(self.wire.clock.game))
            }
            Err(RecvTimeoutError::Disconnected) => Err(self.end()),
        }
    }
}
