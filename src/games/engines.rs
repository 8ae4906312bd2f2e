//! Engines in the service of a front end.

use std::time::Duration;

use thiserror::Error;

use super::client::{Client, EngineSpec, Fault, Launcher, StartError};
use crate::engine::host::Host;
use crate::engine::player::{Engine, Error as EngineError};
use crate::engine::protocol::{Command, OptionName, Setting};
use crate::engine::rules::{Fleet, Rules, Ship};
use crate::engine::strategy::FleetStyle;

/// How long a front end waits for any reply.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);

/// Why an engine has not done what a person asked for.
#[derive(Debug, Error)]
pub(crate) enum ServiceError {
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Fault(#[from] Fault),
    /// Dreadfish is right to refuse what a person has asked.
    #[error(transparent)]
    Refused(#[from] EngineError),
    #[error("no engine could analyse the position")]
    NoAnalysis,
}

/// Starts an engine, and gives it the level and seed as far as it has such options. A seed in
/// `spec` overrides `seed`.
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

/// A person's `ships`, with the rest placed at random by Dreadfish. Fails if the person's ships
/// leave no room.
pub(crate) fn complete_fleet(
    host: &'static dyn Host,
    rules: Rules,
    ships: &[Ship],
    seed: Option<u64>,
) -> Result<Fleet, EngineError> {
    let mut helper = Engine::on(host);
    if let Some(seed) = seed {
        helper.set_seed(seed);
    }
    helper.set_fleet_style(FleetStyle::Uniform);
    helper.new_game(rules)?;
    helper.place_ships(ships)?;
    helper.place()?;
    Ok(helper.waters().fleet().clone())
}
