//! `match`, `report` and `check`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::engines::Engines;
use super::values;
use crate::engine::rules::Rules;
use crate::hosts::client::{Log, adopt_orphans};
use crate::hosts::referee::setup::{Fleets, Pairing, Repeat, Setup, Shard};
use crate::hosts::referee::statistics::Sprt;
use crate::hosts::referee::summary::Summary;
use crate::hosts::referee::{check, report, tournament};
use crate::hosts::support::{Failure, warn};

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 1_000_000;

/// Referee games between two or more engines
#[derive(Args)]
#[command(
    after_help = "Example:\n  dreadfish match --engine name=ours option.Level=9 --engine cmd=python3 arg=bot.py \
        --rules russian --games 1000"
)]
pub(super) struct Match {
    #[command(flatten)]
    engines: Engines,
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
    repeat: Repeat,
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

impl Match {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let (json, cores) = (
            self.json,
            std::thread::available_parallelism().map_or(1, usize::from),
        );
        let contest = self.into_match()?;
        if contest.concurrency > cores {
            warn(format!(
                "warning: --concurrency {} exceeds the {cores} cores, so engines may lose on time",
                contest.concurrency
            ));
        }
        adopt_orphans();
        print(&contest.run()?, json, output)
    }

    fn into_match(self) -> Result<tournament::Match, Failure> {
        let (engines, sprt) = (
            self.engines.all()?,
            self.sprt
                .as_deref()
                .map(Sprt::parse)
                .transpose()
                .map_err(Failure::Usage)?,
        );
        let absolute = |path: &Option<PathBuf>| {
            path.as_ref()
                .and_then(|path| std::path::absolute(path).ok())
        };
        let misuse = [
            (engines.len() < 2, "a match needs at least two --engine"),
            (
                engines.len() > 2 && sprt.is_some(),
                "--sprt compares exactly two engines",
            ),
            (
                self.log.is_some()
                    && [&self.record, &self.fleets]
                        .map(absolute)
                        .contains(&absolute(&self.log)),
                "--log needs a file of its own",
            ),
        ];
        if let Some((_, message)) = misuse.into_iter().find(|&(wrong, _)| wrong) {
            return Err(Failure::Usage(message.into()));
        }
        let fleets = match &self.fleets {
            None => Fleets::Own,
            Some(path) if path.as_os_str().eq_ignore_ascii_case("uniform") => Fleets::Uniform,
            Some(path) => Fleets::read(path, self.rules)?,
        };
        let Match {
            seed,
            repeat,
            movetime,
            tournament,
            learn,
            ..
        } = self;
        Ok(tournament::Match {
            rules: self.rules,
            has_started: engines.iter().map(|_| false.into()).collect(),
            setup: Setup {
                engines,
                seed,
                fleets: fleets.label(),
                repeat,
                movetime,
                tournament,
                learn,
                sprt,
            },
            fleets,
            games: self.games.unwrap_or(if sprt.is_some() {
                DEFAULT_SPRT_GAMES
            } else {
                DEFAULT_GAMES
            }),
            shard: self.shard.unwrap_or(Shard {
                number: 1,
                count: 1,
            }),
            concurrency: self.concurrency.into(),
            per_move: Duration::from_millis(
                movetime.map_or(self.timeout, |millis| millis + self.margin),
            ),
            startup: Duration::from_millis(self.startup),
            log: self
                .log
                .as_deref()
                .map(Log::append_to)
                .transpose()?
                .map(Arc::new),
            record: self.record,
            resume: self.resume,
        })
    }
}

/// Replay recorded games to check them, and sum them up
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish report part-1.jsonl part-2.jsonl")]
pub(super) struct Report {
    /// Files that --record wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
}

impl Report {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        print(&report::merge(&self.files)?, self.json, output)
    }
}

fn print(summary: &Summary, json: bool, output: &mut impl Write) -> Result<(), Failure> {
    Ok(if json {
        writeln!(output, "{}", summary.to_json())
    } else {
        write!(output, "{summary}")
    }?)
}

/// Test whether an engine speaks the protocol
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish check --engine cmd=python3 arg=docs/starter_bot.py")]
pub(super) struct Check {
    #[command(flatten)]
    engines: Engines,
    /// The limit on each reply
    #[arg(long, value_name = "MS", default_value_t = 5000, value_parser = values::millis())]
    timeout: u64,
}

impl Check {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        adopt_orphans();
        match check::run(
            &self.engines.single()?,
            Duration::from_millis(self.timeout),
            output,
        ) {
            // The exit code is the verdict, so a closed output must not pass for success.
            Err(Failure::Terminal(error)) => {
                Err(Failure::other(format!("the check was cut short: {error}")))
            }
            verdict => verdict,
        }
    }
}
