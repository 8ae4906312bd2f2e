//! What the commands mean after `newgame tictactoe`.

use super::{Command, Info, Reply};
use crate::engine::player::{Engine, Error, ErrorCode, ShotKind};
use crate::engine::rules::Cell;
use crate::engine::tictactoe::{MoveError, Player, TicTacToe};

/// The engine lends its level and its generator.
pub(super) fn execute(
    game: &mut TicTacToe,
    engine: &mut Engine,
    command: Command,
    infos: &mut Vec<Info>,
) -> Result<Reply, Error> {
    match command {
        Command::Fire(cell) => {
            game.mark(Player::Opponent, (cell.row(), cell.col()))
                .map_err(|error| refusal(error, cell))?;
            Ok(Reply::Ok(game.outcome()))
        }
        Command::Go(go) => {
            let spots: Vec<_> = go
                .cells
                .iter()
                .map(|cell| (cell.row(), cell.col()))
                .collect();
            go.cells.iter().zip(&spots).try_for_each(|(&cell, &spot)| {
                game.check(spot).map_err(|error| refusal(error, cell))
            })?;
            let (row, col) = game
                .play(engine.level(), &spots, engine.random())
                .map_err(|error| Error::new(ErrorCode::State, error))?;
            Ok(Reply::BestShot(Cell::at(row, col), game.outcome()))
        }
        Command::Undo(kind) => {
            let player = kind.map(|kind| {
                if kind == ShotKind::Fire {
                    Player::Opponent
                } else {
                    Player::Engine
                }
            });
            game.undo(player)
                .then_some(Reply::Ok(None))
                .ok_or_else(|| Error::new(ErrorCode::State, "there is no such mark to undo"))
        }
        Command::Show => {
            infos.extend(game.to_string().lines().map(|line| Info::Text(line.into())));
            Ok(Reply::Ok(None))
        }
        Command::Rules => Ok(Reply::RulesTicTacToe),
        _ => Err(Error::new(
            ErrorCode::State,
            "that is no move in tic-tac-toe; expected fire, go, undo, show or newgame",
        )),
    }
}

fn refusal(error: MoveError, cell: Cell) -> Error {
    match error {
        MoveError::OffBoard => {
            Error::new(ErrorCode::Range, format!("{cell} {error}")).naming([cell])
        }
        MoveError::Taken => Error::new(ErrorCode::Repeat, format!("{cell} {error}")).naming([cell]),
        MoveError::GameOver => Error::new(ErrorCode::State, error),
    }
}
