//! `bench`, `simulate` and `fit`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};

use super::values;
use crate::engine::player::{Limit, Setting};
use crate::engine::protocol::Go;
use crate::engine::rules::Rules;
use crate::engine::strategy::{FleetStyle, Prior, TOP_LEVEL};
use crate::hosts::lab::exhaustive::total_shots;
use crate::hosts::lab::simulate::{Series, Simulation, difference};
use crate::hosts::lab::{bench, fit};
use crate::hosts::support::{Failure, progress_bar};

/// Time the solver, and print a signature of what the engine does
#[derive(Args)]
#[command(after_help = "Example:\n  dreadfish bench tests/positions/classic-games.txt")]
pub(super) struct Bench {
    /// Lines of `RULES | RESULTS`, optionally with `| LAYOUTS | COUNT FOR EACH CELL` to check
    /// [default: a game on each preset]
    positions: Option<PathBuf>,
}

impl Bench {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        match &self.positions {
            Some(path) => bench::from_file(path, output),
            None => bench::built_in(output),
        }
    }
}

/// Measure how many shots the engine needs, on all cores
#[derive(Args)]
#[command(
    after_help = "Example:\n  dreadfish simulate --rules classic --level 9 --games 1000 --seed 1"
)]
pub(super) struct Simulate {
    /// A preset, or the keywords of `newgame`
    #[arg(long, default_value = "classic", value_parser = values::rules)]
    rules: Rules,
    /// The shooter's strength, 1 to 9
    #[arg(long, default_value_t = TOP_LEVEL, value_parser = values::level())]
    level: u8,
    /// How many games to play; with --learn, rounded up to whole series
    #[arg(long, default_value_t = 1000, value_parser = values::at_least_one())]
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
    #[arg(value_parser = values::one_of(&FleetStyle::NAMES))]
    fleets: Vec<FleetStyle>,
    /// What the shooter assumes about them
    #[arg(long, default_value = "uniform", ignore_case = true, value_parser = values::one_of(&Prior::NAMES))]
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
    /// Shoot at the likeliest cell of the exact heat map instead, as a yardstick
    #[arg(long, conflicts_with_all = ["level", "nodes", "movetime", "calibrate"])]
    likeliest: bool,
    /// Compare the engine's estimates of the shots left with the truth
    #[arg(long)]
    calibrate: bool,
    /// Play every layout of a small board once, for an exact mean
    #[arg(long, conflicts_with_all = ["games", "fleets", "likeliest", "calibrate", "learn"])]
    exhaustive: bool,
    /// Play series of this many games, each against one opponent from whom the engine learns
    #[arg(long, value_name = "GAMES", value_parser = values::at_least_one())]
    learn: Option<u64>,
    /// Leave the first games of each series out of the figures
    #[arg(long, value_name = "GAMES", default_value_t = 0, requires = "learn")]
    warm_up: u64,
    /// Use one fleet for a whole series
    #[arg(long, requires = "learn")]
    same_fleet: bool,
}

impl Simulate {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        if self.learn.is_some_and(|games| games <= self.warm_up) {
            return Err(Failure::Usage(
                "--warm-up leaves no game of a series to count".into(),
            ));
        }
        if self.learn.is_none() && self.fleets.len() > 1 {
            return Err(Failure::Usage("a list of --fleets needs --learn".into()));
        }
        let times = self
            .movetime
            .iter()
            .map(|&millis| Limit::Time(Duration::from_millis(millis)));
        let mut limits: Vec<Limit> = self
            .nodes
            .iter()
            .map(|&nodes| Limit::Nodes(nodes))
            .chain(times)
            .collect();
        limits.extend(limits.is_empty().then_some(Limit::Default));
        let mut simulation = Simulation {
            rules: self.rules,
            games: self.games,
            seed: self.seed.unwrap_or_else(rand::random),
            settings: vec![
                Setting::Level(self.level),
                Setting::Prior(self.prior),
                Setting::Threads(self.threads.into()),
            ],
            limit: Limit::Default,
            likeliest: self.likeliest,
            calibrate: self.calibrate,
            fleets: self.fleets,
            series: self.learn.map(|games| Series {
                games,
                warm_up: self.warm_up,
                same_fleet: self.same_fleet,
            }),
        };
        let at_once = (rayon::current_num_threads() / usize::from(self.threads)).max(1);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(at_once)
            .build()
            .map_err(Failure::other)?;
        let mut first: Option<Vec<_>> = None;
        writeln!(output, "seed {}\nrules {}", simulation.seed, self.rules)?;
        for limit in limits {
            let go = Go {
                limit,
                ..Go::default()
            };
            simulation.limit = limit;
            if self.exhaustive {
                let (layouts, shots) = total_shots(&simulation)?;
                writeln!(
                    output,
                    "{go}: layouts {layouts} shots {shots} mean {:.4}",
                    shots as f64 / layouts as f64
                )?;
                continue;
            }
            let played = pool.install(|| simulation.run())?;
            if let Some(first) = &first {
                writeln!(
                    output,
                    "\n{go}\nshots against the first {:.3}",
                    difference(&played, first)
                )?;
            }
            simulation.report(&played, output)?;
            first.get_or_insert(played);
        }
        Ok(())
    }
}

/// Derive one of the engine's fitted tables again, and print it
#[derive(Subcommand)]
#[command(after_help = "Example:\n  dreadfish fit human")]
pub(super) enum Fit {
    /// Level 9's aim and its estimates of the shots left, by self-play
    #[command(after_help = "Example:\n  dreadfish fit aim --rules classic --games 10000")]
    Aim {
        /// A preset, or the keywords of `newgame` [default: only the estimates, from games of all kinds]
        #[arg(long, value_parser = values::rules)]
        rules: Option<Rules>,
        #[command(flatten)]
        run: FitRun,
    },
    /// Level 9's own fleets, against a seeker who knows their odds
    #[command(after_help = "Example:\n  dreadfish fit hiding --rules classic --games 100000")]
    Hiding {
        /// A preset, or the keywords of `newgame`, for a square board
        #[arg(long, value_parser = values::rules)]
        rules: Rules,
        #[command(flatten)]
        run: FitRun,
    },
    /// Where people put their ships
    #[command(after_help = "Example:\n  dreadfish fit human")]
    Human,
}

#[derive(Args)]
pub(super) struct FitRun {
    /// How many games to learn from
    #[arg(long, value_parser = values::at_least_one())]
    games: u64,
    /// Repeats a run
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Fit {
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let named = |rules: Rules| {
            format!(
                " --rules {}",
                crate::engine::rules::Preset::with_layouts_of(&rules)
                    .map_or_else(|| format!("'{rules}'"), |preset| preset.to_string())
            )
        };
        let (arguments, table) = match self {
            Fit::Human => ("human".into(), fit::fit_human()),
            Fit::Aim { rules, run } => run.watch(
                &format!("aim{}", rules.map(named).unwrap_or_default()),
                |report| fit::fit_aim(rules, run.games, run.seed, report),
            ),
            Fit::Hiding { rules, .. } if rules.rows() != rules.cols() => {
                return Err(Failure::Usage("fit hiding needs a square board".into()));
            }
            Fit::Hiding { rules, run } => run.watch(&format!("hiding{}", named(rules)), |report| {
                fit::fit_hiding(rules, run.games, run.seed, report)
            }),
        };
        Ok(write!(output, "# dreadfish fit {arguments}\n{table}")?)
    }
}

impl FitRun {
    /// Runs `fit` under a progress bar. Returns the arguments that repeat it, and its table.
    fn watch(
        &self,
        what: &str,
        fit: impl FnOnce(&dyn Fn(fit::Progress)) -> String,
    ) -> (String, String) {
        let bar = progress_bar(self.games);
        let table = fit(&|fit::Progress {
                              games,
                              mean_shots: shots,
                          }| {
            bar.set_position(games);
            bar.set_message(format!("{shots:.2} shots"));
        });
        bar.finish_and_clear();
        (
            format!("{what} --games {} --seed {}", self.games, self.seed),
            table,
        )
    }
}
