//! A record as one line of JSON, and what can be saved of a damaged line. Reading a line replays
//! the game, so no record that breaks the rules gets in.

use std::ops::Not;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::game_record::{Identity, Origin, PlayerKind, Record};
use super::setup::Setup;
use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::rules::{Answer, Cell, Fleet, FleetError, Rules, ShotError};
use crate::engine::strategy::Prior;
use crate::engine::text::{Named, join};
use crate::games::forfeit::Forfeit;
use crate::games::game::{Attempt, Game, MakeMove, Move, MoveError};
use crate::games::side::{BySide, Side};

pub(super) const LATEST_VERSION: u64 = 4;
/// The first version in which records say who played.
const VERSION_WITH_PLAYERS: u64 = 4;

/// The keys that are read first, as another version may have other keys.
#[derive(Deserialize)]
struct Opening {
    version: u64,
    entrant: Option<IgnoredAny>,
}

/// Whether `line` claims to be a game. The game is not replayed.
pub(crate) fn holds_a_game(line: &str) -> bool {
    serde_json::from_str(line).is_ok_and(|opening: Opening| opening.entrant.is_none())
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    version: u64,
    game: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<u64>,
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

/// The message of `error` without its position. serde_json ends its message with a line number,
/// which is always 1 here and not the line of the file.
fn without_position(error: &serde_json::Error) -> String {
    let position = format!(" at line {} column {}", error.line(), error.column());
    error.to_string().trim_end_matches(&position).to_owned()
}

pub(super) fn read_rules(text: &str) -> Result<Rules, RecordError> {
    parse::playable_rules(text).map_err(RecordError::Rules)
}

impl Record {
    pub fn to_line(&self) -> String {
        let game = &self.game;
        let priors = BySide::from_fn(|side| self.priors[side].map(|prior| prior.to_string()));
        let stored = StoredRecord {
            version: LATEST_VERSION,
            game: self.origin.as_ref().map(|origin| origin.number),
            round: self.origin.as_ref().map(|origin| origin.round + 1),
            time: self.time,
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
            // Release 1 did not store the prior.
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
            time: stored.time,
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
        // Without the key `round`, the pairings have taken turns from the start.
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
                // A side may have forfeited before it had a fleet.
                None if self.forfeit.is_some() => {}
                None => return Err(RecordError::NoFleet),
            }
        }
        Ok(game)
    }
}

/// Stands for the answer to a shot that was wasted.
const WASTED: &str = "repeat";

/// One shot: the side, the row, the column and the shot's own answer. The rules say how many shots
/// make a volley.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredShot(Side, usize, usize, String);

#[derive(Debug, Error)]
#[error("move {number}: {cause}")]
pub(crate) struct BadMove {
    number: usize,
    cause: StoredShotError,
}

#[derive(Debug, Error)]
enum StoredShotError {
    #[error("{row} {col} is off the board")]
    OffBoard { row: usize, col: usize },
    #[error(transparent)]
    Unreadable(#[from] ParseError),
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("the fleet answers {answer} at {cell}, but the record does not")]
    OtherAnswer { cell: Cell, answer: Answer },
}

/// Makes the moves, which must get the answers that are stored. Errors count shots from `number`.
fn replay_moves(
    mut shots: &[StoredShot],
    mut number: usize,
    game: &mut Game,
    make_move: MakeMove,
) -> Result<(), BadMove> {
    while let Some(&StoredShot(by, ..)) = shots.first() {
        let of_side = shots.iter().take_while(|shot| shot.0 == by);
        let (volley, later) = shots.split_at(of_side.take(game.size_of_move(by)).count());
        let at = |index: usize| {
            move |cause| BadMove {
                number: number + index,
                cause,
            }
        };

        let mut stored = Move {
            by,
            attempts: Vec::new(),
        };
        for (index, shot) in volley.iter().enumerate() {
            stored.attempts.push(shot.read().map_err(at(index))?);
        }
        let made = make_move(game, by, &stored.cells()).map_err(|error| at(0)(error.into()))?;
        for (index, (&truth, stored)) in made.attempts.iter().zip(stored.attempts).enumerate() {
            check_answer(truth, stored).map_err(at(index))?;
        }
        number += volley.len();
        shots = later;
    }
    Ok(())
}

fn check_answer(truth: Attempt, stored: Attempt) -> Result<(), StoredShotError> {
    let cell = truth.cell;
    match truth.answer {
        _ if truth == stored => Ok(()),
        Some(answer) => Err(StoredShotError::OtherAnswer { cell, answer }),
        None => Err(MoveError::from(ShotError::Repeat(cell)).into()),
    }
}

impl StoredShot {
    pub fn all_of(made: &Move) -> impl Iterator<Item = StoredShot> {
        made.attempts.iter().map(|&Attempt { cell, answer }| {
            let answer = answer.map_or(WASTED.into(), |answer| answer.to_string());
            StoredShot(made.by, cell.row(), cell.col(), answer)
        })
    }

    fn read(&self) -> Result<Attempt, StoredShotError> {
        let StoredShot(_, row, col, ref text) = *self;
        let cell = Cell::new(row, col).ok_or(StoredShotError::OffBoard { row, col })?;
        let is_wasted = text.trim().eq_ignore_ascii_case(WASTED);
        let answer = if is_wasted {
            None
        } else {
            Some(parse::answer(text)?)
        };
        Ok(Attempt { cell, answer })
    }
}

/// The fewest NUL bytes in a row that count as a hole. Text in UTF-16 or UTF-32 has fewer.
const SHORTEST_HOLE: &[u8] = &[0; 4];

/// The whole entries in a `line` that a kill or a power cut has damaged. The line is given with its
/// line end if it has one. `None` if the line shows no such damage, though it may have other
/// faults.
///
/// A killed writer leaves the start of its line. A power cut can also leave NUL bytes, where the
/// file had grown but its text had not reached the disk.
pub(crate) fn remains_of(line: &[u8]) -> Option<Vec<&[u8]>> {
    let has_hole = match line.iter().position(|&byte| byte == 0) {
        Some(first) => {
            let rest = line[first..].trim_ascii_end();
            rest.starts_with(SHORTEST_HOLE) || rest.iter().all(|&byte| byte == 0)
        }
        None => false,
    };
    if !has_hole {
        return (!line.ends_with(b"\n") && is_cut_off(line)).then(Vec::new);
    }
    let pieces = line.split(|&byte| byte == 0).map(<[u8]>::trim_ascii);
    let mut pieces: Vec<&[u8]> = pieces.filter(|piece| !piece.is_empty()).collect();
    if !pieces.first().is_none_or(|first| opens_as_an_entry(first)) {
        return None;
    }
    pieces.retain(|piece| opens_as_an_entry(piece) && read_json(piece).is_ok());
    Some(pieces)
}

/// How every line of a version starts.
fn opening(version: u64) -> String {
    format!(r#"{{"version":{version},"game":"#)
}

fn opens_as_an_entry(text: &[u8]) -> bool {
    (1..=LATEST_VERSION).map(opening).any(|opening| {
        let mut bytes = text.iter().zip(opening.as_bytes());
        bytes.all(|(found, expected)| found == expected)
    })
}

fn read_json(text: &[u8]) -> serde_json::Result<IgnoredAny> {
    serde_json::from_slice(text)
}

fn is_cut_off(line: &[u8]) -> bool {
    let ends_too_soon = |json: &[u8]| read_json(json).is_err_and(|error| error.is_eof());
    // The digit completes a number that was cut after its sign, point or exponent.
    let is_short = || ends_too_soon(line) || ends_too_soon(&[line, b"0"].concat());
    !line.is_empty() && opens_as_an_entry(line) && is_short()
}

#[test]
fn a_line_cut_at_any_byte_is_torn_with_or_without_nul_bytes() {
    let rest =
        r#"1,"names":["Ñu \u00e9\\"],"winner":null,"sprt":{"elo0":-1.5,"alpha":1e-7,"on":true}}"#;
    for version in 1..=LATEST_VERSION {
        let text = opening(version) + rest;
        let line = text.as_bytes();
        for zeros in [0, 1, 4096] {
            let cut_at = |cut: usize| [&line[..cut], &vec![0; zeros]].concat();
            assert!((1..line.len()).all(|cut| remains_of(&cut_at(cut)) == Some(Vec::new())));
            assert_eq!(
                remains_of(&cut_at(line.len())),
                (zeros > 0).then(|| vec![line])
            );
        }
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(remains_of(&utf16), None);
    }
    assert_eq!(remains_of(b"my notes\0\0\0\0"), None);
}
