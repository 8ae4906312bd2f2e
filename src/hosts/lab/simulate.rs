//! Measures how many shots the engine needs: against fleets of a given kind, or against every
//! layout of a small board.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::luck::Luck;
use super::results::{SimulatedGame, SimulationResults};
use crate::engine::host::Random;
use crate::engine::player::{BestMove, Engine, Error, Limit, Options, Party, ShotRequest};
use crate::engine::rules::{Cell, Observations, Rules, Ship, Shooter};
use crate::engine::solver::{Budget, MILLISECOND, Solver, list_layouts};
use crate::engine::strategy::{FleetStyle, Prior};
use crate::games::seeds::derive_seed;
use crate::hosts::failure::Failure;
use crate::hosts::output::progress_bar;

/// Chances closer than this are equal.
const TIE: f64 = 1e-12;

#[derive(Clone)]
pub(crate) struct Simulation {
    pub rules: Rules,
    pub games: u64,
    pub seed: u64,
    /// The shooter's options.
    pub options: Options,
    pub limit: Limit,
    /// Shoot at the likeliest cell of the heat map, as a yardstick.
    pub likeliest: bool,
    /// Compare `left` with how the games turn out.
    pub calibrate: bool,
    /// Take the luck of the answers out of the mean.
    pub without_luck: bool,
    /// The styles of the fleets. Each style takes an equal stretch of a series.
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

/// What the engine expected at one moment of a game.
struct Estimate {
    hits_left: usize,
    shots_in_all: f64,
}

impl Simulation {
    fn series(&self) -> Series {
        self.series.unwrap_or(SINGLE_GAME)
    }

    /// What a game of so many `shots` counts for: its turns under a salvo, and otherwise its shots.
    /// Nobody shoots back, so all the shooter's ships stay afloat.
    fn length_of_game(&self, shots: usize) -> usize {
        shots.div_ceil(self.rules.salvo().shots(self.rules.fleet().len()))
    }

    /// The word for the unit of a game's length.
    pub fn unit(&self) -> &'static str {
        if self.rules.has_salvo() {
            "turns"
        } else {
            "shots"
        }
    }

    fn new_shooter(&self) -> Engine {
        let mut shooter = Engine::new();
        shooter.set_options(self.options);
        shooter
    }

    /// Plays all the games. The outcome does not depend on the number of cores.
    pub fn run(&self) -> Result<SimulationResults, Error> {
        let count = self.games.div_ceil(self.series().games);
        let bar = progress_bar(count.saturating_mul(self.series().games));
        let new_engines = || [self.new_shooter(), Engine::new()];
        let play = |[shooter, defender]: &mut [Engine; 2], index| {
            self.play_series(index, shooter, defender, &bar)
        };
        let series: Result<_, _> = (0..count)
            .into_par_iter()
            .map_init(new_engines, play)
            .collect();
        bar.finish_and_clear();
        Ok(SimulationResults {
            series: series?,
            has_estimates: self.calibrate,
        })
    }

    fn play_series(
        &self,
        index: u64,
        shooter: &mut Engine,
        defender: &mut Engine,
        bar: &ProgressBar,
    ) -> Result<Vec<SimulatedGame>, Error> {
        let series = self.series();
        if self.series.is_some() {
            *shooter = self.new_shooter();
            shooter.select_opponent(Some("series"))?;
        }
        let mut counted = Vec::new();
        for round in 0..series.games {
            let game = index * series.games + round;
            let stretch = round * self.fleets.len() as u64 / series.games;
            let fleet_number = if series.same_fleet { index } else { game };
            defender.set_options(Options {
                fleet_style: self.fleets[stretch as usize],
                prior: Prior::Uniform,
                ..Options::default()
            });
            defender.set_seed(derive_seed(self.seed, "fleet", fleet_number));
            defender.new_game(self.rules)?;
            defender.place()?;

            shooter.set_seed(derive_seed(self.seed, "shots", game));
            shooter.new_game(self.rules)?;
            let played = self.play_game(shooter, defender.fleet(), game)?;
            if round >= series.warm_up {
                counted.push(played);
            }
            bar.inc(1);
        }
        Ok(counted)
    }

    fn play_game(
        &self,
        shooter: &mut Engine,
        fleet: &[Ship],
        game: u64,
    ) -> Result<SimulatedGame, Error> {
        let request = ShotRequest::within(self.limit).with_candidates(usize::from(self.calibrate));
        let for_ties = &mut Random::seed_from_u64(derive_seed(self.seed, "ties", game));
        let mut thinking = Duration::ZERO;
        let mut estimates = Vec::new();
        let mut luck = Luck::default();
        let mut judge = self.without_luck.then(|| Solver::new(&self.rules));
        shooter.sink(fleet, |shooter| {
            let started = Instant::now();
            let advice = if self.likeliest {
                likeliest_cells(shooter, self.limit, for_ties)?
            } else {
                shooter.go(&request)?
            };
            thinking += started.elapsed();
            if let Some(best) = advice
                .candidates
                .iter()
                .min_by(|a, b| a.left.total_cmp(&b.left))
            {
                estimates.push(Estimate {
                    hits_left: shooter.seen().fewest_hits_left(),
                    shots_in_all: shooter.history().len() as f64 + best.left,
                });
            }
            if let Some(judge) = &mut judge {
                let told = shooter.seen().answers_to(advice.cells.clone(), fleet);
                luck.add(shooter.seen(), told.cells[0], told.answers[0], judge);
            }
            Ok::<_, Error>(advice.cells)
        })?;
        let shots = shooter.history().len();
        let overestimate_with = |hits_left| {
            let first = estimates
                .iter()
                .find(|estimate| estimate.hits_left <= hits_left);
            first.map_or(0.0, |estimate| estimate.shots_in_all - shots as f64)
        };
        Ok(SimulatedGame {
            length: self.length_of_game(shots),
            luck,
            thinking,
            overestimate_at_start: overestimate_with(self.rules.hits_to_win()),
            overestimate_halfway: overestimate_with(self.rules.hits_to_win() / 2),
        })
    }
}

/// The chance that a shot at each cell is one that the game needs. Under a `limit` the chances are
/// those that `go` finds within it, for boards on which a heat map takes too long.
fn chances_for_yardstick(engine: &mut Engine, limit: Limit) -> Result<Vec<f64>, Error> {
    let rules = *engine.rules();
    let map = if rules.shapes().all(|shape| shape.head().is_some()) {
        engine.heat_map_of_heads()?
    } else if limit == Limit::Default {
        engine.heat_map()?
    } else {
        let mut chances = vec![0.0; rules.area()];
        for candidate in engine
            .go(&ShotRequest::within(limit).with_candidates(rules.area()))?
            .candidates
        {
            chances[rules.index(candidate.cell)] = candidate.chance;
        }
        return Ok(chances);
    };
    Ok(map.rows().flatten().copied().collect())
}

fn likeliest_cells(
    engine: &mut Engine,
    limit: Limit,
    random: &mut Random,
) -> Result<BestMove, Error> {
    let chances = chances_for_yardstick(engine, limit)?;
    let chance = |cell| chances[engine.rules().index(cell)];
    let mut unchosen = engine.seen().unshot();
    let mut cells = Vec::new();
    for _ in 0..engine.volley_size(None, unchosen.count())? {
        let most = unchosen.cells().map(chance).fold(0.0, f64::max);
        let ties: Vec<Cell> = unchosen
            .cells()
            .filter(|&cell| chance(cell) > most - TIE)
            .collect();
        let best = *ties
            .choose(random)
            .expect("a volley is no larger than the cells left");
        unchosen.remove(best);
        cells.push(best);
    }
    Ok(BestMove {
        cells,
        candidates: Vec::new(),
        turns: None,
    })
}

const MOST_LAYOUTS: usize = 1_000_000;
const LISTING_STEPS: u64 = 5000 * MILLISECOND;

/// The number of layouts of a small board, and the total length of one game against each of them.
/// These give the exact mean of the engine's play: one strategy against every layout.
pub(crate) fn total_length(simulation: &Simulation) -> Result<(usize, usize), Failure> {
    let nothing_seen = Observations::new(simulation.rules);
    let Some(layouts) = list_layouts(&nothing_seen, MOST_LAYOUTS, &mut Budget::new(LISTING_STEPS))
    else {
        return Err(Failure::usage(format!(
            "--exhaustive is for rules with at most {MOST_LAYOUTS} layouts"
        )));
    };
    let mut engine = simulation.new_shooter();
    engine.set_seed(simulation.seed);
    engine.new_game(simulation.rules)?;
    Ok((layouts.len(), sink_all(&mut engine, simulation, layouts)?))
}

fn sink_all(
    engine: &mut Engine,
    simulation: &Simulation,
    mut layouts: Vec<Vec<Ship>>,
) -> Result<usize, Error> {
    if engine.seen().is_over() {
        return Ok(layouts.len() * simulation.length_of_game(engine.history().len()));
    }
    let seen = engine.seen().clone();
    let shots = engine.volley_size(None, seen.unshot().count())?;
    let cells = engine.best_volley(shots, simulation.limit)?;
    let answers_of = |layout: &Vec<Ship>| seen.answers_to(cells.clone(), layout).answers;
    let mut total = 0;
    while let Some(answers) = layouts.first().map(answers_of) {
        let alike = layouts
            .extract_if(.., |layout| answers_of(layout) == answers)
            .collect();
        engine.record_volley(&cells, &answers)?;
        total += sink_all(engine, simulation, alike)?;
        engine.undo(Some(Party::Engine))?;
    }
    Ok(total)
}
