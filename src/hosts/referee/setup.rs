//! What a match consists of.

use std::path::Path;

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::statistics::Sprt;
use crate::engine::host::Random;
use crate::engine::protocol::parse;
use crate::engine::rules::{Fleet, Rules, Side};
use crate::engine::strategy::{FleetStyle, hide};
use crate::engine::text::join;
use crate::hosts::client::EngineSpec;
use crate::hosts::support::{Failure, fingerprint, read_lines};

/// What a repeated shot costs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Repeat {
    /// The game
    Forfeit,
    /// The turn; three in a row lose the game
    Waste,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pairing {
    /// Each engine against each other
    RoundRobin,
    /// The first engine against each other
    Gauntlet,
}

/// What makes a match the one that it is. Every record carries it, so that a resumed match can tell
/// its own games. Their number and the referee's patience are left out: a match may be extended, or
/// moved to a slower machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub engines: Vec<EngineSpec>,
    pub seed: Option<u64>,
    /// See [`Fleets::label`].
    pub fleets: String,
    pub repeat: Repeat,
    pub movetime: Option<u64>,
    pub tournament: Pairing,
    pub learn: bool,
    pub sprt: Option<Sprt>,
}

/// One game of the schedule.
#[derive(Clone, Copy)]
pub(super) struct Fixture {
    /// From 0, over the whole match.
    pub index: u64,
    /// From 0, within its pairing.
    pub round: u64,
    pub engines: [usize; 2],
    pub first: Side,
}

impl Setup {
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let firsts = if self.tournament == Pairing::Gauntlet {
            1
        } else {
            self.engines.len()
        };
        (0..firsts)
            .flat_map(|one| (one + 1..self.engines.len()).map(move |other| [one, other]))
            .collect()
    }

    /// The first thing in which the two differ.
    pub(super) fn difference(&self, other: &Setup) -> Option<String> {
        let (ours, theirs) = (serde_json::json!(self), serde_json::json!(other));
        let (key, value) = ours
            .as_object()?
            .iter()
            .find(|&(key, value)| theirs[key] != *value)?;
        Some(format!("{key} is {} there and {value} here", theirs[key]))
    }
}

impl Fixture {
    /// The pairings take turns, and the first move alternates within each.
    pub fn new(index: u64, pairings: &[[usize; 2]]) -> Fixture {
        let (round, pairing) = (index / pairings.len() as u64, index % pairings.len() as u64);
        Fixture {
            index,
            round,
            engines: pairings[pairing as usize],
            first: (round % 2) as Side,
        }
    }
}

/// One of `count` parts of a match, from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    pub number: u64,
    pub count: u64,
}

impl Shard {
    /// Dealing each round from one place further gives every shard both first moves.
    pub(super) fn holds(self, index: u64) -> bool {
        (index + index / self.count) % self.count == self.number - 1
    }
}

/// Where the fleets come from.
pub(crate) enum Fleets {
    /// Each engine places its own.
    Own,
    /// Both shoot at the same one, drawn uniformly or taken from a list in turn.
    Uniform,
    Listed(Vec<Fleet>),
}

impl Fleets {
    /// One fleet to a line, as `place` reads it or as `fleet` answers.
    pub fn read(path: &Path, rules: Rules) -> Result<Fleets, Failure> {
        let fleet = |line: &str| {
            let ships = parse::without(&["fleet", "place"], line);
            Fleet::complete(
                rules,
                &parse::ships(ships).map_err(|fault| fault.under(&rules).to_string())?,
            )
            .map_err(|error| error.to_string())
        };
        read_lines(path, fleet).map(Fleets::Listed)
    }

    /// `own`, `uniform`, or a fingerprint of the list, which does not depend on the file's name or spelling.
    pub fn label(&self) -> String {
        match self {
            Fleets::Own => "own".into(),
            Fleets::Uniform => "uniform".into(),
            Fleets::Listed(fleets) => {
                format!(
                    "list {:016x}",
                    fingerprint(&join(
                        fleets.iter().map(|fleet| join(fleet.ships(), ", ")),
                        "\n"
                    ))
                )
            }
        }
    }
}

/// A fleet to be shot at, or `None` if none was found.
pub(super) fn uniform_fleet(rules: Rules, seed: u64) -> Option<Fleet> {
    let ships = hide(
        &Fleet::empty(rules),
        FleetStyle::Uniform,
        &[],
        &mut Random::seed_from_u64(seed),
    )
    .ok()??;
    Fleet::complete(rules, &ships).ok()
}
