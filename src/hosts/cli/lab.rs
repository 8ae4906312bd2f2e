//! `bench` and `simulate`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use rayon::ThreadPoolBuilder;

use super::flags;
use crate::engine::player::{Limit, Options};
use crate::engine::rules::Rules;
use crate::engine::strategy::{FleetStyle, Prior, TOP_LEVEL};
use crate::hosts::failure::Failure;
use crate::hosts::lab::runs::SimulationReport;
use crate::hosts::lab::simulate::{Series, Simulation, total_length};
use crate::hosts::lab::{bench, rule_costs, worst_cases};
use crate::hosts::output::print_json;

/// Time the solver, and print a signature of what the engine does
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish bench tests/positions/classic-games.txt")]
pub(super) struct BenchArgs {
    /// Lines of `RULES | RESULTS`, optionally with `| LAYOUTS | COUNT FOR EACH CELL` to check
    /// [default: a game on each preset]
    positions: Option<PathBuf>,
    /// Instead, time this many classic games under each `tell` and `answers`, on the same fleets
    #[arg(long, value_name = "GAMES", conflicts_with = "positions", value_parser = flags::at_least_one())]
    compare_rules: Option<u64>,
    /// Instead, time the hardest cases that are known for `go`, `heatmap` and `place`
    #[arg(long, conflicts_with_all = ["positions", "compare_rules"])]
    worst: bool,
}

impl BenchArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        match (&self.positions, self.compare_rules) {
            (Some(path), _) => bench::from_file(path, output),
            (None, Some(games)) => rule_costs::compare(games, output),
            (None, None) if self.worst => worst_cases::time_all(output),
            (None, None) => bench::built_in(output),
        }
    }
}

/// Measure how many shots, or turns of a salvo, the engine needs, on all cores
#[derive(Args)]
#[command(
    after_help = "Example:\n  dreadfish simulate --rules classic --level 9 --games 1000 --seed 1"
)]
pub(super) struct SimulateArgs {
    /// A preset, or the keywords of `newgame`
    #[arg(long, default_value = "classic", value_parser = flags::rules)]
    rules: Rules,
    /// The shooter's strength, 1 to 9
    #[arg(long, default_value_t = TOP_LEVEL, value_parser = flags::level())]
    level: u8,
    /// How many games to play; with --learn, rounded up to whole series
    #[arg(long, default_value_t = 1000, value_parser = flags::at_least_one())]
    games: u64,
    /// Repeats a run [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// How the fleets are drawn; with --learn, a list splits each series into equal stretches
    #[arg(
        long,
        default_value = "uniform",
        value_delimiter = ',',
        ignore_case = true
    )]
    #[arg(value_parser = flags::one_of::<FleetStyle>())]
    fleets: Vec<FleetStyle>,
    /// What the shooter assumes about them
    #[arg(long, default_value = "uniform", ignore_case = true, value_parser = flags::one_of::<Prior>())]
    prior: Prior,
    /// Work for each shot; a list plays the same fleets with each and compares them with the first
    #[arg(long, value_delimiter = ',', value_name = "N")]
    nodes: Vec<u64>,
    /// Time for each shot, played after any --nodes
    #[arg(long, value_delimiter = ',', value_name = "MS")]
    movetime: Vec<u64>,
    /// The shooter's Threads; games then share fewer cores
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Shoot at the likeliest cell or head instead, as a yardstick: by the heat map, or with --nodes by the odds of go
    #[arg(long, conflicts_with_all = ["level", "movetime", "calibrate"])]
    likeliest: bool,
    /// Compare the engine's estimates of the shots left with the truth
    #[arg(long)]
    calibrate: bool,
    /// Take the luck of the answers out of the mean, which then needs far fewer games; it counts every position
    #[arg(long, conflicts_with_all = ["fleets", "learn", "exhaustive"])]
    without_luck: bool,
    /// Play every layout of a small board once, for an exact mean
    #[arg(long, conflicts_with_all = ["games", "fleets", "likeliest", "calibrate", "learn"])]
    exhaustive: bool,
    /// Play series of this many games, each against one opponent from whom the engine learns
    #[arg(long, value_name = "GAMES", value_parser = flags::at_least_one())]
    learn: Option<u64>,
    /// Leave the first games of each series out of the figures
    #[arg(long, value_name = "GAMES", default_value_t = 0, requires = "learn")]
    warm_up: u64,
    /// Use one fleet for a whole series
    #[arg(long, requires = "learn")]
    same_fleet: bool,
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
}

impl SimulateArgs {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let mut simulation = self.simulation()?;
        let games_at_once = (rayon::current_num_threads() / usize::from(self.threads)).max(1);
        let pool = ThreadPoolBuilder::new().num_threads(games_at_once).build();
        let pool = pool.map_err(Failure::other)?;
        let mut report = SimulationReport::new(&simulation);
        if !self.json {
            report.print_heading(output)?;
        }
        let mut first = None;
        for limit in self.limits() {
            simulation.limit = limit;
            if self.exhaustive {
                let (layouts, total) = total_length(&simulation)?;
                report.add_exhaustive(limit, layouts, total);
            } else {
                let results = pool.install(|| simulation.run())?;
                report.add(limit, results.figures(first.as_ref()));
                first.get_or_insert(results);
            }
            if !self.json {
                report.print_last_run(output)?;
            }
        }
        if self.json {
            print_json(&report, output)?;
        }
        Ok(())
    }

    fn simulation(&self) -> Result<Simulation, Failure> {
        if self.learn.is_some_and(|games| games <= self.warm_up) {
            return Err(Failure::usage(
                "--warm-up leaves no game of a series to count",
            ));
        }
        if self.learn.is_none() && self.fleets.len() > 1 {
            return Err(Failure::usage("a list of --fleets needs --learn"));
        }
        if self.without_luck && (self.rules.has_volleys() || self.rules.has_salvo()) {
            return Err(Failure::usage(
                "--without-luck needs rules without a salvo or volleys",
            ));
        }
        Ok(Simulation {
            rules: self.rules,
            games: self.games,
            seed: self.seed.unwrap_or_else(rand::random),
            options: Options {
                level: self.level,
                threads: self.threads.into(),
                prior: self.prior,
                ..Options::default()
            },
            limit: Limit::Default,
            likeliest: self.likeliest,
            calibrate: self.calibrate,
            without_luck: self.without_luck,
            fleets: self.fleets.clone(),
            series: self.learn.map(|games| Series {
                games,
                warm_up: self.warm_up,
                same_fleet: self.same_fleet,
            }),
        })
    }

    fn limits(&self) -> Vec<Limit> {
        let nodes = self.nodes.iter().copied().map(Limit::Nodes);
        let times = self.movetime.iter().copied().map(Duration::from_millis);
        let limits: Vec<Limit> = nodes.chain(times.map(Limit::Time)).collect();
        if limits.is_empty() {
            vec![Limit::Default]
        } else {
            limits
        }
    }
}
