//! Measures how many shots the engine needs to sink fleets of a given kind.

use std::io::Write;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::engine::host::Random;
use crate::engine::player::{Engine, Error, Limit, Setting, ShotRequest};
use crate::engine::rules::{Cell, Rules};
use crate::engine::strategy::FleetStyle;
use crate::hosts::support::{Failure, Moments, derive_seed, progress_bar};

const HISTOGRAM_BARS: usize = 24;
const HISTOGRAM_WIDTH: usize = 50;

#[derive(Clone)]
pub(crate) struct Simulation {
    pub rules: Rules,
    pub games: u64,
    pub seed: u64,
    pub settings: Vec<Setting>,
    pub limit: Limit,
    /// Shoot at the likeliest cell of the heat map, as a yardstick.
    pub likeliest: bool,
    /// Compare `left` with how the games turn out.
    pub calibrate: bool,
    /// Each takes an equal stretch of a series.
    pub fleets: Vec<FleetStyle>,
    pub series: Option<Series>,
}

/// Games in a row against one opponent, from whom the engine learns.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    pub games: u64,
    /// The first games, which are played but not counted.
    pub warm_up: u64,
    pub same_fleet: bool,
}

const SINGLE_GAME: Series = Series {
    games: 1,
    warm_up: 0,
    same_fleet: false,
};

#[derive(Clone, Copy)]
pub(crate) struct Played {
    shots: usize,
    thinking: Duration,
    /// The first estimate of the shots left less the truth, and the same for the middle of the game.
    overestimate: [f64; 2],
}

impl Simulation {
    fn series(&self) -> Series {
        self.series.unwrap_or(SINGLE_GAME)
    }

    /// The counted games, series by series. The outcome does not depend on the number of cores.
    pub fn run(&self) -> Result<Vec<Vec<Played>>, Failure> {
        let count = self.games.div_ceil(self.series().games);
        let bar = progress_bar(count.saturating_mul(self.series().games));
        let engines = || (Engine::new(), Engine::new());
        let played = (0..count)
            .into_par_iter()
            .map_init(engines, |engines, index| {
                self.play_series(engines, index, &bar)
            })
            .collect::<Result<_, _>>();
        bar.finish_and_clear();
        Ok(played?)
    }

    fn play_series(
        &self,
        (shooter, defender): &mut (Engine, Engine),
        index: u64,
        bar: &ProgressBar,
    ) -> Result<Vec<Played>, Error> {
        let series = self.series();
        if self.series.is_some() {
            *shooter = Engine::new();
            shooter.select_opponent(Some("series"))?;
        }
        self.settings
            .iter()
            .for_each(|&setting| shooter.set(setting));
        let mut play = |round: u64| {
            let game = index * series.games + round;
            defender.set_seed(derive_seed(
                self.seed,
                "fleet",
                if series.same_fleet { index } else { game },
            ));
            defender.set(Setting::Placement(
                self.fleets[(round * self.fleets.len() as u64 / series.games) as usize],
            ));
            defender.new_game(self.rules)?;
            defender.place()?;
            shooter.set_seed(derive_seed(self.seed, "shots", game));
            shooter.new_game(self.rules)?;
            self.sink(shooter, defender, game).inspect(|_| bar.inc(1))
        };
        let played: Vec<Played> = (0..series.games).map(&mut play).collect::<Result<_, _>>()?;
        Ok(played[series.warm_up as usize..].to_vec())
    }

    fn sink(
        &self,
        shooter: &mut Engine,
        defender: &mut Engine,
        game: u64,
    ) -> Result<Played, Error> {
        let (mut thinking, mut estimates) = (Duration::ZERO, Vec::new());
        let search = ShotRequest {
            limit: self.limit,
            cells: &[],
            with_candidates: self.calibrate,
            stop: &|| false,
        };
        let mut ties = Random::seed_from_u64(derive_seed(self.seed, "ties", game));
        while !shooter.seen().is_over() {
            let started = Instant::now();
            let (cell, candidates) = if self.likeliest {
                (likeliest_cell(shooter, &mut ties)?, Vec::new())
            } else {
                shooter
                    .go(&search)
                    .map(|advice| (advice.best, advice.candidates))?
            };
            thinking += started.elapsed();
            estimates.extend(candidates.first().map(|best| {
                (
                    shooter.seen().decks_left(),
                    shooter.history().len() as f64 + best.left,
                )
            }));
            shooter.record(cell, defender.fire(cell)?)?;
        }
        let shots = shooter.history().len();
        let overestimate = |decks| {
            estimates
                .iter()
                .find(|&&(left, _)| left <= decks)
                .map_or(0.0, |(_, total)| total - shots as f64)
        };
        Ok(Played {
            shots,
            thinking,
            overestimate: [self.rules.decks(), self.rules.decks() / 2].map(overestimate),
        })
    }

    pub fn report(&self, played: &[Vec<Played>], output: &mut impl Write) -> std::io::Result<()> {
        let mut shots: Vec<usize> = played.iter().flatten().map(|game| game.shots).collect();
        shots.sort_unstable();
        let (mean, games) = (by_series(played, |game| game.shots as f64), shots.len());
        let thinking: Duration = played.iter().flatten().map(|game| game.thinking).sum();
        writeln!(
            output,
            "games {games}\nmean {:.3}",
            mean.mean().unwrap_or_default()
        )?;
        writeln!(
            output,
            "standard error {}",
            mean.error()
                .map_or("-".into(), |error| format!("{error:.3}"))
        )?;
        writeln!(
            output,
            "median {}",
            (shots[(games - 1) / 2] + shots[games / 2]) as f64 / 2.0
        )?;
        writeln!(
            output,
            "ms a move {:.3}",
            thinking.as_secs_f64() * 1e3 / shots.iter().sum::<usize>() as f64
        )?;
        for (index, when) in ["at the start", "with half the decks hit"]
            .into_iter()
            .enumerate()
            .filter(|_| self.calibrate)
        {
            writeln!(
                output,
                "left less the truth, {when} {:.3}",
                by_series(played, |game| game.overestimate[index])
            )?;
        }
        histogram(&shots, output)
    }
}

/// The games of one series depend on each other, so the error comes from the series' means.
fn by_series(played: &[Vec<Played>], figure: impl Fn(&Played) -> f64) -> Moments {
    played
        .iter()
        .filter_map(|series| series.iter().map(&figure).collect::<Moments>().mean())
        .collect()
}

/// The shots of one run less those of another on the same fleets.
pub(crate) fn difference(run: &[Vec<Played>], base: &[Vec<Played>]) -> Moments {
    let mean = |series: &Vec<Played>| {
        series.iter().map(|game| game.shots as f64).sum::<f64>() / series.len() as f64
    };
    run.iter()
        .zip(base)
        .map(|(run, base)| mean(run) - mean(base))
        .collect()
}

fn likeliest_cell(engine: &mut Engine, random: &mut Random) -> Result<Cell, Error> {
    let chances: Vec<f64> = engine.heat_map()?.rows().flatten().copied().collect();
    let (unshot, chance) = (engine.seen().unshot(), |cell| {
        chances[engine.rules().index(cell)]
    });
    let best = unshot.cells().map(chance).fold(0.0, f64::max);
    let ties: Vec<Cell> = unshot
        .cells()
        .filter(|&cell| chance(cell) > best - 1e-12)
        .collect();
    Ok(ties.choose(random).copied().unwrap_or(Cell::at(0, 0)))
}

fn histogram(sorted: &[usize], output: &mut impl Write) -> std::io::Result<()> {
    let (least, most) = (sorted[0], sorted[sorted.len() - 1]);
    let width = (most - least + 1).div_ceil(HISTOGRAM_BARS);
    let mut bars = vec![0usize; (most - least) / width + 1];
    sorted
        .iter()
        .for_each(|shots| bars[(shots - least) / width] += 1);
    let tallest = bars.iter().copied().max().unwrap_or(1);
    for (games, from) in bars.into_iter().zip((least..).step_by(width)) {
        let shots = if width == 1 {
            from.to_string()
        } else {
            format!("{from}-{}", from + width - 1)
        };
        writeln!(
            output,
            "{}",
            format!(
                "{shots:>8} {games:>7} {}",
                "#".repeat((games * HISTOGRAM_WIDTH).div_ceil(tallest))
            )
            .trim_end()
        )?;
    }
    Ok(())
}
