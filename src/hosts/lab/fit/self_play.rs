//! Games for fitting: level 9's aim on estimated heat maps, which is many times faster than exact ones.

use crate::engine::rules::{Answer, Cell, Fleet, Observations, Rules, Ship, Shot, Waters};
use crate::engine::solver::{Budget, PlacementMap, Random, Solver};
use crate::engine::strategy::Belief;
use crate::engine::strategy::aim::{Aim, Features, ROUNDING};

/// One shot of a game, with what was known before it.
pub(super) struct Turn {
    pub features: Features,
    pub scores: Vec<(Cell, f32)>,
    pub shot: Shot,
    /// The misses that the answer saved, by the value network, against the average answer.
    pub luck: f64,
}

/// Picks a shot from the position and the scores of its contenders.
pub(super) type Chooser<'a> =
    &'a mut dyn FnMut(&Observations, &Features, &[(Cell, f32)], &mut Random) -> Option<Cell>;

pub(super) struct SelfPlay<'a> {
    pub aim: &'a Aim,
    pub rules: Rules,
    pub belief: &'a Belief,
    pub solver: Solver,
    /// Whether to work out [`Turn::luck`], which takes twice as long as the game itself.
    pub with_luck: bool,
}

struct View {
    mass: PlacementMap,
    features: Features,
}

impl SelfPlay<'_> {
    /// Sinks `layout`. `None` if a position had too many open hits to estimate.
    pub fn game(
        &mut self,
        layout: &[Ship],
        random: &mut Random,
        choose: Chooser,
    ) -> Option<Vec<Turn>> {
        let mut waters = Waters::new(Fleet::complete(self.rules, layout).ok()?);
        let (mut seen, mut turns) = (Observations::new(self.rules), Vec::new());
        let mut view = self.view(&seen);
        while !seen.is_over() {
            let View { mass, features } = view?;
            let scores = self.aim.scores(&features, seen.unshot());
            let cell = choose(&seen, &features, &scores, random)?;
            let shot = Shot {
                cell,
                answer: waters.fire(cell).ok()?,
            };
            let mut others = if self.with_luck {
                answers(&seen, &mass, cell)
            } else {
                Vec::new()
            };
            others.retain(|&(answer, chance)| answer != shot.answer && chance > ROUNDING);
            let others: Vec<(f64, f64)> = others
                .into_iter()
                .filter_map(|(answer, chance)| {
                    Some((self.try_answer(&mut seen, Shot { cell, answer })?, chance))
                })
                .collect();
            seen.record(shot).ok()?;
            view = self.view(&seen);
            let misses = self.misses(shot.answer, view.as_ref());
            let luck = others
                .iter()
                .map(|(instead, chance)| chance * (instead - misses))
                .sum();
            turns.push(Turn {
                features,
                scores,
                shot,
                luck,
            });
        }
        Some(turns)
    }

    fn view(&mut self, seen: &Observations) -> Option<View> {
        let mass = self
            .belief
            .mass(seen, &[], 1, &mut self.solver, &mut Budget::new(0))
            .filter(|_| !seen.is_over())?;
        Some(View {
            features: Features::new(seen, &mass),
            mass,
        })
    }

    /// The expected misses from a shot on. There is no view after the last one.
    fn misses(&self, answer: Answer, after: Option<&View>) -> f64 {
        f64::from(!answer.struck()) + after.map_or(0.0, |view| self.aim.misses_left(&view.features))
    }

    /// The expected misses had `shot` been the result, or `None` if it cannot be.
    fn try_answer(&mut self, seen: &mut Observations, shot: Shot) -> Option<f64> {
        seen.record(shot).ok()?;
        let (view, over) = (self.view(seen), seen.is_over());
        seen.undo();
        (over || view.is_some()).then(|| self.misses(shot.answer, view.as_ref()))
    }
}

/// The chance of each answer to a shot at `cell`.
fn answers(seen: &Observations, mass: &PlacementMap, cell: Cell) -> Vec<(Answer, f64)> {
    let (hits, mut chances) = (seen.hits(), vec![(Answer::Miss, 1.0), (Answer::Hit, 0.0)]);
    for (length, _) in seen.afloat_classes() {
        let mut sunk = 0.0;
        for ship in Ship::through(cell, length).filter(|&ship| seen.rules().board().holds(ship)) {
            chances[0].1 -= mass[ship];
            *if hits.count_under(ship) + 1 == length {
                &mut sunk
            } else {
                &mut chances[1].1
            } += mass[ship];
        }
        chances.push((Answer::Sunk(length as u8), sunk));
    }
    chances
}

/// With two ships the estimate is exact, so nobody is lucky in the long run.
#[test]
fn luck_has_no_mean_and_explains_most_of_a_result() {
    use crate::engine::solver::{Problem, RandomLayouts};
    use crate::hosts::support::Moments;

    let (rules, random) = (
        Rules::new(6, 6, &[3, 2]).unwrap(),
        &mut rand::SeedableRng::seed_from_u64(1),
    );
    let (belief, aim) = (
        &Belief::single(&rules, PlacementMap::ones(&rules)),
        Aim::for_rules(&rules),
    );
    let dealer = RandomLayouts::new(
        &Problem::completing(&Fleet::empty(rules)),
        PlacementMap::ones(&rules),
    );
    let mut play = SelfPlay {
        aim,
        rules,
        belief,
        solver: Solver::new(&rules),
        with_luck: true,
    };
    let [mut luck, mut shots, mut both] = [Moments::default(); 3];
    for _ in 0..500 {
        let layout = dealer.draw(&[], random).unwrap().unwrap();
        let turns = play
            .game(&layout, random, &mut |_, _, scores, _| Some(scores[0].0))
            .unwrap();
        let saved: f64 = turns.iter().map(|turn| turn.luck).sum();
        luck.add(saved);
        shots.add(turns.len() as f64);
        both.add(turns.len() as f64 + saved);
    }
    assert!(
        luck.mean().unwrap().abs() < 3.0 * luck.error().unwrap(),
        "{luck}"
    );
    assert!(
        both.variance().unwrap() < shots.variance().unwrap() / 3.0,
        "{both} against {shots}"
    );
}
