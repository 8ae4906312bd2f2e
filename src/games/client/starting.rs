//! From a spec to an engine that is ready to play.

use std::time::Duration;

use thiserror::Error;

use super::abilities::Abilities;
use super::dialogue::Client;
use super::fault::{Fault, explanation};
use super::link::{LaunchError, Launcher, LocalLink};
use super::spec::{BotFormat, EngineSpec};
use crate::engine::player::Limit;
use crate::engine::protocol::{Command, Reply};
use crate::engine::rules::Rules;
use crate::engine::text::{printable, quote};

/// Why there is no engine to talk to.
#[derive(Debug, Error)]
pub(crate) enum StartError {
    #[error("cannot start {}: {}", printable(.engine), printable(&.cause.to_string()))]
    CannotRun { engine: String, cause: LaunchError },
    #[error("cannot start {}: option.{option}: {}", printable(.engine), printable(.message))]
    OptionRefused {
        engine: String,
        option: String,
        message: String,
    },
    /// The engine failed and said why before its first line, as a script with a wrong path does.
    #[error("cannot start {}: {}", printable(&.0.engine), .0)]
    DiedAtStart(Fault),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl StartError {
    /// The error for a `fault` at an engine's first question.
    pub fn at_start(fault: Fault) -> StartError {
        if fault.is_death_at_start() {
            StartError::DiedAtStart(fault)
        } else {
            StartError::Fault(fault)
        }
    }
    /// What the engine did wrong, if it ran at all.
    pub fn fault(&self) -> Option<&Fault> {
        match self {
            StartError::DiedAtStart(fault) | StartError::Fault(fault) => Some(fault),
            StartError::CannotRun { .. } | StartError::OptionRefused { .. } => None,
        }
    }

    /// The last lines of the engine's standard error.
    pub fn stderr(&self) -> &[String] {
        self.fault().map_or(&[], Fault::stderr)
    }
}

impl Client {
    /// Launches an engine as a program of its own, and does not speak to it yet.
    pub fn launch(
        launcher: &dyn Launcher,
        spec: &EngineSpec,
        patience: Duration,
    ) -> Result<Client, StartError> {
        match launcher.launch(spec) {
            Ok(link) => Ok(Client::over(link, &spec.name, patience)),
            Err(cause) => Err(StartError::CannotRun {
                engine: spec.name.clone(),
                cause,
            }),
        }
    }

    /// An engine that is ready to play. Dreadfish itself runs within this program.
    pub fn start(
        launcher: &'static dyn Launcher,
        spec: &EngineSpec,
        patience: Duration,
    ) -> Result<Client, StartError> {
        let mut client = match spec.cmd {
            Some(_) => Client::launch(launcher, spec, patience)?,
            None => Client::over(Box::new(LocalLink::new(launcher)), &spec.name, patience),
        };
        client.greet(spec)?;
        Ok(client)
    }

    /// Does the handshake, which a bot may refuse, and sets the options of `spec`, which it may
    /// not.
    pub fn greet(&mut self, spec: &EngineSpec) -> Result<(), StartError> {
        self.ask(&Command::Ubi).map_err(StartError::at_start)?;
        self.abilities = Abilities::told_in(self.infos());
        for (option, line) in spec.option_commands() {
            match self.exchange(line, self.patience)? {
                Ok(Reply::Refusal { message, .. }) => {
                    return Err(StartError::OptionRefused {
                        engine: self.name.clone(),
                        option: option.into(),
                        message: self.why_refused(option, &message),
                    });
                }
                reply => self.require_ok(reply)?,
            }
        }
        Ok(())
    }

    /// Shows whether the engine's program runs and takes these `rules`. A grid bot's program runs
    /// only for a fleet or a shot, so the bot is asked for a fleet if the match `wants_fleet`, and
    /// else for a shot.
    pub fn try_out(
        &mut self,
        spec: &EngineSpec,
        rules: Rules,
        wants_fleet: bool,
        patience: Duration,
    ) -> Result<(), StartError> {
        let readiness = self
            .tell(&Command::NewGame(rules))
            .and_then(|()| match spec.format {
                BotFormat::Ubi => Ok(()),
                BotFormat::Grid if wants_fleet => self.tell(&Command::Place(Vec::new())),
                BotFormat::Grid => self
                    .best_shots(1, Limit::Default, &rules, patience)
                    .map(drop),
            });
        readiness.map_err(StartError::at_start)
    }

    /// Says why `option` was refused. A bot without options answers only that `setoption` is
    /// unknown.
    fn why_refused(&self, option: &str, message: &str) -> String {
        let listed = &self.abilities.options;
        if self.abilities.has_option_named(option) {
            explanation(message)
        } else if listed.is_empty() {
            let answer = quote(self.last_received().unwrap_or_default());
            format!("it has no options: it lists none, and answered {answer}")
        } else {
            format!("it has no such option, only {}", listed.join(", "))
        }
    }
}
