use thiserror::Error;

use crate::engine::protocol::parse::ParseError;
use crate::engine::rules::FleetError;
use crate::games::analysis::{NotBasic, PositionError};
use crate::games::engines::ServiceError;
use crate::games::game::MoveError;
use crate::games::record::RecordError;

/// Why an action has no answer.
#[derive(Debug, Error)]
pub(crate) enum ActionError {
    #[error("there is no action {0}")]
    NoSuchAction(String),
    #[error("the server no longer holds this game")]
    NoSuchGame,
    #[error("there is no engine {0}")]
    NoSuchEngine(usize),
    #[error("there is no level {0}")]
    NoSuchLevel(u8),
    #[error("{row} {col} is off the board")]
    NoSuchCell { row: usize, col: usize },
    #[error("{name}: {cause}")]
    Field {
        name: &'static str,
        cause: serde_json::Error,
    },
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error(transparent)]
    Fleet(#[from] FleetError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    NotBasic(#[from] NotBasic),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Service(#[from] ServiceError),
}

impl ActionError {
    /// Whether what was asked for is not there, rather than asked for wrongly.
    pub fn is_not_found(&self) -> bool {
        matches!(self, ActionError::NoSuchAction(_) | ActionError::NoSuchGame)
    }
}
