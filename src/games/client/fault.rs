use std::fmt;

use thiserror::Error;

use super::link::{Breakage, LONGEST_EXPLANATION, LinkError};
use crate::engine::protocol::parse::ParseError;
use crate::engine::protocol::{LineError, ReplyError};
use crate::engine::rules::{Cell, FleetError, Rules};
use crate::engine::text::{excerpt, quote};
use crate::games::forfeit::{FaultKind, Forfeit};
use crate::games::side::Side;

/// An engine's failure, with the point in the dialogue at which it came.
#[derive(Debug, Error)]
pub(crate) struct Fault {
    pub(super) engine: String,
    pub(super) cause: Box<FaultCause>,
    pub(super) sent: String,
    pub(super) last_line: Option<String>,
}

/// What the engine did. Each message follows its name.
#[derive(Debug, Error)]
pub(crate) enum FaultCause {
    #[error("{0}")]
    Broken(LinkError),
    #[error("sent an endless line ({0})")]
    EndlessLine(LineError),
    #[error("sent bytes that are not text ({0})")]
    NotText(LineError),
    #[error("sent info lines without end")]
    EndlessInfo,
    #[error("sent a line that cannot be read ({0})")]
    Unreadable(ReplyError),
    /// When it was asked for its fleet.
    #[error("sent a line that cannot be read ({0})")]
    UnreadableFleet(ParseError),
    #[error("refused ({})", excerpt(.0, LONGEST_EXPLANATION))]
    Refused(String),
    #[error("did not answer {0}")]
    OtherReply(&'static str),
    #[error("gave an illegal fleet ({0})")]
    IllegalFleet(FleetError),
    #[error("shot off the board, whose {}", .0.extent())]
    OffBoard(Rules),
    #[error("called a volley of {found} where one of {due} was due")]
    VolleySize { found: usize, due: usize },
    #[error("fired at {0} again")]
    Repeat(Cell),
}

impl Fault {
    pub fn kind(&self) -> FaultKind {
        match &*self.cause {
            FaultCause::Broken(error) => match error.breakage {
                Breakage::Silent(_) => FaultKind::Timeout,
                Breakage::Exited { .. } | Breakage::Closed => FaultKind::Crash,
            },
            FaultCause::EndlessLine(_) | FaultCause::EndlessInfo => FaultKind::Flood,
            FaultCause::OffBoard(_)
            | FaultCause::Unreadable(ReplyError::BestShot(ParseError::OffBoard(_))) => {
                FaultKind::OffBoard
            }
            FaultCause::NotText(_)
            | FaultCause::Unreadable(_)
            | FaultCause::OtherReply(_)
            | FaultCause::VolleySize { .. } => FaultKind::Garbage,
            FaultCause::Refused(_) => FaultKind::Refusal,
            FaultCause::UnreadableFleet(_) | FaultCause::IllegalFleet(_) => FaultKind::IllegalFleet,
            FaultCause::Repeat(_) => FaultKind::Repeat,
        }
    }

    /// Whether it failed, and said why, before its first line, as a script with a wrong path does.
    pub(super) fn is_death_at_start(&self) -> bool {
        let FaultCause::Broken(LinkError {
            breakage,
            complaint,
        }) = &*self.cause
        else {
            return false;
        };
        let has_failed = matches!(
            breakage,
            Breakage::Exited {
                is_success: false,
                ..
            }
        );
        has_failed && complaint.is_some() && self.last_line.is_none()
    }

    pub fn forfeit_by(&self, side: Side) -> Forfeit {
        Forfeit {
            by: side,
            kind: self.kind(),
            reason: self.to_string(),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} after {}; ",
            self.engine,
            self.cause,
            quote(&self.sent)
        )?;
        match &self.last_line {
            Some(line) => write!(f, "its last line was {}", quote(line)),
            None => f.write_str("it had sent no line"),
        }
    }
}
