use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::record_file::Recorder;
use crate::engine::host::lock;
use crate::games::record::{Entry, Record};
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;

/// `name` in the user's data folder, if they have one.
pub(crate) fn usual_file(name: &str) -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("dreadfish").join(name))
}

/// The file in which a front end keeps its games, if it has one.
#[derive(Default)]
pub(crate) struct FileArchive {
    path: Option<PathBuf>,
    /// Copies of the games in progress, which a signal handler can reach while an engine thinks.
    unfinished: Mutex<HashMap<String, Record>>,
}

impl FileArchive {
    /// Opens the file at once, so that a bad path shows before a game is played.
    pub fn at(path: PathBuf) -> Result<FileArchive, Failure> {
        Recorder::open(&path)?;
        Ok(FileArchive {
            path: Some(path),
            ..FileArchive::default()
        })
    }

    /// The archive in the user's data folder.
    pub fn usual() -> FileArchive {
        FileArchive {
            path: FileArchive::usual_path(),
            ..FileArchive::default()
        }
    }

    pub fn usual_path() -> Option<PathBuf> {
        usual_file("games.jsonl")
    }

    #[cfg(feature = "gui")]
    pub(super) fn has_file(&self) -> bool {
        self.path.is_some()
    }

    /// Notes how the game called `id` stands.
    pub fn follow(&self, id: &str, record: &Record) {
        lock(&self.unfinished).insert(id.into(), record.clone());
    }

    /// Stores the game as it last stood. Returns the file, unless there was nothing to store.
    pub fn keep(&self, id: &str) -> Result<Option<&Path>, Failure> {
        // The lock is held until the game is written, so that a signal cannot end the program in
        // between.
        let mut unfinished = lock(&self.unfinished);
        match unfinished.remove(id) {
            Some(record) => self.append(record),
            None => Ok(None),
        }
    }

    /// Stores the games that are still going on.
    pub fn keep_unfinished(&self) {
        for (_, record) in lock(&self.unfinished).drain() {
            if let Err(failure) = self.append(record) {
                warn(format!("error: {failure}"));
            }
        }
    }

    fn append(&self, record: Record) -> Result<Option<&Path>, Failure> {
        let Some(path) = self.path.as_deref().filter(|_| record.has_begun()) else {
            return Ok(None);
        };
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|error| Failure::in_file(path, error))?;
        }
        Recorder::open(path)?.append(&Entry::Game(Box::new(record)))?;
        Ok(Some(path))
    }
}
