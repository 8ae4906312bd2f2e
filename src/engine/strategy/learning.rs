//! Turns past games against an opponent into a belief about their fleet and a place for ours.

use super::belief::{Belief, Model};
use super::{PastGame, Profile, habits};
use crate::engine::rules::{Observations, Rules};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Solver};

/// The part of the belief that starts on common habits, and on each model made from past games.
const COMMON_SHARE: f64 = 0.2;
const LEARNT_SHARE: f64 = 0.05;
/// The chance that the opponent changes habits between two games. No model ever dies out, so a
/// switch is followed at once.
const SWITCH: f64 = 0.05;
/// What one game's lesson keeps of its weight after each later game.
const SPOT_MEMORY: f64 = 0.8;
const AREA_MEMORY: f64 = 0.95;
const SHOT_MEMORY: f64 = 0.95;
/// Imagined games of no habit at all, which temper the real ones.
const SPOT_DOUBT: f64 = 0.02;
const AREA_DOUBT: f64 = 3.0;
const SHOT_DOUBT: f64 = 0.5;
/// Bounds the replay of a profile; games that it does not reach teach nothing.
const REPLAY_STEPS: u64 = 30 * MILLISECOND;
/// A placement's weight grows with the time that it stays unfound to the power of two to this.
const HIDING_SQUARINGS: usize = 4;

/// Where the opponent's ships have been, recent games counting for more.
struct Sightings {
    rules: Rules,
    /// By placement: for an opponent who uses the same ones again.
    spots: PlacementMap,
    /// By cell: for one who favours parts of the board.
    areas: Vec<f64>,
    games: f64,
    usual: Vec<f64>,
}

impl Sightings {
    fn new(rules: &Rules) -> Sightings {
        let usual = evenly(rules, 1.0).cover();
        Sightings {
            rules: *rules,
            spots: PlacementMap::zeros(rules),
            areas: vec![0.0; rules.area()],
            games: 0.0,
            usual,
        }
    }

    fn add(&mut self, mass: &PlacementMap) {
        self.spots.scale(SPOT_MEMORY);
        self.spots.add_scaled(mass, 1.0);
        self.areas
            .iter_mut()
            .zip(mass.cover())
            .for_each(|(area, cover)| *area = *area * AREA_MEMORY + cover);
        self.games = self.games * AREA_MEMORY + 1.0;
    }

    fn weights(&self, doubt: &PlacementMap) -> [PlacementMap; 2] {
        let mut spots = doubt.clone();
        spots.add_scaled(&self.spots, 1.0);
        // The cells of one ship are seen together, so their full product would overstate the evidence.
        let liking = |(area, usual): (&f64, &f64)| {
            ((area / usual + AREA_DOUBT) / (self.games + AREA_DOUBT)).sqrt()
        };
        let liking: Vec<f64> = self.areas.iter().zip(&self.usual).map(liking).collect();
        [
            spots,
            habits::by_cells(&self.rules, |cell| liking[self.rules.index(cell)]),
        ]
    }
}

/// `fleets` whole fleets, spread evenly over the placements.
fn evenly(rules: &Rules, fleets: f64) -> PlacementMap {
    let mut mass = PlacementMap::zeros(rules);
    for (length, count) in rules.classes() {
        let each = fleets * count as f64 / rules.placements(length).count() as f64;
        rules.placements(length).for_each(|ship| mass[ship] = each);
    }
    mass
}

/// `prior`, widened with other habits and weighted by how well each foretold the past games.
pub(crate) fn learnt_belief(
    profile: &Profile,
    rules: &Rules,
    prior: Belief,
    solver: &mut Solver,
) -> Belief {
    let mut belief = prior.with_common_habits(COMMON_SHARE, solver);
    if !belief.is_mixture() {
        return belief;
    }
    let (mut sightings, doubt, fixed) = (
        Sightings::new(rules),
        evenly(rules, SPOT_DOUBT),
        belief.models.len(),
    );
    let initial: Vec<f64> = belief
        .models
        .iter()
        .map(|model| model.share)
        .chain([LEARNT_SHARE; 2])
        .collect();
    let (mut shares, games) = (
        initial.clone(),
        profile.games_under(rules).collect::<Vec<_>>(),
    );
    let affordable = (REPLAY_STEPS
        / (rules.area() * rules.classes().count() * (rules.classes().count() + 8)) as u64)
        .max(1) as usize;
    let games = &games[games.len().saturating_sub(affordable)..];
    for game in games {
        let budget = &mut Budget::new(REPLAY_STEPS / games.len() as u64);
        let Some((posterior, mass)) = weigh(&belief, game, solver, budget) else {
            continue;
        };
        for ((share, posterior), initial) in shares.iter_mut().zip(posterior).zip(&initial) {
            *share = (1.0 - SWITCH) * posterior + SWITCH * initial;
        }
        sightings.add(&mass);
        belief.models.truncate(fixed);
        belief.models.extend(
            sightings
                .weights(&doubt)
                .into_iter()
                .filter_map(|weights| Model::new(rules, weights, rules.touch(), 0.0, solver)),
        );
        belief
            .models
            .iter_mut()
            .zip(&shares)
            .for_each(|(model, &share)| model.share = share);
    }
    belief
}

/// Each model's chance after `game`, and where the ships were in it.
fn weigh(
    belief: &Belief,
    game: &PastGame,
    solver: &mut Solver,
    budget: &mut Budget,
) -> Option<(Vec<f64>, PlacementMap)> {
    if game.revealed.is_empty() {
        let seen = Observations::from_shots(game.rules, &game.results)
            .ok()
            .filter(|seen| !seen.shots().is_empty())?;
        let tallies = belief.estimates(&seen, solver, budget).ok()?;
        return Some((
            belief.shares(tallies.iter().map(|tally| tally.weight))?,
            belief.blend(tallies)?,
        ));
    }
    let mut mass = PlacementMap::zeros(&game.rules);
    game.revealed.iter().for_each(|&ship| mass[ship] = 1.0);
    Some((
        belief.shares(
            belief
                .models
                .iter()
                .map(|model| model.weight_of(&game.revealed)),
        )?,
        mass,
    ))
}

/// Level 9's weights for its own fleet, drawn toward where this opponent shoots last.
pub(super) fn learnt_hiding(profile: &Profile, rules: &Rules) -> PlacementMap {
    let (area, mut unfound) = (rules.area() as f64, PlacementMap::zeros(rules));
    for game in profile
        .games_under(rules)
        .filter(|game| !game.fired.is_empty())
    {
        // A cell that the game never reached would have come up halfway through the rest.
        let mut turns = vec![(game.fired.len() as f64 + area) / 2.0; rules.area()];
        game.fired
            .iter()
            .enumerate()
            .for_each(|(turn, shot)| turns[rules.index(shot.cell)] = turn as f64);
        unfound.scale(SHOT_MEMORY);
        unfound.add_scaled(
            &PlacementMap::from_fn(rules, |ship| {
                ship.cells()
                    .map(|cell| turns[rules.index(cell)])
                    .fold(area, f64::min)
            }),
            1.0,
        );
    }
    let mut weights = habits::hidden(rules);
    for (length, _) in rules.classes() {
        let safety = |ship| unfound[ship] + SHOT_DOUBT * area;
        let safest = rules.placements(length).map(safety).fold(0.0, f64::max);
        for ship in rules.placements(length) {
            // The floor keeps every placement possible, and dense fleets drawable.
            weights[ship] *= (0..HIDING_SQUARINGS)
                .fold(safety(ship) / safest, |ratio, _| ratio * ratio)
                .max(1e-4);
        }
    }
    weights
}
