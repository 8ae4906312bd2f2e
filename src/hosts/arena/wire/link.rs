//! A wire as the referee uses it, with the bot's clock.

use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::{Order, Presence, Wire};
use crate::engine::host::lock;
use crate::engine::protocol::{Line, Verb};
use crate::engine::text::Named;
use crate::games::client::{Breakage, Link};

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    /// For all of a bot's replies in one game.
    pub game: Duration,
    /// So much of each wait is put down to the network.
    pub lag: Duration,
}

pub(super) struct WireLink {
    wire: Arc<Wire>,
    /// What the clock had left at the last line.
    left: Duration,
    deadline: Instant,
}

impl WireLink {
    pub fn new(wire: Arc<Wire>) -> WireLink {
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
    /// Only the clock counts.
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
