//! Loads and saves profiles through the host.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::format::{self, DamagedLine};
use crate::engine::host::Host;
use crate::engine::player::{Engine, Error as EngineError, ErrorCode};
use crate::engine::text::{printable, quote};

/// Several times the largest profile.
const LARGEST_FILE: u64 = 8 << 20;

/// Why a profile was not saved or loaded.
#[derive(Debug, Error)]
#[error(transparent)]
pub struct ProfileError(ProfileFailure);

#[derive(Debug, Error)]
enum ProfileFailure {
    #[error(transparent)]
    Engine(EngineError),
    #[error("{}: {cause}", printable(&.path.display().to_string()))]
    File { path: PathBuf, cause: FileError },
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

impl ProfileError {
    /// The code with which the protocol would refuse it.
    pub fn code(&self) -> ErrorCode {
        match &self.0 {
            ProfileFailure::Engine(error) => error.code(),
            ProfileFailure::File { .. } => ErrorCode::File,
        }
    }

    fn of_engine(error: EngineError) -> ProfileError {
        ProfileError(ProfileFailure::Engine(error))
    }

    fn of_file(path: &Path, cause: impl Into<FileError>) -> ProfileError {
        ProfileError(ProfileFailure::File {
            path: path.into(),
            cause: cause.into(),
        })
    }
}

impl Engine {
    /// Replaces what is known of the opponent who is named in the file, and selects them.
    ///
    /// # Errors
    /// If the file cannot be read, or is damaged.
    pub fn load_profile(&mut self, path: impl AsRef<Path>) -> Result<(), ProfileError> {
        let path = path.as_ref();
        let file = self.host().read_file(path, LARGEST_FILE);
        let file = file.map_err(|error| ProfileError::of_file(path, error))?;
        let (name, profile) =
            format::read(&file).map_err(|damage| ProfileError::of_file(path, damage))?;
        self.import_profile(&name, profile)
            .map_err(ProfileError::of_engine)
    }

    /// Stores the selected opponent's games, the one in progress included. The file is replaced in
    /// one step.
    ///
    /// # Errors
    /// If nobody is selected, or the file cannot be written, or holds anything but their profile.
    pub fn save_profile(&self, path: impl AsRef<Path>) -> Result<(), ProfileError> {
        let path = path.as_ref();
        let (name, profile) = self.export_profile().map_err(ProfileError::of_engine)?;
        check_replaceable(self.host(), path, name)
            .map_err(|why| ProfileError::of_file(path, FileError::NotReplaced(Box::new(why))))?;
        self.host()
            .replace_file(path, &format::write(name, &profile))
            .map_err(|error| ProfileError::of_file(path, error))
    }
}

fn check_replaceable(host: &dyn Host, path: &Path, name: &str) -> Result<(), FileError> {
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
