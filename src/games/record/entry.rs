//! A line of a record file: a game, or a change in who takes part in a match.

use serde::{Deserialize, Serialize};

use super::game_record::Record;
use super::line::{LATEST_VERSION, RecordError, read_rules};
use super::setup::Setup;
use crate::engine::rules::Rules;
use crate::games::side::BySide;

#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Game(Box<Record>),
    Attendance(Box<Attendance>),
}

/// An engine leaves its match, or comes back.
#[derive(Clone, Debug)]
pub(crate) struct Attendance {
    pub rules: Rules,
    pub setup: Setup,
    pub name: String,
    /// `None` if the engine comes back.
    pub withdrawal: Option<Withdrawal>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Withdrawal {
    pub reason: String,
    /// The last lines of the engine's standard error.
    #[serde(default)]
    pub stderr: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredAttendance {
    version: u64,
    /// Always `null`. With this key every line opens alike, and a torn line is known by its
    /// opening.
    game: (),
    rules: String,
    entrant: String,
    withdrawn: Option<Withdrawal>,
    setup: Setup,
}

impl Entry {
    pub fn rules(&self) -> &Rules {
        match self {
            Entry::Game(record) => record.game.rules(),
            Entry::Attendance(attendance) => &attendance.rules,
        }
    }

    pub fn setup(&self) -> Option<&Setup> {
        match self {
            Entry::Game(record) => record.setup(),
            Entry::Attendance(attendance) => Some(&attendance.setup),
        }
    }

    /// Gives each engine the name that `renamed` makes of its name.
    pub fn rename(&mut self, renamed: impl Fn(&str) -> String) {
        let setup = match self {
            Entry::Game(record) => {
                // The reason for a failure starts with the engine's name.
                for failure in record.game.failures_mut() {
                    let name = &record.names[failure.by];
                    failure.reason = failure.reason.replacen(name, &renamed(name), 1);
                }
                record.names = BySide::from_fn(|side| renamed(&record.names[side]));
                record.origin.as_mut().map(|origin| &mut origin.setup)
            }
            Entry::Attendance(attendance) => {
                attendance.name = renamed(&attendance.name);
                Some(&mut attendance.setup)
            }
        };
        for spec in setup.into_iter().flat_map(|setup| &mut setup.engines) {
            spec.name = renamed(&spec.name);
        }
    }

    pub fn to_line(&self) -> String {
        let attendance = match self {
            Entry::Game(record) => return record.to_line(),
            Entry::Attendance(attendance) => attendance.clone(),
        };
        let stored = StoredAttendance {
            version: LATEST_VERSION,
            game: (),
            rules: attendance.rules.to_string(),
            entrant: attendance.name,
            withdrawn: attendance.withdrawal,
            setup: attendance.setup,
        };
        serde_json::to_string(&stored).expect("an entry has only strings, numbers and lists")
    }

    pub fn from_line(line: &str) -> Result<Entry, RecordError> {
        match Record::from_line(line) {
            Err(RecordError::NoGame) => {}
            game => return Ok(Entry::Game(Box::new(game?))),
        }
        let stored: StoredAttendance = serde_json::from_str(line)?;
        Ok(Entry::Attendance(Box::new(Attendance {
            rules: read_rules(&stored.rules)?,
            setup: stored.setup,
            name: stored.entrant,
            withdrawal: stored.withdrawn,
        })))
    }
}
