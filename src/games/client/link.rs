//! Lines to and from an engine, wherever it runs.

use std::collections::VecDeque;
use std::time::Duration;
use std::{fmt, io};

use super::spec::EngineSpec;
use crate::engine::host::Host;
use crate::engine::protocol::{Line, Session};
use crate::engine::text::excerpt;

/// The time for an engine to end once it has been asked to, or has closed its output.
pub(crate) const EXIT_PATIENCE: Duration = Duration::from_millis(500);
/// How much of what an engine says about a failure is repeated.
pub(super) const LONGEST_EXPLANATION: usize = 200;

/// A host that can also run other programs as engines.
pub(crate) trait Launcher: Host {
    fn launch(&self, spec: &EngineSpec) -> io::Result<Box<dyn Link>>;
}

pub(crate) trait Link: Send {
    /// Sending `line` and receiving all of its response may take `patience` together.
    fn send(&mut self, line: &str, patience: Duration) -> Result<(), LinkError>;

    fn receive(&mut self) -> Result<Line, LinkError>;

    /// Ends the engine's input, and allows `patience` for what it still has to say.
    fn close_input(&mut self, patience: Duration);

    fn exits_within(&self, patience: Duration) -> bool;
}

/// Why no line came.
#[derive(Debug)]
pub(crate) struct LinkError {
    pub breakage: Breakage,
    /// The last line that the engine wrote to its standard error.
    pub complaint: Option<String>,
}

#[derive(Debug)]
pub(crate) enum Breakage {
    /// `status` is in the host's words.
    Exited {
        status: String,
        is_success: bool,
    },
    Silent(Duration),
    Closed,
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.breakage {
            Breakage::Exited { status, .. } => write!(f, "ended ({status})")?,
            Breakage::Silent(time) => write!(f, "gave no answer within {} ms", time.as_millis())?,
            Breakage::Closed => f.write_str("closed its pipe")?,
        }
        if let Some(complaint) = &self.complaint {
            let complaint = excerpt(complaint, LONGEST_EXPLANATION);
            write!(f, ", saying on standard error \"{complaint}\",")?;
        }
        Ok(())
    }
}

/// Dreadfish within this program, reached by the same lines as any other engine.
pub(super) struct LocalLink {
    session: Session,
    unread: VecDeque<String>,
}

impl LocalLink {
    pub fn new(host: &'static dyn Host) -> LocalLink {
        LocalLink {
            session: Session::on(host),
            unread: VecDeque::new(),
        }
    }
}

impl Link for LocalLink {
    fn send(&mut self, line: &str, _: Duration) -> Result<(), LinkError> {
        self.unread.extend(self.session.send(line));
        Ok(())
    }

    fn receive(&mut self) -> Result<Line, LinkError> {
        match self.unread.pop_front() {
            Some(line) => Ok(Ok(line)),
            None => Err(LinkError {
                breakage: Breakage::Closed,
                complaint: None,
            }),
        }
    }

    fn close_input(&mut self, _: Duration) {}

    fn exits_within(&self, _: Duration) -> bool {
        true
    }
}
