use std::fmt;

use thiserror::Error;

use super::link::{Breakage, Exchange};
use super::stderr::LastWords;
use crate::engine::player::ErrorCode;
use crate::engine::protocol::parse::ParseError;
use crate::engine::protocol::{LineError, ReplyError};
use crate::engine::rules::{Cell, FleetError, Rules};
use crate::engine::text::{excerpt, quote};
use crate::games::forfeit::{FaultKind, Forfeit};
use crate::games::side::Side;

/// How much of what an engine says about a failure is repeated.
const LONGEST_EXPLANATION: usize = 200;

/// An engine's failure, with the point in the dialogue at which it came.
#[derive(Debug, Error)]
pub(crate) struct Fault {
    pub(super) engine: String,
    pub(super) cause: Box<FaultCause>,
    pub(super) exchange: Exchange,
    pub(super) last_words: Box<LastWords>,
}

/// What the engine did. Each message follows the engine's name.
#[derive(Debug, Error)]
pub(crate) enum FaultCause {
    #[error("{0}")]
    Broken(Breakage),
    #[error("sent an endless line ({0})")]
    EndlessLine(LineError),
    #[error("sent bytes that are not text ({0})")]
    NotText(LineError),
    #[error("sent info lines without end")]
    EndlessInfo,
    #[error("sent a line that cannot be read ({0})")]
    Unreadable(ReplyError),
    /// An unreadable reply to the request for the engine's fleet.
    #[error("sent a line that cannot be read ({0})")]
    UnreadableFleet(ParseError),
    #[error("refused ({})", explanation(.message))]
    Refused {
        code: Option<ErrorCode>,
        message: String,
    },
    #[error("did not answer {0}")]
    OtherReply(&'static str),
    #[error("gave an illegal fleet ({0})")]
    IllegalFleet(FleetError),
    #[error("shot off the board, whose {}", .0.extent())]
    OffBoard(Box<Rules>),
    #[error("fired at {0}, which is land")]
    Land(Cell),
    #[error("called a volley of {found} where one of {due} was due")]
    VolleySize { found: usize, due: usize },
    #[error("fired at {0} again")]
    Repeat(Cell),
}

/// The `message` of a refusal, fit to be shown. The message may be empty.
pub(super) fn explanation(message: &str) -> String {
    if message.is_empty() {
        "it gives no reason".into()
    } else {
        excerpt(message, LONGEST_EXPLANATION)
    }
}

impl Fault {
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// Why the engine has ended, without its name or its standard error.
    pub fn deed(&self) -> String {
        match &*self.cause {
            FaultCause::Broken(Breakage::Exited { status, .. }) => status.clone(),
            cause => format!("it {cause}"),
        }
    }

    pub fn kind(&self) -> FaultKind {
        match &*self.cause {
            FaultCause::Broken(breakage) => match breakage {
                Breakage::Silent(_) | Breakage::OutOfTime(_) => FaultKind::Timeout,
                Breakage::Exited { .. } | Breakage::Closed | Breakage::NotStarted(_) => {
                    FaultKind::Crash
                }
                Breakage::Misprint { .. } => FaultKind::Garbage,
            },
            FaultCause::EndlessLine(_) | FaultCause::EndlessInfo => FaultKind::Flood,
            FaultCause::OffBoard(_)
            | FaultCause::Land(_)
            | FaultCause::Unreadable(ReplyError::BestShot(ParseError::OffBoard(_))) => {
                FaultKind::OffBoard
            }
            FaultCause::NotText(_)
            | FaultCause::Unreadable(_)
            | FaultCause::OtherReply(_)
            | FaultCause::VolleySize { .. } => FaultKind::Garbage,
            FaultCause::Refused { .. } => FaultKind::Refusal,
            FaultCause::UnreadableFleet(_) | FaultCause::IllegalFleet(_) => FaultKind::IllegalFleet,
            FaultCause::Repeat(_) => FaultKind::Repeat,
        }
    }

    /// Whether the engine failed, and said why, before its first line, as a script with a wrong
    /// path does.
    pub(super) fn is_death_at_start(&self) -> bool {
        let has_failed = matches!(
            *self.cause,
            FaultCause::Broken(Breakage::Exited {
                is_success: false,
                ..
            })
        );
        has_failed && !self.stderr().is_empty() && self.exchange.printed.is_none()
    }

    /// Whether the engine has said that it cannot play what was asked.
    pub fn is_unsupported(&self) -> bool {
        matches!(
            *self.cause,
            FaultCause::Refused {
                code: Some(ErrorCode::Unsupported),
                ..
            }
        )
    }

    /// The last lines of the engine's standard error.
    pub fn stderr(&self) -> &[String] {
        &self.last_words.lines
    }

    pub fn forfeit_by(&self, side: Side) -> Forfeit {
        Forfeit {
            by: side,
            kind: self.kind(),
            reason: self.to_string(),
            stderr: self.stderr().to_vec(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.engine, self.cause)?;
        if let (FaultCause::Broken(_), Some(headline)) = (&*self.cause, &self.last_words.headline) {
            let headline = excerpt(headline, LONGEST_EXPLANATION);
            write!(f, ", saying on standard error \"{headline}\",")?;
        }
        write!(f, " after {}; ", quote(&self.exchange.read))?;
        match &self.exchange.printed {
            Some(line) => write!(f, "its last line was {}", quote(line)),
            None => f.write_str("it had sent no line"),
        }
    }
}
