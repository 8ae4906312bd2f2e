//! The arena's end of the WebSocket to a bot, and the link through which a client talks to the bot
//! against its clock. A wire outlasts a lost connection if the bot asks for that.

mod carrying;
mod closing;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use axum::extract::ws::WebSocket;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::watch;

use crate::engine::host::lock;
use crate::engine::protocol::{Line, Verb};
use crate::engine::text::Named;
use crate::games::client::{Breakage, Client, EngineSpec, Exchange, Link, StartError};

pub(super) use self::closing::{close, close_frame, complaint_about, for_a_close_frame};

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

/// The command that hands a bot the record of its last game, if its handshake lists it.
pub(super) const RECORD: &str = "record";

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
    /// How many lines of the last message the bot says that it has answered, before it sends the answers.
    progress: Arc<AtomicUsize>,
    is_closing: AtomicBool,
}

impl Wire {
    /// `seen` is the number of messages that the bot has had before this connection.
    pub fn open(caller: Caller, clock: Clock, socket: WebSocket, seen: u64) -> Arc<Wire> {
        let (orders, due_orders) = unbounded_channel();
        let (new_lines, lines) = mpsc::channel();
        let (new_presence, presence) = watch::channel(Presence::Connected);
        let progress = Arc::default();
        let carrier = carrying::Carrier::new(
            socket,
            seen,
            caller.session.is_some(),
            clock.game,
            new_lines,
            new_presence,
            Arc::clone(&progress),
        );
        tokio::spawn(carrier.run(due_orders));
        Arc::new(Wire {
            caller,
            clock,
            orders,
            lines: Mutex::new(lines),
            presence,
            progress,
            is_closing: AtomicBool::new(false),
        })
    }

    pub fn reattach(&self, socket: WebSocket, seen: u64) {
        let _ = self.orders.send(Order::Attach(Box::new(socket), seen));
    }

    pub fn close(&self, farewell: Farewell) {
        self.is_closing.store(true, Ordering::Relaxed);
        let _ = self.orders.send(Order::Close(farewell));
    }

    pub fn is_connected(&self) -> bool {
        *self.presence.borrow() == Presence::Connected && !self.has_ended()
    }

    /// Whether the connection has broken or the bot has gone away, and has not failed.
    pub fn is_lost(&self) -> bool {
        matches!(*self.presence.borrow(), Presence::Away | Presence::Lost)
    }

    pub fn has_ended(&self) -> bool {
        let is_over = matches!(
            *self.presence.borrow(),
            Presence::Lost | Presence::Closed(_)
        );
        is_over || self.is_closing.load(Ordering::Relaxed)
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
    /// The lines of the last message, for as long as none has been answered.
    unanswered: Vec<String>,
    last_line: Option<String>,
}

impl WireLink {
    fn new(wire: Arc<Wire>) -> WireLink {
        WireLink {
            left: wire.clock.game,
            deadline: Instant::now(),
            unanswered: Vec::new(),
            last_line: None,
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
        let is_outside_a_game = |line: &String| {
            [Verb::NewGame.name(), RECORD]
                .iter()
                .any(|word| line.starts_with(word))
        };
        self.unanswered = lines.to_vec();
        self.wire.progress.store(0, Ordering::Relaxed);
        if lines.iter().any(is_outside_a_game) {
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
                self.unanswered.clear();
                self.last_line = Some(line.clone());
                Ok(Ok(line))
            }
            Err(RecvTimeoutError::Timeout) if self.wire.is_lost() => Err(self.end()),
            Ok(_) | Err(RecvTimeoutError::Timeout) => {
                Err(Breakage::OutOfTime(self.wire.clock.game))
            }
            Err(RecvTimeoutError::Disconnected) => Err(self.end()),
        }
    }

    fn own_exchange(&self) -> Option<Exchange> {
        let answered = self.wire.progress.load(Ordering::Relaxed);
        Some(Exchange {
            read: self.unanswered.get(answered)?.clone(),
            printed: self.last_line.clone(),
        })
    }
}
