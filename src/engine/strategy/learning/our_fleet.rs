//! A place for our own fleet, from the opponent's past shots.

use super::forecast::Forecast;
use super::profile::Profile;
use super::trials::{is_worth_trials, longest_lasting};
use crate::engine::host::Random;
use crate::engine::rules::{Fleet, Rules, Ship};
use crate::engine::solver::{
    Budget, MILLISECOND, OutOfBudget, PlacementMap, Problem, RandomLayouts,
};
use crate::engine::strategy::habits;
use crate::engine::strategy::logarithm::exp;

/// A placement that will be found later by this part of the board has e times the weight.
const DELAY_SCALE: f64 = 0.02;
/// Keeps every placement possible, and dense fleets drawable.
const LEAST_FACTOR: f64 = 1e-4;
const TRIED_FLEETS: usize = 48;
const DRAWING_STEPS: u64 = 10 * MILLISECOND;

/// All the ships of a completed `fleet` that this opponent is slow to sink, or `None` if it cannot
/// be completed. `known` is any layout that completes it.
pub(crate) fn hide_from(
    profile: &Profile,
    fleet: &Fleet,
    known: &[Ship],
    random: &mut Random,
) -> Result<Option<Vec<Ship>>, OutOfBudget> {
    let rules = fleet.rules();
    let layouts = RandomLayouts::new(&Problem::completing(fleet), learnt_weights(profile, rules));
    let Some(first) = layouts.draw(known, random)? else {
        return Ok(None);
    };
    if !is_worth_trials(profile, rules) {
        return Ok(Some(first));
    }
    let mut candidates = vec![first];
    let budget = &mut Budget::new(DRAWING_STEPS);
    while candidates.len() < TRIED_FLEETS
        && let Ok(layout) = layouts.by_rejection(random, budget)
    {
        candidates.push(layout);
    }
    Ok(longest_lasting(candidates, rules, random))
}

/// Level 9's weights for its own fleet, drawn toward where this opponent shoots last.
fn learnt_weights(profile: &Profile, rules: &Rules) -> PlacementMap {
    let mut forecast = Forecast::new(rules);
    let searches = profile.games_under(rules).map(|game| &game.fired);
    for search in searches.filter(|search| !search.is_empty()) {
        forecast.add(search);
    }
    let delays = forecast.delays();
    let scale = DELAY_SCALE * rules.area() as f64;

    let mut weights = habits::hidden(rules);
    for (length, _) in rules.classes() {
        let latest = rules
            .placements(length)
            .map(|ship| delays[ship])
            .fold(0.0, f64::max);
        for ship in rules.placements(length) {
            weights[ship] *= exp((delays[ship] - latest) / scale).max(LEAST_FACTOR);
        }
    }
    weights
}
