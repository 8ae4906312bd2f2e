use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::engine::host::lock;
use crate::engine::text::printable;
use crate::games::client::{Listener, Traffic};
use crate::hosts::failure::Failure;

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

    /// Writes one engine's dialogue, with `label` before each line.
    pub fn listener(self: &Arc<Log>, label: String) -> Listener {
        let log = Arc::clone(self);
        Box::new(move |traffic| match traffic {
            Traffic::Sent(line) => log.write(&format!("{label} > {line}")),
            Traffic::Received(line) => log.write(&format!("{label} < {line}")),
            Traffic::Failed(fault) => log.write(&format!("{label} ! {fault}")),
        })
    }

    fn write(&self, line: &str) {
        let mut state = lock(&self.file);
        let Ok(file) = &mut *state else { return };
        if let Err(error) = writeln!(file, "{}", printable(line)) {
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
