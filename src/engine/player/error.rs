use std::fmt;

use thiserror::Error;

use crate::engine::rules::{Cell, FleetError, RulesError, ShotError};

/// The kind of a refusal. `{}` prints the protocol's word for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// No such command, option or preset.
    Unknown,
    /// Malformed arguments.
    Syntax,
    /// A cell off the board, or a value outside its limits.
    Range,
    /// A cell that has been shot already.
    Repeat,
    /// A ship that cannot lie there.
    Placement,
    /// The right command at the wrong moment.
    State,
    /// Results that no legal fleet could give.
    Impossible,
    /// A fleet that cannot be laid out on the board.
    Rules,
    /// A bounded search could not decide.
    Limit,
    /// A line over 64 KiB.
    TooLong,
    /// Bytes that are not UTF-8.
    Encoding,
    /// A file that cannot be read or written, or is damaged.
    File,
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// A refusal. Whatever was refused has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{message}")]
pub struct Error {
    code: ErrorCode,
    message: String,
    /// The cells that the message names, in order.
    cells: Vec<Cell>,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl fmt::Display) -> Error {
        Error {
            code,
            message: message.to_string(),
            cells: Vec::new(),
        }
    }

    pub(crate) fn naming(mut self, cells: impl IntoIterator<Item = Cell>) -> Error {
        self.cells.extend(cells);
        self
    }

    /// What kind of refusal it is.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// The message with board names for its cells.
    pub(crate) fn lettered(&self) -> String {
        self.cells
            .iter()
            .fold(self.message.clone(), |message, cell| {
                message.replacen(&cell.to_string(), &format!("{cell:#}"), 1)
            })
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Error {
        Error::new(ErrorCode::Range, error)
    }
}

/// Turns the rules' own errors into refusals. A trait of the crate's, as `From` would make them public.
pub(crate) trait Refusal {
    fn refusal(self) -> Error;
}

impl Refusal for ShotError {
    fn refusal(self) -> Error {
        let (code, cell) = match self {
            ShotError::OffBoard { cell, .. } => (ErrorCode::Range, Some(cell)),
            ShotError::Repeat(cell) => (ErrorCode::Repeat, Some(cell)),
            ShotError::GameOver => (ErrorCode::State, None),
            ShotError::NotAfloat { shot, .. } | ShotError::TooFewHits(shot) => {
                (ErrorCode::Impossible, Some(shot.cell))
            }
        };
        Error::new(code, self).naming(cell)
    }
}

impl Refusal for FleetError {
    fn refusal(self) -> Error {
        let ship = match self {
            FleetError::OffBoard { ship, .. }
            | FleetError::NotInFleet { ship, .. }
            | FleetError::Overlaps { ship, .. }
            | FleetError::Touches { ship, .. } => Some(ship),
            FleetError::Incomplete { .. } => None,
        };
        Error::new(ErrorCode::Placement, self).naming(ship.map(|ship| ship.start()))
    }
}
