//! What a referee tells only those engines that list the command for it.

use std::time::Duration;

use super::dialogue::Client;
use super::fault::Fault;
use crate::engine::rules::{Rules, Volley};
use crate::engine::text::named_enum;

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
        if rules.has_volleys() {
            format!("{} {told}", Notice::Incoming)
        } else {
            format!("{} {} {}", Notice::Incoming, told.cells[0], told.answers[0])
        }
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
