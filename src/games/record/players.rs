//! Who played a side.

use serde::{Deserialize, Serialize};

use super::setup::Setup;
use crate::engine::protocol::OptionName;

use crate::engine::strategy::{LEVELS, Prior, TOP_LEVEL};
use crate::engine::text::named_enum;
use crate::games::by_name::serde_by_name;
use crate::games::client::EngineSpec;

/// What front ends called a person, in the records that do not say who played.
const WORDS_FOR_A_PERSON: [&str; 3] = ["Player", "Jugador", "Игрок"];

named_enum! {
    pub(crate) enum PlayerKind {
        Person = "person",
        /// A person who gave no name, and is called "Player" in the reader's language.
        Anonymous = "anonymous",
        /// The engine that wrote the record, whatever it was called.
        Dreadfish = "dreadfish",
        Program = "program",
        /// The other side of a solo game.
        Nobody = "nobody",
    }
}
serde_by_name!(PlayerKind);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Identity {
    pub kind: PlayerKind,
    /// An engine's, if one was set.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub level: Option<u8>,
}

impl From<PlayerKind> for Identity {
    fn from(kind: PlayerKind) -> Identity {
        Identity { kind, level: None }
    }
}

impl Identity {
    /// `level` is one that was set besides the options of `spec`.
    pub fn of_engine(spec: &EngineSpec, level: Option<u8>) -> Identity {
        let kind = match spec.cmd {
            Some(_) => PlayerKind::Program,
            None => PlayerKind::Dreadfish,
        };
        let level = level.or_else(|| read_level(spec.option(OptionName::Level)?));
        Identity { kind, level }
    }

    /// Whether it is Dreadfish at the level that draws lots, and that learns.
    pub fn is_top_level(self) -> bool {
        self.kind == PlayerKind::Dreadfish && self.level.is_none_or(|level| level == TOP_LEVEL)
    }

    /// What it plays by when it is given no prior, if that matters to a review.
    pub fn usual_prior(self) -> Option<Prior> {
        self.is_top_level().then_some(Prior::Auto)
    }

    pub fn is_person(self) -> bool {
        matches!(self.kind, PlayerKind::Person | PlayerKind::Anonymous)
    }

    /// For a record before version 4, which has only the `name`, and in a match its set-up.
    pub(super) fn guessed(name: &str, setup: Option<&Setup>) -> Identity {
        if let Some(setup) = setup {
            let spec = setup.engine_named(name);
            return spec.map_or(PlayerKind::Nobody.into(), |spec| {
                Identity::of_engine(spec, None)
            });
        }
        let name = without_any_of([" (1)", " (2)"], name);
        if WORDS_FOR_A_PERSON.contains(&without_any_of([" 1", " 2"], name)) {
            return PlayerKind::Anonymous.into();
        }
        // An engine's level follows its name.
        let (engine, level) = name.split_once(' ').unwrap_or((name, ""));
        let kind = PlayerKind::Dreadfish;
        match read_level(level) {
            _ if engine != EngineSpec::dreadfish().name => PlayerKind::Program.into(),
            None if !level.is_empty() => PlayerKind::Program.into(),
            level => Identity { kind, level },
        }
    }
}

fn read_level(text: &str) -> Option<u8> {
    text.trim()
        .parse()
        .ok()
        .filter(|level| LEVELS.contains(level))
}

fn without_any_of<'a>(endings: [&str; 2], name: &'a str) -> &'a str {
    let mut shortened = endings.iter().filter_map(|end| name.strip_suffix(end));
    shortened.next().unwrap_or(name)
}
