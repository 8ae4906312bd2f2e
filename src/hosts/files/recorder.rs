//! Appends to a file of records.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::record_file::{LONGEST_RECORD, read_entries};
use crate::games::record::{Entry, remains_of};
use crate::hosts::failure::Failure;

/// Appends entries whole or not at all. Several processes may share a file.
pub(crate) struct Recorder {
    path: PathBuf,
    file: File,
}

impl Recorder {
    /// Refuses a file that holds something else.
    pub fn open(path: &Path) -> Result<Recorder, Failure> {
        let opened = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path);
        let file = opened.map_err(|error| Failure::in_file(path, error))?;
        if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            read_entries(path, |_| Ok(ControlFlow::Break(())))?;
        }
        Ok(Recorder {
            path: path.into(),
            file,
        })
    }

    pub fn append(&mut self, entry: &Entry) -> Result<(), Failure> {
        // Some file systems have no locks; one writer needs none.
        let _ = self.file.lock();
        let outcome = self.append_line(&entry.to_line());
        let _ = self.file.unlock();
        outcome.map_err(|error| Failure::in_file(&self.path, error))
    }

    fn append_line(&mut self, line: &str) -> io::Result<()> {
        let metadata = self.file.metadata()?;
        let mut length = metadata.len();
        let mut text = format!("{line}\n");
        // Nearly always one byte shows that the end is sound.
        if metadata.is_file() && !self.ends_a_line(length)? {
            length = self.length_without_damage(length)?;
            self.truncate(length)?;
            if !self.ends_a_line(length)? {
                text.insert(0, '\n');
            }
        }
        let outcome = self.file.write_all(text.as_bytes());
        if outcome.is_err() {
            let _ = self.truncate(length);
        }
        outcome
    }

    fn ends_a_line(&mut self, length: u64) -> io::Result<bool> {
        Ok(length == 0 || self.bytes_before(length, 1)? == b"\n")
    }

    /// Without the NUL bytes at its end, and without a last line that was cut off.
    fn length_without_damage(&mut self, mut length: u64) -> io::Result<u64> {
        loop {
            let end = self.bytes_before(length, LONGEST_RECORD as u64)?;
            let zeros = end.iter().rev().take_while(|&&byte| byte == 0).count();
            if zeros > 0 {
                length -= zeros as u64;
                continue;
            }
            let last_line = end.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
            if remains_of(last_line).is_some_and(|whole| whole.is_empty()) {
                length -= last_line.len() as u64;
            }
            return Ok(length);
        }
    }

    fn bytes_before(&mut self, end: u64, most: u64) -> io::Result<Vec<u8>> {
        let count = most.min(end);
        let mut bytes = vec![0; count as usize];
        self.file.seek(SeekFrom::Start(end - count))?;
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Windows does not let a handle that appends shorten its file.
    fn truncate(&self, length: u64) -> io::Result<()> {
        File::options()
            .write(true)
            .open(&self.path)?
            .set_len(length)
    }
}
