//! The games of `dreadfish gui`, so that they are there next time. Each has a file of one record,
//! which is named by its id and replaced after every move.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use super::archive::{FileArchive, usual_file};
use super::record_file::read_record;
use crate::engine::host::Host;
use crate::games::page::{Archive, StoredGame, Storing};
use crate::games::record::Record;
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;
use crate::hosts::system::system;

const ENDING: &str = ".jsonl";
const LONGEST_ID: usize = 64;

pub(crate) struct BoardGames {
    /// Where each game is also appended, when it ends or is left.
    records: Arc<FileArchive>,
    folder: Option<PathBuf>,
}

impl BoardGames {
    /// No games are kept if the `records` have no file.
    pub fn new(records: Arc<FileArchive>) -> BoardGames {
        let folder = usual_file("board").filter(|_| records.has_file());
        BoardGames { records, folder }
    }

    /// The file of the game with this `id`. An id comes from the page, so it must not be able to
    /// name any other file.
    fn path_of(&self, id: &str) -> Option<PathBuf> {
        let is_plain =
            id.len() <= LONGEST_ID && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        Some(
            self.folder
                .as_ref()
                .filter(|_| is_plain)?
                .join(format!("{id}{ENDING}")),
        )
    }

    fn stored(&self, entry: fs::DirEntry) -> Option<StoredGame> {
        let id = entry.file_name().to_str()?.strip_suffix(ENDING)?.to_owned();
        let time = entry
            .metadata()
            .ok()?
            .modified()
            .ok()?
            .duration_since(UNIX_EPOCH)
            .ok()?;
        let record = self.find(&id).filter(Record::has_begun)?;
        Some(StoredGame { id, time, record })
    }
}

impl Archive for BoardGames {
    fn follow(&self, id: &str, record: &Record) -> Storing {
        self.records.follow(id, record);
        let (Some(folder), Some(path)) = (&self.folder, self.path_of(id)) else {
            return Ok(());
        };
        // Another `dreadfish gui` may have played on.
        if self
            .find(id)
            .is_some_and(|stored| !record.is_beyond(&stored))
        {
            return Ok(());
        }
        let write = |()| system().replace_file(&path, &(record.to_line() + "\n"));
        Ok(fs::create_dir_all(folder)
            .and_then(write)
            .map_err(|error| Failure::in_file(&path, error))?)
    }

    fn close(&self, id: &str) -> Storing {
        // The page may have gone, and would then tell nobody.
        self.records
            .keep(id)
            .inspect_err(|failure| warn(format!("error: {failure}")))?;
        match self.find(id) {
            Some(stored) if !stored.has_begun() => self.delete(id),
            _ => Ok(()),
        }
    }

    fn find(&self, id: &str) -> Option<Record> {
        let path = self.path_of(id).filter(|path| path.is_file())?;
        read_record(&path, None)
            .inspect_err(|failure| warn(format!("warning: {failure}")))
            .ok()
    }

    fn games(&self) -> Vec<StoredGame> {
        let entries = self
            .folder
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten();
        entries.filter_map(|entry| self.stored(entry)).collect()
    }

    fn delete(&self, id: &str) -> Storing {
        let Some(path) = self.path_of(id) else {
            return Ok(());
        };
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Failure::in_file(&path, error).into())
            }
            _ => Ok(()),
        }
    }
}
