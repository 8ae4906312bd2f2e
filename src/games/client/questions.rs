//! What a front end asks about a game, so that it needs no rules of its own.

use super::dialogue::Client;
use super::fault::Fault;
use crate::engine::player::{
    BoardState, Explanation, Flaw, FleetVerdict, Party, SavedGame, Status,
};
use crate::engine::protocol::{Command, Info, Reply};
use crate::engine::rules::Ship;

impl Client {
    /// Where the game stands, and the board that the fleet of `owner` lies on.
    pub fn state(&mut self, owner: Party) -> Result<(Status, BoardState), Fault> {
        let status = match self.ask(&Command::State)? {
            Reply::State(status) => status,
            other => return Err(self.unexpected(other, "state")),
        };
        let mut board = BoardState::default();
        for info in self.infos() {
            if let Info::Board(party, fact) = info
                && *party == owner
            {
                fact.clone().enter_in(&mut board);
            }
        }
        Ok((status, board))
    }

    /// Why the last command was refused, if it was for its results.
    pub fn why(&mut self) -> Result<Option<Explanation>, Fault> {
        let explanation = match self.ask(&Command::Why)? {
            Reply::Why(explanation) => explanation,
            other => return Err(self.unexpected(other, "why")),
        };
        let choices = self.infos().iter().filter_map(|info| match info {
            Info::Choice(answer) => Some(*answer),
            _ => None,
        });
        Ok(explanation.map(|explanation| Explanation {
            choices: choices.collect(),
            ..explanation
        }))
    }

    pub fn check_fleet(&mut self, ships: &[Ship]) -> Result<(FleetVerdict, Vec<Flaw>), Fault> {
        let verdict = match self.ask(&Command::CheckFleet(ships.to_vec()))? {
            Reply::CheckFleet(verdict) => verdict,
            other => return Err(self.unexpected(other, "checkfleet")),
        };
        let flaws = self.infos().iter().filter_map(|info| match info {
            Info::Flaw(flaw) => Some(flaw.clone()),
            _ => None,
        });
        Ok((verdict, flaws.collect()))
    }

    pub fn save(&mut self) -> Result<SavedGame, Fault> {
        match self.ask(&Command::Save)? {
            Reply::Save(saved) => Ok(*saved),
            other => Err(self.unexpected(other, "save")),
        }
    }
}
