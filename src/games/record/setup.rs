//! What a match consists of.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::engine::text::named_enum;
use crate::games::by_name::serde_by_name;
use crate::games::client::EngineSpec;
use crate::games::side::BySide;
use crate::games::statistics::Sprt;

/// What a set-up says of the fleets if each engine places its own.
pub(crate) const OWN_FLEETS: &str = "own";

named_enum! {
/// What a repeated shot loses: the game, or only the turn.
    pub(crate) enum RepeatPenalty {
        Forfeit = "forfeit",
        Waste = "waste",
    }
}
serde_by_name!(RepeatPenalty);

named_enum! {
    /// Who plays whom: each engine plays every other, or only the first engine.
    pub(crate) enum Pairing {
        RoundRobin = "round-robin",
        Gauntlet = "gauntlet",
    }
}
serde_by_name!(Pairing);

/// What makes a match the one that it is. Every record carries an excerpt, so that a resumed match
/// can tell its own games. The number of games and the referee's patience are left out: a match may
/// be extended, or moved to a slower machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// All the engines entered so far, withdrawn engines too, unless this set-up is an excerpt.
    pub engines: Vec<EngineSpec>,
    /// Only an excerpt has a `roster`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roster: Option<RosterPlaces>,
    pub seed: Option<u64>,
    /// Where the fleets come from: `own`, a named placement, or `list` and a fingerprint.
    pub fleets: String,
    pub repeat: RepeatPenalty,
    pub movetime: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub paired: bool,
    pub tournament: Pairing,
    pub learn: bool,
    /// The games in a row for which two engines keep running, and may remember.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series: Option<NonZeroU64>,
    pub sprt: Option<Sprt>,
    /// Whether the match is an arena's ladder, whose ratings have a fixed zero.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub ladder: bool,
    /// The Elo of those `engines` whose strengths were measured beforehand, by their names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ratings: BTreeMap<String, i32>,
}

/// Where the engines of an excerpt stand among all the engines of the match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RosterPlaces {
    /// The place of each of the excerpt's engines, from 0.
    places: Vec<usize>,
    size: usize,
}

impl Setup {
    /// A set-up for independent games, in which all the `engines` meet with their own fleets.
    pub fn among(engines: Vec<EngineSpec>) -> Setup {
        Setup {
            engines,
            roster: None,
            seed: None,
            fleets: OWN_FLEETS.into(),
            repeat: RepeatPenalty::Forfeit,
            movetime: None,
            nodes: None,
            paired: false,
            tournament: Pairing::RoundRobin,
            learn: false,
            series: None,
            sprt: None,
            ladder: false,
            ratings: BTreeMap::new(),
        }
    }

    /// The set-up with only the engines at some `places`, for a line about those engines. A line
    /// should not grow with the roster.
    pub fn excerpt(&self, places: &[usize]) -> Setup {
        let mut places = places.to_vec();
        places.sort();
        places.dedup();
        Setup {
            engines: places
                .iter()
                .map(|&place| self.engines[place].clone())
                .collect(),
            roster: Some(RosterPlaces {
                places,
                size: self.engines.len(),
            }),
            fleets: self.fleets.clone(),
            ratings: self.ratings.clone(),
            ..*self
        }
    }

    /// How many engines the whole match has.
    pub fn roster_size(&self) -> usize {
        self.roster
            .as_ref()
            .map_or(self.engines.len(), |roster| roster.size)
    }

    /// The set-up's engines, each with its place among all the engines of the match.
    pub fn placed_engines(&self) -> impl Iterator<Item = (usize, &EngineSpec)> {
        let place_of = |index: usize| {
            let place = self
                .roster
                .as_ref()
                .and_then(|roster| roster.places.get(index));
            place.copied().unwrap_or(index)
        };
        self.engines
            .iter()
            .enumerate()
            .map(move |(index, spec)| (place_of(index), spec))
    }
    pub fn engine_named(&self, name: &str) -> Option<&EngineSpec> {
        self.engines.iter().find(|spec| spec.name == name)
    }

    /// Who meets whom, by their places among the engines. A lone engine stands on both sides.
    pub fn pairings(&self) -> Vec<BySide<usize>> {
        let engines = self.engines.len();
        if engines == 1 {
            return vec![BySide::new(0, 0)];
        }
        let challengers = match self.tournament {
            Pairing::RoundRobin => engines,
            Pairing::Gauntlet => 1,
        };
        let mut pairings = Vec::new();
        for a in 0..challengers {
            pairings.extend((a + 1..engines).map(|b| BySide::new(a, b)));
        }
        pairings
    }
}
