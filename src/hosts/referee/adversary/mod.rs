//! Looks for the fleet that costs an engine the most shots. It sees nothing of the engine but its
//! shots.
//!
//! In each game the smallest ship is a ghost, which dodges the shots. That shows when each of its places
//! would have been found, so one game measures a hundred fleets or more. Under rules that do not suit
//! a ghost, a game measures only its own fleet. Fleets are drawn from a model that moves toward
//! whatever is found late. A model settles on the first good fleet that it finds, so several models
//! learn apart. In each of their fleets the ghost then looks for the best shelter among the other
//! ships. The fleets race in ordinary games, and the winner is measured on new games, which had no
//! part in choosing it.

mod ghost;
mod model;
mod range;

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};

use super::conditions::draw_fleet;
use crate::engine::host::Random;
use crate::engine::rules::{Cell, Rules, Ship};
use crate::engine::strategy::FleetStyle;
use crate::games::statistics::Moments;
use crate::hosts::failure::Failure;
pub(crate) use model::FleetModel;

pub(crate) use ghost::GhostGame;
use ghost::suits_ghosts;
pub(crate) use range::FiringRange;

/// A search takes a hundred batches of games. These constants share them among its stages.
const UNIFORM_BATCHES: usize = 8;
const LEARNING_BATCHES: usize = 52;
const SHELTERING_BATCHES: usize = 16;
const RACING_BATCHES: usize = 14;
const MEASURING_BATCHES: usize = 10;
const BATCHES: usize =
    UNIFORM_BATCHES + LEARNING_BATCHES + SHELTERING_BATCHES + RACING_BATCHES + MEASURING_BATCHES;
/// The fewest games of a batch that one model needs to learn from.
const SMALLEST_SHARE: usize = 80;
/// What a trait's score gains in a batch, if its ships cost one standard deviation of a game's length
/// more than the others.
const RATE: f64 = 3.0;
/// The heats of the race, each of which halves the field. Models that have learnt without ghosts know
/// less, and leave more to the race.
const HEATS_AFTER_GHOSTS: usize = 2;
const HEATS_WITHOUT_GHOSTS: usize = 5;
/// For the race's field, the model's preferences count this many times as much as in learning.
const BOLDNESS: f64 = 5.0;

/// What a search has found. A game's length is in turns under a salvo, and otherwise in shots.
pub(crate) struct Findings {
    pub uniform: Moments,
    pub worst_fleet: Vec<Ship>,
    pub worst: Moments,
}

/// A fleet to shoot at.
#[derive(Clone)]
pub(crate) struct Target {
    pub ships: Vec<Ship>,
    /// The index of a ship that dodges the shots for as long as it can.
    pub ghost: Option<usize>,
}

impl Target {
    /// The smallest ship is the ghost, if the `rules` suit one. The estimated costs of a larger ghost's places
    /// hardly differ, and would drown out what whole games show of that ship.
    fn haunted(ships: &[Ship], rules: &Rules) -> Target {
        let smallest = (0..ships.len()).min_by_key(|&index| ships[index].length());
        Target {
            ships: ships.to_vec(),
            ghost: smallest.filter(|_| suits_ghosts(rules)),
        }
    }
}

/// The shooter's shots in one game against each of some targets.
type Trial<'a> = &'a mut dyn FnMut(&[Target]) -> Result<Vec<Vec<Cell>>, Failure>;

/// Searches for the worst fleet, in about as many games as `games` says.
pub(crate) fn find_worst_fleet(
    rules: Rules,
    games: usize,
    seed: u64,
    shots_at: Trial,
) -> Result<Findings, Failure> {
    let batch = games.div_ceil(BATCHES);
    let random = &mut Random::seed_from_u64(seed);
    let draw = |_| {
        Ok(draw_fleet(rules, FleetStyle::Uniform, random.random())?
            .ships()
            .to_vec())
    };
    let mut fleets: Vec<Vec<Ship>> = (0..UNIFORM_BATCHES * batch)
        .map(draw)
        .collect::<Result<_, Failure>>()?;
    let uniform = lengths_of_games(&fleets, shots_at)?;
    let variance = Moments::from_iter(uniform.iter().copied()).variance();
    let deviation = variance.unwrap_or(0.0).sqrt().max(1.0);
    let rate = RATE / deviation;

    let heats = if suits_ghosts(&rules) {
        HEATS_AFTER_GHOSTS
    } else {
        HEATS_WITHOUT_GHOSTS
    };
    let models = (batch / SMALLEST_SHARE).clamp(1, 1 << HEATS_AFTER_GHOSTS);
    let share = batch / models;
    fleets.truncate(models * share);
    for fleets in fleets.chunks_mut(share) {
        learn_fleets(fleets, rules, rate, shots_at, random)?;
    }
    // The models take turns to enter a fleet.
    let mut entrants: Vec<Vec<Ship>> = Vec::new();
    for fleet in (0..share).flat_map(|rank| fleets.iter().skip(rank).step_by(share)) {
        if entrants.len() < 1 << heats && !entrants.contains(fleet) {
            entrants.push(fleet.clone());
        }
    }
    let mut racing_games = RACING_BATCHES * batch;
    let sheltering_games = SHELTERING_BATCHES * batch;
    if suits_ghosts(&rules) {
        let each = sheltering_games / entrants.len();
        for fleet in &mut entrants {
            shelter_smallest_ship(fleet, &rules, each, deviation, shots_at)?;
        }
    } else {
        racing_games += sheltering_games;
    }
    let worst_fleet = race(entrants, racing_games / heats, shots_at)?;
    let worst = lengths_of_games(
        &vec![worst_fleet.clone(); MEASURING_BATCHES * batch],
        shots_at,
    )?;

    let salvo = rules.salvo().shots(rules.fleet().len()) as f64;
    let lengths = |shots: Vec<f64>| shots.iter().map(|shots| (shots / salvo).ceil()).collect();
    Ok(Findings {
        uniform: lengths(uniform),
        worst_fleet,
        worst: lengths(worst),
    })
}

/// The number of shots in one ordinary game against each of the `fleets`.
fn lengths_of_games(fleets: &[Vec<Ship>], shots_at: Trial) -> Result<Vec<f64>, Failure> {
    let target = |ships: &Vec<Ship>| Target {
        ships: ships.clone(),
        ghost: None,
    };
    let games = shots_at(&Vec::from_iter(fleets.iter().map(target)))?;
    Ok(games.iter().map(|shots| shots.len() as f64).collect())
}

/// Trains a model on games against the `fleets`, and leaves them as the model likes them best.
fn learn_fleets(
    fleets: &mut [Vec<Ship>],
    rules: Rules,
    rate: f64,
    shots_at: Trial,
    random: &mut Random,
) -> Result<(), Failure> {
    let mut model = FleetModel::new(rules);
    for batch in 0..LEARNING_BATCHES {
        // A model that trusted its first findings would never try the other ships elsewhere.
        let progress = batch as f64 / LEARNING_BATCHES as f64;
        let boldness = progress * progress;
        let mut targets = Vec::new();
        for ships in fleets.iter_mut() {
            model.redraw(ships, boldness, random);
            targets.push(Target::haunted(ships, &rules));
        }
        model.learn(&targets, &shots_at(&targets)?, rate);
    }
    for ships in fleets {
        model.redraw(ships, BOLDNESS, random);
    }
    Ok(())
}

/// Moves the smallest ship to the place that costs most in so many `games` with it as the ghost. A
/// model knows places by their traits, and so misses one that is good only beside these very ships.
fn shelter_smallest_ship(
    fleet: &mut [Ship],
    rules: &Rules,
    games: usize,
    deviation: f64,
    shots_at: Trial,
) -> Result<(), Failure> {
    let target = Target::haunted(fleet, rules);
    let Some(ghost) = target.ghost else {
        return Ok(());
    };
    // Some of so many places are lucky, so the model's choice starts two standard errors ahead.
    let head_start = 2.0 * deviation * (games as f64).sqrt();
    let mut totals = BTreeMap::from([(fleet[ghost], head_start)]);
    for shots in shots_at(&vec![target.clone(); games])? {
        let game = GhostGame::new(&target, &shots, rules);
        for (place, cost) in game.into_iter().flat_map(|game| game.costs) {
            *totals.entry(place).or_default() += cost;
        }
    }
    let best = totals.into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b));
    fleet[ghost] = best.map_or(fleet[ghost], |(place, _)| place);
    Ok(())
}

/// The fleet that wins a race. Each heat has about `games` games, and the half of the fleets that
/// has cost more shots goes on.
fn race(field: Vec<Vec<Ship>>, games: usize, shots_at: Trial) -> Result<Vec<Ship>, Failure> {
    let mut field: Vec<(Vec<Ship>, f64)> = field.into_iter().map(|fleet| (fleet, 0.0)).collect();
    while field.len() > 1 {
        let each = games.div_ceil(field.len());
        let fleets = field
            .iter()
            .flat_map(|(fleet, _)| vec![fleet.clone(); each]);
        let shots = lengths_of_games(&Vec::from_iter(fleets), shots_at)?;
        for ((_, total), shots) in field.iter_mut().zip(shots.chunks(each)) {
            *total += shots.iter().sum::<f64>();
        }
        field.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        field.truncate(field.len().div_ceil(2));
    }
    Ok(field.swap_remove(0).0)
}
