//! Stands between an arena and a bot. Only the commands of a game reach the bot, and they are
//! written anew, so the arena cannot make the bot read or write a file. Only the bot's replies go
//! back.

use std::time::Duration;

use crate::engine::player::ErrorCode;
use crate::engine::protocol::{Command, GameResult, Go, Info, Reply, Verb, Worded};
use crate::engine::rules::Rules;
use crate::games::client::{Client, EngineSpec, StartError};
use crate::games::forfeit::FaultKind;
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
    /// How long any reply of the bot is waited for. The arena's clock is the one that counts.
    pub patience: Duration,
    /// The process for the series in progress.
    client: Option<Client>,
    rules: Rules,
    /// The bot's wins and its games in the series in progress.
    score: [u32; 2],
}

impl<'a> Relay<'a> {
    /// Fails if the bot cannot be started.
    pub fn new(spec: &'a EngineSpec, only_rules: Option<Rules>) -> Result<Relay<'a>, StartError> {
        let relay = Relay {
            spec,
            only_rules,
            patience: USUAL_PATIENCE,
            client: None,
            rules: Rules::CLASSIC,
            score: [0; 2],
        };
        relay
            .start_and(|client| {
                // Whether the bot plays these rules is for the arena to find out.
                let rules = only_rules.or(spec.format.usual_rules()).unwrap_or_default();
                match client.try_out(spec, rules, true, relay.patience) {
                    Err(StartError::Fault(_)) => Ok(()),
                    outcome => outcome,
                }
            })?
            .quit();
        Ok(relay)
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
            client.greet(self.spec)?;
            trial(&mut client)?;
            Ok(client)
        })
    }

    /// The replies to the `commands`, one for each line.
    pub fn answer(&mut self, commands: &str) -> Result<String, Breakdown> {
        let lines = commands.lines().filter(|line| !line.trim().is_empty());
        let replies: Result<Vec<String>, _> = lines.map(|line| self.reply_to(line)).collect();
        if replies.is_err() {
            self.client = None;
        }
        Ok(replies?.join("\n"))
    }

    fn reply_to(&mut self, line: &str) -> Result<String, StartError> {
        let command = match line.parse() {
            Ok(Command::Ubi) => return self.begin_series(),
            Ok(Command::Quit) => return Ok(self.end_series()),
            Ok(Command::NewGame(rules)) if self.only_rules.is_some_and(|only| only != rules) => {
                return Ok(
                    Reply::refusal(ErrorCode::Unsupported, "join was given other rules")
                        .to_string(),
                );
            }
            Ok(Command::NewGame(rules)) => {
                self.rules = rules;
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
        let is_unwanted = match command {
            Command::GameOver(_) => !client.abilities.lists(Verb::GameOver),
            Command::Incoming(_) => !client.abilities.lists(Verb::Incoming),
            _ => false,
        };
        if is_unwanted {
            return Ok(Reply::OK.to_string());
        }
        // Whether the reply makes sense is for the arena's referee to say.
        let _ = client.exchange(command.under(&self.rules).to_string(), self.patience)?;
        Ok(client.last_received().unwrap_or_default().into())
    }

    /// Starts the bot for a new series. The handshake is the relay's own: through the relay any bot
    /// can read ahead, which saves trips over the network.
    fn begin_series(&mut self) -> Result<String, StartError> {
        self.end_series();
        let client = self.start()?;
        let mut commands = vec![Verb::GameOver.to_string()];
        commands.extend(
            client
                .abilities
                .lists(Verb::Incoming)
                .then(|| Verb::Incoming.to_string()),
        );
        self.client = Some(client);
        Ok(format!(
            "{}\n{}\n{}",
            Info::Commands(commands),
            Info::ReadAhead,
            Reply::UbiOk(1)
        ))
    }

    fn end_series(&mut self) -> String {
        if let Some(client) = self.client.take() {
            client.quit();
        }
        let [wins, games] = std::mem::take(&mut self.score);
        if games > 0 {
            warn(format!("A series is over: won {wins} of {games}."));
        }
        Reply::Bye.to_string()
    }
}
