//! Looks for the fleet that costs an engine the most shots. It sees nothing of the engine but how
//! long its games last.
//!
//! One game says little about a fleet, but something about each of its placements. So fleets are
//! drawn from a model that moves toward whatever has lasted long. A model settles on the first good
//! fleet that it finds, so several models learn apart, and then go on as one. The last fleets race,
//! and the winner is measured on new games, which had no part in choosing it.

mod model;
mod range;

use rand::{RngExt, SeedableRng};

use super::conditions::draw_fleet;
use crate::engine::host::Random;
use crate::engine::rules::{Rules, Ship};
use crate::engine::strategy::FleetStyle;
use crate::games::statistics::Moments;
use crate::hosts::failure::Failure;
use model::FleetModel;

pub(crate) use range::FiringRange;

/// A search takes a hundred batches of games. These constants share them among its stages.
const UNIFORM_BATCHES: usize = 12;
const BATCHES_APART: usize = 43;
const BATCHES_TOGETHER: usize = 20;
const RACING_BATCHES: usize = 15;
const MEASURING_BATCHES: usize = 10;
const BATCHES: usize =
    UNIFORM_BATCHES + BATCHES_APART + BATCHES_TOGETHER + RACING_BATCHES + MEASURING_BATCHES;
/// The fewest games of a batch that one model needs to learn from.
const SMALLEST_SHARE: usize = 60;
/// The heats of the race, each of which halves the field.
const HEATS: usize = 5;
/// For half of the race's field, the model's preferences count this many times as much as in
/// learning.
const BOLDNESS: f64 = 3.0;

/// What a search has found. A game's length is in turns under a salvo, and otherwise in shots.
pub(crate) struct Findings {
    pub uniform: Moments,
    pub worst_fleet: Vec<Ship>,
    pub worst: Moments,
}

/// The shots that the shooter needs in one game against each of some fleets.
type Trial<'a> = &'a mut dyn FnMut(&[Vec<Ship>]) -> Result<Vec<f64>, Failure>;

/// Searches for the worst fleet, in about as many games as `games` says.
pub(crate) fn find_worst_fleet(
    rules: Rules,
    games: usize,
    seed: u64,
    shots_for: Trial,
) -> Result<Findings, Failure> {
    let batch = games.div_ceil(BATCHES);
    let random = &mut Random::seed_from_u64(seed);
    let mut model = FleetModel::new(rules);

    let mut uniform = Vec::new();
    let mut fleets = Vec::new();
    for _ in 0..UNIFORM_BATCHES {
        let draw = |_| {
            Ok(draw_fleet(rules, FleetStyle::Uniform, random.random())?
                .ships()
                .to_vec())
        };
        fleets = (0..batch).map(draw).collect::<Result<_, Failure>>()?;
        let shots = shots_for(&fleets)?;
        model.learn(&fleets, &shots);
        uniform.extend(shots);
    }
    let mut models = vec![model; (batch / SMALLEST_SHARE).max(1)];
    let share = batch.div_ceil(models.len());
    let mut field = Vec::new();
    for (model, fleets) in models.iter_mut().zip(fleets.chunks_mut(share)) {
        train(model, fleets, BATCHES_APART, shots_for, random)?;
        field.push(fleets[0].clone());
        model.redraw(
            field.last_mut().expect("it was just added"),
            BOLDNESS,
            random,
        );
    }
    let mut model = FleetModel::mean_of(&models);
    train(&mut model, &mut fleets, BATCHES_TOGETHER, shots_for, random)?;

    let apart = field.len();
    field.extend(fleets.into_iter().cycle().take(1 << HEATS));
    field.truncate(1 << HEATS);
    for fleet in field.iter_mut().skip(apart).step_by(2) {
        model.redraw(fleet, BOLDNESS, random);
    }
    let worst_fleet = race(field, RACING_BATCHES * batch / HEATS, shots_for)?;
    let worst = shots_for(&vec![worst_fleet.clone(); MEASURING_BATCHES * batch])?;

    let salvo = rules.salvo().shots(rules.fleet().len()) as f64;
    let lengths = |shots: Vec<f64>| shots.iter().map(|shots| (shots / salvo).ceil()).collect();
    Ok(Findings {
        uniform: lengths(uniform),
        worst_fleet,
        worst: lengths(worst),
    })
}

/// Draws the `fleets` anew and learns from them, as many `times` over.
fn train(
    model: &mut FleetModel,
    fleets: &mut [Vec<Ship>],
    times: usize,
    shots_for: Trial,
    random: &mut Random,
) -> Result<(), Failure> {
    for _ in 0..times {
        for fleet in fleets.iter_mut() {
            model.redraw(fleet, 1.0, random);
        }
        model.learn(fleets, &shots_for(fleets)?);
    }
    Ok(())
}

/// The fleet that wins a race. Each heat has about `games` games, and the half of the fleets that
/// has cost more shots goes on.
fn race(field: Vec<Vec<Ship>>, games: usize, shots_for: Trial) -> Result<Vec<Ship>, Failure> {
    let mut field: Vec<(Vec<Ship>, f64)> = field.into_iter().map(|fleet| (fleet, 0.0)).collect();
    while field.len() > 1 {
        let each = games.div_ceil(field.len());
        let fleets = field
            .iter()
            .flat_map(|(fleet, _)| vec![fleet.clone(); each]);
        let shots = shots_for(&fleets.collect::<Vec<_>>())?;
        for ((_, total), shots) in field.iter_mut().zip(shots.chunks(each)) {
            *total += shots.iter().sum::<f64>();
        }
        field.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        field.truncate(field.len() / 2);
    }
    Ok(field.swap_remove(0).0)
}
