use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::engine::player::Error as EngineError;
use crate::engine::text::printable;
use crate::games::client::{Fault, StartError};
use crate::games::engines::ServiceError;

/// A cause on which nothing more depends: it is only shown.
pub(crate) type AnyError = Box<dyn std::error::Error + Send + Sync>;

/// Why a tool could not do its job.
#[derive(Debug, Error)]
pub(crate) enum Failure {
    /// The command line asks for something that makes no sense.
    #[error("{0}")]
    Usage(AnyError),
    /// Standard input or output failed.
    #[error(transparent)]
    Terminal(#[from] io::Error),
    #[error("{}: {cause}", .path.display())]
    File { path: PathBuf, cause: AnyError },
    #[error("{}: line {line}: {}", .path.display(), printable(&.cause.to_string()))]
    Line {
        path: PathBuf,
        line: usize,
        cause: AnyError,
    },
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Start(#[from] StartError),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error(transparent)]
    Service(#[from] ServiceError),
    #[error("{0}")]
    Other(AnyError),
}

impl Failure {
    pub fn usage(cause: impl Into<AnyError>) -> Failure {
        Failure::Usage(cause.into())
    }

    pub fn other(cause: impl Into<AnyError>) -> Failure {
        Failure::Other(cause.into())
    }

    pub fn at_line(path: &Path, line: usize, cause: impl Into<AnyError>) -> Failure {
        Failure::Line {
            path: path.into(),
            line,
            cause: cause.into(),
        }
    }

    pub fn in_file(path: &Path, cause: impl Into<AnyError>) -> Failure {
        Failure::File {
            path: path.into(),
            cause: cause.into(),
        }
    }
}
