//! A grid bot as an engine: a child for each question.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::time::Duration;

use tempfile::TempDir;

use super::bot_folder::BotFolder;
use super::child::{ChildProcess, SharedStderr, program};
use super::pipe::Pipe;
use crate::engine::host::lock;
use crate::engine::protocol::{Command, Info, Line, Reply};
use crate::games::client::{Breakage, EngineSpec, Exchange, GridBot, LastWords, LaunchError, Link};

/// The most bytes that are read of an answer: many times those of the longest fleet.
const MOST_PRINTED: u64 = 16 * 1024;

pub(super) struct GridLink {
    bot: GridBot,
    program: GridProgram,
    unread: VecDeque<String>,
    /// What the program last read and printed, with `/` between the lines. `None` after a refusal,
    /// in which the program has no part.
    exchange: Option<Exchange>,
}

struct GridProgram {
    spec: EngineSpec,
    /// The first child is started before its question, so that a grid bot's launch fails as any
    /// other engine's does.
    waiting: Option<(ChildProcess, Pipe)>,
    folder: BotFolder,
    /// The copy of the bot's folder for the game in progress.
    copy: TempDir,
    stderr: SharedStderr,
    patience: Duration,
}

impl GridLink {
    pub fn launch(spec: &EngineSpec) -> Result<GridLink, LaunchError> {
        let stderr = SharedStderr::default();
        program(spec)?;
        let folder = BotFolder::survey(&spec.folder())?;
        let copy = folder.copy()?;
        let program = GridProgram {
            spec: spec.clone(),
            waiting: Some(ChildProcess::spawn(&folder.spec_in(&copy, spec), &stderr)?),
            folder,
            copy,
            stderr,
            patience: Duration::ZERO,
        };
        Ok(GridLink {
            bot: GridBot::default(),
            program,
            unread: VecDeque::new(),
            exchange: None,
        })
    }
}

impl GridProgram {
    fn start_afresh(&mut self) -> Result<(), LaunchError> {
        if self.waiting.is_none() {
            self.copy = self.folder.copy()?;
        }
        Ok(())
    }

    fn spawn(&self) -> Result<(ChildProcess, Pipe), LaunchError> {
        ChildProcess::spawn(&self.folder.spec_in(&self.copy, &self.spec), &self.stderr)
    }

    /// Runs the program on `input`. Waits for its exit, as it may store a file after it has printed
    /// its answer.
    fn run(&mut self, input: &str) -> Result<Vec<String>, Breakage> {
        let (process, mut pipe) = match self.waiting.take() {
            Some(child) => child,
            None => self.spawn().map_err(Breakage::NotStarted)?,
        };
        pipe.allow(self.patience);
        // The program need not read its input to answer.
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
            if matches!(line.parse(), Ok(Command::NewGame(_))) {
                self.program.start_afresh().map_err(Breakage::NotStarted)?;
            }
            // The exchange is noted, so that a log shows what the program itself has read and
            // printed.
            let mut run = |input: &str| {
                let exchange = self.exchange.get_or_insert_default();
                exchange.read = input.trim_end().replace('\n', "/");
                let lines = self.program.run(input)?;
                let printed = exchange.printed.insert(lines.join("/"));
                let both = format!("read {} and printed {printed}", exchange.read);
                self.unread.push_back(Info::Text(both).to_string());
                Ok(lines)
            };
            let reply = self.bot.respond(line, &mut run)?;
            if matches!(reply, Reply::Refusal { .. }) {
                self.exchange = None;
            }
            self.unread.push_back(reply.to_string());
        }
        Ok(())
    }

    fn receive(&mut self) -> Result<Line, Breakage> {
        self.unread.pop_front().map(Ok).ok_or(Breakage::Closed)
    }

    fn own_exchange(&self) -> Option<Exchange> {
        self.exchange.clone()
    }

    fn new_stderr(&self) -> Vec<String> {
        lock(&self.program.stderr).take_new()
    }

    fn last_words(&self) -> LastWords {
        lock(&self.program.stderr).last_words()
    }
}
