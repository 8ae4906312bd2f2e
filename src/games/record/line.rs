//! A record as one line of JSON. Reading it replays the game, so no record that breaks the rules gets in.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::game_record::{Origin, Record};
use super::setup::Setup;
use super::stored_shot::{BadMove, StoredShot, replay_moves};
use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::rules::{Fleet, FleetError};
use crate::engine::text::join;
use crate::games::forfeit::Forfeit;
use crate::games::game::Game;
use crate::games::side::{BySide, Side};

/// Version 2 adds rules that are not basic. A record has the lowest that holds it.
const VERSIONS: [u64; 2] = [1, 2];

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    version: u64,
    game: Option<u64>,
    rules: String,
    names: BySide<String>,
    fleets: BySide<Option<String>>,
    first: Side,
    winner: Option<Side>,
    forfeit: Option<Forfeit>,
    moves: Vec<StoredShot>,
    #[serde(default)]
    playout: Vec<StoredShot>,
    #[serde(default)]
    micros: BySide<u64>,
    setup: Option<Setup>,
}

#[derive(Debug, Error)]
pub(crate) enum RecordError {
    #[error("not a game record: {} at column {}", without_position(.0), .0.column())]
    Json(#[from] serde_json::Error),
    #[error("this release reads records of version {}, not {}", join(VERSIONS, " or "), .0)]
    Version(u64),
    #[error("a game of a match has both game and setup, and any other has neither")]
    HalfAnOrigin,
    #[error("games are numbered from 1")]
    GameZero,
    #[error("rules: {0}")]
    Rules(ParseError),
    #[error("rules: a salvo cannot go with again yes")]
    SalvoWithAgain,
    #[error("fleet: {0}")]
    UnreadableFleet(ParseError),
    #[error("fleet: {0}")]
    IllegalFleet(FleetError),
    #[error("a fleet is missing")]
    NoFleet,
    #[error(transparent)]
    Move(#[from] BadMove),
    #[error("the game is both won by its shots and forfeited")]
    WonAndForfeited,
    #[error("the winner is not the one that the moves give")]
    Winner,
}

/// serde_json ends its message with a line number, which is always 1 here and not that of the file.
fn without_position(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&position).to_owned()
}

impl Record {
    pub fn to_line(&self) -> String {
        let game = &self.game;
        let stored = StoredRecord {
            version: VERSIONS[usize::from(!game.rules().is_basic())],
            game: self.origin.as_ref().map(|origin| origin.number),
            rules: game.rules().to_string(),
            names: self.names.clone(),
            fleets: BySide::from_fn(|side| game.fleet(side).map(|fleet| join(fleet.ships(), ", "))),
            first: game.first(),
            winner: game.winner(),
            forfeit: game.forfeit().cloned(),
            moves: game.moves().iter().flat_map(StoredShot::all_of).collect(),
            playout: game.playout().iter().flat_map(StoredShot::all_of).collect(),
            micros: self.micros,
            setup: self.setup().cloned(),
        };
        serde_json::to_string(&stored).expect("a record has only strings, numbers and lists")
    }

    pub fn from_line(line: &str) -> Result<Record, RecordError> {
        /// Read first, as another version may have other keys.
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let Versioned { version } = serde_json::from_str(line)?;
        if !VERSIONS.contains(&version) {
            return Err(RecordError::Version(version));
        }
        let stored: StoredRecord = serde_json::from_str(line)?;
        let game = stored.replay()?;
        let origin = match (stored.game, stored.setup) {
            (None, None) => None,
            (Some(0), Some(_)) => return Err(RecordError::GameZero),
            (Some(number), Some(setup)) => Some(Origin { number, setup }),
            _ => return Err(RecordError::HalfAnOrigin),
        };
        Ok(Record {
            origin,
            names: stored.names,
            game,
            micros: stored.micros,
        })
    }
}

impl StoredRecord {
    fn replay(&self) -> Result<Game, RecordError> {
        let mut game = self.start()?;
        replay_moves(&self.moves, 1, &mut game, Game::play)?;
        if let Some(forfeit) = &self.forfeit {
            if game.is_decided() {
                return Err(RecordError::WonAndForfeited);
            }
            game.declare(forfeit.clone());
        }
        if self.winner != game.winner() {
            return Err(RecordError::Winner);
        }
        replay_moves(
            &self.playout,
            self.moves.len() + 1,
            &mut game,
            Game::play_out,
        )?;
        Ok(game)
    }

    fn start(&self) -> Result<Game, RecordError> {
        let rules = parse::rules(&self.rules).map_err(RecordError::Rules)?;
        if rules.has_salvo_with_again() {
            return Err(RecordError::SalvoWithAgain);
        }
        let mut game = Game::new(rules, self.first);
        for side in Side::BOTH {
            match &self.fleets[side] {
                Some(text) => {
                    let ships = parse::ships(text).map_err(RecordError::UnreadableFleet)?;
                    let fleet =
                        Fleet::complete(rules, &ships).map_err(RecordError::IllegalFleet)?;
                    game.set_fleet(side, fleet);
                }
                // A side may have forfeited before it had one.
                None if self.forfeit.is_some() => {}
                None => return Err(RecordError::NoFleet),
            }
        }
        Ok(game)
    }
}

/// How every line of a version starts.
fn opening(version: u64) -> String {
    format!(r#"{{"version":{version},"game":"#)
}

/// Whether `line` is the start of a record that was cut off.
pub(crate) fn is_torn(line: &[u8]) -> bool {
    let opens_as = |version| {
        let opening = opening(version);
        line.iter()
            .zip(opening.as_bytes())
            .all(|(found, expected)| found == expected)
    };
    if line.is_empty() || !VERSIONS.into_iter().any(opens_as) {
        return false;
    }
    let ends_too_soon =
        |json: &[u8]| serde_json::from_slice::<IgnoredAny>(json).is_err_and(|error| error.is_eof());
    // The digit completes a number that was cut after its sign, point or exponent.
    ends_too_soon(line) || ends_too_soon(&[line, b"0"].concat())
}

#[test]
fn a_record_cut_at_any_byte_is_torn() {
    let rest =
        r#"1,"names":["Ñu \u00e9\\"],"winner":null,"sprt":{"elo0":-1.5,"alpha":1e-7,"on":true}}"#;
    for version in VERSIONS {
        let line = opening(version) + rest;
        assert!((1..line.len()).all(|cut| is_torn(&line.as_bytes()[..cut])));
        assert!(!is_torn(line.as_bytes()));
    }
}
