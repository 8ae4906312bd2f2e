use std::path::PathBuf;

use crate::referee::record::Record;
use crate::referee::record_file::Recorder;
use crate::support::Failure;

/// Where a front end keeps its games, if anywhere.
pub(crate) struct Archive(Option<PathBuf>);

impl Archive {
    pub fn none() -> Archive {
        Archive(None)
    }

    /// Opens the file at once, so that a bad path shows before a game is played.
    pub fn at(path: PathBuf) -> Result<Archive, Failure> {
        Recorder::open(&path).map(|_| Archive(Some(path)))
    }

    /// In the user's data folder.
    pub fn usual() -> Archive {
        Archive(dirs::data_dir().map(|folder| folder.join("dreadfish").join("games.jsonl")))
    }

    /// Returns the file, unless nothing was stored.
    pub fn keep(&self, record: &Record) -> Result<Option<&PathBuf>, Failure> {
        let Some(path) = self.0.as_ref().filter(|_| !record.moves.is_empty() || record.winner.is_some()) else {
            return Ok(None);
        };
        path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|error| Failure::at(path, error))?;
        Recorder::open(path)?.append(record).map(|()| Some(path))
    }
}
