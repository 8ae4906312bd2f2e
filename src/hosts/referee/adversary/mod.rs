//! Looks for the fleet that costs an engine the most shots. It sees nothing of the engine but how
//! long its games last.
//!
//! One game says little about a fleet, but something about each of its placements. So fleets are
//! drawn from a model that moves toward whatever has lasted long. The last of them then race, and
//! the winner is measured on games of its own, which have chosen nothing.

mod model;
mod range;

use rand::{RngExt, SeedableRng};

use super::conditions::Conditions;
use super::fleets::draw_fleet;
use crate::engine::host::Random;
use crate::engine::rules::Ship;
use crate::engine::sorting::Arrange;
use crate::engine::strategy::FleetStyle;
use crate::games::statistics::Moments;
use crate::hosts::failure::Failure;
use model::FleetModel;
use range::FiringRange;

/// A search takes a hundred batches of games. So many of them are for each stage.
const UNIFORM_BATCHES: usize = 12;
const LEARNING_BATCHES: usize = 63;
const RACING_BATCHES: usize = 15;
const MEASURING_BATCHES: usize = 10;
pub(crate) const BATCHES: usize =
    UNIFORM_BATCHES + LEARNING_BATCHES + RACING_BATCHES + MEASURING_BATCHES;
/// The field is halved so many times.
const HEATS: usize = 5;
/// How much more than in learning the model's preferences count for half of the field.
const BOLDNESS: f64 = 3.0;

/// Games are counted in turns under a salvo, and otherwise in shots.
pub(crate) struct Findings {
    pub engine: String,
    pub uniform: Moments,
    pub worst_fleet: Vec<Ship>,
    pub worst: Moments,
}

/// With so many games in a `batch`, and `concurrency` of them at once.
pub(crate) fn find_worst_fleet(
    conditions: &Conditions,
    batch: usize,
    concurrency: usize,
    seed: u64,
) -> Result<Findings, Failure> {
    let rules = conditions.rules;
    let random = &mut Random::seed_from_u64(seed);
    let mut range = FiringRange::open(conditions, concurrency, BATCHES * batch)?;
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
        let shots = range.shots_for(&fleets)?;
        model.learn(&fleets, &shots);
        uniform.extend(shots);
    }
    for _ in 0..LEARNING_BATCHES {
        for fleet in &mut fleets {
            model.redraw(fleet, 1.0, random);
        }
        model.learn(&fleets, &range.shots_for(&fleets)?);
    }

    let mut field: Vec<Vec<Ship>> = fleets.into_iter().cycle().take(1 << HEATS).collect();
    for fleet in field.iter_mut().step_by(2) {
        model.redraw(fleet, BOLDNESS, random);
    }
    let worst_fleet = race(field, RACING_BATCHES * batch / HEATS, &mut range)?;
    let worst = range.shots_for(&vec![worst_fleet.clone(); MEASURING_BATCHES * batch])?;

    let salvo = rules.salvo().shots(rules.fleet().len()) as f64;
    let lengths = |shots: Vec<f64>| shots.iter().map(|shots| (shots / salvo).ceil()).collect();
    Ok(Findings {
        engine: range.close(),
        uniform: lengths(uniform),
        worst_fleet,
        worst: lengths(worst),
    })
}

/// Each heat has so many `games`, and the better half goes on.
fn race(
    field: Vec<Vec<Ship>>,
    games: usize,
    range: &mut FiringRange,
) -> Result<Vec<Ship>, Failure> {
    let mut field: Vec<(Vec<Ship>, f64)> = field.into_iter().map(|fleet| (fleet, 0.0)).collect();
    while field.len() > 1 {
        let each = games.div_ceil(field.len());
        let fleets = field
            .iter()
            .flat_map(|(fleet, _)| vec![fleet.clone(); each]);
        let shots = range.shots_for(&fleets.collect::<Vec<_>>())?;
        for ((_, total), shots) in field.iter_mut().zip(shots.chunks(each)) {
            *total += shots.iter().sum::<f64>();
        }
        field.arrange_by(|(_, a), (_, b)| b.total_cmp(a));
        field.truncate(field.len() / 2);
    }
    Ok(field.swap_remove(0).0)
}
