//! A client's side of the protocol: commands out, and the replies that they must get.

use std::time::Duration;

use super::abilities::Abilities;
use super::fault::{Fault, FaultCause};
use super::link::{EXIT_PATIENCE, Exchange, Link};
use crate::engine::player::Limit;
use crate::engine::protocol::{
    Command, GameResult, Go, Info, LineError, Reply, ReplyError, Verb, Worded,
};
use crate::engine::rules::{Cell, Fleet, Rules, Volley};
use crate::engine::strategy::Profile;

/// More `info` lines than this before one reply are taken for endless.
const MOST_INFO_LINES: usize = 100_000;
/// The `info` lines that are kept: enough for a candidate on every cell of the largest board.
const KEPT_INFO_LINES: usize = 700;
/// The most commands that are held back. So few commands and their replies fit into any pipe, so
/// that neither side can block the other.
const MOST_HELD: usize = 8;

/// What a [`Listener`] is told of.
#[derive(Clone, Copy)]
pub(crate) enum Traffic<'a> {
    Sent(&'a str),
    Received(&'a str),
    Stderr(&'a str),
    Failed(&'a Fault),
}

pub(crate) type Listener = Box<dyn FnMut(Traffic) + Send>;

/// Our end of the dialogue with one engine. Merely dropping the client kills the engine at once.
pub(crate) struct Client {
    pub name: String,
    link: Box<dyn Link>,
    pub abilities: Abilities,
    /// Commands that must get `ok`, and wait to go out together with the next command.
    held: Vec<String>,
    /// The command whose response is being read, or was read last.
    sent: String,
    last_line: Option<String>,
    /// The `info` lines of the last response.
    infos: Vec<Info>,
    pub listener: Option<Listener>,
    /// The time allowed for a reply, where the call does not name one.
    pub patience: Duration,
}

impl Client {
    pub fn over(link: Box<dyn Link>, name: &str, patience: Duration) -> Client {
        Client {
            name: name.into(),
            link,
            abilities: Abilities::default(),
            held: Vec::new(),
            sent: String::new(),
            last_line: None,
            infos: Vec::new(),
            listener: None,
            patience,
        }
    }

    pub fn remember(&mut self, opponent: Profile) {
        self.link.remember(opponent);
    }

    pub fn infos(&self) -> &[Info] {
        &self.infos
    }

    pub fn last_sent(&self) -> &str {
        &self.sent
    }

    pub fn last_received(&self) -> Option<&str> {
        self.last_line.as_deref()
    }

    /// The last exchange, as the engine's author knows it.
    pub fn last_exchange(&self) -> Exchange {
        self.link.own_exchange().unwrap_or_else(|| Exchange {
            read: self.sent.clone(),
            printed: self.last_line.clone(),
        })
    }

    /// Sends a line, and reads the final line of the response. Whatever that line says is no fault
    /// here. The time for each reply runs from the reply before it.
    pub fn exchange(
        &mut self,
        line: String,
        patience: Duration,
    ) -> Result<Result<Reply, ReplyError>, Fault> {
        let mut lines = std::mem::take(&mut self.held);
        lines.push(line);
        for line in &lines {
            self.note(Traffic::Sent(line));
        }
        self.link.allow(patience);
        let sending = self.link.send(&lines);
        let mut lines = lines.into_iter();
        self.sent = lines.next().unwrap_or_default();
        sending.map_err(|breakage| self.fault(FaultCause::Broken(breakage)))?;
        for next in lines {
            let reply = self.read_response()?;
            self.require_ok(reply)?;
            self.sent = next;
            self.link.allow(patience);
        }
        self.read_response()
    }

    /// Sends a line that must be answered with `ok`. For an engine that reads ahead, the line is
    /// held back until the next line, which saves waking the engine twice.
    fn tell_soon(&mut self, line: String, patience: Duration) -> Result<(), Fault> {
        self.held.push(line);
        if self.abilities.reads_ahead && self.held.len() < MOST_HELD {
            return Ok(());
        }
        self.catch_up(patience)
    }

    /// Sends what has been held back.
    pub fn catch_up(&mut self, patience: Duration) -> Result<(), Fault> {
        let Some(last) = self.held.pop() else {
            return Ok(());
        };
        let reply = self.exchange(last, patience)?;
        self.require_ok(reply)
    }

    pub(super) fn require_ok(&mut self, reply: Result<Reply, ReplyError>) -> Result<(), Fault> {
        match reply {
            Ok(Reply::Ok(_)) => Ok(()),
            Ok(other) => Err(self.unexpected(other, "ok")),
            Err(error) => Err(self.fault(FaultCause::Unreadable(error))),
        }
    }

    /// The fault of having sent `reply` where `wanted` was due.
    pub fn unexpected(&mut self, reply: Reply, wanted: &'static str) -> Fault {
        self.fault(match reply {
            Reply::Refusal { code, message } => FaultCause::Refused { code, message },
            _ => FaultCause::OtherReply(wanted),
        })
    }

    fn read_response(&mut self) -> Result<Result<Reply, ReplyError>, Fault> {
        self.infos.clear();
        for _ in 0..MOST_INFO_LINES {
            let line = self.receive().map_err(|cause| self.fault(cause))?;
            self.note(Traffic::Received(&line));
            let line = self.last_line.insert(line);
            match Info::read(line) {
                None => return Ok(line.parse()),
                // A long search's progress would crowd out the lines that follow it.
                Some(Info::Text(_)) => {}
                Some(info) if self.infos.len() < KEPT_INFO_LINES => self.infos.push(info),
                Some(_) => {}
            }
        }
        Err(self.fault(FaultCause::EndlessInfo))
    }

    fn receive(&mut self) -> Result<String, FaultCause> {
        match self.link.receive().map_err(FaultCause::Broken)? {
            Ok(line) => Ok(line),
            Err(error @ LineError::TooLong(_)) => Err(FaultCause::EndlessLine(error)),
            Err(error) => Err(FaultCause::NotText(error)),
        }
    }

    /// Blames the engine, at this point of the dialogue.
    pub fn fault(&mut self, cause: FaultCause) -> Fault {
        let fault = Fault {
            engine: self.name.clone(),
            cause: Box::new(cause),
            exchange: self.last_exchange(),
            last_words: Box::new(self.link.last_words()),
        };
        self.note(Traffic::Failed(&fault));
        fault
    }

    fn note(&mut self, traffic: Traffic) {
        self.note_stderr();
        if let Some(listener) = &mut self.listener {
            listener(traffic);
        }
    }

    fn note_stderr(&mut self) {
        if let Some(listener) = &mut self.listener {
            for line in self.link.new_stderr() {
                listener(Traffic::Stderr(&line));
            }
        }
    }

    /// The next line, if the engine writes a line unasked.
    pub fn listen(&mut self, patience: Duration) -> Option<String> {
        self.link.allow(patience);
        self.receive().ok()
    }

    pub fn hang_up(&mut self) {
        self.link.close_input();
    }

    pub fn exits_within(&self, patience: Duration) -> bool {
        self.link.exits_within(patience)
    }

    /// Gives the engine a moment to leave by itself.
    pub fn quit(mut self) {
        let farewell = self.exchange(Command::Quit.to_string(), EXIT_PATIENCE);
        if farewell.is_ok() {
            self.hang_up();
            self.listen(EXIT_PATIENCE);
            self.exits_within(EXIT_PATIENCE);
            self.note_stderr();
        }
    }
}

impl Client {
    /// Sends a command and returns the reply, which may be a refusal.
    pub fn ask(&mut self, command: &Command) -> Result<Reply, Fault> {
        let reply = self.exchange(command.to_string(), self.patience)?;
        reply.map_err(|error| match (command, error) {
            (Command::Fleet, ReplyError::Fleet(error)) => {
                self.fault(FaultCause::UnreadableFleet(error))
            }
            (_, error) => self.fault(FaultCause::Unreadable(error)),
        })
    }

    /// Sends a command that must be answered with `ok`.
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

    /// Asks for so many `shots`. They are on the water, but may repeat earlier shots or each other.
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
            return Err(self.fault(FaultCause::OffBoard(Box::new(*rules))));
        }
        if let Some(&cell) = cells.iter().find(|&&cell| rules.is_land(cell)) {
            return Err(self.fault(FaultCause::Land(cell)));
        }
        if cells.len() != shots {
            let found = cells.len();
            return Err(self.fault(FaultCause::VolleySize { found, due: shots }));
        }
        Ok(cells)
    }

    /// Tells the engine what its shots found.
    pub fn tell_result(
        &mut self,
        told: &Volley,
        rules: &Rules,
        patience: Duration,
    ) -> Result<(), Fault> {
        let result = Command::Result(told.as_given());
        self.tell_soon(result.under(rules).to_string(), patience)
    }

    /// The rows of the heat map in the last response, if the map has a chance for each cell.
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
