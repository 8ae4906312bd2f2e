//! Loads and saves profiles through the host.

use std::io::{self, ErrorKind};

use thiserror::Error;

use super::format::{self, DamagedLine};
use crate::engine::host::Host;
use crate::engine::strategy::Profile;
use crate::engine::text::{printable, quote};

/// Several times the largest profile.
const LARGEST_FILE: u64 = 8 << 20;

#[derive(Debug, Error)]
#[error("{}: {cause}", printable(.path))]
pub(crate) struct ProfileError {
    path: String,
    cause: FileError,
}

#[derive(Debug, Error)]
enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Damaged(#[from] Box<DamagedLine>),
    #[error("this is the profile of {}", quote(.0))]
    OtherOpponent(String),
    #[error("{0}; it is left as it is")]
    NotReplaced(Box<FileError>),
}

/// The opponent's name and profile.
pub(crate) fn load(host: &dyn Host, path: &str) -> Result<(String, Profile), ProfileError> {
    let failed = |cause| ProfileError {
        path: path.into(),
        cause,
    };
    let file = host
        .read_file(path, LARGEST_FILE)
        .map_err(|error| failed(error.into()))?;
    format::read(&file).map_err(|damage| failed(damage.into()))
}

/// Replaces the file in one step, and only if it is empty or a sound profile of the same opponent.
pub(crate) fn save(
    host: &dyn Host,
    path: &str,
    name: &str,
    profile: &Profile,
) -> Result<(), ProfileError> {
    let failed = |cause| ProfileError {
        path: path.into(),
        cause,
    };
    check_replaceable(host, path, name)
        .map_err(|why| failed(FileError::NotReplaced(Box::new(why))))?;
    let text = format::write(name, profile);
    host.replace_file(path, &text)
        .map_err(|error| failed(error.into()))
}

fn check_replaceable(host: &dyn Host, path: &str, name: &str) -> Result<(), FileError> {
    let file = match host.read_file(path, LARGEST_FILE) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        Ok(file) if file.is_empty() => return Ok(()),
        outcome => outcome?,
    };
    let (owner, _) = format::read(&file)?;
    if owner == name {
        Ok(())
    } else {
        Err(FileError::OtherOpponent(owner))
    }
}
