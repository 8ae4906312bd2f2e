//! A game that was broken off, back at its table.

use std::time::Duration;

use thiserror::Error;

use super::client::{Client, EngineSpec, Fault, Launcher};
use super::engines::{PATIENCE, ServiceError, start_engine};
use super::game::Game;
use super::memory::Memory;
use super::record::{PlayerKind, Record};
use super::seating::{begin_game, enter_engine, table_for};
use super::side::{BySide, Side};
use super::table::{Player, Table};
use crate::engine::text::quote;

#[derive(Debug, Error)]
pub(crate) enum ResumeError {
    #[error("that game is over")]
    Decided,
    #[error("that game has no player whom a person could be")]
    NoPerson,
    /// A record never names a program to run.
    #[error("that game was against {}; name that engine again with --engine, or add --two-players", quote(.0))]
    UnknownEngine(String),
    #[error(transparent)]
    Service(#[from] ServiceError),
}

/// Who is to take a seat.
pub(crate) enum Rival {
    /// Whoever the record names, with another level if one is given.
    AsBefore {
        level: Option<u8>,
    },
    Person,
    Engine {
        spec: EngineSpec,
        level: Option<u8>,
    },
}

/// Of some `records` in their order, those that were broken off and that no later one carries on.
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

/// The first seat is a person's, and the second the `rival`'s.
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

/// The record names whoever plays from now on. A game that is over comes back only to be shown.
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
            // Its fleet stays the record's, as the table answers for it.
            begin_game(&mut client, &spec, memory, &mut record, side)?;
            tell_past_results(&mut client, &record.game, side, PATIENCE)?;
            Ok(Player::Engine(Box::new(client)))
        };
        players[side] = catch_up()?;
    }
    Ok(table_for(launcher, record, players))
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
