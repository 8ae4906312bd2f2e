//! One line out, and the lines of its response back.

use std::time::Duration;

use super::fault::{Fault, FaultCause};
use super::link::{EXIT_PATIENCE, Link};
use crate::engine::protocol::{Command, Info, LineError, OptionName, Reply, ReplyError, Verb};

/// More `info` lines than this before one reply are taken for endless.
const MOST_INFO_LINES: usize = 100_000;
/// Enough for a candidate on every cell of the largest board.
const KEPT_INFO_LINES: usize = 700;

/// What a [`Listener`] is told of.
#[derive(Clone, Copy)]
pub(crate) enum Traffic<'a> {
    Sent(&'a str),
    Received(&'a str),
    Failed(&'a Fault),
}

pub(crate) type Listener = Box<dyn Fn(Traffic) + Send>;

/// Our end of the dialogue with one engine. Merely dropping it kills the engine at once.
pub(crate) struct Client {
    pub(super) name: String,
    link: Box<dyn Link>,
    /// What it listed in the handshake.
    pub(super) commands: Vec<Verb>,
    pub(super) options: Vec<OptionName>,
    sent: String,
    last_line: Option<String>,
    /// The `info` lines of the last response.
    infos: Vec<Info>,
    pub listener: Option<Listener>,
    /// The time allowed for a reply, where the call does not name one.
    pub patience: Duration,
}

impl Client {
    pub(super) fn over(link: Box<dyn Link>, name: &str, patience: Duration) -> Client {
        Client {
            name: name.into(),
            link,
            commands: Vec::new(),
            options: Vec::new(),
            sent: String::new(),
            last_line: None,
            infos: Vec::new(),
            listener: None,
            patience,
        }
    }

    pub fn lists(&self, command: Verb) -> bool {
        self.commands.contains(&command)
    }

    pub fn has_option(&self, option: OptionName) -> bool {
        self.options.contains(&option)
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

    /// Sends a line, and reads the final one that comes back. Whatever that says is no fault here.
    pub fn exchange(
        &mut self,
        line: String,
        patience: Duration,
    ) -> Result<Result<Reply, ReplyError>, Fault> {
        self.sent = line;
        self.infos.clear();
        self.note(Traffic::Sent(&self.sent));
        let sent = self.link.send(&self.sent, patience);
        sent.map_err(|error| self.fault(FaultCause::Broken(error)))?;
        for _ in 0..MOST_INFO_LINES {
            let line = self.receive().map_err(|cause| self.fault(cause))?;
            self.note(Traffic::Received(&line));
            let line = self.last_line.insert(line);
            match Info::read(line) {
                None => return Ok(line.parse()),
                // A long search would crowd out the lines that follow it.
                Some(Info::Progress(_)) => {}
                Some(info) if self.infos.len() < KEPT_INFO_LINES => self.infos.push(info),
                Some(_) => {}
            }
        }
        Err(self.fault(FaultCause::EndlessInfo))
    }

    fn receive(&mut self) -> Result<String, FaultCause> {
        match self.link.receive() {
            Ok(Ok(line)) => Ok(line),
            Ok(Err(error @ LineError::TooLong(_))) => Err(FaultCause::EndlessLine(error)),
            Ok(Err(error)) => Err(FaultCause::NotText(error)),
            Err(error) => Err(FaultCause::Broken(error)),
        }
    }

    /// Blames the engine, at this point of the dialogue.
    pub fn fault(&self, cause: FaultCause) -> Fault {
        let fault = Fault {
            engine: self.name.clone(),
            cause: Box::new(cause),
            sent: self.sent.clone(),
            last_line: self.last_line.clone(),
        };
        self.note(Traffic::Failed(&fault));
        fault
    }

    fn note(&self, traffic: Traffic) {
        if let Some(listener) = &self.listener {
            listener(traffic);
        }
    }

    /// Ends its input. Returns the first line that it then writes.
    pub fn hang_up(&mut self, patience: Duration) -> Option<String> {
        self.link.close_input(patience);
        self.receive().ok()
    }

    pub fn exits_within(&self, patience: Duration) -> bool {
        self.link.exits_within(patience)
    }

    /// Gives the engine a moment to leave by itself.
    pub fn quit(mut self) {
        if self
            .exchange(Command::Quit.to_string(), EXIT_PATIENCE)
            .is_ok()
        {
            self.hang_up(EXIT_PATIENCE);
            self.exits_within(EXIT_PATIENCE);
        }
    }
}
