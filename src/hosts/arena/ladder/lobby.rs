//! The bots that are connected, and what each has been doing.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use axum::extract::ws::WebSocket;

use crate::engine::host::lock;
use crate::engine::rules::Rules;
use crate::hosts::arena::wire::{Caller, Clock, Farewell, Wire};

pub(super) struct Entrant {
    pub wire: Arc<Wire>,
    /// The rules that the bot plays. `None` until it has been asked.
    pub rules: Option<Rules>,
    /// `None` while a thread is talking to the bot, also on an earlier wire.
    pub idle_since: Option<Instant>,
    pub has_just_met_an_anchor: bool,
    /// The bot's games and its failures in a row are counted over a whole session, however often
    /// the bot has to connect.
    pub games: u64,
    failures_in_a_row: u64,
}

/// The bots by name. A bot stays here after its wire has ended.
#[derive(Default)]
pub(crate) struct Lobby(Mutex<BTreeMap<String, Entrant>>);

/// A bot that one thread has to itself, until the engagement is dropped.
pub(super) struct Engagement<'a> {
    lobby: &'a Lobby,
    pub wire: Arc<Wire>,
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
            let entrant = Entrant {
                wire: Wire::open(caller, clock, socket, seen),
                rules: None,
                idle_since: Some(Instant::now()),
                has_just_met_an_anchor: false,
                games: 0,
                failures_in_a_row: 0,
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
            entrant.games = 0;
            entrant.failures_in_a_row = 0;
        }
        // Without a session, the new caller may be another program.
        entrant.rules = entrant
            .rules
            .filter(|_| is_same_session && caller.session.is_some());
        entrant.wire = Wire::open(caller, clock, socket, seen);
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

    pub(super) fn engage(&self, wire: &Arc<Wire>) -> Engagement<'_> {
        let engagement = Engagement {
            lobby: self,
            wire: Arc::clone(wire),
        };
        engagement.note(|entrant| entrant.idle_since = None);
        engagement
    }
}

impl Engagement<'_> {
    pub fn name(&self) -> &str {
        &self.wire.caller.name
    }

    /// Notes whether the bot has failed, and returns how many failures it has now had in a row.
    pub fn count_failure(&self, has_failed: bool) -> u64 {
        let mut failures = 0;
        self.note(|entrant| {
            failures = if has_failed {
                entrant.failures_in_a_row + 1
            } else {
                0
            };
            entrant.failures_in_a_row = failures;
        });
        failures
    }

    pub fn note(&self, change: impl FnOnce(&mut Entrant)) {
        if let Some(entrant) = self.lobby.entrants().get_mut(self.name()) {
            change(entrant);
        }
    }
}

impl Drop for Engagement<'_> {
    fn drop(&mut self) {
        self.note(|entrant| entrant.idle_since = Some(Instant::now()));
    }
}
