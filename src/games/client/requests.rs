//! Commands, with the replies that they must get.

use std::time::Duration;

use super::dialogue::Client;
use super::fault::{Fault, FaultCause};
use crate::engine::player::Limit;
use crate::engine::protocol::{Command, Go, Info, Reply, ReplyError, Worded};
use crate::engine::rules::{Cell, Fleet, Rules, Volley};

impl Client {
    /// The reply, which may be a refusal.
    pub fn ask(&mut self, command: &Command) -> Result<Reply, Fault> {
        let reply = self.exchange(command.to_string(), self.patience)?;
        reply.map_err(|error| match (command, error) {
            (Command::Fleet, ReplyError::Fleet(error)) => {
                self.fault(FaultCause::UnreadableFleet(error))
            }
            (_, error) => self.fault(FaultCause::Unreadable(error)),
        })
    }

    /// A command that must be answered with `ok`.
    pub fn tell(&mut self, command: &impl ToString) -> Result<(), Fault> {
        let reply = self.exchange(command.to_string(), self.patience)?;
        self.require_ok(reply)
    }

    /// Has the engine place its ships, and checks them.
    pub fn place_fleet(&mut self, rules: Rules) -> Result<Fleet, Fault> {
        self.tell(&Command::Place(Vec::new()))?;
        let ships = match self.ask(&Command::Fleet)? {
            Reply::Fleet(ships) => ships,
            other => return Err(self.unexpected(other, "fleet SHIP, SHIP, ...")),
        };
        Fleet::complete(rules, &ships).map_err(|error| self.fault(FaultCause::IllegalFleet(error)))
    }

    /// So many `shots` on the board, which may repeat earlier ones or each other.
    pub fn best_shots(
        &mut self,
        shots: usize,
        limit: Limit,
        rules: &Rules,
        patience: Duration,
    ) -> Result<Vec<Cell>, Fault> {
        const DUE: &str = "bestshot r c";
        let go = Go::for_a_move(shots, limit, rules);
        let reply = match self.exchange(go.to_string(), patience)? {
            Ok(reply) => reply,
            Err(ReplyError::Unknown(_)) => return Err(self.fault(FaultCause::OtherReply(DUE))),
            Err(error) => return Err(self.fault(FaultCause::Unreadable(error))),
        };
        let Some(cells) = reply.best_shots(rules) else {
            return Err(self.unexpected(reply, DUE));
        };
        if cells.iter().any(|&cell| !rules.contains(cell)) {
            return Err(self.fault(FaultCause::OffBoard(*rules)));
        }
        if cells.len() != shots {
            let found = cells.len();
            return Err(self.fault(FaultCause::VolleySize { found, due: shots }));
        }
        Ok(cells)
    }

    /// Says what its shots found.
    pub fn tell_result(
        &mut self,
        told: &Volley,
        rules: &Rules,
        patience: Duration,
    ) -> Result<(), Fault> {
        let result = Command::Result(told.as_given());
        self.tell_soon(result.under(rules).to_string(), patience)
    }

    /// The rows of the heat map in the last response, if it has a chance for each cell of the board.
    pub fn heat_rows(&self, rules: &Rules) -> Option<Vec<Vec<f64>>> {
        let mut rows = Vec::new();
        for info in self.infos() {
            if let Info::Row(_, chances) = info {
                rows.push(chances.clone());
            }
        }
        let is_whole =
            rows.len() == rules.rows() && rows.iter().all(|row| row.len() == rules.cols());
        is_whole.then_some(rows)
    }
}
