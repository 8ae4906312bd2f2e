//! Lines to and from an engine, whether it is a child process or lives in this one.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use super::EngineSpec;
use super::pipe::Pipe;
use super::process::Process;
use crate::engine::protocol::{Line, LineReader, Session};

pub(super) enum Link {
    Child {
        process: Process,
        lines: LineReader<Pipe>,
    },
    Local {
        session: Box<Session>,
        lines: VecDeque<String>,
    },
}

impl Link {
    pub fn child(spec: &EngineSpec) -> io::Result<Link> {
        Process::spawn(spec).map(|(process, pipe)| Link::Child {
            process,
            lines: LineReader::new(pipe),
        })
    }

    pub fn local() -> Link {
        Link::Local {
            session: Box::new(Session::new(crate::hosts::system::system())),
            lines: VecDeque::new(),
        }
    }

    pub fn process(&self) -> Option<&Process> {
        match self {
            Link::Child { process, .. } => Some(process),
            Link::Local { .. } => None,
        }
    }

    /// Sending `line` and receiving all of its reply may take `patience` together.
    pub fn send(&mut self, line: &str, patience: Duration) -> io::Result<()> {
        match self {
            Link::Child { lines, .. } => {
                lines.source().deadline = Instant::now() + patience;
                lines.source().send(format!("{line}\n").as_bytes())
            }
            Link::Local { session, lines } => {
                let response = session.respond(session.read(Ok(line.into())), &|| false);
                lines.extend(session.write(&response).lines().map(str::to_owned));
                Ok(())
            }
        }
    }

    pub fn receive(&mut self) -> io::Result<Option<Line>> {
        match self {
            Link::Child { lines, .. } => Ok(lines.next()?),
            Link::Local { lines, .. } => Ok(lines.pop_front().map(Ok)),
        }
    }

    /// Ends the engine's input, and allows `patience` for what it still has to say.
    pub fn hang_up(&mut self, patience: Duration) {
        if let Link::Child { lines, .. } = self {
            lines.source().deadline = Instant::now() + patience;
            lines.source().close_input();
        }
    }
}
