//! Against an opponent who shoots by placement density, as most bots do, fleets can be tried out
//! on level 8 before one is chosen.

use std::cmp::Reverse;

use super::profile::{PastGame, Profile};
use crate::engine::host::Random;
use crate::engine::rules::{Observations, Rules, Ship, Shooter};
use crate::engine::strategy::levels::{DENSITY_LEVEL, fits_density, simple_shot};

/// The part of the opponent's latest shots that must fit.
const AGREEMENT: f64 = 0.7;
/// Trials on larger boards would take too long.
const LARGEST_AREA: usize = 144;

pub(super) fn is_worth_trials(profile: &Profile, rules: &Rules) -> bool {
    let with_shots = profile
        .games_under(rules)
        .filter(|game| !game.fired.is_empty());
    rules.area() <= LARGEST_AREA && with_shots.last().is_some_and(is_shot_by_density)
}

fn is_shot_by_density(game: &PastGame) -> bool {
    let mut seen = Observations::new(game.rules);
    let mut fitting = 0;
    for volley in game.fired.volleys() {
        // The later shots of a volley are spread out in ways that differ from bot to bot.
        if fits_density(&seen, volley.cells[0]) {
            fitting += 1;
        }
        if seen.add_volley(&volley).is_err() {
            return false;
        }
    }
    f64::from(fitting) >= AGREEMENT * game.fired.volleys().len() as f64
}

/// A layout under trial, with the shots that it has taken in all its games so far.
struct Trial {
    layout: Vec<Ship>,
    shots: usize,
}

/// After each round the better half goes on, and plays one game more than in the round before.
pub(super) fn longest_lasting(
    layouts: Vec<Vec<Ship>>,
    rules: &Rules,
    random: &mut Random,
) -> Option<Vec<Ship>> {
    let mut trials: Vec<Trial> = layouts
        .into_iter()
        .map(|layout| Trial { layout, shots: 0 })
        .collect();
    let mut games = 1;
    while trials.len() > 1 {
        for trial in &mut trials {
            for _ in 0..games {
                trial.shots += shots_to_sink(&trial.layout, rules, random).unwrap_or(0);
            }
        }
        trials.sort_by_key(|trial| Reverse(trial.shots));
        trials.truncate(trials.len().div_ceil(2));
        games += 1;
    }
    trials.pop().map(|winner| winner.layout)
}

fn shots_to_sink(layout: &[Ship], rules: &Rules, random: &mut Random) -> Option<usize> {
    let mut seen = Observations::new(*rules);
    let aim = |seen: &mut Observations| {
        let cell = simple_shot(DENSITY_LEVEL, seen, seen.unshot(), random);
        cell.map(|cell| vec![cell]).ok_or(())
    };
    seen.sink(layout, aim).ok()?;
    Some(seen.shots().len())
}
