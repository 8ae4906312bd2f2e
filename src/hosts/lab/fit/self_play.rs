//! Games for fitting: level 9's aim on estimated heat maps, which is many times faster than on
//! exact heat maps.

use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Answer, Cell, Observations, Rules, Ship, Shooter, Shot};
use crate::engine::solver::{Budget, PlacementMap, Solver};
use crate::engine::strategy::aim::{Aim, CellScore, Features, ROUNDING};
use crate::engine::strategy::{Belief, Evidence};
use crate::hosts::lab::luck::chances_of_answers;

/// How far a fit has come.
pub(crate) struct Progress {
    pub games: u64,
    /// The mean shots of the latest games.
    pub mean_shots: f64,
}

/// What is known before a shot.
pub(super) struct Prospects {
    mass: PlacementMap,
    pub features: Features,
    pub scores: Vec<CellScore>,
}

/// One shot of a game.
pub(super) struct PlayedShot {
    pub prospects: Prospects,
    pub shot: Shot,
    /// The misses that the answer saved, by the value network, against the average answer.
    pub luck: f64,
}

/// Picks a shot.
pub(super) type Chooser<'a> = &'a dyn Fn(&Observations, &Prospects, &mut Random) -> Option<Cell>;

pub(super) struct SelfPlay<'a> {
    aim: &'a Aim,
    rules: Rules,
    belief: Belief,
    solver: Solver,
    /// Whether to work out [`PlayedShot::luck`], which takes twice as long as the game itself.
    with_luck: bool,
}

impl<'a> SelfPlay<'a> {
    pub fn new(aim: &'a Aim, rules: Rules, belief: Belief) -> SelfPlay<'a> {
        SelfPlay {
            aim,
            rules,
            belief,
            solver: Solver::new(&rules),
            with_luck: false,
        }
    }

    pub fn with_luck(self) -> SelfPlay<'a> {
        SelfPlay {
            with_luck: true,
            ..self
        }
    }

    /// Sinks `layout`. `None` if a position had too many open hits to estimate.
    pub fn game(
        &mut self,
        layout: &[Ship],
        random: &mut Random,
        choose: Chooser,
    ) -> Option<Vec<PlayedShot>> {
        let mut seen = Observations::new(self.rules);
        let mut played = Vec::new();
        let mut odds = self.odds(&seen);
        let aim = |seen: &mut Observations| {
            let (mass, features) = odds.take().ok_or(())?;
            let scores = self.aim.scores(&features, seen.unshot());
            let prospects = Prospects {
                mass,
                features,
                scores,
            };
            let cell = choose(seen, &prospects, random).ok_or(())?;
            let told = seen.answers_to(vec![cell], layout);
            let answer = told.answers[0];
            let shot = Shot { cell, answer };
            let alternatives = self.alternatives(seen, &prospects.mass, shot);

            // The luck of this shot depends on the odds after it, which the next shot takes over.
            seen.hear(&told);
            odds = self.odds(seen);
            seen.undo();
            let misses = self.misses(answer, odds.as_ref());
            let savings = alternatives
                .iter()
                .map(|other| other.chance * (other.misses - misses));
            played.push(PlayedShot {
                prospects,
                shot,
                luck: savings.sum(),
            });
            Ok::<_, ()>(told.cells)
        };
        seen.sink(layout, aim).ok()?;
        Some(played)
    }

    /// `None` once the game is over, or if the position cannot be estimated.
    fn odds(&mut self, seen: &Observations) -> Option<(PlacementMap, Features)> {
        if seen.is_over() {
            return None;
        }
        let evidence = Evidence { seen, witness: &[] };
        let no_exact_counts = &mut Budget::new(0);
        let mass = self.belief.mass(
            evidence,
            Threads::One,
            &mut self.solver,
            &mut Budget::new(Belief::PATIENT_STEPS),
            no_exact_counts,
        )?;
        let features = Features::new(seen, &mass);
        Some((mass, features))
    }

    /// The expected misses from a shot on. There are no odds after a game's last shot.
    fn misses(&self, answer: Answer, odds_after: Option<&(PlacementMap, Features)>) -> f64 {
        let later = odds_after.map_or(0.0, |(_, features)| self.aim.misses_left(features));
        f64::from(!answer.struck()) + later
    }

    /// The answers that `shot` could have had instead.
    fn alternatives(
        &mut self,
        seen: &mut Observations,
        mass: &PlacementMap,
        shot: Shot,
    ) -> Vec<Alternative> {
        let mut alternatives = Vec::new();
        if !self.with_luck {
            return alternatives;
        }
        for (answer, chance) in chances_of_answers(seen, mass, shot.cell) {
            let is_alternative = answer != shot.answer && chance > ROUNDING;
            if !is_alternative || seen.record(Shot { answer, ..shot }).is_err() {
                continue;
            }
            let odds = self.odds(seen);
            if odds.is_some() || seen.is_over() {
                let misses = self.misses(answer, odds.as_ref());
                alternatives.push(Alternative { chance, misses });
            }
            seen.undo();
        }
        alternatives
    }
}

/// An answer that a shot did not get.
struct Alternative {
    chance: f64,
    /// The expected misses from that shot on.
    misses: f64,
}

/// With two ships the estimate is exact, so nobody is lucky in the long run.
#[test]
fn luck_has_no_mean_and_explains_most_of_a_result() {
    use rand::SeedableRng;

    use crate::engine::solver::{Problem, RandomLayouts};
    use crate::games::statistics::Moments;

    let rules = Rules::new(6, 6, &[3, 2]).unwrap();
    let random = &mut Random::seed_from_u64(1);
    let layouts = RandomLayouts::new(&Problem::empty_board(rules), PlacementMap::ones(&rules));
    let mut play =
        SelfPlay::new(Aim::for_rules(&rules), rules, Belief::uniform(&rules)).with_luck();
    let mut luck = Moments::default();
    let mut shots = Moments::default();
    let mut shots_without_luck = Moments::default();
    for _ in 0..500 {
        let layout = layouts.draw(&[], random).unwrap().unwrap();
        let game = play
            .game(&layout, random, &|_, prospects, _| {
                Some(prospects.scores[0].cell)
            })
            .unwrap();
        let saved: f64 = game.iter().map(|played| played.luck).sum();
        luck.add(saved);
        shots.add(game.len() as f64);
        shots_without_luck.add(game.len() as f64 + saved);
    }
    assert!(
        luck.mean().unwrap().abs() < 3.0 * luck.error().unwrap(),
        "{luck}"
    );
    assert!(
        shots_without_luck.variance().unwrap() < shots.variance().unwrap() / 3.0,
        "{shots_without_luck} against {shots}"
    );
}
