//! The flags of every tool that has engines play under the referee.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::values;
use crate::engine::rules::Rules;
use crate::games::client::EngineSpec;
use crate::games::record::{RepeatPenalty, Setup};
use crate::hosts::failure::Failure;
use crate::hosts::files::Log;
use crate::hosts::referee::{Conditions, Fleets};

pub(super) const DEFAULT_PATIENCE_MS: u64 = 10_000;

#[derive(Args)]
pub(super) struct ConditionFlags {
    /// A preset, or the keywords of `newgame`
    #[arg(long, default_value = "classic", value_parser = values::rules)]
    pub rules: Rules,
    /// Repeats a run of engines that have the option Seed
    #[arg(long)]
    pub seed: Option<u64>,
    /// The time for a move, sent with each `go`
    #[arg(long, value_name = "MS", value_parser = values::millis())]
    movetime: Option<u64>,
    /// The work for a move, sent with each `go`
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    nodes: Option<u64>,
    /// How far a move may overrun --movetime
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = values::millis())]
    margin: u64,
    /// The limit on a move when there is no --movetime
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_PATIENCE_MS, value_parser = values::millis())]
    timeout: u64,
    /// The limit on starting up, and on each reply before the first shot
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_PATIENCE_MS, value_parser = values::millis())]
    startup: u64,
    /// What a repeated shot loses
    #[arg(long, default_value = "forfeit", ignore_case = true)]
    repeat: RepeatPenalty,
    /// Append the whole dialogue, with the engines' standard error
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

impl ConditionFlags {
    /// For independent games, in which all the `engines` meet.
    pub fn for_engines(
        &self,
        engines: Vec<EngineSpec>,
        fleets: Fleets,
    ) -> Result<Conditions, Failure> {
        let setup = Setup {
            seed: self.seed,
            fleets: fleets.label(),
            repeat: self.repeat,
            movetime: self.movetime,
            nodes: self.nodes,
            ..Setup::among(engines)
        };
        let per_move = self
            .movetime
            .map_or(self.timeout, |millis| millis + self.margin);
        Ok(Conditions {
            rules: self.rules,
            setup,
            fleets,
            per_move: Duration::from_millis(per_move),
            startup: Duration::from_millis(self.startup),
            log: self.log.as_deref().map(Log::append_to).transpose()?,
        })
    }
}
