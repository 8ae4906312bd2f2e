//! A belief about the opponent's next fleet, from their past ones.

use super::danger::Dangers;
use super::profile::{PastGame, Profile};
use super::searches::Searches;
use crate::engine::rules::{Class, Observations, Rules, Ship, ShotList};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Solver};
use crate::engine::strategy::belief::{Belief, Model, Prior};
use crate::engine::strategy::habits::{self, EdgeGaps};
use crate::engine::strategy::safe::wary_weights;

/// The part of the belief that starts on common habits.
const COMMON_SHARE: f64 = 0.2;
/// The part of the belief that starts on each model made from past games.
const LEARNT_SHARE: f64 = 0.05;
/// The chance that the opponent changes habits between two games. No model ever dies out, so a
/// switch is followed at once.
const SWITCH: f64 = 0.05;
/// These bound the replay of a profile. Of the games that it does not reach, only our shots count.
const REPLAY_STEPS: u64 = 30 * MILLISECOND;
const MOST_REPLAYED: usize = 100;

/// `prior`, widened with other habits and weighted by how well each foretold the past games.
pub(crate) fn learnt_belief(
    profile: &Profile,
    rules: &Rules,
    prior: Prior,
    solver: &mut Solver,
) -> Belief {
    let games: Vec<&PastGame> = profile.games_under(rules).collect();
    let (older, games) = games.split_at(games.len().saturating_sub(affordable_games(rules)));
    let first = match prior {
        Prior::Auto if games.is_empty() => return Belief::uniform(rules),
        Prior::Auto => Belief::single(rules, wary_weights(rules)),
        _ => Belief::new(rules, prior, solver),
    };
    let belief = first.with_common_habits(COMMON_SHARE, solver);
    if !belief.is_mixture() {
        return Belief::new(rules, prior, solver);
    }
    let mut learner = Learner::new(belief, rules, older);
    let mut has_learnt = false;
    for game in games {
        let budget = &mut Budget::new(REPLAY_STEPS / games.len() as u64);
        if let Some(lesson) = Lesson::of(game, &learner.belief, solver, budget) {
            learner.learn(lesson, &game.results, solver);
            has_learnt = true;
        }
    }
    if prior == Prior::Auto && !has_learnt {
        return Belief::uniform(rules);
    }
    learner.belief
}

/// How many games there are steps for.
fn affordable_games(rules: &Rules) -> usize {
    // A shape takes as long as a straight ship for each of its poses and rows.
    let work_of = |class: Class| match class.shape.is_straight() {
        true => 1,
        false => class.poses().len() * class.shape.extent() / 2,
    };
    let classes: usize = rules.classes().map(work_of).sum();
    let steps_per_game = 3 * rules.area() * classes * (classes + 8);
    (REPLAY_STEPS as usize / steps_per_game).clamp(1, MOST_REPLAYED)
}

/// What one past game teaches.
struct Lesson {
    /// Each model's chance after the game.
    shares: Vec<f64>,
    /// Where the ships were in the game.
    mass: PlacementMap,
}

impl Lesson {
    /// `None` if the game shows nothing of the fleet, or takes too long to weigh.
    fn of(
        game: &PastGame,
        belief: &Belief,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Option<Lesson> {
        if !game.revealed.is_empty() {
            return Some(Lesson {
                shares: belief.shares_given_layout(&game.revealed)?,
                mass: PlacementMap::of_layout(&game.rules, &game.revealed),
            });
        }
        if !game.has_results() {
            return None;
        }
        let seen =
            Observations::from_parts(game.rules, game.picture.as_ref(), &game.results).ok()?;
        let tallies = belief.estimates(&seen, solver, budget).ok()?;
        Some(Lesson {
            shares: belief.shares_given(&tallies)?,
            mass: belief.blend(tallies)?,
        })
    }
}

/// A belief whose fixed models are followed, from the first lesson on, by the models of the
/// sightings, the searches and the dangers.
struct Learner {
    rules: Rules,
    belief: Belief,
    fixed_models: usize,
    sightings: Sightings,
    searches: Searches,
    dangers: Dangers,
    /// The first share of every model, the learnt models included.
    initial_shares: Vec<f64>,
    shares: Vec<f64>,
}

impl Learner {
    fn new(belief: Belief, rules: &Rules, older: &[&PastGame]) -> Learner {
        let mut dangers = Dangers::new(rules);
        for game in older {
            dangers.add_shots(&game.results);
        }
        let mut shares: Vec<f64> = belief.models.iter().map(|model| model.share).collect();
        shares.extend([LEARNT_SHARE; Sightings::MODELS + Searches::MODELS + 1]);
        Learner {
            rules: *rules,
            fixed_models: belief.models.len(),
            belief,
            sightings: Sightings::new(rules),
            searches: Searches::new(rules),
            dangers,
            initial_shares: shares.clone(),
            shares,
        }
    }

    fn learn(&mut self, lesson: Lesson, shots: &ShotList, solver: &mut Solver) {
        for (model, after_game) in lesson.shares.into_iter().enumerate() {
            self.shares[model] = (1.0 - SWITCH) * after_game + SWITCH * self.initial_shares[model];
        }
        self.sightings.add(&lesson.mass);
        self.searches.add(shots);
        self.dangers.add_game(&lesson.mass, shots);

        let models = &mut self.belief.models;
        models.truncate(self.fixed_models);
        for weights in self
            .sightings
            .weights()
            .into_iter()
            .chain(self.searches.weights())
            .chain([self.dangers.weights()])
        {
            models.extend(Model::new(self.rules, weights, 0.0, solver));
        }
        for (model, &share) in models.iter_mut().zip(&self.shares) {
            model.share = share;
        }
    }
}

/// What one game's lesson keeps of its weight after each later game.
const PLACEMENT_MEMORY: f64 = 0.8;
const CELL_MEMORY: f64 = 0.95;
/// Imagined games of no habit at all, which temper the real ones.
const PLACEMENT_DOUBT: f64 = 0.02;
const CELL_DOUBT: f64 = 3.0;
const KIND_DOUBT: f64 = 3.0;
/// Imagined ships in each direction.
const DIRECTION_DOUBT: f64 = 2.0;
/// A placement's kind is its distance from the edge at the side, up to this far, and whether one of
/// its ends is on the edge.
const FURTHEST_KIND: usize = 2;

struct Sightings {
    rules: Rules,
    /// The sightings of each placement, for an opponent who uses the same placements again.
    by_placement: PlacementMap,
    /// The sightings on each cell, for an opponent who favours parts of the board.
    by_cell: Vec<f64>,
    /// The sightings that are summed by kind of placement, for an opponent who favours corners,
    /// edges or the middle for each length.
    by_kind: PlacementMap,
    /// How many games `by_cell` and `by_kind` stand for.
    games: f64,
    /// What one game of no habit adds to `by_cell` and to `by_placement`.
    usual_by_cell: Vec<f64>,
    usual_by_placement: PlacementMap,
}

impl Sightings {
    /// How many models of the opponent the sightings give.
    const MODELS: usize = 3;

    fn new(rules: &Rules) -> Sightings {
        Sightings {
            rules: *rules,
            by_placement: PlacementMap::zeros(rules),
            by_cell: vec![0.0; rules.area()],
            by_kind: PlacementMap::zeros(rules),
            games: 0.0,
            usual_by_cell: evenly(rules).cover(),
            usual_by_placement: evenly(rules),
        }
    }

    /// Adds a game in which each placement had the chance that `mass` gives.
    fn add(&mut self, mass: &PlacementMap) {
        self.by_placement.scale(PLACEMENT_MEMORY);
        self.by_placement.add_scaled(mass, 1.0);
        for (seen, cover) in self.by_cell.iter_mut().zip(mass.cover()) {
            *seen = *seen * CELL_MEMORY + cover;
        }
        self.by_kind.scale(CELL_MEMORY);
        self.by_kind.add_scaled(mass, 1.0);
        self.games = self.games * CELL_MEMORY + 1.0;
    }

    /// The weights of each model.
    fn weights(&self) -> [PlacementMap; Sightings::MODELS] {
        let mut habits = [self.same_areas(), self.same_kinds()];
        let liking = self.same_directions();
        for ship in self.rules.all_placements() {
            habits
                .iter_mut()
                .for_each(|weights| weights[ship] *= liking(ship));
        }
        let [areas, kinds] = habits;
        [self.same_placements(), areas, kinds]
    }

    /// The factor on a ship for lying across or down, which all the lengths share.
    fn same_directions(&self) -> impl Fn(Ship) -> f64 + use<> {
        let is_oblong = |ship: &Ship| ship.shape().height() != ship.shape().width();
        let is_upright = |ship: Ship| usize::from(ship.shape().height() > ship.shape().width());
        let (mut seen, mut usual) = ([DIRECTION_DOUBT; 2], [DIRECTION_DOUBT; 2]);
        for ship in self.rules.all_placements().filter(is_oblong) {
            seen[is_upright(ship)] += self.by_kind[ship];
            usual[is_upright(ship)] += self.games * self.usual_by_placement[ship];
        }
        move |ship| match is_oblong(&ship) {
            true => seen[is_upright(ship)] / usual[is_upright(ship)],
            false => 1.0,
        }
    }

    fn same_kinds(&self) -> PlacementMap {
        let kind_of = |ship| {
            let gaps = EdgeGaps::of(ship, &self.rules);
            2 * gaps.at_side.min(FURTHEST_KIND) + gaps.at_end.min(1)
        };
        let mut weights = PlacementMap::zeros(&self.rules);
        for class in self.rules.classes() {
            let mut seen = [0.0; 2 * (FURTHEST_KIND + 1)];
            let mut placements = seen;
            for ship in self.rules.placements(class) {
                seen[kind_of(ship)] += self.by_kind[ship];
                placements[kind_of(ship)] += 1.0;
            }
            let imagined = KIND_DOUBT * class.count as f64 / placements.iter().sum::<f64>();
            for ship in self.rules.placements(class) {
                let kind = kind_of(ship);
                weights[ship] = 1.0 + seen[kind] / placements[kind] / imagined;
            }
        }
        weights
    }

    fn same_placements(&self) -> PlacementMap {
        let mut weights = self.by_placement.clone();
        weights.add_scaled(&self.usual_by_placement, PLACEMENT_DOUBT);
        weights
    }

    fn same_areas(&self) -> PlacementMap {
        let mut factors = Vec::new();
        for (seen, usual) in self.by_cell.iter().zip(&self.usual_by_cell) {
            let liking = (seen / usual + CELL_DOUBT) / (self.games + CELL_DOUBT);
            // The cells of one ship are seen together, so their full product would overstate the
            // evidence.
            factors.push(liking.sqrt());
        }
        habits::by_cells(&self.rules, |cell| factors[self.rules.index(cell)])
    }
}

/// One fleet, spread evenly over the placements.
fn evenly(rules: &Rules) -> PlacementMap {
    let mut mass = PlacementMap::zeros(rules);
    for class in rules.classes() {
        let each = class.count as f64 / rules.placements(class).count() as f64;
        for ship in rules.placements(class) {
            mass[ship] = each;
        }
    }
    mass
}
