//! The file in which `play` keeps the records that Dreadfish remembers.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::advice_file::has_content;
use super::archive::usual_file;
use super::record_file::read_records;
use crate::engine::host::Host;
use crate::games::memory::Memory;
use crate::games::record::Record;
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

pub(crate) struct MemoryFile(PathBuf);

impl MemoryFile {
    /// The memory file in the user's data folder, if they have such a folder.
    pub fn usual() -> Option<MemoryFile> {
        usual_file("memory.jsonl").map(MemoryFile)
    }

    pub fn read(&self) -> Result<Memory, Failure> {
        let mut memory = Memory::default();
        if has_content(&self.0) {
            read_records(&self.0, |record| {
                memory.add(record);
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(memory)
    }

    /// Adds a game to the file. The file is read anew, as another game may have ended meanwhile.
    pub fn add(&self, record: &Record) -> Result<(), Failure> {
        let mut memory = self.read()?;
        memory.add(record.clone());
        let text: String = memory.games().map(|game| game.to_line() + "\n").collect();
        let failed = |error| Failure::in_file(&self.0, error);
        if let Some(folder) = self.0.parent() {
            fs::create_dir_all(folder).map_err(failed)?;
        }
        system().replace_file(&self.0, &text).map_err(failed)
    }

    pub fn forget(&self) -> Result<(), Failure> {
        if has_content(&self.0) {
            fs::remove_file(&self.0).map_err(|error| Failure::in_file(&self.0, error))?;
        }
        Ok(())
    }
}
