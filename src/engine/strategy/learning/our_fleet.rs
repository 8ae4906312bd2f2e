//! A place for our own fleet, from the opponent's past shots.

use super::profile::Profile;
use super::searches::shots_until_found;
use super::trials::{is_worth_trials, longest_lasting};
use crate::engine::host::Random;
use crate::engine::rules::{Fleet, Rules, Ship};
use crate::engine::solver::{
    Budget, MILLISECOND, OutOfBudget, PlacementMap, Problem, RandomLayouts,
};
use crate::engine::strategy::habits;

/// What one game's lesson keeps of its weight after each later game.
const SHOT_MEMORY: f64 = 0.95;
/// Imagined games in which no placement was found, which temper the real ones.
const SHOT_DOUBT: f64 = 0.5;
/// A placement's safety is squared this often to give its weight.
const SQUARINGS: usize = 4;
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
    let mut time_unfound = PlacementMap::zeros(rules);
    for game in profile
        .games_under(rules)
        .filter(|game| !game.fired.is_empty())
    {
        time_unfound.scale(SHOT_MEMORY);
        time_unfound.add_scaled(&shots_until_found(&game.fired, rules), 1.0);
    }
    let safety = |ship| time_unfound[ship] + SHOT_DOUBT * rules.area() as f64;

    let mut weights = habits::hidden(rules);
    for (length, _) in rules.classes() {
        let safest = rules.placements(length).map(safety).fold(0.0, f64::max);
        for ship in rules.placements(length) {
            let mut factor = safety(ship) / safest;
            for _ in 0..SQUARINGS {
                factor *= factor;
            }
            weights[ship] *= factor.max(LEAST_FACTOR);
        }
    }
    weights
}
