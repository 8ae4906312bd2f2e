//! From a spec to an engine that is ready to play.

use std::io;
use std::time::Duration;

use thiserror::Error;

use super::dialogue::Client;
use super::fault::{Fault, FaultCause};
use super::link::{Launcher, LocalLink};
use super::spec::EngineSpec;
use crate::engine::host::Host;
use crate::engine::protocol::{Command, Info, OptionName, Reply, Verb};
use crate::engine::text::{Named, printable};

/// Why there is no engine to talk to.
#[derive(Debug, Error)]
pub(crate) enum StartError {
    #[error("cannot start {}: {}", printable(.engine), printable(&.cause.to_string()))]
    CannotRun { engine: String, cause: io::Error },
    #[error("cannot start {}: option.{option}: {}", printable(.engine), printable(.message))]
    OptionRefused {
        engine: String,
        option: String,
        message: String,
    },
    /// It failed and said why before its first line, as a script with a wrong path does.
    #[error(transparent)]
    DiedAtStart(Fault),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Client {
    /// A program of its own, which has not been spoken to yet.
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

    /// Dreadfish within this program, with its default options.
    pub fn local(host: &'static dyn Host, patience: Duration) -> Client {
        Client::over(
            Box::new(LocalLink::new(host)),
            &EngineSpec::dreadfish().name,
            patience,
        )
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

    /// The handshake, which a bot may refuse, and the options of `spec`, which it may not.
    pub fn greet(&mut self, spec: &EngineSpec) -> Result<(), StartError> {
        match self.ask(&Command::Ubi) {
            Ok(_) => self.note_abilities(),
            Err(fault) if fault.is_death_at_start() => return Err(StartError::DiedAtStart(fault)),
            Err(fault) => return Err(fault.into()),
        }
        for (option, line) in spec.option_commands() {
            match self.exchange(line, self.patience)? {
                Ok(Reply::Ok(_)) => {}
                Ok(Reply::Refusal { message, .. }) => {
                    return Err(StartError::OptionRefused {
                        engine: self.name.clone(),
                        option: option.into(),
                        message,
                    });
                }
                Ok(other) => return Err(self.unexpected(other, "ok").into()),
                Err(error) => return Err(self.fault(FaultCause::Unreadable(error)).into()),
            }
        }
        Ok(())
    }

    /// Commands and options that we do not know are of no use to us.
    fn note_abilities(&mut self) {
        for info in self.infos().to_vec() {
            match info {
                Info::Commands(words) => {
                    self.commands = words
                        .iter()
                        .filter_map(|word| Verb::from_name(word))
                        .collect()
                }
                Info::Option { name, .. } => self.options.extend(OptionName::from_name(&name)),
                _ => {}
            }
        }
    }
}
