//! What a referee tells only those engines that list the command for it.

use std::time::Duration;

use super::dialogue::Client;
use super::fault::Fault;
use crate::engine::protocol::{Command, GameResult, Verb, Worded};
use crate::engine::rules::{Rules, Volley};

impl Client {
    pub fn tell_incoming(
        &mut self,
        told: &Volley,
        rules: &Rules,
        patience: Duration,
    ) -> Result<(), Fault> {
        if !self.abilities.lists(Verb::Incoming) {
            return Ok(());
        }
        let incoming = Command::Incoming(told.as_given());
        self.tell_soon(incoming.under(rules).to_string(), patience)
    }

    pub fn tell_game_over(&mut self, result: GameResult) -> Result<(), Fault> {
        if !self.abilities.lists(Verb::GameOver) {
            return Ok(());
        }
        self.tell(&Command::GameOver(result))
    }
}
