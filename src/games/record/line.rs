//! A record as one line of JSON. Reading it replays the game, so no record that breaks the rules
//! gets in.

use std::ops::Not;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::game_record::{Origin, Record};
use super::players::{Identity, PlayerKind};
use super::setup::Setup;
use super::stored_shot::{BadMove, StoredShot, replay_moves};
use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::rules::{Fleet, FleetError, Rules};
use crate::engine::strategy::Prior;
use crate::engine::text::{Named, join};
use crate::games::forfeit::Forfeit;
use crate::games::game::Game;
use crate::games::side::{BySide, Side};

pub(super) const LATEST_VERSION: u64 = 4;
/// The first in which records say who played.
const VERSION_WITH_PLAYERS: u64 = 4;

/// Read first, as another version may have other keys.
#[derive(Deserialize)]
struct Opening {
    version: u64,
    entrant: Option<IgnoredAny>,
}

/// Whether `line` claims to be a game. It is not replayed.
pub(crate) fn holds_a_game(line: &str) -> bool {
    serde_json::from_str(line).is_ok_and(|opening: Opening| opening.entrant.is_none())
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    version: u64,
    game: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u64>,
    rules: String,
    #[serde(default, skip_serializing_if = "Not::not")]
    solo: bool,
    names: BySide<String>,
    players: Option<BySide<Identity>>,
    fleets: BySide<Option<String>>,
    first: Side,
    winner: Option<Side>,
    forfeit: Option<Forfeit>,
    moves: Vec<StoredShot>,
    #[serde(default)]
    playout: Vec<StoredShot>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    later_faults: Vec<Forfeit>,
    #[serde(default)]
    micros: BySide<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    placing_micros: Option<BySide<Option<u64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    priors: Option<BySide<Option<String>>>,
    setup: Option<Setup>,
}

#[derive(Debug, Error)]
pub(crate) enum RecordError {
    #[error("not a game record: {} at column {}", without_position(.0), .0.column())]
    Json(#[from] serde_json::Error),
    #[error("this release reads records of versions 1 to {LATEST_VERSION}, not {0}")]
    Version(u64),
    #[error("this line holds no game, but tells who takes part in a match")]
    NoGame,
    #[error("a game of a match has both game and setup, and any other has neither")]
    HalfAnOrigin,
    #[error("a record of this version says who its players were")]
    NoPlayers,
    #[error("games and rounds are numbered from 1")]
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
    #[error("the game has later_faults, but no end")]
    FaultBeforeDecision,
    #[error("the winner is not the one that the moves give")]
    Winner,
}

/// serde_json ends its message with a line number, which is always 1 here and not that of the file.
fn without_position(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&position).to_owned()
}

pub(super) fn read_rules(text: &str) -> Result<Rules, RecordError> {
    let rules = parse::rules(text).map_err(RecordError::Rules)?;
    if rules.has_salvo_with_again() {
        return Err(RecordError::SalvoWithAgain);
    }
    Ok(rules)
}

impl Record {
    pub fn to_line(&self) -> String {
        let game = &self.game;
        let priors = BySide::from_fn(|side| self.priors[side].map(|prior| prior.to_string()));
        let stored = StoredRecord {
            version: LATEST_VERSION,
            game: self.origin.as_ref().map(|origin| origin.number),
            round: self.origin.as_ref().map(|origin| origin.round + 1),
            rules: game.rules().to_string(),
            solo: game.is_solo(),
            names: self.names.clone(),
            players: Some(self.players),
            fleets: BySide::from_fn(|side| game.fleet(side).map(|fleet| join(fleet.ships(), ", "))),
            first: game.first(),
            winner: game.winner(),
            forfeit: game.forfeit().cloned(),
            moves: game.moves().iter().flat_map(StoredShot::all_of).collect(),
            playout: game.playout().iter().flat_map(StoredShot::all_of).collect(),
            later_faults: game.later_faults().to_vec(),
            micros: self.micros,
            placing_micros: Some(self.placing_micros).filter(|&micros| micros != BySide::default()),
            priors: (priors != BySide::default()).then_some(priors),
            setup: self.setup().cloned(),
        };
        serde_json::to_string(&stored).expect("a record has only strings, numbers and lists")
    }

    pub fn from_line(line: &str) -> Result<Record, RecordError> {
        let Opening { version, entrant } = serde_json::from_str(line)?;
        if !(1..=LATEST_VERSION).contains(&version) {
            return Err(RecordError::Version(version));
        }
        if entrant.is_some() {
            return Err(RecordError::NoGame);
        }
        let stored: StoredRecord = serde_json::from_str(line)?;
        let game = stored.replay()?;
        let players = match stored.players {
            Some(players) => players,
            None if version >= VERSION_WITH_PLAYERS => return Err(RecordError::NoPlayers),
            None => BySide::from_fn(|side| {
                Identity::guessed(&stored.names[side], stored.setup.as_ref())
            }),
        };
        let origin = match (stored.game, stored.setup) {
            (None, None) => None,
            (Some(number), Some(setup)) => Some(read_origin(number, stored.round, setup)?),
            _ => return Err(RecordError::HalfAnOrigin),
        };
        let priors = stored.priors.unwrap_or_default();
        let prior_of = |side: Side| match &priors[side] {
            Some(name) => Prior::from_name(name),
            // Release 1 did not store it.
            None if version < VERSION_WITH_PLAYERS
                && players[side].kind == PlayerKind::Dreadfish =>
            {
                let is_classic = game.rules().has_layouts_of(&Rules::CLASSIC);
                (is_classic && players[!side].is_person()).then_some(Prior::Human)
            }
            None => None,
        };
        let mut record = Record {
            priors: BySide::from_fn(prior_of),
            origin,
            names: stored.names,
            players,
            game,
            micros: stored.micros,
            placing_micros: stored.placing_micros.unwrap_or_default(),
        };
        record.name_anonymous_players();
        Ok(record)
    }
}

fn read_origin(number: u64, round: Option<u64>, setup: Setup) -> Result<Origin, RecordError> {
    let from_zero = |number: u64| number.checked_sub(1).ok_or(RecordError::GameZero);
    let index = from_zero(number)?;
    let round = match round {
        Some(round) => from_zero(round)?,
        // Without that key, the pairings have taken turns from the start.
        None => index / setup.pairings().len().max(1) as u64,
    };
    Ok(Origin {
        number,
        round,
        setup,
    })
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
        replay_moves(
            &self.playout,
            self.moves.len() + 1,
            &mut game,
            Game::play_out,
        )?;
        for fault in &self.later_faults {
            if !game.is_decided() {
                return Err(RecordError::FaultBeforeDecision);
            }
            game.declare(fault.clone());
        }
        if self.winner != game.winner() {
            return Err(RecordError::Winner);
        }
        Ok(game)
    }

    fn start(&self) -> Result<Game, RecordError> {
        let rules = read_rules(&self.rules)?;
        let mut game = if self.solo {
            Game::solo(rules)
        } else {
            Game::new(rules, self.first)
        };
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
