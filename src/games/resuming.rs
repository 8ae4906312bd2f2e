//! A game that was broken off, back at its table.

use thiserror::Error;

use super::client::{Client, EngineSpec, Fault, Launcher};
use super::engines::{PATIENCE, ServiceError, start_engine};
use super::record::{Identity, Record, prior_against_a_person};
use super::seating::{TERMS, begin_game, settle_prior};
use super::side::Side;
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
        self.0.retain(|earlier| !carries_on(&record, earlier));
        if !record.game.is_decided() && record.identity(Side::A) == Identity::Person {
            self.0.push(record);
        }
    }

    pub fn last(mut self) -> Option<Record> {
        self.0.pop()
    }
}

fn carries_on(later: &Record, earlier: &Record) -> bool {
    let has_same_fleet = |side| later.game.fleet(side) == earlier.game.fleet(side);
    Side::BOTH.into_iter().all(has_same_fleet)
        && later.game.moves().starts_with(earlier.game.moves())
}

/// The first seat is a person's, and the second the `rival`'s.
pub(crate) fn resume_table(
    launcher: &'static dyn Launcher,
    record: Record,
    rival: Rival,
    seed: Option<u64>,
) -> Result<Table, ResumeError> {
    if record.game.is_decided() {
        return Err(ResumeError::Decided);
    }
    if record.identity(Side::A) != Identity::Person {
        return Err(ResumeError::NoPerson);
    }
    seat_again(launcher, record, [Rival::Person, rival], seed)
}

/// With the players that the record names. A game that is over comes back only to be shown.
pub(crate) fn resume_as_recorded(
    launcher: &'static dyn Launcher,
    record: Record,
) -> Result<Table, ResumeError> {
    let as_before = Side::BOTH.map(|_| Rival::AsBefore { level: None });
    seat_again(launcher, record, as_before, None)
}

fn seat_again(
    launcher: &'static dyn Launcher,
    record: Record,
    rivals: [Rival; 2],
    seed: Option<u64>,
) -> Result<Table, ResumeError> {
    let mut table = Table::new(launcher, record, TERMS);
    for (side, rival) in Side::BOTH.into_iter().zip(rivals) {
        let record = table.record();
        if record.game.is_decided() && record.identity(side) != Identity::Person {
            continue;
        }
        let player = match engine_for(rival, record, side)? {
            Some((spec, level)) => {
                let mut client = start_engine(launcher, &spec, level, seed)?;
                catch_up(&mut client, &spec, record, side).map_err(ServiceError::from)?;
                Player::Engine(Box::new(client))
            }
            None => Player::Person,
        };
        table.seat(side, player);
    }
    Ok(table)
}

/// With its level. `None` for a person.
fn engine_for(
    rival: Rival,
    record: &Record,
    side: Side,
) -> Result<Option<(EngineSpec, Option<u8>)>, ResumeError> {
    Ok(match rival {
        Rival::Person => None,
        Rival::Engine { spec, level } => Some((spec, level)),
        Rival::AsBefore { level: wanted } => match record.identity(side) {
            Identity::Person => None,
            Identity::Dreadfish { level } => Some((EngineSpec::dreadfish(), wanted.or(level))),
            Identity::Other => return Err(ResumeError::UnknownEngine(record.names[side].clone())),
        },
    })
}

/// The engine is told what its shots have found. Its fleet is the record's, as the table answers for it.
fn catch_up(
    client: &mut Client,
    spec: &EngineSpec,
    record: &Record,
    side: Side,
) -> Result<(), Fault> {
    let rules = *record.game.rules();
    let faces_a_person = record.identity(!side) == Identity::Person;
    let usual = prior_against_a_person(&rules).filter(|_| faces_a_person);
    settle_prior(client, spec, record.priors[side].or(usual))?;
    begin_game(client, rules)?;
    for told in record.game.told_to(side) {
        client.tell_result(&told, &rules, PATIENCE)?;
    }
    Ok(())
}
