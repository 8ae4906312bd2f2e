//! The moves of a record, shot by shot.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::rules::{Answer, Cell, ShotError};
use crate::games::game::{Game, MakeMove, MoveError};
use crate::games::moves::{Attempt, Move};
use crate::games::side::Side;

/// Stands for the answer to a shot that was wasted.
const WASTED: &str = "repeat";

/// One shot: the side, the row, the column and its own answer. The rules say how many make a volley.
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
pub(super) fn replay_moves(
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
