//! What is the same for every game of a match.

use std::sync::Arc;
use std::time::Duration;

use super::fleets::{Fleets, uniform_fleet};
use crate::engine::player::Limit;
use crate::engine::protocol::OptionName;
use crate::engine::rules::{Fleet, Rules};
use crate::games::record::Setup;
use crate::games::seeds::derive_seed;
use crate::games::table::Terms;
use crate::hosts::failure::Failure;
use crate::hosts::files::Log;

pub(crate) struct Conditions {
    pub rules: Rules,
    pub setup: Setup,
    pub fleets: Fleets,
    /// The time allowed for `go` and for `result`.
    pub per_move: Duration,
    /// The time allowed for every other reply.
    pub startup: Duration,
    pub log: Option<Arc<Log>>,
}

impl Conditions {
    pub(super) fn terms(&self) -> Terms {
        let movetime = self.setup.movetime.map(Duration::from_millis);
        Terms {
            limit: movetime.map_or(Limit::Default, Limit::Time),
            patience: self.per_move,
            repeat: self.setup.repeat,
        }
    }

    /// A seed of its own for each engine in each game, so that the games do not depend on who plays them when.
    pub(super) fn seed(&self, engine: usize, game: u64) -> Option<u64> {
        let base = match self.setup.engines[engine].option(OptionName::Seed) {
            Some(own) => own.trim().parse().ok()?,
            None => self.setup.seed?,
        };
        Some(derive_seed(base, &format!("engine {engine}"), game))
    }

    /// The fleet that both sides shoot at in `round`, unless each places its own.
    pub(super) fn shared_fleet(&self, round: u64) -> Result<Option<Fleet>, Failure> {
        match &self.fleets {
            Fleets::Own => Ok(None),
            Fleets::Listed(fleets) => {
                let index = round % fleets.len() as u64;
                Ok(Some(fleets[index as usize].clone()))
            }
            Fleets::Uniform => {
                let seed = match self.setup.seed {
                    Some(seed) => derive_seed(seed, "fleet", round),
                    None => rand::random(),
                };
                match uniform_fleet(self.rules, seed) {
                    Some(fleet) => Ok(Some(fleet)),
                    None => Err(Failure::other(
                        "cannot draw a uniform fleet under these rules",
                    )),
                }
            }
        }
    }

    pub(super) fn flush_log(&self) -> Result<(), Failure> {
        self.log.as_ref().map_or(Ok(()), |log| log.flush())
    }
}
