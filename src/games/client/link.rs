//! Lines to and from an engine, wherever it runs.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use thiserror::Error;

use super::spec::EngineSpec;
use super::stderr::LastWords;
use crate::engine::host::Host;
use crate::engine::protocol::{Line, Session};
use crate::engine::strategy::Profile;
use crate::engine::text::{printable, quote};

/// The time for an engine to end once it has been asked to, or has closed its output.
pub(crate) const EXIT_PATIENCE: Duration = Duration::from_millis(500);

/// A host that can also run other programs as engines, and knows the date.
pub(crate) trait Launcher: Host {
    fn launch(&self, spec: &EngineSpec) -> Result<Box<dyn Link>, LaunchError>;

    /// The seconds since 1970, for a record.
    fn date(&self) -> u64;
}

/// Why a program could not be run.
#[derive(Debug, Error)]
pub(crate) enum LaunchError {
    /// Something is wrong with the program, or with the way in which it was named.
    #[error("{0}")]
    Program(String),
    /// The system has failed: any other program would have fared the same.
    #[error("{0}")]
    System(String),
}

impl From<io::Error> for LaunchError {
    fn from(error: io::Error) -> LaunchError {
        LaunchError::System(error.to_string())
    }
}

pub(crate) trait Link: Send {
    /// All sending and receiving until the next call may take `patience` together.
    fn allow(&mut self, patience: Duration);

    /// Sends the `lines` at one go.
    fn send(&mut self, lines: &[String]) -> Result<(), Breakage>;

    fn receive(&mut self) -> Result<Line, Breakage>;

    /// Hands over past games against the next opponent, which only Dreadfish within this program
    /// can take. A browser has no file for `profile load`.
    fn remember(&mut self, _opponent: Profile) {}

    fn close_input(&mut self) {}

    fn exits_within(&self, _patience: Duration) -> bool {
        true
    }

    /// The lines that the engine has written to its standard error since the last call.
    fn new_stderr(&self) -> Vec<String> {
        Vec::new()
    }

    fn last_words(&self) -> LastWords {
        LastWords::default()
    }

    /// What the program itself read and printed last, if that is not what was sent and received.
    fn own_exchange(&self) -> Option<Exchange> {
        None
    }
}

/// The latest text that went to an engine, and the latest that came from the engine.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exchange {
    pub read: String,
    pub printed: Option<String>,
}

/// Why no line came. Each message follows the engine's name.
#[derive(Debug, Error)]
pub(crate) enum Breakage {
    /// `status` is in the host's words.
    #[error("ended ({status})")]
    Exited { status: String, is_success: bool },
    #[error("gave no answer within {} ms", .0.as_millis())]
    Silent(Duration),
    #[error("used up its {} s for the game", .0.as_secs_f64())]
    OutOfTime(Duration),
    #[error("closed its pipe")]
    Closed,
    /// A grid bot, which is started for each question, could not be started.
    #[error("could not be started again ({})", printable(&.0.to_string()))]
    NotStarted(LaunchError),
    /// A grid bot, whose words are not the protocol's, printed something other than what was due.
    #[error("printed {} where {due} was due", quote(.printed))]
    Misprint { printed: String, due: &'static str },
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
    fn allow(&mut self, _: Duration) {}

    fn send(&mut self, lines: &[String]) -> Result<(), Breakage> {
        for line in lines {
            self.unread.extend(self.session.send(line));
        }
        Ok(())
    }

    fn receive(&mut self) -> Result<Line, Breakage> {
        self.unread.pop_front().map(Ok).ok_or(Breakage::Closed)
    }

    fn remember(&mut self, opponent: Profile) {
        let imported = self.session.engine().import_profile("opponent", opponent);
        imported.expect("that is a valid name, and the only one");
    }
}
