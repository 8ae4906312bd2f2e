//! What a match consists of.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::engine::text::named_enum;
use crate::games::by_name::serde_by_name;
use crate::games::client::EngineSpec;
use crate::games::statistics::Sprt;

named_enum! {
    /// What a repeated shot loses: the game, or only the turn.
    pub(crate) enum RepeatPenalty {
        Forfeit = "forfeit",
        Waste = "waste",
    }
}
serde_by_name!(RepeatPenalty);

named_enum! {
    /// Who plays whom: each engine every other, or only the first.
    pub(crate) enum Pairing {
        RoundRobin = "round-robin",
        Gauntlet = "gauntlet",
    }
}
serde_by_name!(Pairing);

/// What makes a match the one that it is. Every record carries it, so that a resumed match can tell
/// its own games. Their number and the referee's patience are left out: a match may be extended, or
/// moved to a slower machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub engines: Vec<EngineSpec>,
    pub seed: Option<u64>,
    /// `own`, `uniform`, or `list` and a fingerprint.
    pub fleets: String,
    pub repeat: RepeatPenalty,
    pub movetime: Option<u64>,
    pub tournament: Pairing,
    pub learn: bool,
    pub sprt: Option<Sprt>,
}

/// One key of a stored set-up, whose value is not the one wanted.
#[derive(Debug)]
pub(crate) struct SetupDifference {
    key: String,
    stored: Value,
    wanted: Value,
}

impl Setup {
    /// The first thing in which `stored` is not this one.
    pub fn difference_in(&self, stored: &Setup) -> Option<SetupDifference> {
        if self == stored {
            return None;
        }
        let wanted = serde_json::to_value(self).ok()?;
        let stored = serde_json::to_value(stored).ok()?;
        let (key, wanted) = wanted
            .as_object()?
            .iter()
            .find(|&(key, wanted)| stored[key] != *wanted)?;
        Some(SetupDifference {
            key: key.clone(),
            stored: stored[key].clone(),
            wanted: wanted.clone(),
        })
    }
}

impl fmt::Display for SetupDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} is {} there and {} here",
            self.key, self.stored, self.wanted
        )
    }
}
