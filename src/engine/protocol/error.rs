use std::fmt;

use thiserror::Error;

use super::command::Command;
use super::lines::LineError;
use super::parse::ParseError;
use super::profile_file::ProfileError;
use super::tictactoe::TicTacToeError;
use crate::engine::player::{Error as EngineError, ErrorCode};
use crate::engine::rules::Rules;

/// Why a command is refused. `{}` prints its cells as numbers, and `{:#}` as board names.
#[derive(Debug, Error)]
pub(crate) enum CommandError {
    Line(#[from] LineError),
    /// A line that cannot be read, with the rules of the board on which its cells were meant to
    /// lie.
    Parse(ParseError, Box<Rules>),
    Engine(#[from] EngineError),
    Profile(#[from] ProfileError),
    TicTacToe(#[from] TicTacToeError),
    NotAMove(Box<Command>),
    /// `go infinite`, where the client has no way to end it.
    Unstoppable,
}

impl CommandError {
    pub fn code(&self) -> ErrorCode {
        match self {
            CommandError::Line(error) => error.code(),
            CommandError::Parse(error, _) => error.code(),
            CommandError::Engine(error) => error.code(),
            CommandError::Profile(error) => error.code(),
            CommandError::TicTacToe(error) => error.code(),
            CommandError::NotAMove(_) | CommandError::Unstoppable => ErrorCode::State,
        }
    }
}

impl ParseError {
    /// The same error, whose message can also say where the board of `rules` ends.
    pub fn under(self, rules: &Rules) -> CommandError {
        CommandError::Parse(self, Box::new(*rules))
    }
}

impl fmt::Display for CommandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            CommandError::Line(error) => error.fmt(f),
            CommandError::Parse(error @ ParseError::OffBoard(_), rules) => {
                write!(f, "{error}; {}", rules.extent())
            }
            CommandError::Parse(error, _) => error.fmt(f),
            CommandError::Engine(error) => error.fmt(f),
            CommandError::Profile(error) => error.fmt(f),
            CommandError::TicTacToe(error) => error.fmt(f),
            CommandError::NotAMove(command) => write!(f, "{command} is not a move in Battleship"),
            CommandError::Unstoppable => {
                f.write_str("nothing could stop go infinite here; give movetime or nodes")
            }
        }
    }
}
