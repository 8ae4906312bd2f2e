use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::engine::host::lock;
use crate::engine::text::printable;
use crate::games::client::{Listener, MOST_UNTAKEN, Traffic};
use crate::hosts::failure::Failure;

/// How many lines of an engine's standard error are kept for each game.
const MOST_STDERR_LINES: usize = MOST_UNTAKEN;

/// A file that keeps the dialogue of many engines at once.
pub(crate) struct Log {
    path: PathBuf,
    /// The first failure stays here until `flush` reports it.
    file: Mutex<io::Result<BufWriter<File>>>,
}

impl Log {
    pub fn append_to(path: &Path) -> Result<Arc<Log>, Failure> {
        let opened = File::options().append(true).create(true).open(path);
        let file = opened.map_err(|error| Failure::in_file(path, error))?;
        Ok(Arc::new(Log {
            path: path.into(),
            file: Mutex::new(Ok(BufWriter::new(file))),
        }))
    }

    /// Writes one engine's dialogue in one game, with `label` before each line.
    pub fn listener(self: &Arc<Log>, label: String) -> Listener {
        let log = Arc::clone(self);
        let mut stderr_lines = 0;
        Box::new(move |traffic| {
            let write = |mark: &str, text: &str| log.write(&format!("{label} {mark} {text}"));
            match traffic {
                Traffic::Sent(line) => write(">", line),
                Traffic::Received(line) => write("<", line),
                Traffic::Stderr(line) => {
                    stderr_lines += 1;
                    if stderr_lines < MOST_STDERR_LINES {
                        write("2>", line);
                    } else if stderr_lines == MOST_STDERR_LINES {
                        write(
                            "2>",
                            "(the rest is left out, but for the last lines before a failure)",
                        );
                    }
                }
                Traffic::Failed(fault) => {
                    if stderr_lines >= MOST_STDERR_LINES {
                        fault.stderr().iter().for_each(|line| write("2>", line));
                    }
                    write("!", &fault.to_string());
                }
            }
        })
    }

    pub fn write(&self, line: &str) {
        let mut state = lock(&self.file);
        let Ok(file) = &mut *state else { return };
        if let Err(error) = writeln!(file, "{}", printable(&line.replace('\t', "    "))) {
            *state = Err(error);
        }
    }

    pub fn flush(&self) -> Result<(), Failure> {
        match &mut *lock(&self.file) {
            Ok(file) => file
                .flush()
                .map_err(|error| Failure::in_file(&self.path, error)),
            Err(error) => Err(Failure::in_file(&self.path, error.to_string())),
        }
    }
}
