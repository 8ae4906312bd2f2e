//! Reads files of records, one to a line, and appends to them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::engine::protocol::{Line, LineReader};
use crate::games::record::{Entry, Record, holds_a_game, remains_of};
use crate::games::seeds::fingerprint;
use crate::games::side::BySide;
use crate::games::summary::GamePlace;
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::output::warn;

/// The most bytes of a record: many times those of the longest game.
const LONGEST_RECORD: usize = 1 << 20;

/// A file that is read under a shared lock. On Windows a read fails while a writer holds its lock,
/// so each read waits for the writer.
struct SharedFile(File);

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // Some file systems have no locks, and then nothing is in the way.
        let _ = self.0.lock_shared();
        let outcome = self.0.read(buffer);
        let _ = self.0.unlock();
        outcome
    }
}

/// Hands the text of each entry to `visit`, until it breaks or objects. A failure names file and
/// line.
fn read_texts(
    path: &Path,
    on_torn_line: impl Fn(usize),
    mut visit: impl FnMut(Line) -> Result<ControlFlow<()>, AnyError>,
) -> Result<(), Failure> {
    let in_file = |error| Failure::in_file(path, error);
    let file = SharedFile(File::open(path).map_err(in_file)?);
    let mut lines = LineReader::with_longest(file, LONGEST_RECORD);
    while let Some(line) = lines.next().map_err(in_file)? {
        let number = lines.number();
        let mut texts: Vec<Line> = vec![line];
        if let Some(remains) = remains_of(lines.bytes()) {
            on_torn_line(number);
            let text = |bytes| Ok(String::from_utf8_lossy(bytes).into());
            texts = remains.into_iter().map(text).collect();
        }
        for text in texts {
            let flow = visit(text).map_err(|cause| Failure::at_line(path, number, cause))?;
            if flow.is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// As [`read_texts`], with each entry checked.
fn read_entries(
    path: &Path,
    mut visit: impl FnMut(Entry) -> Result<ControlFlow<()>, AnyError>,
) -> Result<(), Failure> {
    let warn_of = |number| {
        warn(format!(
            "warning: {}: line {number} was cut off; what is not whole is left out",
            path.display()
        ));
    };
    read_texts(path, warn_of, |text| visit(Entry::from_line(&text?)?))
}

/// Counts the games of a file without checking them. A pipe or a device has none.
pub(crate) fn count_games(path: &Path) -> Result<u64, Failure> {
    let mut games = 0;
    if path.is_file() {
        read_texts(path, drop, |text| {
            games += u64::from(text.is_ok_and(|text| holds_a_game(&text)));
            Ok(ControlFlow::Continue(()))
        })?;
    }
    Ok(games)
}

/// As [`read_entries`], for the games alone.
pub(crate) fn read_records(
    path: &Path,
    mut visit: impl FnMut(Record) -> Result<ControlFlow<()>, AnyError>,
) -> Result<(), Failure> {
    read_entries(path, |entry| match entry {
        Entry::Game(record) => visit(*record),
        Entry::Attendance(_) => Ok(ControlFlow::Continue(())),
    })
}

/// The record with that `number`, or the last one. A game of a ladder has a number of its own, and
/// any other that of its place in the file, from 1.
pub(crate) fn read_record(path: &Path, number: Option<u64>) -> Result<Record, Failure> {
    let mut count = 0;
    let mut last = None;
    read_records(path, |record| {
        count += 1;
        let own = record.ladder_number().unwrap_or(count);
        last = Some((own, record));
        Ok(if number == Some(own) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    })?;
    let hint = match last {
        Some((own, record)) if number.is_none_or(|number| number == own) => return Ok(record),
        Some((own, _)) if own != count => format!(", under the ladder's numbers up to {own}"),
        _ => String::new(),
    };
    Err(Failure::in_file(
        path,
        format!("there is no such game; the file holds {count}{hint}"),
    ))
}

/// Hands the entries of all the files to `visit`, with each game once. Whatever counts games reads
/// them through this function, so that all come to one count.
pub(crate) fn read_distinct(
    paths: &[PathBuf],
    mut visit: impl FnMut(Entry, &GamePlace) -> Result<(), AnyError>,
) -> Result<(), Failure> {
    let mut seen = HashSet::new();
    let mut repeats = 0;
    for path in paths {
        let file = (paths.len() > 1).then(|| file_name(path, paths));
        let mut place = GamePlace { game: 0, file };
        let mut count = 0;
        read_entries(path, |entry| {
            if let Entry::Game(record) = &entry {
                count += 1;
                place.game = record.ladder_number().unwrap_or(count);
                if !seen.insert(identity(record)) {
                    repeats += 1;
                    return Ok(ControlFlow::Continue(()));
                }
            }
            visit(entry, &place).map(ControlFlow::Continue)
        })?;
    }
    if repeats > 0 {
        warn(format!(
            "warning: {repeats} records repeat a game, which is counted once"
        ));
    }
    Ok(())
}

/// The file's name without its folders, which a published page should not show. The folders stay if
/// `all` has that name twice.
fn file_name(path: &Path, all: &[PathBuf]) -> String {
    let is_namesake = |other: &PathBuf| other != path && other.file_name() == path.file_name();
    let name = path.file_name().filter(|_| !all.iter().any(is_namesake));
    name.unwrap_or(path.as_os_str()).to_string_lossy().into()
}

/// A fingerprint of the game. Two records are the same game if they differ in nothing but their
/// times.
fn identity(record: &Record) -> u64 {
    let untimed = Record {
        time: None,
        micros: BySide::default(),
        placing_micros: BySide::default(),
        ..record.clone()
    };
    fingerprint(&untimed.to_line())
}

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

    /// The file's `length` without the NUL bytes at its end, and without a last line that was cut
    /// off.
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

    /// Shortens the file through a new handle, as Windows does not allow that to a handle that
    /// appends.
    fn truncate(&self, length: u64) -> io::Result<()> {
        File::options()
            .write(true)
            .open(&self.path)?
            .set_len(length)
    }
}
