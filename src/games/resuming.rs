//! A game that was broken off, back at its table.

use thiserror::Error;

use super::client::{EngineSpec, Launcher};
use super::engines::{PATIENCE, ServiceError};
use super::record::Record;
use super::seating::{TERMS, ready_engine};
use super::side::Side;
use super::table::{Player, Table};
use crate::engine::strategy::LEVELS;
use crate::engine::text::quote;

/// A record tells a person by their name, so a word that a front end has ever used stays here.
const WORDS_FOR_A_PERSON: [&str; 3] = ["Player", "Jugador", "Игрок"];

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

/// Who is to take the second seat. The first is a person's.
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
        if !record.game.is_decided() && is_a_person(&record.names[Side::A]) {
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

/// The engine is told what its shots have found. Its fleet is the record's, as the table answers for it.
pub(crate) fn resume_table(
    launcher: &'static dyn Launcher,
    record: Record,
    rival: Rival,
    seed: Option<u64>,
) -> Result<Table, ResumeError> {
    let game = &record.game;
    if game.is_decided() {
        return Err(ResumeError::Decided);
    }
    if !is_a_person(&record.names[Side::A]) {
        return Err(ResumeError::NoPerson);
    }
    let name = &record.names[Side::B];
    let engine = match rival {
        Rival::Person => None,
        Rival::AsBefore { .. } if is_a_person(name) => None,
        Rival::AsBefore { level } => {
            let spec = EngineSpec::dreadfish();
            let (engine, recorded_level) = split_off_level(name);
            if engine != spec.name {
                return Err(ResumeError::UnknownEngine(name.clone()));
            }
            Some((spec, level.or(recorded_level)))
        }
        Rival::Engine { spec, level } => Some((spec, level)),
    };

    let mut opponent = Player::Person;
    if let Some((spec, level)) = engine {
        let rules = *game.rules();
        let (mut client, _) = ready_engine(launcher, rules, &spec, level, seed, true)?;
        for told in game.told_to(Side::B) {
            let taken = client.tell_result(&told, &rules, PATIENCE);
            taken.map_err(ServiceError::from)?;
        }
        opponent = Player::Engine(Box::new(client));
    }
    let mut table = Table::new(launcher, record, TERMS);
    table.seat(Side::A, Player::Person);
    table.seat(Side::B, opponent);
    Ok(table)
}

fn is_a_person(name: &str) -> bool {
    let word = name
        .strip_suffix(" 1")
        .or(name.strip_suffix(" 2"))
        .unwrap_or(name);
    WORDS_FOR_A_PERSON.contains(&word)
}

/// An engine's level follows its name, if one was set.
fn split_off_level(name: &str) -> (&str, Option<u8>) {
    let leveled = name.rsplit_once(' ').and_then(|(engine, level)| {
        let level = level.parse().ok().filter(|level| LEVELS.contains(level))?;
        Some((engine, Some(level)))
    });
    leveled.unwrap_or((name, None))
}

#[test]
fn every_language_names_a_person_so_that_a_record_tells_it() {
    use super::language::{Dialect, Language};
    use crate::engine::text::Named;

    for dialect in Language::ALL.iter().copied().map(Dialect::from) {
        assert!(is_a_person(&dialect.say("player", &[])));
        assert!(is_a_person(&dialect.say("player.numbered", &[&2])));
    }
}
