//! `match`, `report` and `check`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::engines::EngineFlags;
use super::{interrupt, values};
use crate::engine::host::Host;
use crate::engine::rules::Rules;
use crate::games::record::{Pairing, RepeatPenalty, Setup};
use crate::games::statistics::Sprt;
use crate::games::summary::Summary;
use crate::hosts::failure::Failure;
use crate::hosts::files::Log;
use crate::hosts::output::warn;
use crate::hosts::process::adopt_orphans;
use crate::hosts::referee::{Conditions, Fleets, Match, Shard, check, merge, print_standings};
use crate::hosts::system::system;

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;

/// Referee games between two or more engines
#[derive(Args)]
#[command(
    after_help = "Example:\n  dreadfish match --engine name=ours option.Level=9 --engine cmd=python3 arg=bot.py \
        --rules russian --games 1000"
)]
pub(super) struct MatchArgs {
    #[command(flatten)]
    engines: EngineFlags,
    /// A preset, or the keywords of `newgame`
    #[arg(long, default_value = "classic", value_parser = values::rules)]
    rules: Rules,
    /// Games for each pair of engines [default: 100, or 1000000 with --sprt]
    #[arg(long, value_parser = values::at_least_one())]
    games: Option<u64>,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Repeats a match between engines that have the option Seed
    #[arg(long)]
    seed: Option<u64>,
    /// The time for a move, sent with each `go`
    #[arg(long, value_name = "MS", value_parser = values::millis())]
    movetime: Option<u64>,
    /// How far a move may overrun --movetime
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = values::millis())]
    margin: u64,
    /// The limit on a move when there is no --movetime
    #[arg(long, value_name = "MS", default_value_t = 10_000, value_parser = values::millis())]
    timeout: u64,
    /// The limit on starting up, and on each reply before the first shot
    #[arg(long, value_name = "MS", default_value_t = 10_000, value_parser = values::millis())]
    startup: u64,
    /// Have both sides shoot at the same fleets: drawn uniformly, or one to a line of FILE
    #[arg(long, value_name = "uniform|FILE")]
    fleets: Option<PathBuf>,
    /// What a repeated shot loses
    #[arg(long, default_value = "forfeit", ignore_case = true)]
    repeat: RepeatPenalty,
    /// Who plays whom among more than two engines
    #[arg(long, default_value = "round-robin", ignore_case = true)]
    tournament: Pairing,
    /// Stop once it is clear whether the first engine is elo0 or elo1 stronger: elo0=E elo1=E [alpha=0.05] [beta=0.05]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., conflicts_with = "shard")]
    sprt: Option<Vec<String>>,
    /// Let engines learn from game to game; each pairing is played in order
    #[arg(long, conflicts_with_all = ["shard", "sprt", "resume", "fleets"])]
    learn: bool,
    /// Append a line of JSON for each game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play only the games that the --record file lacks
    #[arg(long, requires = "record")]
    resume: bool,
    /// Play only part I of N, counted from 1; `report` merges the parts
    #[arg(long, value_name = "I/N", value_parser = values::shard)]
    shard: Option<Shard>,
    /// Append the whole dialogue
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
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
        print(&contest.run()?, self.json, output)
    }

    fn to_match(&self) -> Result<Match, Failure> {
        let conditions = self.conditions()?;
        let usual_games = if conditions.setup.sprt.is_some() {
            DEFAULT_SPRT_GAMES
        } else {
            DEFAULT_GAMES
        };
        Ok(Match {
            conditions,
            games: self.games.unwrap_or(usual_games),
            shard: self.shard.unwrap_or(Shard::WHOLE),
            concurrency: self.concurrency.into(),
            record: self.record.clone(),
            resume: self.resume,
        })
    }

    fn conditions(&self) -> Result<Conditions, Failure> {
        let engines = self.engines.all()?;
        let sprt = self.sprt.as_deref().map(Sprt::parse).transpose();
        let sprt = sprt.map_err(|error| Failure::usage(format!("--sprt {error}")))?;
        if engines.len() < 2 {
            return Err(Failure::usage("a match needs at least two --engine"));
        }
        if engines.len() > 2 && sprt.is_some() {
            return Err(Failure::usage("--sprt compares exactly two engines"));
        }
        if self.logs_to_a_file_in_use() {
            return Err(Failure::usage("--log needs a file of its own"));
        }

        let fleets = match &self.fleets {
            None => Fleets::Own,
            Some(path) if path.as_os_str().eq_ignore_ascii_case("uniform") => Fleets::Uniform,
            Some(path) => Fleets::read(path, self.rules)?,
        };
        let setup = Setup {
            engines,
            seed: self.seed,
            fleets: fleets.label(),
            repeat: self.repeat,
            movetime: self.movetime,
            tournament: self.tournament,
            learn: self.learn,
            sprt,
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

    fn logs_to_a_file_in_use(&self) -> bool {
        let absolute = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
        let in_use = [absolute(&self.record), absolute(&self.fleets)];
        self.log.is_some() && in_use.contains(&absolute(&self.log))
    }
}

/// Replay recorded games to check them, and sum them up
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish report part-1.jsonl part-2.jsonl")]
pub(super) struct ReportArgs {
    /// Files that --record wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

impl ReportArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        print(&merge(&self.files)?, self.json, output)
    }
}

fn print(summary: &Summary, json: bool, output: &mut impl Write) -> Result<(), Failure> {
    if json {
        writeln!(output, "{}", summary.to_json())?;
    } else {
        print_standings(summary, output)?;
    }
    Ok(())
}

/// Test whether an engine speaks the protocol
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish check --engine cmd=python3 arg=docs/starter_bot.py")]
pub(super) struct CheckArgs {
    #[command(flatten)]
    engines: EngineFlags,
    /// The limit on each reply
    #[arg(long, value_name = "MS", default_value_t = 5000, value_parser = values::millis())]
    timeout: u64,
}

impl CheckArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        interrupt::wind_up()?;
        adopt_orphans();
        let patience = Duration::from_millis(self.timeout);
        match check::run(&self.engines.single()?, patience, output) {
            // The exit code is the verdict, so a closed output must not pass for success.
            Err(Failure::Terminal(error)) => {
                Err(Failure::other(format!("the check was cut short: {error}")))
            }
            verdict => verdict,
        }
    }
}
