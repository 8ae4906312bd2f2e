//! The system as a launcher: each engine is a child, spoken to over its pipes.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use super::child::ChildProcess;
use super::pipe::Pipe;
use crate::engine::protocol::{Line, LineReader};
use crate::games::client::{Breakage, EXIT_PATIENCE, EngineSpec, Launcher, Link, LinkError};
use crate::hosts::system::System;

impl Launcher for System {
    fn launch(&self, spec: &EngineSpec) -> io::Result<Box<dyn Link>> {
        let (process, pipe) = ChildProcess::spawn(spec)?;
        Ok(Box::new(ChildLink {
            process,
            lines: LineReader::new(pipe),
            patience: Duration::ZERO,
        }))
    }
}

struct ChildLink {
    process: ChildProcess,
    lines: LineReader<Pipe>,
    /// That of the last line sent.
    patience: Duration,
}

impl ChildLink {
    fn broken(&self, error: ErrorKind) -> LinkError {
        let timed_out = error == ErrorKind::TimedOut;
        // A child whose pipe has closed is most likely on its way out.
        let wait = if timed_out {
            Duration::ZERO
        } else {
            EXIT_PATIENCE
        };
        let breakage = match self.process.exit_status(wait) {
            Some(status) => Breakage::Exited {
                status: status.to_string(),
                is_success: status.success(),
            },
            None if timed_out => Breakage::Silent(self.patience),
            None => Breakage::Closed,
        };
        LinkError {
            breakage,
            complaint: self.process.complaint(),
        }
    }
}

impl Link for ChildLink {
    fn send(&mut self, line: &str, patience: Duration) -> Result<(), LinkError> {
        self.patience = patience;
        let pipe = self.lines.source();
        pipe.deadline = Instant::now() + patience;
        match pipe.send(format!("{line}\n").as_bytes()) {
            Ok(()) => {}
            // An engine that has closed its input may still have left a last word to read.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.close_input(EXIT_PATIENCE),
            Err(error) => return Err(self.broken(error.kind())),
        }
        Ok(())
    }

    fn receive(&mut self) -> Result<Line, LinkError> {
        match self.lines.next() {
            Ok(Some(line)) => Ok(line),
            Ok(None) => Err(self.broken(ErrorKind::UnexpectedEof)),
            Err(error) => Err(self.broken(error.kind())),
        }
    }

    fn close_input(&mut self, patience: Duration) {
        let pipe = self.lines.source();
        pipe.deadline = Instant::now() + patience;
        pipe.close_input();
    }

    fn exits_within(&self, patience: Duration) -> bool {
        self.process.exit_status(patience).is_some()
    }
}
