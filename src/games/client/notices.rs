//! What a referee tells only those engines that list the command for it.

use std::time::Duration;

use super::dialogue::Client;
use super::fault::Fault;
use crate::engine::protocol::results_line;
use crate::engine::rules::{Notation, Rules, Volley};
use crate::engine::text::{Named, named_enum};

named_enum! {
    pub(crate) enum Notice {
        Incoming = "incoming",
        GameOver = "gameover",
    }
}

named_enum! {
    /// How a game has ended for the engine that is told.
    pub(crate) enum GameResult {
        Win = "win",
        Loss = "loss",
        NoWinner = "none",
    }
}

impl Notice {
    /// The line for the opponent's move. It has the form of a `result`.
    pub fn of_move(told: &Volley, rules: &Rules) -> String {
        let told = std::slice::from_ref(told);
        results_line(
            Notice::Incoming.name(),
            told,
            rules.has_volleys(),
            Notation::Numbers,
        )
    }

    pub fn of_result(result: GameResult) -> String {
        format!("{} {result}", Notice::GameOver)
    }
}

impl Client {
    pub fn tell_incoming(
        &mut self,
        told: &Volley,
        rules: &Rules,
        patience: Duration,
    ) -> Result<(), Fault> {
        if !self.abilities.lists(Notice::Incoming) {
            return Ok(());
        }
        self.tell_soon(Notice::of_move(told, rules), patience)
    }

    pub fn tell_game_over(&mut self, result: GameResult) -> Result<(), Fault> {
        if !self.abilities.lists(Notice::GameOver) {
            return Ok(());
        }
        let reply = self.exchange(Notice::of_result(result), self.patience)?;
        self.require_ok(reply)
    }
}
