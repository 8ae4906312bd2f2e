//! Starting engines for a front end.

use super::PATIENCE;
use crate::engine::protocol::Setting;
use crate::engine::protocol::{Command, Reply};
use crate::engine::rules::{Fleet, Rules, Ship};
use crate::engine::strategy::FleetStyle;
use crate::engine::text::printable;
use crate::hosts::client::{Client, EngineSpec};
use crate::hosts::support::Failure;

/// Starts an engine, and gives it the level and seed as far as it has such options.
pub(crate) fn start_engine(
    spec: &EngineSpec,
    level: Option<u8>,
    seed: Option<u64>,
) -> Result<Client, Failure> {
    let mut client = Client::start(spec, PATIENCE).map_err(Failure::other)?;
    let seed = seed.filter(|_| spec.option("Seed").is_none());
    for (option, setting) in [
        ("Level", level.map(Setting::Level)),
        ("Seed", seed.map(|seed| Setting::Seed(Some(seed)))),
    ] {
        if let Some(setting) = setting.filter(|_| client.has_option(option)) {
            client.tell(Command::Set(setting)).map_err(Failure::other)?;
        }
    }
    Ok(client)
}

/// A person's `ships`, with the rest placed at random by Dreadfish. It fails if they leave no room.
pub(crate) fn complete_fleet(
    rules: Rules,
    ships: &[Ship],
    seed: Option<u64>,
) -> Result<Fleet, Failure> {
    let mut helper = start_engine(&EngineSpec::dreadfish(), None, seed)?;
    let commands = [
        Command::Set(Setting::Placement(FleetStyle::Uniform)),
        Command::NewGame(rules),
        Command::Place(ships.to_vec()),
    ];
    commands
        .iter()
        .try_for_each(|command| insist(&mut helper, command))?;
    helper.place_fleet(rules).map_err(Failure::other)
}

/// Sends a command that a person is behind, so that a refusal reads as the engine's own words.
pub(super) fn insist(client: &mut Client, command: &Command) -> Result<(), Failure> {
    match client.ask(command).map_err(Failure::other)? {
        Reply::Refusal { message, .. } => Err(Failure::other(printable(&message))),
        _ => Ok(()),
    }
}
