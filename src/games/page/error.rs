use serde::Serialize;
use thiserror::Error;

use crate::engine::player::{Error as EngineError, ErrorCode};
use crate::engine::protocol::parse::ParseError;
use crate::engine::rules::{
    Cell, Conflict, FleetError, MAX_SHIPS, MAX_SIDE, RulesError, ShapeError, ShotError,
};
use crate::engine::text::quote;
use crate::games::analysis::PositionError;
use crate::games::engines::ServiceError;
use crate::games::game::MoveError;
use crate::games::language::Phrase;
use crate::games::record::RecordError;
use crate::games::seating::ResumeError;

/// Why an action has no answer.
#[derive(Debug, Error)]
pub(crate) enum ActionError {
    #[error("there is no action {0}")]
    NoSuchAction(String),
    #[error("the server no longer holds this game")]
    NoSuchGame,
    #[error("the game has moved on, so that move is not made")]
    Overtaken,
    #[error("there is no engine {0}")]
    NoSuchEngine(usize),
    #[error("there is no level {0}")]
    NoSuchLevel(u8),
    #[error("there is no prior {}", quote(.0))]
    NoSuchPrior(String),
    #[error("{row} {col} is off the board")]
    NoSuchCell { row: usize, col: usize },
    #[error(transparent)]
    Storage(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Request(serde_path_to_error::Error<serde_json::Error>),
    #[error(transparent)]
    Rules(ParseError),
    #[error(transparent)]
    Ships(#[from] ParseError),
    #[error(transparent)]
    Fleet(#[from] FleetError),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Resume(#[from] ResumeError),
    #[error(transparent)]
    Service(#[from] ServiceError),
}

impl From<EngineError> for ActionError {
    fn from(error: EngineError) -> ActionError {
        ActionError::Service(error.into())
    }
}

/// A failure as the page reads it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Failed"))]
pub(crate) struct ErrorView {
    /// The message, in English.
    pub error: String,
    /// The message for a person, if the failure is of a kind that has a phrase.
    pub phrase: Option<Phrase>,
}

impl ActionError {
    /// Whether what was asked for is not there, rather than asked for wrongly.
    pub fn is_not_found(&self) -> bool {
        matches!(self, ActionError::NoSuchAction(_) | ActionError::NoSuchGame)
    }

    pub fn view(&self) -> ErrorView {
        ErrorView {
            error: self.to_string(),
            phrase: self.phrase(),
        }
    }

    fn phrase(&self) -> Option<Phrase> {
        let plain = |key| Some(Phrase::plain(key));
        match self {
            ActionError::NoSuchGame => plain("error.gone"),
            ActionError::Overtaken => plain("error.overtaken"),
            ActionError::Rules(error) | ActionError::Position(PositionError::Rules(error)) => {
                Some(phrase_for_rules(error))
            }
            ActionError::Position(PositionError::Shot(ShotError::Land(cell))) => {
                Some(Phrase::of("game.land", [Phrase::cell(*cell)]))
            }
            ActionError::Position(PositionError::Edit(error)) if error.phrase().is_some() => {
                error.phrase()
            }
            ActionError::Position(PositionError::Unread(piece, last)) => {
                let [first, last] = [Cell::at(0, 0), *last].map(Phrase::cell);
                Some(Phrase::of(
                    "error.unread",
                    [Phrase::text(quote(piece)), first, last],
                ))
            }
            ActionError::Position(error) => Some(Phrase::new("error.position", &[error])),
            ActionError::Record(error) => Some(Phrase::new("error.record", &[error])),
            ActionError::Service(ServiceError::Refused(error)) => match error.code() {
                ErrorCode::Rules => plain("error.fit"),
                ErrorCode::Limit => plain("error.limit"),
                _ => None,
            },
            ActionError::Service(ServiceError::Fault(fault)) if fault.is_unsupported() => {
                Some(Phrase::new("error.unsupported", &[&fault.engine()]))
            }
            ActionError::Service(error @ (ServiceError::Fault(_) | ServiceError::Start(_))) => {
                Some(Phrase::new("failed", &[error]))
            }
            _ => None,
        }
    }
}

fn phrase_for_rules(error: &ParseError) -> Phrase {
    match error {
        ParseError::Size(_) | ParseError::Rules(RulesError::Size(..)) => {
            Phrase::new("error.size", &[&MAX_SIDE])
        }
        ParseError::Rules(RulesError::ShipCount(_)) => Phrase::new("error.ships", &[&MAX_SHIPS]),
        ParseError::OutOfRange { number, range, .. } => {
            Phrase::new("error.range", &[&quote(number), range.start(), range.end()])
        }
        ParseError::Conflict(Conflict::SalvoWithAgain) => Phrase::plain("error.again"),
        ParseError::Conflict(Conflict::HeadWithSilentSinkings) => Phrase::plain("custom.silent"),
        ParseError::Shape(error) => Phrase::plain(match error {
            ShapeError::Character(_) | ShapeError::NoDeck => "sketch.unread",
            ShapeError::Ragged { .. } => "sketch.ragged",
            ShapeError::Heads(_) => "sketch.heads",
            ShapeError::Size(..) => "sketch.large",
        }),
        other => Phrase::new("error.rules", &[other]),
    }
}
