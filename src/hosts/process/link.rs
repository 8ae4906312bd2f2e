//! The system as a launcher: each engine is a child, spoken to over its pipes.

use std::io::ErrorKind;
use std::time::Duration;

use super::child::{ChildProcess, SharedStderr};
use super::grid_link::GridLink;
use super::pipe::Pipe;
use crate::engine::host::lock;
use crate::engine::protocol::{Line, LineReader};
use crate::games::client::{
    BotFormat, Breakage, EXIT_PATIENCE, EngineSpec, LastWords, LaunchError, Launcher, Link,
};
use crate::hosts::system::System;

impl Launcher for System {
    fn launch(&self, spec: &EngineSpec) -> Result<Box<dyn Link>, LaunchError> {
        Ok(match spec.format {
            BotFormat::Ubi => Box::new(ChildLink::launch(spec)?),
            BotFormat::Grid => Box::new(GridLink::launch(spec)?),
        })
    }

    fn date(&self) -> u64 {
        std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs()
    }
}

struct ChildLink {
    process: ChildProcess,
    lines: LineReader<Pipe>,
    stderr: SharedStderr,
    /// The time that was last allowed for a reply.
    patience: Duration,
}

impl ChildLink {
    fn launch(spec: &EngineSpec) -> Result<ChildLink, LaunchError> {
        let stderr = SharedStderr::default();
        let (process, pipe) = ChildProcess::spawn(spec, &stderr)?;
        Ok(ChildLink {
            process,
            lines: LineReader::new(pipe),
            stderr,
            patience: Duration::ZERO,
        })
    }

    fn broken(&self, error: ErrorKind) -> Breakage {
        self.process.breakage(error, self.patience)
    }
}

impl Link for ChildLink {
    fn allow(&mut self, patience: Duration) {
        self.patience = patience;
        self.lines.source().allow(patience);
    }

    fn send(&mut self, lines: &[String]) -> Result<(), Breakage> {
        let text = lines.join("\n") + "\n";
        let pipe = self.lines.source();
        match pipe.send(text.as_bytes()) {
            Ok(()) => {}
            // An engine that has closed its input may still have left a last word to read.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => pipe.allow(EXIT_PATIENCE),
            Err(error) => return Err(self.broken(error.kind())),
        }
        Ok(())
    }

    fn receive(&mut self) -> Result<Line, Breakage> {
        match self.lines.next() {
            Ok(Some(line)) => Ok(line),
            Ok(None) => Err(self.broken(ErrorKind::UnexpectedEof)),
            Err(error) => Err(self.broken(error.kind())),
        }
    }

    fn close_input(&mut self) {
        self.lines.source().close_input();
    }

    fn exits_within(&self, patience: Duration) -> bool {
        self.process.exit_status(patience).is_some()
    }

    fn new_stderr(&self) -> Vec<String> {
        lock(&self.stderr).take_new()
    }

    fn last_words(&self) -> LastWords {
        lock(&self.stderr).last_words()
    }
}
