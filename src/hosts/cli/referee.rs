//! `match`.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;

use super::engines::EntrantFlags;
use super::flags::ConditionFlags;
use super::report::print_summaries;
use super::{flags, interrupt};
use crate::engine::host::Host;
use crate::games::record::Pairing;
use crate::games::statistics::Sprt;
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;
use crate::hosts::process::adopt_orphans;
use crate::hosts::referee::{Conditions, Fleets, Match, Shard, USUAL_FAILURES_IN_A_ROW};
use crate::hosts::system::system;

/// The games of a series: enough to learn in, and few enough that a usual match has several series.
const DEFAULT_SERIES: u64 = 20;
const LONGEST_SERIES: u64 = 1_000_000;
const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;

/// Referee games between engines, or measure one alone
#[derive(Args)]
#[command(
    after_help = "Examples:\n  dreadfish match --engine name=ours option.Level=9 --engine cmd=python3 arg=bot.py \
        --rules russian --games 1000\n  dreadfish match --roster class.csv --record contest.jsonl --resume"
)]
pub(super) struct MatchArgs {
    #[command(flatten)]
    entrants: EntrantFlags,
    #[command(flatten)]
    conditions: ConditionFlags,
    /// Games for each pair of engines [default: 100, or 1000000 with --sprt]
    #[arg(long, value_parser = flags::at_least_one())]
    games: Option<u64>,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// So many games in a row for which two engines keep running, and may remember [default: 20]
    #[arg(long, value_name = "GAMES", value_parser = clap::value_parser!(u64).range(1..=LONGEST_SERIES))]
    #[arg(conflicts_with_all = ["shard", "sprt", "fleets", "paired"])]
    series: Option<u64>,
    /// Let no engine remember, as under --sprt, --paired, --fleets and --shard
    #[arg(long, conflicts_with_all = ["series", "learn"])]
    independent: bool,
    /// Have both sides shoot at the same fleets: one to a line of FILE, or drawn as uniform, hidden, human,
    /// border, central, packed or apart
    #[arg(long, value_name = "NAME|FILE")]
    fleets: Option<PathBuf>,
    /// Play each game's fleets again with the first move swapped, and count the two games as a pair
    #[arg(long)]
    paired: bool,
    /// Withdraw an engine that cannot start, or forfeits N games in a row, and play on; 0 is never
    /// [default: 10 with --roster, else 0]
    #[arg(long, value_name = "N")]
    withdraw_after: Option<u64>,

    /// Who plays whom among more than two engines
    #[arg(long, default_value = "round-robin", ignore_case = true)]
    tournament: Pairing,
    /// Stop once it is clear whether the first engine is elo0 or elo1 stronger: elo0=E elo1=E [alpha=0.05] [beta=0.05]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., conflicts_with = "shard")]
    sprt: Option<Vec<String>>,
    /// Also name the opponent and reveal each fleet; without --series, a pairing is one series
    #[arg(long, conflicts_with_all = ["shard", "sprt", "fleets", "paired"])]
    learn: bool,
    /// Append a line of JSON for each game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play only the games that the --record file lacks; engines may have left or come
    #[arg(long, requires = "record")]
    resume: bool,
    /// Play only part I of N, counted from 1; `report` merges the parts
    #[arg(long, value_name = "I/N", value_parser = flags::shard)]
    shard: Option<Shard>,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

impl MatchArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        interrupt::wind_up()?;
        let contest = self.to_match()?;
        let cores = system().cores();
        if contest.concurrency > cores {
            warn(format!(
                "warning: --concurrency {} exceeds the {cores} cores, so engines may lose on time",
                contest.concurrency
            ));
        }
        adopt_orphans();
        let outcome = contest.run()?;
        let mut standings = outcome.summary.standings.iter();
        let has_failures = standings.any(|standing| !standing.failures.0.is_empty());
        print_summaries(&[outcome.summary], self.json, output)?;
        if has_failures && !self.json {
            warn(
                "hint: dreadfish check names the usual causes of a failure, and --log keeps the dialogue",
            );
        }
        if interrupt::has_happened() {
            warn(match self.record {
                Some(_) => "interrupted; the same command with --resume plays the rest",
                None => "interrupted; these are the games so far",
            });
        }
        if !outcome.has_rivals {
            return Err(Failure::other(
                "too many engines have been withdrawn for the match to go on",
            ));
        }
        Ok(())
    }

    fn to_match(&self) -> Result<Match, Failure> {
        let conditions = self.conditions()?;
        let usual_games = if conditions.setup.sprt.is_some() {
            DEFAULT_SPRT_GAMES
        } else {
            DEFAULT_GAMES
        };
        let games = self.games.unwrap_or(usual_games);
        if self.paired && !games.is_multiple_of(2) {
            return Err(Failure::usage("--paired needs an even number of --games"));
        }
        let is_from_roster = self.entrants.roster.is_some();
        let withdraw_after = self
            .withdraw_after
            .or(is_from_roster.then_some(USUAL_FAILURES_IN_A_ROW));
        Ok(Match {
            conditions,
            games,
            is_from_roster,
            withdraw_after: withdraw_after.filter(|&forfeits| forfeits > 0),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            concurrency: self.concurrency.into(),
            record: self.record.clone(),
            resume: self.resume,
            leaves_series_open: self.series.is_none() && !self.independent && !self.learn,
        })
    }

    fn conditions(&self) -> Result<Conditions, Failure> {
        let engines = self.entrants.all()?;
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose();
        let sprt = sprt.map_err(|error| Failure::usage(format!("--sprt {error}")))?;
        if engines.is_empty() {
            return Err(Failure::usage("a match needs --engine or --roster"));
        }
        if engines.len() == 1 && self.paired {
            return Err(Failure::usage("--paired needs at least two engines"));
        }
        if engines.len() != 2 && sprt.is_some() {
            return Err(Failure::usage("--sprt compares exactly two engines"));
        }
        if self.logs_to_a_file_in_use() {
            return Err(Failure::usage("--log needs a file of its own"));
        }

        let fleets = match &self.fleets {
            None => Fleets::Own,
            Some(word) => Fleets::named(word, self.conditions.rules)?,
        };
        let series = self.series_among(engines.len());
        let mut conditions = self.conditions.for_engines(engines, fleets)?;
        let setup = &mut conditions.setup;
        setup.paired = self.paired;
        setup.tournament = self.tournament;
        setup.learn = self.learn;
        setup.series = series;
        setup.sprt = sprt;
        Ok(conditions)
    }

    /// The games of a series in a match of so many `engines`. `None` for independent games.
    fn series_among(&self, engines: usize) -> Option<NonZeroU64> {
        let is_a_measurement =
            self.sprt.is_some() || self.paired || self.fleets.is_some() || self.shard.is_some();
        let games = match self.series {
            Some(games) => games,
            None if self.learn => LONGEST_SERIES,
            None if self.independent || is_a_measurement || engines == 1 => 1,
            None => DEFAULT_SERIES,
        };
        NonZeroU64::new(games).filter(|_| games > 1 || self.learn)
    }

    fn logs_to_a_file_in_use(&self) -> bool {
        let absolute = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
        let in_use = [&self.record, &self.fleets, &self.entrants.roster].map(absolute);
        let log = &self.conditions.log;
        log.is_some() && in_use.contains(&absolute(log))
    }
}
