//! One game as a line of JSON. docs/records.md describes the format.

use serde::{Deserialize, Serialize};

use super::setup::Setup;
use crate::engine::protocol::parse;
use crate::engine::rules::{
    Answer, Cell, Fleet, Game, Observations, Rules, Shot, ShotError, Side, Waters,
};
use crate::engine::text::join;
use crate::hosts::client::Fault;

const VERSION: u64 = 1;
/// How every line starts.
pub(super) const OPENING: &str = "{\"version\":1,\"game\":";
const WASTED: &str = "repeat";

/// A shot, with no answer if it repeated an earlier one and only lost the turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub by: Side,
    pub cell: Cell,
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forfeit {
    pub by: Side,
    #[serde(flatten)]
    pub fault: Fault,
}

/// A game that is known to follow the rules. Pairs are indexed by [`Side`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Its number in a match, from 1, and that match. A game at a front end has neither.
    pub origin: Option<(u64, Setup)>,
    pub rules: Rules,
    pub names: [String; 2],
    /// Missing only if the game was forfeited before it began.
    pub fleets: [Option<Fleet>; 2],
    pub first: Side,
    pub moves: Vec<Move>,
    /// `None` if the game was broken off.
    pub winner: Option<Side>,
    pub forfeit: Option<Forfeit>,
    /// The shots with which an engine went on to finish after the game was decided.
    pub playout: Vec<Move>,
    /// The time that all of a side's shots took.
    pub micros: [u64; 2],
}

type StoredMove = (Side, usize, usize, String);

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    game: Option<u64>,
    rules: String,
    names: [String; 2],
    fleets: [Option<String>; 2],
    first: Side,
    winner: Option<Side>,
    forfeit: Option<Forfeit>,
    moves: Vec<StoredMove>,
    #[serde(default)]
    playout: Vec<StoredMove>,
    #[serde(default)]
    micros: [u64; 2],
    setup: Option<Setup>,
}

impl Record {
    /// A game that has yet to begin.
    pub fn new(rules: Rules, names: [String; 2], first: Side) -> Record {
        Record {
            origin: None,
            rules,
            names,
            fleets: [None, None],
            first,
            moves: Vec::new(),
            winner: None,
            forfeit: None,
            playout: Vec::new(),
            micros: [0; 2],
        }
    }

    /// The moves of `side`, play-out included.
    pub fn moves_by(&self, side: Side) -> impl Iterator<Item = &Move> {
        self.moves
            .iter()
            .chain(&self.playout)
            .filter(move |turn| turn.by == side)
    }

    /// The answered shots of `side` in the game itself.
    pub fn shots_by(&self, side: Side) -> Vec<Shot> {
        self.moves
            .iter()
            .filter(|turn| turn.by == side)
            .filter_map(|turn| {
                Some(Shot {
                    cell: turn.cell,
                    answer: turn.answer?,
                })
            })
            .collect()
    }

    /// What `side` knows at the end of the moves.
    pub fn seen_by(&self, side: Side) -> Result<Observations, ShotError> {
        Observations::from_shots(self.rules, &self.shots_by(side))
    }

    /// An engine's failure loses the game, unless that is decided.
    pub fn forfeit_by(&mut self, side: Side, fault: Fault) {
        if self.winner.is_none() {
            (self.winner, self.forfeit) = (Some(1 - side), Some(Forfeit { by: side, fault }));
        }
    }

    pub fn to_line(&self) -> String {
        let store = |turn: &Move| {
            (
                turn.by,
                turn.cell.row(),
                turn.cell.col(),
                turn.answer
                    .map_or(WASTED.into(), |answer| answer.to_string()),
            )
        };
        let Record {
            names,
            first,
            winner,
            forfeit,
            micros,
            origin,
            ..
        } = self.clone();
        let ((game, setup), rules) = (origin.unzip(), self.rules.to_string());
        let fleets = self
            .fleets
            .each_ref()
            .map(|fleet| fleet.as_ref().map(|fleet| join(fleet.ships(), ", ")));
        let [moves, playout] =
            [&self.moves, &self.playout].map(|moves| moves.iter().map(store).collect());
        let stored = Stored {
            version: VERSION,
            game,
            rules,
            names,
            fleets,
            first,
            winner,
            forfeit,
            moves,
            playout,
            micros,
            setup,
        };
        serde_json::to_string(&stored).expect("a record has only strings, numbers and lists")
    }

    /// Reads a line, and replays the game to check it.
    pub fn from_line(line: &str) -> Result<Record, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let unreadable = |error: serde_json::Error| {
            format!(
                "not a game record: {}",
                error.to_string().replace(" at line 1 ", " at ")
            )
        };
        let Versioned { version } = serde_json::from_str(line).map_err(unreadable)?;
        if version != VERSION {
            return Err(format!(
                "this release reads records of version {VERSION}, not {version}"
            ));
        }
        let Stored {
            game,
            rules,
            names,
            fleets,
            first,
            winner,
            forfeit,
            moves,
            playout,
            micros,
            setup,
            ..
        } = serde_json::from_str(line).map_err(unreadable)?;
        if game.is_some() != setup.is_some() {
            return Err(
                "a game of a match has both game and setup, and any other has neither".into(),
            );
        }
        let rules = parse::rules(&rules).map_err(|fault| format!("rules: {fault}"))?;
        let [one, other] =
            fleets.map(|ships| ships.map(|ships| read_fleet(rules, &ships)).transpose());
        let [moves, playout] = [moves, playout]
            .map(|moves| moves.iter().map(read_move).collect::<Result<Vec<_>, _>>());
        let record = Record {
            origin: game.zip(setup),
            rules,
            names,
            fleets: [one?, other?],
            first,
            moves: moves?,
            winner,
            forfeit,
            playout: playout?,
            micros,
        };
        record.verify().map(|()| record)
    }

    fn verify(&self) -> Result<(), String> {
        let named = [
            Some(self.first),
            self.winner,
            self.forfeit.as_ref().map(|forfeit| forfeit.by),
        ];
        if named
            .into_iter()
            .flatten()
            .chain(self.moves.iter().chain(&self.playout).map(|turn| turn.by))
            .any(|side| side > 1)
        {
            return Err("a side is neither 0 nor 1".into());
        }
        if self.origin.as_ref().is_some_and(|(game, _)| *game == 0) {
            return Err("games are numbered from 1".into());
        }
        let winner = match self.fleets.clone() {
            [Some(one), Some(other)] => self.replay(Game::new([one, other], self.first))?,
            _ if self.forfeit.is_some() && self.moves.is_empty() && self.playout.is_empty() => None,
            _ => return Err("a fleet is missing".into()),
        };
        match (winner, &self.forfeit) {
            (Some(_), Some(_)) => Err("the game is both won by its shots and forfeited".into()),
            (winner, forfeit)
                if self.winner == winner.or(forfeit.as_ref().map(|forfeit| 1 - forfeit.by)) =>
            {
                Ok(())
            }
            _ => Err("the winner is not the one that the moves give".into()),
        }
    }

    /// The winner by shots.
    fn replay(&self, mut game: Game) -> Result<Option<Side>, String> {
        for (number, turn) in (1..).zip(&self.moves) {
            if turn.by != game.turn() {
                return Err(format!("move {number} is out of turn"));
            }
            check_answer(number, turn, game.fire(turn.cell))?;
            if turn.answer.is_none() {
                game.pass();
            }
        }
        let mut targets: [Waters; 2] = [1, 0].map(|side| game.waters(side).clone());
        for (number, turn) in (self.moves.len() + 1..).zip(&self.playout) {
            check_answer(number, turn, targets[turn.by].fire(turn.cell))?;
        }
        Ok(game.winner())
    }
}

fn check_answer(
    number: usize,
    turn: &Move,
    truth: Result<Answer, ShotError>,
) -> Result<(), String> {
    match (truth, turn.answer) {
        (Ok(truth), Some(stated)) if truth == stated => Ok(()),
        (Err(ShotError::Repeat(_)), None) => Ok(()),
        (Ok(truth), _) => Err(format!(
            "move {number}: the fleet answers {truth} at {}, but the record does not",
            turn.cell
        )),
        (Err(error), _) => Err(format!("move {number}: {error}")),
    }
}

fn read_fleet(rules: Rules, ships: &str) -> Result<Fleet, String> {
    let ships = parse::ships(ships).map_err(|fault| format!("fleet: {fault}"))?;
    Fleet::complete(rules, &ships).map_err(|error| format!("fleet: {error}"))
}

fn read_move((by, row, col, answer): &StoredMove) -> Result<Move, String> {
    let cell =
        Cell::new(*row, *col).ok_or_else(|| format!("move: {row} {col} is off the board"))?;
    let answer = (!answer.trim().eq_ignore_ascii_case(WASTED))
        .then(|| parse::answer(answer))
        .transpose();
    Ok(Move {
        by: *by,
        cell,
        answer: answer.map_err(|fault| format!("move at {cell}: {fault}"))?,
    })
}
