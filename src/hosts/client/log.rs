use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::engine::text::printable;
use crate::hosts::support::{Failure, lock};

/// A file that keeps the dialogue of many engines at once.
pub(crate) struct Log {
    path: PathBuf,
    /// The first failure stays here until `flush` reports it.
    file: Mutex<io::Result<BufWriter<File>>>,
}

impl Log {
    pub fn append_to(path: &Path) -> Result<Log, Failure> {
        let file = File::options()
            .append(true)
            .create(true)
            .open(path)
            .map_err(|error| Failure::at(path, error))?;
        Ok(Log {
            path: path.into(),
            file: Mutex::new(Ok(BufWriter::new(file))),
        })
    }

    pub fn write(&self, line: &str) {
        let mut file = lock(&self.file);
        if let Ok(Err(error)) = file
            .as_mut()
            .map(|file| writeln!(file, "{}", printable(line)))
        {
            *file = Err(error);
        }
    }

    pub fn flush(&self) -> Result<(), Failure> {
        match &mut *lock(&self.file) {
            Ok(file) => file.flush().map_err(|error| Failure::at(&self.path, error)),
            Err(error) => Err(Failure::at(&self.path, error)),
        }
    }
}
