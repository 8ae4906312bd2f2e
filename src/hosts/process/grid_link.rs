//! A grid bot as an engine: a child for each question.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::time::Duration;

use super::child::{ChildProcess, SharedStderr};
use super::pipe::Pipe;
use crate::engine::host::lock;
use crate::engine::protocol::{Info, Line};
use crate::games::client::{Breakage, EngineSpec, GridBot, LastWords, LaunchError, Link};

/// Many times the longest fleet.
const MOST_PRINTED: u64 = 16 * 1024;

pub(super) struct GridLink {
    bot: GridBot,
    program: GridProgram,
    unread: VecDeque<String>,
}

struct GridProgram {
    spec: EngineSpec,
    /// The first child is started before its question, so that a launch fails as any other does.
    waiting: Option<(ChildProcess, Pipe)>,
    stderr: SharedStderr,
    patience: Duration,
}

impl GridLink {
    pub fn launch(spec: &EngineSpec) -> Result<GridLink, LaunchError> {
        let stderr = SharedStderr::default();
        let program = GridProgram {
            spec: spec.clone(),
            waiting: Some(ChildProcess::spawn(spec, &stderr)?),
            stderr,
            patience: Duration::ZERO,
        };
        Ok(GridLink {
            bot: GridBot::default(),
            program,
            unread: VecDeque::new(),
        })
    }
}

impl GridProgram {
    /// Waits for its exit, as it may store a file after it has printed its answer.
    fn run(&mut self, input: &str) -> Result<Vec<String>, Breakage> {
        let (process, mut pipe) = match self.waiting.take() {
            Some(child) => child,
            None => ChildProcess::spawn(&self.spec, &self.stderr).map_err(Breakage::NotStarted)?,
        };
        pipe.allow(self.patience);
        // It need not read its input to answer.
        let _ = pipe.send(input.as_bytes());
        pipe.close_input();

        let mut bytes = Vec::new();
        let reading = pipe.take(MOST_PRINTED).read_to_end(&mut bytes);
        reading.map_err(|error| process.breakage(error.kind(), self.patience))?;
        let printed = String::from_utf8_lossy(&bytes);
        if bytes.len() as u64 == MOST_PRINTED {
            return Err(Breakage::Misprint {
                printed: printed.into(),
                due: "a short answer",
            });
        }
        let lines = printed
            .trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim);
        let lines: Vec<String> = lines
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect();
        match process.breakage(ErrorKind::UnexpectedEof, self.patience) {
            Breakage::Exited { is_success, .. } if is_success && !lines.is_empty() => Ok(lines),
            breakage => Err(breakage),
        }
    }
}

impl Link for GridLink {
    fn allow(&mut self, patience: Duration) {
        self.program.patience = patience;
    }

    fn send(&mut self, lines: &[String]) -> Result<(), Breakage> {
        for line in lines {
            // So that a log shows what the program itself has read and printed.
            let mut run = |input: &str| {
                let printed = self.program.run(input)?;
                let read = input.trim_end().replace('\n', "/");
                let exchange = format!("read {read} and printed {}", printed.join("/"));
                self.unread.push_back(Info::Text(exchange).to_string());
                Ok(printed)
            };
            let reply = self.bot.respond(line, &mut run)?;
            self.unread.push_back(reply.to_string());
        }
        Ok(())
    }

    fn receive(&mut self) -> Result<Line, Breakage> {
        self.unread.pop_front().map(Ok).ok_or(Breakage::Closed)
    }

    fn new_stderr(&self) -> Vec<String> {
        lock(&self.program.stderr).take_new()
    }

    fn last_words(&self) -> LastWords {
        lock(&self.program.stderr).last_words()
    }
}
