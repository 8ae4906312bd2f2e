//! A table for a front end: who sits at it, and what the people there may see.

use super::analysis::Chart;
use super::client::{Client, EngineSpec, Fault, Launcher};
use super::engines::{PATIENCE, ServiceError, start_engine};
use super::game::Game;
use super::memory::Memory;
use super::record::{Identity, PlayerKind, Record, RepeatPenalty};
use super::seeds::derive_seed;
use super::side::{BySide, Side};
use super::table::{Player, Table, Terms};
use crate::engine::player::Limit;
use crate::engine::protocol::{Command, OptionName, Reply, Setting};
use crate::engine::rules::{Fleet, Rules};
use crate::engine::strategy::Prior;
use crate::engine::text::{Named, printable};

pub(super) const TERMS: Terms = Terms {
    limit: Limit::Default,
    patience: PATIENCE,
    repeat: RepeatPenalty::Forfeit,
};

const LONGEST_NAME: usize = 40;

/// What a person has typed as their name, made safe to show. `None` if that is nothing.
pub(crate) fn name_from(typed: Option<&str>) -> Option<String> {
    let name: String = typed?.trim().chars().take(LONGEST_NAME).collect();
    (!name.is_empty()).then(|| printable(&name))
}

/// Who is to play one side.
pub(crate) enum Seat {
    Person { name: Option<String>, fleet: Fleet },
    Engine { spec: EngineSpec, level: Option<u8> },
}

impl Seat {
    fn identity(&self) -> Identity {
        match self {
            Seat::Person { name: Some(_), .. } => PlayerKind::Person.into(),
            Seat::Person { name: None, .. } => PlayerKind::Anonymous.into(),
            Seat::Engine { spec, level } => Identity::of_engine(spec, *level),
        }
    }
}

/// Side A shoots first. An engine that fails before that is an error, not a forfeit.
pub(crate) fn open_table(
    launcher: &'static dyn Launcher,
    rules: Rules,
    seats: &BySide<Seat>,
    memory: &Memory,
    seed: Option<u64>,
) -> Result<Table, ServiceError> {
    let identities = BySide::from_fn(|side| seats[side].identity());
    let mut record = Record::new(BySide::default(), identities, Game::new(rules, Side::A));
    let players = BySide::try_from_fn(|side| -> Result<Player, ServiceError> {
        let (player, fleet) = match &seats[side] {
            Seat::Person { name, fleet } => {
                record.names[side] = name.clone().unwrap_or_default();
                (Player::Person, fleet.clone())
            }
            Seat::Engine { spec, level } => {
                let seed = seed.map(|seed| derive_seed(seed, "engine", u8::from(side).into()));
                let mut client = start_engine(launcher, spec, *level, seed)?;
                enter_engine(&client, spec, *level, &mut record, side);
                let fleet = begin_game(&mut client, spec, memory, &mut record, side)?;
                (Player::Engine(Box::new(client)), fleet)
            }
        };
        record.game.set_fleet(side, fleet);
        Ok(player)
    })?;
    Ok(table_for(launcher, record, players))
}

/// The table of a front end, once its `players` are ready.
pub(super) fn table_for(
    launcher: &'static dyn Launcher,
    mut record: Record,
    mut players: BySide<Player>,
) -> Table {
    record.settle_names();
    let mut table = Table::new(launcher, record, TERMS);
    for side in Side::BOTH {
        table.seat(side, std::mem::take(&mut players[side]));
    }
    table
}

/// Notes in the `record` that this engine plays `side`.
pub(super) fn enter_engine(
    client: &Client,
    spec: &EngineSpec,
    level: Option<u8>,
    record: &mut Record,
    side: Side,
) {
    let level = level.filter(|_| client.abilities.has_option(OptionName::Level));
    let name = spec.name_given(&client.abilities);
    record.players[side] = Identity::of_engine(spec, level);
    record.names[side] = match level {
        Some(level) => format!("{name} {level}"),
        None => name,
    };
}

/// Brings the engine of `side` to the start of the game. Returns the fleet that it has placed.
pub(super) fn begin_game(
    client: &mut Client,
    spec: &EngineSpec,
    memory: &Memory,
    record: &mut Record,
    side: Side,
) -> Result<Fleet, Fault> {
    let rules = *record.game.rules();
    let wanted = record.priors[side].or(record.players[side].usual_prior());
    record.priors[side] = settle_prior(client, spec, wanted)?;
    client.tell(&Command::NewGame(rules))?;
    if let Some(profile) = memory.profile_for(record, side) {
        client.remember(profile);
    }
    client.place_fleet(rules)
}

/// Sets the prior that is `wanted`, unless the engine's `spec` has one. Returns the one that is set.
fn settle_prior(
    client: &mut Client,
    spec: &EngineSpec,
    wanted: Option<Prior>,
) -> Result<Option<Prior>, Fault> {
    if let Some(own) = spec.option(OptionName::Prior) {
        return Ok(Prior::from_name(own));
    }
    let Some(prior) = wanted.filter(|_| client.abilities.has_option(OptionName::Prior)) else {
        return Ok(None);
    };
    // Another engine may not know the value, and is free to refuse it.
    let reply = client.ask(&Command::Set(Setting::Prior(prior)))?;
    Ok(matches!(reply, Reply::Ok(_)).then_some(prior))
}

impl Table {
    /// A fleet that a person shoots at is a secret. Whoever watches two engines sees both.
    pub fn charts(&self) -> BySide<Chart> {
        Chart::of_both(self.game(), |side| self.is_person(!side))
    }
}
