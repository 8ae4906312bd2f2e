//! Engines in the service of a front end.

use std::time::Duration;

use thiserror::Error;

use super::client::{Client, EngineSpec, Fault, Launcher, StartError};
use crate::engine::player::ErrorCode;
use crate::engine::protocol::{Command, OptionName, Reply, Setting};
use crate::engine::rules::{Fleet, Rules, Ship};
use crate::engine::strategy::FleetStyle;
use crate::engine::text::printable;

/// How long a front end waits for any reply.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);

/// Why an engine has not done what a person asked for.
#[derive(Debug, Error)]
pub(crate) enum ServiceError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Fault(#[from] Fault),
    /// The engine is right to refuse, so its own words are passed on.
    #[error("{}", printable(.message))]
    Refused {
        code: Option<ErrorCode>,
        message: String,
    },
    #[error("no engine could analyse the position")]
    NoAnalysis,
}

impl ServiceError {
    pub fn is_refusal(&self, wanted: ErrorCode) -> bool {
        matches!(self, ServiceError::Refused { code, .. } if *code == Some(wanted))
    }
}

/// Starts an engine, and gives it the level and seed as far as it has such options.
/// A seed in its `spec` comes first.
pub(crate) fn start_engine(
    launcher: &'static dyn Launcher,
    spec: &EngineSpec,
    level: Option<u8>,
    seed: Option<u64>,
) -> Result<Client, ServiceError> {
    let mut client = Client::start(launcher, spec, PATIENCE)?;
    if let Some(level) = level {
        offer(&mut client, Setting::Level(level))?;
    }
    if seed.is_some() && spec.option(OptionName::Seed).is_none() {
        offer(&mut client, Setting::Seed(seed))?;
    }
    Ok(client)
}

/// Sets an option if the engine has it.
pub(super) fn offer(client: &mut Client, setting: Setting) -> Result<(), Fault> {
    if client.abilities.has_option(setting.option()) {
        client.tell(&Command::Set(setting))?;
    }
    Ok(())
}

/// Sends a command that a person is behind, so that a refusal is theirs and no fault of the engine's.
pub(super) fn relay(client: &mut Client, command: &Command) -> Result<(), ServiceError> {
    match client.ask(command)? {
        Reply::Refusal { code, message } => Err(ServiceError::Refused { code, message }),
        _ => Ok(()),
    }
}

/// A person's `ships`, with the rest placed at random by Dreadfish. It fails if they leave no room.
pub(crate) fn complete_fleet(
    launcher: &'static dyn Launcher,
    rules: Rules,
    ships: &[Ship],
    seed: Option<u64>,
) -> Result<Fleet, ServiceError> {
    let helper = &mut start_engine(launcher, &EngineSpec::dreadfish(), None, seed)?;
    offer(helper, Setting::Placement(FleetStyle::Uniform))?;
    relay(helper, &Command::NewGame(rules))?;
    relay(helper, &Command::Place(ships.to_vec()))?;
    Ok(helper.place_fleet(rules)?)
}
