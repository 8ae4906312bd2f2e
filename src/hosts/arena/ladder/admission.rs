//! Greeting a bot, and finding out which rules it plays and which version it is.

use std::sync::Arc;

use super::Ladder;
use super::lobby::Engagement;
use crate::engine::protocol::Command;
use crate::engine::rules::Rules;
use crate::engine::text::join;
use crate::games::client::{Client, Fault};
use crate::games::forfeit::FaultKind;
use crate::hosts::arena::wire::{Farewell, RECORD, Wire};
use crate::hosts::failure::Failure;
use crate::hosts::referee::USUAL_FAILURES_IN_A_ROW;

pub(super) const MOST_FAILURES_IN_A_ROW: u64 = 30;
/// A bot that plays other rules never has a legal fleet, while a bot with a flaw mostly has.
const FLEETS_TRIED: usize = 10;

/// A bot that has had its handshake, and so has started a new process.
pub(super) struct Guest {
    pub wire: Arc<Wire>,
    pub client: Client,
}

impl Engagement<'_> {
    /// `None` if the bot fails, which sends it away at the `most` failures in a row.
    pub fn greet(&self, most: u64) -> Option<Guest> {
        let wire = self.wire();
        match wire.client() {
            Ok(client) => self.deliver_records(Guest { wire, client }),
            Err(error) => {
                self.note_failure(&wire, &error.to_string(), most);
                None
            }
        }
    }

    /// Hands the bot the records that it has yet to get. `None` if it fails.
    pub fn deliver_records(&self, mut guest: Guest) -> Option<Guest> {
        while let Some(line) = self.note(|entrant| entrant.undelivered.front().cloned()) {
            if guest.client.abilities.lists_word(RECORD)
                && let Err(fault) = guest
                    .client
                    .exchange(format!("{RECORD} {line}"), guest.client.patience)
            {
                self.note_failure(&guest.wire, &fault.to_string(), MOST_FAILURES_IN_A_ROW);
                return None;
            }
            self.note(|entrant| entrant.undelivered.pop_front());
        }
        Some(guest)
    }
}

impl Guest {
    pub fn dismiss(mut self) {
        if let Err(fault) = self.client.ask(&Command::Quit) {
            self.wire.close(Farewell::for_now(fault));
        }
    }

    /// Whether the bot accepts the `rules`, and has a legal fleet for them.
    fn plays(&mut self, rules: Rules) -> Result<bool, Fault> {
        for _ in 0..FLEETS_TRIED {
            match self.client.tell(&Command::NewGame(rules)) {
                Err(fault) if fault.kind() == FaultKind::Refusal => return Ok(false),
                told => told?,
            }
            match self.client.place_fleet(rules) {
                Err(fault)
                    if matches!(fault.kind(), FaultKind::Refusal | FaultKind::IllegalFleet) => {}
                placed => return placed.map(|_| true),
            }
        }
        Ok(false)
    }
}

impl Ladder {
    /// Enters a new bot under the first rules that it plays.
    pub(super) fn admit(&self, bot: &Engagement) -> Result<(), Failure> {
        let Some(mut guest) = bot.greet(USUAL_FAILURES_IN_A_ROW) else {
            return Ok(());
        };
        for &rules in &self.rules {
            match guest.plays(rules) {
                Ok(true) => {}
                Ok(false) => continue,
                Err(fault) => {
                    bot.note_failure(&guest.wire, &fault.to_string(), USUAL_FAILURES_IN_A_ROW);
                    return Ok(());
                }
            }
            if self.enter(bot, &guest, rules)?.is_some() {
                bot.note(|entrant| {
                    entrant.rules = Some(rules).filter(|_| Arc::ptr_eq(&entrant.wire, &guest.wire))
                });
                guest.dismiss();
            }
            return Ok(());
        }
        let offered = join(self.rules.iter().map(Rules::short_name), ", ");
        bot.send_away(
            &guest.wire,
            format!("it plays none of the ladder's rules: {offered}"),
        );
        Ok(())
    }

    /// Enters the version that has been greeted, and returns its name. `None` if it is sent away.
    pub(super) fn enter(
        &self,
        bot: &Engagement,
        guest: &Guest,
        rules: Rules,
    ) -> Result<Option<String>, Failure> {
        let fingerprint = guest.client.abilities.name.as_deref().unwrap_or_default();
        let entered = self
            .standings()
            .enter_version(rules, &bot.name, fingerprint)?;
        let name = entered
            .map_err(|reason| bot.send_away(&guest.wire, reason))
            .ok();
        bot.note(|entrant| {
            if let Some(name) = name.clone().filter(|name| *name != entrant.version) {
                entrant.version = name;
                entrant.games = 0;
            }
        });
        Ok(name)
    }
}
