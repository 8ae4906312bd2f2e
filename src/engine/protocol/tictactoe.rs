//! What the commands mean after `newgame tictactoe`.

use std::fmt;

use thiserror::Error;

use super::command::Command;
use super::parse::ParseError;
use super::reply::{Info, Reply, Response};
use crate::engine::player::{Engine, ErrorCode, Party};
use crate::engine::rules::{Cell, Notation};
use crate::engine::tictactoe::{MarkError, Marker, Square, TicTacToe};

const EXTENT: &str = "rows and columns are 0 to 2 (A1 to C3)";

/// Carries out a command in `game`. The engine lends its level and its generator.
pub(super) fn execute(
    game: &mut TicTacToe,
    engine: &mut Engine,
    command: Command,
) -> Result<Response, TicTacToeError> {
    match command {
        Command::Fire(cells) if cells.len() == 1 => {
            game.mark(Marker::Opponent, square_of(cells[0]))
                .map_err(TicTacToeError::Mark)?;
            Ok(Reply::Ok(game.outcome()).into())
        }
        Command::Go(go) if go.shots.is_none() => {
            let among: Vec<Square> = go.cells.into_iter().map(square_of).collect();
            let level = engine.options().level;
            let square = game
                .play(level, &among, engine.random())
                .map_err(TicTacToeError::Mark)?;
            Ok(Reply::BestShot(vec![cell_of(square)], game.outcome()).into())
        }
        Command::Undo(party) => {
            let marker = party.map(|party| match party {
                Party::Opponent => Marker::Opponent,
                Party::Engine => Marker::Engine,
            });
            game.undo(marker).ok_or(TicTacToeError::NothingToUndo)?;
            Ok(Reply::OK.into())
        }
        Command::Show => {
            let board = game.to_string();
            let infos = board.lines().map(|line| Info::Text(line.into()));
            Ok(Reply::OK.after(infos))
        }
        Command::Rules => Ok(Reply::RulesTicTacToe.into()),
        _ => Err(TicTacToeError::NotAMove),
    }
}

fn square_of(cell: Cell) -> Square {
    Square {
        row: cell.row(),
        col: cell.col(),
    }
}

fn cell_of(square: Square) -> Cell {
    Cell::at(square.row, square.col)
}

#[derive(Debug, Error)]
pub(crate) enum TicTacToeError {
    Mark(MarkError),
    /// A [`ParseError::OffBoard`].
    BeyondEveryBoard(ParseError),
    NothingToUndo,
    NotAMove,
}

impl TicTacToeError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Mark(MarkError::OffBoard(_)) | Self::BeyondEveryBoard(_) => ErrorCode::Range,
            Self::Mark(MarkError::Taken(_)) => ErrorCode::Repeat,
            Self::Mark(MarkError::GameOver) | Self::NothingToUndo | Self::NotAMove => {
                ErrorCode::State
            }
        }
    }
}

impl fmt::Display for TicTacToeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = Notation::of(f);
        let name = |square: &Square| notation.show(cell_of(*square));
        match self {
            Self::Mark(MarkError::OffBoard(square)) => {
                write!(f, "{} is off the board; {EXTENT}", name(square))
            }
            Self::Mark(MarkError::Taken(square)) => write!(f, "{} is taken", name(square)),
            Self::Mark(MarkError::GameOver) => f.write_str("the game is over; start a new game"),
            Self::BeyondEveryBoard(error) => write!(f, "{error}; {EXTENT}"),
            Self::NothingToUndo => f.write_str("there is no such mark to undo"),
            Self::NotAMove => f.write_str(
                "that is no move in tic-tac-toe; expected fire, go, undo, show or newgame",
            ),
        }
    }
}
