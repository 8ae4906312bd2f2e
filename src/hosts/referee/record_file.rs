//! Files of records, one to a line. A writer that is killed can leave half a line at the end, and nothing worse.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use super::record::{OPENING, Record};
use crate::engine::protocol::LineReader;
use crate::hosts::support::{Failure, warn};

/// Many times the longest game.
const LONGEST_RECORD: usize = 1 << 20;

/// Whether `line` is the start of a record that was cut off.
fn is_torn(line: &[u8]) -> bool {
    let opens = line
        .iter()
        .zip(OPENING.bytes())
        .all(|(&found, expected)| found == expected);
    // The digit completes a number that was cut after its sign, point or exponent.
    let runs_out = || {
        serde_json::from_slice::<IgnoredAny>(&[line, b"0"].concat())
            .is_err_and(|error| error.is_eof())
    };
    let breaks_off =
        serde_json::from_slice::<IgnoredAny>(line).is_err_and(|error| error.is_eof() || runs_out());
    opens && !line.is_empty() && breaks_off
}

/// What follows the last line end of a regular file.
fn unended_tail(file: &mut File) -> io::Result<Vec<u8>> {
    let (metadata, mut tail) = (file.metadata()?, Vec::new());
    if metadata.is_file() && metadata.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        if file.read_to_end(&mut tail)? > 0 && tail != b"\n" {
            file.seek(SeekFrom::Start(
                metadata.len().saturating_sub(LONGEST_RECORD as u64),
            ))?;
            tail.clear();
            file.read_to_end(&mut tail)?;
        }
        file.rewind()?;
    }
    Ok(tail
        .rsplit(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default()
        .to_vec())
}

/// Hands each checked record to `each`, until it breaks or objects. A failure names file and line.
pub(crate) fn read_records(
    path: &Path,
    mut each: impl FnMut(Record) -> Result<ControlFlow<()>, String>,
) -> Result<(), Failure> {
    let unreadable = |error: io::Error| Failure::at(path, error);
    let mut file = File::open(path).map_err(unreadable)?;
    let (tail, mut length) = (unended_tail(&mut file).map_err(unreadable)?, u64::MAX);
    if is_torn(&tail) {
        warn(format!(
            "warning: {}: the last line was cut off, and is left out",
            path.display()
        ));
        length = file.metadata().map_err(unreadable)?.len() - tail.len() as u64;
    }
    let mut lines = LineReader::with_longest(file.take(length), LONGEST_RECORD);
    while let Some(line) = lines.next().map_err(unreadable)? {
        let number = lines.number();
        let flow = line
            .map_err(|error| error.to_string())
            .and_then(|line| Record::from_line(&line))
            .and_then(&mut each);
        if flow
            .map_err(|cause| {
                Failure::at(
                    path,
                    format!("line {number}: {}", crate::engine::text::printable(&cause)),
                )
            })?
            .is_break()
        {
            break;
        }
    }
    Ok(())
}

/// The record at `number` in the file, from 1, or the last one.
pub(crate) fn read_record(path: &Path, number: Option<u64>) -> Result<Record, Failure> {
    let (mut count, mut found) = (0, None);
    read_records(path, |record| {
        (count, found) = (count + 1, Some(record));
        Ok(if number == Some(count) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    found
        .filter(|_| number.is_none_or(|number| number == count))
        .ok_or_else(|| {
            Failure::at(
                path,
                format!("there is no such game; the file holds {count}"),
            )
        })
}

/// Appends records whole or not at all. Several processes may share a file.
pub(crate) struct Recorder {
    path: PathBuf,
    file: File,
}

impl Recorder {
    /// Refuses a file that holds something else.
    pub fn open(path: &Path) -> Result<Recorder, Failure> {
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .map_err(|error| Failure::at(path, error))?;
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
        outcome.map_err(|error| Failure::at(&self.path, error))
    }

    fn append_line(&mut self, line: &str) -> io::Result<()> {
        let (mut tail, mut length) = (unended_tail(&mut self.file)?, self.file.metadata()?.len());
        if is_torn(&tail) {
            length -= std::mem::take(&mut tail).len() as u64;
            self.truncate(length)?;
        }
        let text = format!("{}{line}\n", if tail.is_empty() { "" } else { "\n" });
        self.file
            .write_all(text.as_bytes())
            .inspect_err(|_| drop(self.truncate(length)))
    }

    /// Windows does not let a handle that appends shorten its file.
    fn truncate(&self, length: u64) -> io::Result<()> {
        File::options()
            .write(true)
            .open(&self.path)?
            .set_len(length)
    }
}

#[test]
fn a_record_cut_at_any_byte_is_torn() {
    let line = format!(
        r#"{OPENING}1,"names":["Ñu \u00e9\\"],"winner":null,"sprt":{{"elo0":-1.5,"alpha":1e-7,"on":true}}}}"#
    );
    assert!((1..line.len()).all(|cut| is_torn(&line.as_bytes()[..cut])));
    assert!(!is_torn(line.as_bytes()));
}
