//! A place for our own fleet, from a [`Forecast`] of the opponent's shots. Against an opponent who
//! shoots by density, several fleets are also tried out in games.

use std::cmp::Reverse;

use super::profile::{PastGame, Profile};
use super::searches::shots_until_found;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Fleet, Observations, Rules, Ship, Shooter, ShotList};
use crate::engine::solver::{
    Budget, MILLISECOND, OutOfBudget, PlacementMap, Problem, RandomLayouts,
};
use crate::engine::strategy::habits;
use crate::engine::strategy::levels::{DENSITY_LEVEL, fits_density, simple_shot};
use crate::engine::strategy::logarithm::exp;

/// A placement that will be found later by this part of the board has e times the weight.
const DELAY_SCALE: f64 = 0.02;
/// Keeps every placement possible, and dense fleets drawable.
const LEAST_FACTOR: f64 = 1e-4;
/// Older searches than these would carry almost no weight.
const LATEST_SEARCHES: usize = 100;
const TRIED_FLEETS: usize = 48;
const DRAWING_STEPS: u64 = 10 * MILLISECOND;

/// All the ships of a completed `fleet` that this opponent is slow to sink, or `None` if the fleet
/// cannot be completed. `known` is any layout that completes it.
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
    let searches: Vec<&ShotList> = searches.filter(|search| !search.is_empty()).collect();
    for search in &searches[searches.len().saturating_sub(LATEST_SEARCHES)..] {
        forecast.add(search);
    }
    let delays = forecast.delays();
    let scale = DELAY_SCALE * rules.area() as f64;

    let mut weights = habits::hidden(rules);
    for class in rules.classes() {
        let latest = rules
            .placements(class)
            .map(|ship| delays[ship])
            .fold(0.0, f64::max);
        for ship in rules.placements(class) {
            weights[ship] *= exp((delays[ship] - latest) / scale).max(LEAST_FACTOR);
        }
    }
    weights
}

/// The signs that a [`Forecast`] reads: the earlier searches under a long memory and under a short
/// one, and the hits in those searches.
const SIGNS: usize = 3;
/// What each sign keeps of one game after each later game.
const MEMORIES: [f64; SIGNS] = [0.95, 0.5, 0.85];
/// What the regression keeps of one game after each later game.
const MEMORY: f64 = 0.97;
/// What is expected until games show otherwise: that habits last, and that a find is remembered.
const USUAL_EFFECTS: [f64; SIGNS] = [0.5, 0.0, -0.1];
/// How much the usual effects count against the games, for each cell of the board.
const DOUBT: f64 = 2.0;
const SOLVING_ROUNDS: usize = 50;

/// When an opponent's next search will reach each placement.
///
/// One shooter repeats a pattern, another goes first where it was last, and a third where it has
/// found ships. A linear regression of each search on the searches before it shows which kind this
/// opponent is.
struct Forecast {
    rules: Rules,
    /// Each sign is a weighted mean over the games, in shots more than for other ships of that
    /// length.
    signs: [PlacementMap; SIGNS],
    games: [f64; SIGNS],
    /// The normal equations: the products of the signs with each other, and with what followed.
    products: [[f64; SIGNS]; SIGNS],
    outcomes: [f64; SIGNS],
}

impl Forecast {
    fn new(rules: &Rules) -> Forecast {
        Forecast {
            rules: *rules,
            signs: std::array::from_fn(|_| PlacementMap::zeros(rules)),
            games: [0.0; SIGNS],
            products: [[0.0; SIGNS]; SIGNS],
            outcomes: [0.0; SIGNS],
        }
    }

    fn add(&mut self, search: &ShotList) {
        let rules = &self.rules;
        let times = centred(shots_until_found(search, rules), rules);
        for (k, sign) in self.signs.iter().enumerate() {
            for (product, other) in self.products[k].iter_mut().zip(&self.signs) {
                *product = MEMORY * *product + mean_product(sign, other, rules);
            }
            self.outcomes[k] = MEMORY * self.outcomes[k] + mean_product(sign, &times, rules);
        }

        let finds = centred(finds_in(search, rules), rules);
        for (k, latest) in [&times, &times, &finds].into_iter().enumerate() {
            self.games[k] = MEMORIES[k] * self.games[k] + 1.0;
            self.signs[k].scale(1.0 - 1.0 / self.games[k]);
            self.signs[k].add_scaled(latest, 1.0 / self.games[k]);
        }
    }

    /// For each placement, how many shots later than others of its length it will be found.
    fn delays(&self) -> PlacementMap {
        let mut delays = PlacementMap::zeros(&self.rules);
        for (sign, effect) in self.signs.iter().zip(self.effects()) {
            delays.add_scaled(sign, effect);
        }
        delays
    }

    /// Ridge regression toward the usual effects, solved one coordinate at a time.
    fn effects(&self) -> [f64; SIGNS] {
        let doubt = DOUBT * self.rules.area() as f64;
        let mut effects = USUAL_EFFECTS;
        for k in (0..SIGNS).cycle().take(SIGNS * SOLVING_ROUNDS) {
            effects[k] = 0.0;
            let terms = self.products[k].iter().zip(effects);
            let explained: f64 = terms.map(|(product, effect)| product * effect).sum();
            let unexplained = self.outcomes[k] - explained + doubt * USUAL_EFFECTS[k];
            effects[k] = unexplained / (self.products[k][k] + doubt);
        }
        effects
    }
}

/// The part of each placement that was hit, on the scale of a search's shots.
fn finds_in(search: &ShotList, rules: &Rules) -> PlacementMap {
    let hits = search.shots().iter().filter(|shot| shot.answer.struck());
    let hits: Bitboard = hits.map(|shot| shot.cell).collect();
    PlacementMap::from_fn(rules, |ship| {
        rules.area() as f64 / 2.0 * hits.count_under(ship) as f64 / ship.length() as f64
    })
}

fn centred(mut values: PlacementMap, rules: &Rules) -> PlacementMap {
    for class in rules.classes() {
        let sum: f64 = rules.placements(class).map(|ship| values[ship]).sum();
        let mean = sum / rules.placements(class).count() as f64;
        rules
            .placements(class)
            .for_each(|ship| values[ship] -= mean);
    }
    values
}

/// The mean of `a` times `b` over the placements of the shortest ships, which decide the game.
fn mean_product(a: &PlacementMap, b: &PlacementMap, rules: &Rules) -> f64 {
    let Some(shortest) = rules.classes().next_back() else {
        return 0.0;
    };
    let sum: f64 = rules
        .placements(shortest)
        .map(|ship| a[ship] * b[ship])
        .sum();
    sum / rules.placements(shortest).count() as f64
}

/// The part of the opponent's latest shots that must fit a density shooter, for trials to be worth
/// playing.
const AGREEMENT: f64 = 0.7;
/// Trials on larger boards would take too long.
const LARGEST_AREA: usize = 144;

fn is_worth_trials(profile: &Profile, rules: &Rules) -> bool {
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

/// The layout that lasts longest in trial games. After each round the better half goes on, and
/// plays one game more than in the round before.
fn longest_lasting(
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
