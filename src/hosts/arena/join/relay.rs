//! Stands between an arena and a bot. Only the commands of a game reach the bot, and they are
//! written anew, so the arena cannot make the bot read or write a file. Only the bot's replies go
//! back.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::version::fingerprint;
use crate::engine::player::ErrorCode;
use crate::engine::protocol::{Command, GameResult, Go, Info, Reply, ReplyError, Verb, Worded};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::text::join;
use crate::games::client::{Client, EngineSpec, StartError};
use crate::games::forfeit::FaultKind;
use crate::games::record::Entry;
use crate::games::seeds;
use crate::hosts::arena::wire::RECORD;
use crate::hosts::failure::Failure;
use crate::hosts::files::{Log, Recorder};
use crate::hosts::output::warn;
use crate::hosts::referee::{USUAL_FAILURES_IN_A_ROW, with_tries};
use crate::hosts::system::system;

const USUAL_PATIENCE: Duration = Duration::from_secs(60);

/// A failure of the bot.
pub(super) struct Breakdown {
    pub error: Box<StartError>,
    /// What the arena is told, which has no path and nothing of the bot's standard error.
    pub public: String,
}

impl From<StartError> for Breakdown {
    fn from(error: StartError) -> Breakdown {
        let public = error
            .fault()
            .map_or("it could not be started".into(), |fault| fault.deed());
        Breakdown {
            error: Box::new(error),
            public,
        }
    }
}

pub(super) struct Relay<'a> {
    spec: &'a EngineSpec,
    only_rules: Option<Rules>,
    label: Option<&'a str>,
    /// How long any reply of the bot is waited for. The arena's clock is the one that counts.
    pub patience: Duration,
    log: Option<Arc<Log>>,
    recorder: Option<Recorder>,
    /// Why the log or the records could not be written.
    unwritten: Option<Failure>,
    /// The process for the series in progress.
    client: Option<Client>,
    /// How many games have begun, and the rules of the last.
    games: u64,
    rules: Rules,
    is_in_a_game: bool,
    /// The bot's wins and its games in the series in progress.
    score: [u32; 2],
    /// What has kept the bot off each ladder. `None` once it is on one.
    objections: Option<Vec<String>>,
}

impl<'a> Relay<'a> {
    /// Fails if the bot cannot be started, or a file cannot be opened.
    pub fn new(
        spec: &'a EngineSpec,
        only_rules: Option<Rules>,
        label: Option<&'a str>,
        log: Option<&Path>,
        record: Option<&Path>,
    ) -> Result<Relay<'a>, Failure> {
        let relay = Relay {
            spec,
            only_rules,
            label,
            patience: USUAL_PATIENCE,
            log: log.map(Log::append_to).transpose()?,
            recorder: record.map(Recorder::open).transpose()?,
            unwritten: None,
            client: None,
            games: 0,
            rules: Rules::CLASSIC,
            is_in_a_game: false,
            score: [0; 2],
            objections: Some(Vec::new()),
        };
        let tried = relay.start_and(|client| {
            // Whether the bot plays these rules is for the arena to find out.
            let rules = only_rules.or(spec.format.usual_rules()).unwrap_or_default();
            match client.try_out(spec, rules, true, relay.patience) {
                Err(StartError::Fault(_)) => Ok(()),
                outcome => outcome,
            }
        });
        tried?.quit();
        Ok(relay)
    }

    pub fn is_in_a_game(&self) -> bool {
        self.is_in_a_game
    }

    pub fn end_game(&mut self) {
        self.is_in_a_game = false;
    }

    pub fn objections(&self) -> &[String] {
        self.objections.as_deref().unwrap_or_default()
    }

    /// Whether the files have been written. A game is not given up for them.
    pub fn has_sound_files(&self) -> bool {
        self.unwritten.is_none() || self.is_in_a_game
    }

    pub fn check_files(&mut self) -> Result<(), Failure> {
        self.unwritten.take().map_or(Ok(()), Err)
    }

    fn start(&self) -> Result<Client, StartError> {
        self.start_and(|_| Ok(()))
    }

    /// Starts the bot, and has it pass a `trial`. A bot that crashes gets more tries.
    fn start_and(
        &self,
        trial: impl Fn(&mut Client) -> Result<(), StartError>,
    ) -> Result<Client, StartError> {
        let is_a_crash = |error: &StartError| {
            error
                .fault()
                .is_some_and(|fault| fault.kind() == FaultKind::Crash)
        };
        with_tries(USUAL_FAILURES_IN_A_ROW, is_a_crash, || {
            let mut client = Client::launch(system(), self.spec, self.patience)?;
            client.listener = self.log.as_ref().map(|log| log.listener("start".into()));
            client.greet(self.spec)?;
            trial(&mut client)?;
            Ok(client)
        })
    }

    /// The replies to the `commands`, one for each line. Between two lines, `note_progress` is told
    /// how many have been answered.
    pub fn answer(
        &mut self,
        commands: &str,
        mut note_progress: impl FnMut(usize),
    ) -> Result<String, Breakdown> {
        let lines = commands.lines().filter(|line| !line.trim().is_empty());
        let reply = |(answered, line)| {
            if answered > 0 {
                note_progress(answered);
            }
            self.reply_to(line)
        };
        let replies: Result<Vec<String>, _> = lines.enumerate().map(reply).collect();
        if replies.is_err() {
            self.client = None;
            self.end_game();
        }
        if let Some(Err(failure)) = self.log.as_ref().map(|log| log.flush()) {
            self.unwritten = Some(failure);
        }
        Ok(replies?.join("\n"))
    }

    fn reply_to(&mut self, line: &str) -> Result<String, StartError> {
        if let Some((RECORD, record)) = line.split_once(' ') {
            return Ok(self.keep(record).to_string());
        }
        let command = match line.parse() {
            Ok(Command::Ubi) => return self.begin_series(),
            Ok(Command::Quit) => return Ok(self.end_series()),
            Ok(Command::NewGame(rules)) => {
                self.rules = rules;
                if let Some(only) = self.only_rules.filter(|&only| only != rules) {
                    self.object(format!("--rules asks for {}", only.short_name()));
                    return Ok(Reply::refusal(
                        ErrorCode::Unsupported,
                        "join was given other rules",
                    )
                    .to_string());
                }
                self.games += 1;
                self.is_in_a_game = true;
                Command::NewGame(rules)
            }
            Ok(Command::Place(ships)) if ships.is_empty() => Command::Place(ships),
            Ok(Command::Go(go)) if !go.is_infinite() => Command::Go(Go {
                limit: go.limit,
                shots: go.shots,
                ..Go::default()
            }),
            Ok(Command::GameOver(result)) => {
                self.score[0] += u32::from(result == GameResult::Win);
                self.score[1] += 1;
                self.end_game();
                Command::GameOver(result)
            }
            Ok(command @ (Command::Fleet | Command::Result(_) | Command::Incoming(_))) => command,
            _ => {
                return Ok(Reply::refusal(
                    ErrorCode::Unknown,
                    "join passes on only the commands of a game",
                )
                .to_string());
            }
        };
        let client = match self.client.take() {
            Some(client) => client,
            None => self.start()?,
        };
        let client = self.client.insert(client);
        match (&command, &self.log) {
            (Command::GameOver(_), _) if !client.abilities.lists(Verb::GameOver) => {
                return Ok(Reply::OK.to_string());
            }
            (Command::Incoming(_), _) if !client.abilities.lists(Verb::Incoming) => {
                return Ok(Reply::OK.to_string());
            }
            (Command::NewGame(_), Some(log)) => {
                client.listener = Some(log.listener(format!("newgame {}", self.games)))
            }
            _ => {}
        }
        // Whether the reply makes sense is for the arena's referee to say.
        let reply = client.exchange(command.under(&self.rules).to_string(), self.patience)?;
        let line = client.last_received().unwrap_or_default().to_owned();
        self.note_objection(&command, reply, &line);
        Ok(line)
    }

    /// Notes why a reply would keep the bot off a ladder, for which a close frame has no room.
    fn note_objection(&mut self, command: &Command, reply: Result<Reply, ReplyError>, line: &str) {
        match reply {
            Ok(Reply::Refusal { .. }) | Err(_) => {
                self.object(format!("it answers {command} with {line}"))
            }
            Ok(Reply::Fleet(ships)) => {
                if let Err(error) = Fleet::complete(self.rules, &ships) {
                    self.object(format!("its fleet is illegal, as {error}"));
                }
            }
            Ok(_) => {}
        }
    }

    /// Keeps the first objection for each ladder.
    fn object(&mut self, objection: String) {
        let ladder = format!("{}: ", self.rules.short_name());
        if let Some(objections) = &mut self.objections
            && !objections.iter().any(|known| known.starts_with(&ladder))
        {
            objections.push(ladder + &objection);
        }
    }

    /// Appends the `record` of a game, which is written anew too.
    fn keep(&mut self, record: &str) -> Reply {
        let (Some(recorder), Ok(entry @ Entry::Game(game))) =
            (&mut self.recorder, &Entry::from_line(record))
        else {
            return Reply::refusal(
                ErrorCode::Unknown,
                "join passes on only the commands of a game",
            );
        };
        if let Some((log, number)) = self.log.as_ref().zip(game.ladder_number()) {
            log.write(&format!("the last game is the ladder's game {number}"));
        }
        self.unwritten = recorder.append(entry).err().or(self.unwritten.take());
        Reply::OK
    }

    /// Starts the bot for a new series. The handshake is the relay's own: through the relay any bot
    /// can read ahead, which saves trips over the network.
    fn begin_series(&mut self) -> Result<String, StartError> {
        self.stop_bot();
        let client = self.start()?;
        let version = match self.label {
            Some(label) => format!("{:016x}", seeds::fingerprint(label)),
            None => fingerprint(self.spec, client.abilities.name.as_deref()),
        };
        let mut commands = vec![Verb::GameOver.to_string()];
        commands.extend(
            client
                .abilities
                .lists(Verb::Incoming)
                .then(|| Verb::Incoming.to_string()),
        );
        commands.extend(self.recorder.is_some().then(|| RECORD.to_owned()));
        self.client = Some(client);
        let infos = [
            Info::Name(version),
            Info::Commands(commands),
            Info::ReadAhead,
        ];
        Ok(format!("{}\n{}", join(infos, "\n"), Reply::UbiOk(1)))
    }

    fn end_series(&mut self) -> String {
        // The first series only finds out which rules the bot plays.
        if self.objections.take().is_some() {
            warn(format!(
                "The bot is on the ladder for {}.",
                self.rules.short_name()
            ));
        }
        self.stop_bot();
        Reply::Bye.to_string()
    }

    fn stop_bot(&mut self) {
        self.end_game();
        if let Some(client) = self.client.take() {
            client.quit();
        }
        let [wins, games] = std::mem::take(&mut self.score);
        if games > 0 {
            warn(format!("A series is over: won {wins} of {games}."));
        }
    }
}
