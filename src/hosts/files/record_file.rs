//! Files of records, one to a line. A writer that is killed can leave half a line at the end, and nothing worse.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Take, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::text_file::visit_lines;
use crate::engine::protocol::LineReader;
use crate::games::record::{Record, is_torn};
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::output::warn;

/// Many times the longest game.
const LONGEST_RECORD: usize = 1 << 20;

/// Hands each checked record to `visit`, until it breaks or objects. A failure names file and line.
pub(crate) fn read_records(
    path: &Path,
    mut visit: impl FnMut(Record) -> Result<ControlFlow<()>, AnyError>,
) -> Result<(), Failure> {
    let file = open_without_torn_line(path).map_err(|error| Failure::in_file(path, error))?;
    let lines = LineReader::with_longest(file, LONGEST_RECORD);
    visit_lines(path, lines, |line| visit(Record::from_line(line)?))
}

/// The record at `number` in the file, from 1, or the last one.
pub(crate) fn read_record(path: &Path, number: Option<u64>) -> Result<Record, Failure> {
    let mut count = 0;
    let mut last = None;
    read_records(path, |record| {
        count += 1;
        last = Some(record);
        Ok(if number == Some(count) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    match last {
        Some(record) if number.is_none_or(|number| number == count) => Ok(record),
        _ => Err(Failure::in_file(
            path,
            format!("there is no such game; the file holds {count}"),
        )),
    }
}

fn open_without_torn_line(path: &Path) -> io::Result<Take<File>> {
    let mut file = File::open(path)?;
    let tail = unended_tail(&mut file)?;
    if !is_torn(&tail) {
        return Ok(file.take(u64::MAX));
    }
    warn(format!(
        "warning: {}: the last line was cut off, and is left out",
        path.display()
    ));
    let whole_lines = file.metadata()?.len() - tail.len() as u64;
    Ok(file.take(whole_lines))
}

/// What follows the last line end of a regular file.
fn unended_tail(file: &mut File) -> io::Result<Vec<u8>> {
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Ok(Vec::new());
    }
    let mut last_bytes = |count: u64| -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(metadata.len().saturating_sub(count)))?;
        file.read_to_end(&mut bytes)?;
        file.rewind()?;
        Ok(bytes)
    };
    // This runs before every append, and nearly always one byte settles it.
    if last_bytes(1)? == b"\n" {
        return Ok(Vec::new());
    }
    let end = last_bytes(LONGEST_RECORD as u64)?;
    let tail = end.rsplit(|&byte| byte == b'\n').next();
    Ok(tail.unwrap_or_default().to_vec())
}

/// Appends records whole or not at all. Several processes may share a file.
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
            read_records(path, |_| Ok(ControlFlow::Break(())))?;
        }
        Ok(Recorder {
            path: path.into(),
            file,
        })
    }

    pub fn append(&mut self, record: &Record) -> Result<(), Failure> {
        // Some file systems have no locks; one writer needs none.
        let _ = self.file.lock();
        let outcome = self.append_line(&record.to_line());
        let _ = self.file.unlock();
        outcome.map_err(|error| Failure::in_file(&self.path, error))
    }

    fn append_line(&mut self, line: &str) -> io::Result<()> {
        let tail = unended_tail(&mut self.file)?;
        let mut length = self.file.metadata()?.len();
        let mut text = format!("{line}\n");
        if is_torn(&tail) {
            length -= tail.len() as u64;
            self.truncate(length)?;
        } else if !tail.is_empty() {
            text.insert(0, '\n');
        }
        let outcome = self.file.write_all(text.as_bytes());
        if outcome.is_err() {
            let _ = self.truncate(length);
        }
        outcome
    }

    /// Windows does not let a handle that appends shorten its file.
    fn truncate(&self, length: u64) -> io::Result<()> {
        File::options()
            .write(true)
            .open(&self.path)?
            .set_len(length)
    }
}
