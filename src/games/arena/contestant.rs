//! The engines of an arena, and the names of a bot's versions.

use serde::{Deserialize, Serialize};

use crate::engine::strategy::LEVELS;
use crate::games::client::EngineSpec;

/// An engine of the arena: Dreadfish at some level, or the bot of a name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Contestant {
    Level(u8),
    Bot(String),
}

impl Contestant {
    /// Whoever goes by that `name` on a ladder, in any version.
    pub fn named(name: &str) -> Contestant {
        let anchor = Contestant::anchors().find(|anchor| anchor.spec().name == name);
        anchor.unwrap_or_else(|| Contestant::Bot(split_version(name).0.into()))
    }

    /// Dreadfish at each of its levels.
    pub fn anchors() -> impl Iterator<Item = Contestant> {
        LEVELS.map(Contestant::Level)
    }

    pub fn spec(&self) -> EngineSpec {
        match self {
            Contestant::Level(level) => EngineSpec::at_level(*level),
            Contestant::Bot(name) => EngineSpec::remote(name),
        }
    }
}

/// What a version of a `bot` is called. Each is an engine of its own in the records, and so is rated
/// afresh by whoever reads them.
pub(crate) fn version_name(bot: &str, version: u32) -> String {
    match version {
        1 => bot.into(),
        _ => format!("{bot} (v{version})"),
    }
}

/// The bot and the number of the version that has this `name`.
pub(crate) fn split_version(name: &str) -> (&str, u32) {
    let numbered = || {
        let (bot, number) = name.strip_suffix(')')?.rsplit_once(" (v")?;
        Some((bot, number.parse().ok()?))
    };
    numbered().unwrap_or((name, 1))
}
