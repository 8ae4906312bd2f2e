use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::hosts::referee::record::Record;
use crate::hosts::referee::record_file::Recorder;
use crate::hosts::support::{Failure, lock, warn};

/// Where a front end keeps its games, if anywhere.
#[derive(Clone, Default)]
pub(crate) struct Archive {
    path: Option<PathBuf>,
    /// Copies of the games in progress, which a signal handler can reach while an engine thinks.
    unfinished: Arc<Mutex<HashMap<String, Record>>>,
}

impl Archive {
    /// Opens the file at once, so that a bad path shows before a game is played.
    pub fn at(path: PathBuf) -> Result<Archive, Failure> {
        Recorder::open(&path).map(|_| Archive {
            path: Some(path),
            ..Archive::default()
        })
    }

    /// In the user's data folder.
    pub fn usual() -> Archive {
        Archive {
            path: dirs::data_dir().map(|folder| folder.join("dreadfish").join("games.jsonl")),
            ..Archive::default()
        }
    }

    /// Notes how the game called `id` stands.
    pub fn follow(&self, id: &str, record: &Record) {
        lock(&self.unfinished).insert(id.into(), record.clone());
    }

    /// Stores the game as it last stood. Returns the file, unless there was nothing to store.
    pub fn keep(&self, id: &str) -> Result<Option<&PathBuf>, Failure> {
        lock(&self.unfinished)
            .remove(id)
            .map_or(Ok(None), |record| self.append(&record))
    }

    pub fn keep_unfinished(&self) {
        let mut unfinished = lock(&self.unfinished);
        unfinished
            .drain()
            .filter_map(|(_, record)| self.append(&record).err())
            .for_each(|failure| warn(format!("error: {failure}")));
    }

    fn append(&self, record: &Record) -> Result<Option<&PathBuf>, Failure> {
        let Some(path) = self
            .path
            .as_ref()
            .filter(|_| !record.moves.is_empty() || record.winner.is_some())
        else {
            return Ok(None);
        };
        path.parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .map_err(|error| Failure::at(path, error))?;
        Recorder::open(path)?.append(record).map(|()| Some(path))
    }
}
