//! `fit`.

use std::io::Write;

use clap::{Args, Subcommand};

use super::flags;
use crate::engine::rules::{Preset, Rules};
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::lab::fit::{
    Progress, fit_aim, fit_chances, fit_hiding, fit_human, fit_left, fit_safe,
};
use crate::hosts::output::progress_bar;

/// Derive one of the engine's fitted tables again, and print it
#[derive(Subcommand)]
#[command(after_help = "Example:\n  dreadfish fit human")]
pub(super) enum FitArgs {
    /// Level 9's aim and its estimates of the shots left, by self-play
    #[command(after_help = "Example:\n  dreadfish fit aim --rules classic --games 10000")]
    Aim {
        /// A preset, or the keywords of `newgame` [default: only the estimates, from games of all kinds]
        #[arg(long, value_parser = basic_rules)]
        rules: Option<Rules>,
        #[command(flatten)]
        run: FitFlags,
    },
    /// Level 9's own fleets, against a seeker who knows their odds
    #[command(after_help = "Example:\n  dreadfish fit hiding --rules classic --games 100000")]
    Hiding {
        /// A preset, or the keywords of `newgame`, for a square board
        #[arg(long, value_parser = basic_rules)]
        rules: Rules,
        #[command(flatten)]
        run: FitFlags,
    },
    /// What safe play guards against, from games against the adversary of `exploit`
    #[command(after_help = "Example:\n  dreadfish fit safe --rules classic --games 20000")]
    Safe {
        /// A preset, or the keywords of `newgame`
        #[arg(long, value_parser = flags::rules)]
        rules: Rules,
        #[command(flatten)]
        run: FitFlags,
    },
    /// Where people put their ships
    #[command(after_help = "Example:\n  dreadfish fit human")]
    Human,
    /// The factors that make the estimates of the shots left right on average
    #[command(after_help = "Example:\n  dreadfish fit left")]
    Left,
    /// The weights of the chance to win that a review shows
    #[command(after_help = "Example:\n  dreadfish fit chances --games 2000")]
    Chances(FitFlags),
    /// The ratings of the levels on an arena's usual ladders
    #[cfg(feature = "gui")]
    #[command(after_help = "Example:\n  dreadfish fit anchors")]
    Anchors,
}

#[derive(Args)]
pub(super) struct FitFlags {
    /// How many games to learn from
    #[arg(long, value_parser = flags::at_least_one())]
    games: u64,
    /// Repeats a run
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn basic_rules(text: &str) -> Result<Rules, AnyError> {
    let rules = flags::rules(text)?;
    if !rules.is_basic() {
        return Err("tables are fitted under size, fleet, touch and again alone, and serve the other rules too".into());
    }
    Ok(rules)
}

impl FitArgs {
    /// Prints the table, which starts with the command that prints it again.
    pub fn run(self, output: &mut impl Write) -> Result<(), Failure> {
        let (arguments, table) = match self {
            FitArgs::Human => ("human".into(), fit_human()),
            FitArgs::Safe { rules, run } => {
                let table =
                    run.with_progress_bar(|report| fit_safe(rules, run.games, run.seed, report));
                (run.arguments("safe", Some(rules)), table)
            }
            FitArgs::Left => ("left".into(), fit_left()?),
            FitArgs::Chances(run) => (
                run.arguments("chances", None),
                fit_chances(run.games, run.seed)?,
            ),
            #[cfg(feature = "gui")]
            FitArgs::Anchors => ("anchors".into(), crate::hosts::arena::anchors::table()?),
            FitArgs::Aim { rules, run } => {
                let table =
                    run.with_progress_bar(|report| fit_aim(rules, run.games, run.seed, report));
                (run.arguments("aim", rules), table)
            }
            FitArgs::Hiding { rules, run } => {
                if rules.rows() != rules.cols() {
                    return Err(Failure::usage("fit hiding needs a square board"));
                }
                let table =
                    run.with_progress_bar(|report| fit_hiding(rules, run.games, run.seed, report));
                (run.arguments("hiding", Some(rules)), table)
            }
        };
        Ok(write!(
            output,
            "# cargo run --release --features fit -- fit {arguments}\n{table}"
        )?)
    }
}

impl FitFlags {
    fn with_progress_bar(&self, fit: impl FnOnce(&dyn Fn(Progress)) -> String) -> String {
        let bar = progress_bar(self.games);
        let table = fit(&|progress| {
            bar.set_position(progress.games);
            bar.set_message(format!("{:.2} shots", progress.mean_shots));
        });
        bar.finish_and_clear();
        table
    }

    fn arguments(&self, table: &str, rules: Option<Rules>) -> String {
        let rules_flag = rules.map(|rules| {
            match Preset::with_layouts_of(&rules).filter(|preset| preset.rules() == rules) {
                Some(preset) => format!(" --rules {preset}"),
                None => format!(" --rules '{rules}'"),
            }
        });
        let FitFlags { games, seed } = self;
        format!(
            "{table}{} --games {games} --seed {seed}",
            rules_flag.unwrap_or_default()
        )
    }
}

#[test]
#[ignore = "slow"]
fn the_fitted_tables_can_be_derived() {
    let table = |arguments: FitArgs| {
        let mut output = Vec::new();
        assert!(arguments.run(&mut output).is_ok());
        String::from_utf8(output).unwrap()
    };
    let run = |games| FitFlags { games, seed: 1 };
    let human = include_str!("../../engine/strategy/fitted/human.txt");
    assert_eq!(table(FitArgs::Human), human.replace('\r', ""));

    let shape = |table: &str| -> Vec<usize> {
        let rows = table.lines().skip(1);
        rows.map(|row| row.split(' ').count()).collect()
    };
    let aim = table(FitArgs::Aim {
        rules: flags::rules("compact").ok(),
        run: run(128),
    });
    let built_in = include_str!("../../engine/strategy/fitted/aim-classic.txt");
    assert_eq!(shape(&aim), shape(built_in));

    let hiding = table(FitArgs::Hiding {
        rules: Rules::new(3, 3, &[2]).unwrap(),
        run: run(1000),
    });
    let rows = hiding.lines().filter(|row| row.starts_with("2 "));
    assert_eq!(rows.count(), 2);

    let safe = table(FitArgs::Safe {
        rules: Rules::new(6, 6, &[3, 2]).unwrap(),
        run: run(6400),
    });
    assert_eq!(
        shape(&safe),
        shape(include_str!(
            "../../engine/strategy/fitted/safe-classic.txt"
        ))
    );
    // A shooter who assumes uniform fleets comes to the corners last, so they must gain weight.
    let for_ships_of_2: Vec<&str> = safe.lines().nth(3).unwrap().split(' ').collect();
    assert!(for_ships_of_2[1].parse::<f64>().unwrap() > 0.05, "{safe}");
}
