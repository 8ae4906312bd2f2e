//! The bots that are connected, and what each has been doing.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use axum::extract::ws::WebSocket;

use crate::engine::host::lock;
use crate::engine::rules::Rules;
use crate::games::client::Client;
use crate::hosts::arena::log::log;
use crate::hosts::arena::wire::{Caller, Clock, Farewell, Wire};

pub(super) struct Entrant {
    pub wire: Arc<Wire>,
    /// The rules that the bot plays. `None` until it has been asked.
    pub rules: Option<Rules>,
    /// The name on the ladder of the version that was greeted last.
    pub version: String,
    /// `None` while a thread is talking to the bot, also on an earlier wire.
    pub idle_since: Option<Instant>,
    /// Whether its next series is against a bot. Only the end of a series changes that, so that a
    /// bot cannot choose its opponents by leaving.
    pub is_due_a_bot: bool,
    /// Whether it has left its last series against a bot. It then gets no anchor while there are bots.
    pub has_left_a_bot: bool,
    /// The anchor of a series that was broken off, with all that it has learnt of the bot.
    pub sparring: Option<(u8, Client)>,
    /// The records that the bot has asked for, and has yet to get.
    pub undelivered: VecDeque<String>,
    /// The bot's games and its failures in a row are counted over a whole session, however often
    /// the bot has to connect.
    pub games: u64,
    failures_in_a_row: u64,
    /// Why the bot has been sent away. It may have hung up before it could hear that.
    dismissal: Option<String>,
}

/// The bots by name. A bot stays here after its wire has ended.
#[derive(Default)]
pub(crate) struct Lobby(Mutex<BTreeMap<String, Entrant>>);

/// A bot that one thread has to itself, until the engagement is dropped.
pub(super) struct Engagement<'a> {
    lobby: &'a Lobby,
    pub name: String,
}

impl Lobby {
    pub(super) fn entrants(&self) -> MutexGuard<'_, BTreeMap<String, Entrant>> {
        lock(&self.0)
    }

    /// A bot's new connection takes the place of its old one, which may only seem to be alive.
    pub fn connect(&self, caller: Caller, clock: Clock, socket: WebSocket, seen: u64) {
        let mut entrants = self.entrants();
        let Some(entrant) = entrants.get_mut(&caller.name) else {
            let name = caller.name.clone();
            log(format!("{name} has connected"));
            let entrant = Entrant {
                wire: Wire::open(caller, clock, socket, seen),
                rules: None,
                version: name.clone(),
                idle_since: Some(Instant::now()),
                is_due_a_bot: false,
                has_left_a_bot: false,
                sparring: None,
                undelivered: VecDeque::new(),
                games: 0,
                failures_in_a_row: 0,
                dismissal: None,
            };
            entrants.insert(name, entrant);
            return;
        };
        let old = &entrant.wire;
        let is_same_session =
            old.caller.session == caller.session && old.caller.token_hash == caller.token_hash;
        if is_same_session && caller.session.is_some() && !old.has_ended() {
            return old.reattach(socket, seen);
        }
        old.close(Farewell::for_good(
            "another connection has come with its token",
        ));
        if !is_same_session {
            log(format!("{} has connected", caller.name));
            entrant.games = 0;
            entrant.failures_in_a_row = 0;
        }
        // Without a session, the new caller may be another program.
        entrant.rules = entrant
            .rules
            .filter(|_| is_same_session && caller.session.is_some());
        entrant.wire = Wire::open(caller, clock, socket, seen);
        if let Some(reason) = entrant.dismissal.take().filter(|_| is_same_session) {
            entrant.wire.close(Farewell::for_good(reason));
        }
    }

    /// The bots that can be challenged, each with its rules.
    pub fn connected(&self) -> Vec<(String, Rules)> {
        let entrants = self.entrants();
        let connected = entrants
            .iter()
            .filter(|(_, entrant)| entrant.wire.is_connected());
        connected
            .filter_map(|(name, entrant)| Some((name.clone(), entrant.rules?)))
            .collect()
    }

    pub(super) fn engage(&self, name: &str) -> Engagement<'_> {
        let engagement = Engagement {
            lobby: self,
            name: name.into(),
        };
        engagement.note(|entrant| entrant.idle_since = None);
        engagement
    }
}

impl Engagement<'_> {
    pub fn note<T>(&self, change: impl FnOnce(&mut Entrant) -> T) -> T {
        change(
            self.lobby
                .entrants()
                .get_mut(&self.name)
                .expect("no bot leaves the lobby"),
        )
    }

    /// The bot's latest wire.
    pub fn wire(&self) -> Arc<Wire> {
        self.note(|entrant| Arc::clone(&entrant.wire))
    }

    pub fn note_success(&self) {
        self.note(|entrant| entrant.failures_in_a_row = 0);
    }

    /// Closes the `wire` on which the bot has failed, as a late reply would be taken for the next
    /// reply. At the `most` failures in a row, the bot is sent away.
    pub fn note_failure(&self, wire: &Arc<Wire>, reason: &str, most: u64) {
        let failures = self.note(|entrant| {
            entrant.failures_in_a_row += 1;
            entrant.failures_in_a_row
        });
        if failures >= most {
            self.send_away(wire, format!("{most} failures in a row: {reason}"));
        } else {
            wire.close(Farewell::for_now(reason));
        }
    }

    /// Sends the bot away from the session of that `wire`.
    pub fn send_away(&self, wire: &Arc<Wire>, reason: String) {
        log(format!("{} is sent away: {reason}", self.name));
        self.note(|entrant| {
            entrant.failures_in_a_row = 0;
            if entrant.wire.caller.session == wire.caller.session {
                let may_miss_it = entrant.wire.has_ended() || wire.caller.session.is_some();
                entrant.dismissal = may_miss_it.then(|| reason.clone());
                entrant.wire.close(Farewell::for_good(&reason));
            }
        });
        wire.close(Farewell::for_good(reason));
    }
}

impl Drop for Engagement<'_> {
    fn drop(&mut self) {
        self.note(|entrant| entrant.idle_since = Some(Instant::now()));
    }
}
