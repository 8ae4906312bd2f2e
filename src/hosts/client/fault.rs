use std::fmt;

use serde::{Deserialize, Serialize};

/// The ways in which an engine can fail. Records store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FaultKind {
    /// It exited or closed a pipe.
    Crash,
    Timeout,
    /// A line that is not the reply that was due.
    Garbage,
    /// An endless line, or endless `info` lines.
    Flood,
    /// It answered `error` to something that it must do.
    Refusal,
    IllegalFleet,
    OffBoard,
    Repeat,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(serde_json::json!(self).as_str().unwrap_or_default())
    }
}

/// An engine's failure. The reason names the engine and its last line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub reason: String,
}

/// Why there is no engine to talk to.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    /// The command line is at fault, so trying again is no use.
    #[error("cannot start {0}")]
    Setup(String),
    /// It failed and said why before its first line, as a script with a wrong path does.
    #[error("{0}")]
    Stillborn(Fault),
    #[error("{0}")]
    Fault(Fault),
}
