//! Drives an engine through the protocol. Nothing that the engine does can block or crash the caller.

mod fault;
mod link;
mod log;
mod pipe;
mod process;
mod spec;

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use fault::{Fault, FaultKind, StartError};
use link::Link;
pub(crate) use log::Log;
pub(crate) use process::{adopt_orphans, is_shutting_down, shut_down};
pub(crate) use spec::EngineSpec;

use crate::engine::player::{ErrorCode, GivenAnswer};
use crate::engine::protocol::{Command, Go, Info, Reply, ReplyError, parse};
use crate::engine::rules::{Cell, Fleet, Rules, Shot};
use crate::engine::text::{printable, quote};

/// More `info` lines than this before one reply are taken for endless.
const MOST_INFO_LINES: usize = 100_000;
/// Enough for a candidate on every cell of the largest board.
const KEPT_INFO_LINES: usize = 700;
/// The time for a process to end once it has been asked to, or has closed its output.
const EXIT_PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Client {
    name: String,
    link: Link,
    /// What it listed in the handshake.
    commands: Vec<String>,
    options: Vec<String>,
    sent: String,
    last_line: Option<String>,
    /// The `info` lines of the last reply.
    infos: Vec<Info>,
    log: Option<Arc<Log>>,
    /// Says which game a line of the log belongs to.
    pub log_prefix: String,
    /// The time allowed for a reply, where the call does not name one.
    pub patience: Duration,
}

impl Client {
    /// A child process that has not been spoken to yet.
    pub fn spawn(
        spec: &EngineSpec,
        patience: Duration,
        log: Option<Arc<Log>>,
    ) -> Result<Client, StartError> {
        let link = Link::child(spec)
            .map_err(|error| StartError::Setup(printable(&format!("{}: {error}", spec.name))))?;
        Ok(Client::over(link, spec, patience, log))
    }

    /// An engine that is ready to play. Dreadfish itself runs in this process.
    pub fn start(spec: &EngineSpec, patience: Duration) -> Result<Client, StartError> {
        let mut client = if spec.cmd.is_some() {
            Client::spawn(spec, patience, None)?
        } else {
            Client::over(Link::local(), spec, patience, None)
        };
        client.greet(spec).map(|()| client)
    }

    fn over(link: Link, spec: &EngineSpec, patience: Duration, log: Option<Arc<Log>>) -> Client {
        let (commands, options, infos) = Default::default();
        Client {
            name: spec.name.clone(),
            link,
            commands,
            options,
            sent: String::new(),
            last_line: None,
            infos,
            log,
            log_prefix: String::new(),
            patience,
        }
    }

    /// The handshake, which a bot may refuse, and the options of `spec`, which it may not.
    pub fn greet(&mut self, spec: &EngineSpec) -> Result<(), StartError> {
        if let Err(fault) = self.ask(Command::Ubi) {
            let failed = |process: &process::Process| {
                process
                    .exit_status(Duration::ZERO)
                    .is_some_and(|status| !status.success())
                    && process.complaint().is_some()
            };
            let stillborn = self.last_line.is_none() && self.link.process().is_some_and(failed);
            return Err(if stillborn {
                StartError::Stillborn(fault)
            } else {
                StartError::Fault(fault)
            });
        }
        for info in std::mem::take(&mut self.infos) {
            match info {
                Info::Commands(words) => self.commands = words,
                Info::Option { name, .. } => self.options.push(name),
                _ => {}
            }
        }
        for (name, value) in &spec.options {
            match self
                .ask(format!("setoption name {name} value {value}"))
                .map_err(StartError::Fault)?
            {
                Reply::Ok(_) => {}
                Reply::Refusal { message, .. } => {
                    return Err(StartError::Setup(printable(&format!(
                        "{}: option.{name}: {message}",
                        self.name
                    ))));
                }
                other => return Err(StartError::Fault(self.unexpected(&other, "ok"))),
            }
        }
        Ok(())
    }

    pub fn lists(&self, command: &str) -> bool {
        self.commands.iter().any(|word| word == command)
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options
            .iter()
            .any(|option| option.eq_ignore_ascii_case(name))
    }

    pub fn infos(&self) -> &[Info] {
        &self.infos
    }

    /// The last command, and the last line that came back.
    pub fn exchange(&self) -> (&str, Option<&str>) {
        (&self.sent, self.last_line.as_deref())
    }

    /// The final line of the reply, unread. A refusal is no fault here.
    pub fn ask_for_line(
        &mut self,
        command: impl Display,
        patience: Duration,
    ) -> Result<String, Fault> {
        self.sent = command.to_string();
        self.infos.clear();
        self.note('>', &self.sent);
        // An engine that has closed its input may still have left a last word to read.
        match self.link.send(&self.sent, patience) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.link.hang_up(EXIT_PATIENCE),
            outcome => outcome.map_err(|error| self.broken(&error, patience))?,
        }
        for _ in 0..MOST_INFO_LINES {
            let line = match self
                .link
                .receive()
                .and_then(|line| Ok(line.ok_or(ErrorKind::UnexpectedEof)?))
            {
                Ok(Ok(line)) => line,
                Ok(Err(error)) if error.code() == ErrorCode::TooLong => {
                    return Err(
                        self.fault(FaultKind::Flood, format!("sent an endless line ({error})"))
                    );
                }
                Ok(Err(error)) => {
                    return Err(self.fault(
                        FaultKind::Garbage,
                        format!("sent bytes that are not text ({error})"),
                    ));
                }
                Err(error) => return Err(self.broken(&error, patience)),
            };
            self.note('<', &line);
            let info = Info::read(self.last_line.insert(line.clone()));
            match info {
                Some(info) if self.infos.len() < KEPT_INFO_LINES => self.infos.push(info),
                Some(_) => {}
                None => return Ok(line),
            }
        }
        Err(self.fault(FaultKind::Flood, "sent info lines without end"))
    }

    /// The reply, which may be a refusal.
    pub fn ask(&mut self, command: impl Display) -> Result<Reply, Fault> {
        self.ask_within(command, self.patience)
    }

    fn ask_within(&mut self, command: impl Display, patience: Duration) -> Result<Reply, Fault> {
        let line = self.ask_for_line(command, patience)?;
        line.parse::<Reply>().map_err(|cause| {
            let kind = match cause {
                ReplyError::Fleet(_) if self.sent == "fleet" => FaultKind::IllegalFleet,
                ReplyError::BestShot(parse::ParseError::OffBoard(_)) => FaultKind::OffBoard,
                _ => FaultKind::Garbage,
            };
            self.fault(kind, format!("sent a line that cannot be read ({cause})"))
        })
    }

    /// A command that must be answered with `ok`.
    pub fn tell(&mut self, command: impl Display) -> Result<(), Fault> {
        self.tell_within(command, self.patience)
    }

    fn tell_within(&mut self, command: impl Display, patience: Duration) -> Result<(), Fault> {
        match self.ask_within(command, patience)? {
            Reply::Ok(_) => Ok(()),
            other => Err(self.unexpected(&other, "ok")),
        }
    }

    /// Has the engine place its ships, and checks them.
    pub fn place_fleet(&mut self, rules: Rules) -> Result<Fleet, Fault> {
        self.tell(Command::Place(Vec::new()))?;
        match self.ask(Command::Fleet)? {
            Reply::Fleet(ships) => Fleet::complete(rules, &ships).map_err(|cause| {
                self.fault(
                    FaultKind::IllegalFleet,
                    format!("gave an illegal fleet ({cause})"),
                )
            }),
            other => Err(self.unexpected(&other, "fleet SHIP, SHIP, ...")),
        }
    }

    /// A shot on the board, which may repeat an earlier one.
    pub fn best_shot(&mut self, go: &Go, rules: &Rules, patience: Duration) -> Result<Cell, Fault> {
        match self.ask_within(go, patience)? {
            Reply::BestShot(cell, _) if rules.contains(cell) => Ok(cell),
            Reply::BestShot(..) => Err(self.fault(
                FaultKind::OffBoard,
                format!("shot off the board, whose {}", rules.extent()),
            )),
            other => Err(self.unexpected(&other, "bestshot r c")),
        }
    }

    pub fn report(&mut self, shot: Shot, patience: Duration) -> Result<(), Fault> {
        self.tell_within(
            Command::Result(Some(shot.cell), GivenAnswer::Whole(shot.answer)),
            patience,
        )
    }

    pub fn unexpected(&self, reply: &Reply, wanted: &str) -> Fault {
        match reply {
            Reply::Refusal { message, .. } => self.fault(
                FaultKind::Refusal,
                format!(
                    "refused ({})",
                    printable(&message.chars().take(200).collect::<String>())
                ),
            ),
            _ => self.fault(FaultKind::Garbage, format!("did not answer {wanted}")),
        }
    }

    pub fn fault(&self, kind: FaultKind, what: impl Display) -> Fault {
        let last = self.last_line.as_deref().map_or_else(
            || "it had sent no line".into(),
            |line| format!("its last line was {}", quote(line)),
        );
        let reason = format!("{} {what} after {}; {last}", self.name, quote(&self.sent));
        self.note('!', &reason);
        Fault { kind, reason }
    }

    fn broken(&self, error: &io::Error, patience: Duration) -> Fault {
        let process = self.link.process();
        let timed_out = error.kind() == ErrorKind::TimedOut;
        let (kind, what) = match process.and_then(|process| {
            process.exit_status(if timed_out {
                Duration::ZERO
            } else {
                EXIT_PATIENCE
            })
        }) {
            Some(status) => (FaultKind::Crash, format!("ended ({status})")),
            None if timed_out => (
                FaultKind::Timeout,
                format!("gave no answer within {} ms", patience.as_millis()),
            ),
            None => (FaultKind::Crash, "closed its pipe".into()),
        };
        let complaint = process
            .and_then(process::Process::complaint)
            .map(|line| printable(&line.chars().take(200).collect::<String>()));
        self.fault(
            kind,
            what + &complaint
                .map(|line| format!(", saying on standard error \"{line}\","))
                .unwrap_or_default(),
        )
    }

    fn note(&self, direction: char, line: &str) {
        if let Some(log) = &self.log {
            log.write(&format!(
                "{}{} {direction} {line}",
                self.log_prefix, self.name
            ));
        }
    }

    /// Ends its input. Returns the first line that it then writes, and whether it exits.
    pub fn hang_up(&mut self, patience: Duration) -> (Option<String>, bool) {
        self.link.hang_up(patience);
        let line = self.link.receive().ok().flatten().and_then(Result::ok);
        (line, self.has_exited(patience))
    }

    pub fn has_exited(&self, patience: Duration) -> bool {
        self.link
            .process()
            .is_none_or(|process| process.exit_status(patience).is_some())
    }

    /// Gives the engine a moment to leave by itself. Merely dropping a client kills it at once.
    pub fn quit(mut self) {
        if self.ask_for_line(Command::Quit, EXIT_PATIENCE).is_ok() {
            self.hang_up(EXIT_PATIENCE);
        }
    }
}
