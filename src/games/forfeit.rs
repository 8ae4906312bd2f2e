//! An engine's failure, as a game keeps it.

use serde::{Deserialize, Serialize};

use super::by_name::serde_by_name;
use super::side::Side;
use crate::engine::text::named_enum;

named_enum! {
    /// The ways to lose a game before the last ship has sunk. Records store these words.
    #[derive(PartialOrd, Ord)]
    pub(crate) enum FaultKind {
        /// The engine exited or closed a pipe.
        Crash = "crash",
        Timeout = "timeout",
        /// A line that is not the reply that was due.
        Garbage = "garbage",
        /// An endless line, or endless `info` lines.
        Flood = "flood",
        /// The engine answered `error` to something that it must do.
        Refusal = "refusal",
        IllegalFleet = "illegal-fleet",
        OffBoard = "off-board",
        Repeat = "repeat",
/// A person has given up.
Resignation = "resignation",
    }
}
serde_by_name!(FaultKind);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Forfeit {
    pub by: Side,
    pub kind: FaultKind,
    /// The reason, worded for people. It names the engine and the engine's last line.
    pub reason: String,
    /// The last lines of the engine's standard error.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<String>,
}

impl Forfeit {
    pub fn resignation(by: Side, name: &str) -> Forfeit {
        Forfeit {
            by,
            kind: FaultKind::Resignation,
            reason: format!("{name} resigned"),
            stderr: Vec::new(),
        }
    }

    pub fn is_a_resignation(&self) -> bool {
        self.kind == FaultKind::Resignation
    }
}
