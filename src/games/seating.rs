//! A table for a front end, for a new game or for one that was broken off: who sits at it, and what
//! the people there may see.

use std::time::Duration;

use thiserror::Error;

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
use crate::engine::text::{Named, printable, quote};

/// What a front end asks of an engine for each move.
pub(super) const TERMS: Terms = Terms {
    limit: Limit::Default,
    patience: PATIENCE,
    repeat: RepeatPenalty::Forfeit,
};

const LONGEST_NAME: usize = 40;

/// What a person has typed as their name, made safe to show. `None` if the name is blank.
pub(crate) fn name_from(typed: Option<&str>) -> Option<String> {
    let name: String = typed?.trim().chars().take(LONGEST_NAME).collect();
    (!name.is_empty()).then(|| printable(&name))
}

/// Who is to play one side.
#[expect(clippy::large_enum_variant, reason = "a game has only two")]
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

/// Seats the players of a new game. An engine that fails before the first shot is an error, not a
/// forfeit.
pub(crate) fn open_table(
    launcher: &'static dyn Launcher,
    rules: Rules,
    seats: &BySide<Seat>,
    first: Side,
    memory: &Memory,
    seed: Option<u64>,
) -> Result<Table, ServiceError> {
    let identities = BySide::from_fn(|side| seats[side].identity());
    let mut record = Record::new(BySide::default(), identities, Game::new(rules, first));
    record.time = Some(launcher.date());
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
    Ok(table_for(launcher, record, players, memory))
}

/// The table of a front end, once its `players` are ready.
fn table_for(
    launcher: &'static dyn Launcher,
    mut record: Record,
    mut players: BySide<Player>,
    memory: &Memory,
) -> Table {
    record.settle_names();
    let mut table = Table::new(launcher, record, TERMS);
    table.is_fleet_known = memory.has_fleet_of(table.record());
    for side in Side::BOTH {
        table.seat(side, std::mem::take(&mut players[side]));
    }
    table
}

/// Notes in the `record` that this engine plays `side`.
fn enter_engine(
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
fn begin_game(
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

/// Sets the prior that is `wanted`, unless the engine's `spec` has a prior. Returns the prior that
/// is set.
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

#[derive(Debug, Error)]
pub(crate) enum ResumeError {
    #[error("that game is over")]
    Decided,
    #[error("that game has no player whom a person could be")]
    NoPerson,
    /// The game was against another program, and a record never names a program to run.
    #[error("that game was against {}; name that engine again with --engine, or add --two-players", quote(.0))]
    UnknownEngine(String),
    #[error(transparent)]
    Service(#[from] ServiceError),
}

/// Who is to take a seat.
pub(crate) enum Rival {
    /// Whoever the record names, at another level if a level is given.
    AsBefore {
        level: Option<u8>,
    },
    Person,
    Engine {
        spec: EngineSpec,
        level: Option<u8>,
    },
}

/// The games that were broken off and that no later record carries on, among records that are added
/// in their order.
#[derive(Default)]
pub(crate) struct Unfinished(Vec<Record>);

impl Unfinished {
    pub fn add(&mut self, record: Record) {
        self.0.retain(|earlier| !record.carries_on(earlier));
        if !record.game.is_decided() && record.players[Side::A].is_person() {
            self.0.push(record);
        }
    }

    pub fn last(mut self) -> Option<Record> {
        self.0.pop()
    }
}

/// Seats the players of a game that was broken off: a person first, and the `rival` second.
pub(crate) fn resume_table(
    launcher: &'static dyn Launcher,
    record: Record,
    rival: Rival,
    memory: &Memory,
    seed: Option<u64>,
) -> Result<Table, ResumeError> {
    if record.game.is_decided() {
        return Err(ResumeError::Decided);
    }
    if !record.players[Side::A].is_person() {
        return Err(ResumeError::NoPerson);
    }
    seat_again(launcher, record, [Rival::Person, rival], memory, seed)
}

/// Seats the `rivals` at the game of `record`, which then names whoever plays from now on. A game
/// that is over comes back only to be shown.
pub(crate) fn seat_again(
    launcher: &'static dyn Launcher,
    mut record: Record,
    rivals: [Rival; 2],
    memory: &Memory,
    seed: Option<u64>,
) -> Result<Table, ResumeError> {
    let mut players = BySide::<Player>::default();
    for (side, rival) in Side::BOTH.into_iter().zip(rivals) {
        let before = record.players[side];
        if record.game.is_decided() && !before.is_person() {
            continue;
        }
        let is_new = !matches!(rival, Rival::AsBefore { level: None });
        let Some((spec, level)) = engine_for(rival, &record, side)? else {
            if !before.is_person() {
                record.players[side] = PlayerKind::Anonymous.into();
                record.priors[side] = None;
            }
            players[side] = Player::Person;
            continue;
        };
        let mut catch_up = || -> Result<Player, ServiceError> {
            let mut client = start_engine(launcher, &spec, level, seed)?;
            if is_new {
                enter_engine(&client, &spec, level, &mut record, side);
            }
            // The engine's fleet stays the record's, as the table answers the shots at it.
            begin_game(&mut client, &spec, memory, &mut record, side)?;
            tell_past_results(&mut client, &record.game, side, PATIENCE)?;
            Ok(Player::Engine(Box::new(client)))
        };
        players[side] = catch_up()?;
    }
    Ok(table_for(launcher, record, players, memory))
}

/// Tells an engine that joins a `game` late what the shots of its `side` have found.
pub(super) fn tell_past_results(
    client: &mut Client,
    game: &Game,
    side: Side,
    patience: Duration,
) -> Result<(), Fault> {
    game.told_to(side)
        .try_for_each(|told| client.tell_result(&told, game.rules(), patience))
}

/// The engine that is to take the seat, with its level. `None` for a person.
fn engine_for(
    rival: Rival,
    record: &Record,
    side: Side,
) -> Result<Option<(EngineSpec, Option<u8>)>, ResumeError> {
    let before = record.players[side];
    match rival {
        Rival::Person => Ok(None),
        Rival::Engine { spec, level } => Ok(Some((spec, level))),
        Rival::AsBefore { .. } if before.is_person() => Ok(None),
        Rival::AsBefore { level } if before.kind == PlayerKind::Dreadfish => {
            Ok(Some((EngineSpec::dreadfish(), level.or(before.level))))
        }
        Rival::AsBefore { .. } => Err(ResumeError::UnknownEngine(record.names[side].clone())),
    }
}
