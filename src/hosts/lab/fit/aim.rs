//! Fits level 9's aim by self-play against uniform fleets.
//!
//! First comes policy iteration. The shooter strays among the better cells, and least squares
//! finds how the shots that it then saves depend on the features of the cell (a natural
//! actor-critic; Peters and Schaal, 2008). Then the policy is fixed, the value network learns its
//! results, and the regret network learns what random shots cost.
//!
//! Shots differ by hundredths and games by whole shots, so the luck of each answer is taken out of
//! every result first. That leaves a twentieth of the variance.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::least_squares::LeastSquares;
use super::optimiser::{Adam, Gradient, fresh_network};
use super::self_play::{SelfPlay, Turn};
use crate::engine::rules::{Cell, Fleet, Observations, Rules, Touch};
use crate::engine::solver::{
    Budget, MILLISECOND, PlacementMap, Problem, Random, RandomLayouts, Solver, vectorised,
};
use crate::engine::strategy::Belief;
use crate::engine::strategy::aim::{Aim, CELL_INPUTS, CONTEXTS, Features, ROUNDING, pick_best};
use crate::engine::text::join;

/// A batch is split the same way on any number of cores, so that a seed repeats.
const PARTS: usize = 8;
const GAMES_PER_PART: usize = 4;
/// The part of the games that goes to the policy.
const POLICY_PART: f64 = 0.9;
/// The policy starts as the likeliest cell: this many shots for the whole of the best chance.
const WORTH_OF_CHANCE: f64 = 0.6;
/// A cell that scores this much less is e times less likely, in the first games and in the last.
/// Straying freely costs shots, but teaches far more in each game.
const TEMPERATURES: [f64; 2] = [0.05, 0.015];
/// A batch counts as its number to this power: old games were played by a worse policy.
const RECENCY: f64 = 1.5;
/// The pull toward the likeliest cell, in samples.
const RIDGE: f64 = 300.0;
const NETWORK_RATE: f32 = 0.003;
const STRAY_SHOTS: f64 = 0.2;

/// How the games of a batch are played.
#[derive(Clone, Copy)]
enum Phase {
    Policy { temperature: f32 },
    Estimates,
}

struct Lesson {
    advantage: LeastSquares,
    value: Gradient,
    regret: Gradient,
    shots: usize,
    games: usize,
}

/// The fitted table. Without `rules` it has only the networks, from games of all kinds.
/// `report` gets the games played so far and the mean shots in the latest ones.
pub(crate) fn fit_aim(
    rules: Option<Rules>,
    games: u64,
    seed: u64,
    report: &dyn Fn(u64, f64),
) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let prior: Vec<f64> = (0..CONTEXTS * CELL_INPUTS)
        .map(|index| if index == 0 { WORTH_OF_CHANCE } else { 0.0 })
        .collect();
    let [value, regret] = Aim::NETWORK_ROWS.map(|rows| fresh_network(rows, random));
    let (mut for_value, mut for_regret, mut advantage) = (
        Adam::new(&value),
        Adam::new(&regret),
        LeastSquares::new(prior.len()),
    );
    let (mut aim, mut recent) = (
        Aim {
            policy: prior.iter().map(|&weight| weight as f32).collect(),
            value,
            regret,
        },
        (0.0, 0.0),
    );
    let batches = games.div_ceil((PARTS * GAMES_PER_PART) as u64);
    let policy_part = if rules.is_some() { POLICY_PART } else { 0.0 };
    for batch in 0..batches {
        let progress = batch as f64 / batches as f64;
        let temperature =
            (TEMPERATURES[0] + (TEMPERATURES[1] - TEMPERATURES[0]) * progress / POLICY_PART) as f32;
        let phase = if progress < policy_part {
            Phase::Policy { temperature }
        } else {
            Phase::Estimates
        };
        let seeds: [u64; PARTS] = random.random();
        let lessons: Vec<Lesson> = seeds
            .par_iter()
            .map(|&seed| study(&aim, rules, phase, seed))
            .collect();
        let Some(lesson) = lessons.into_iter().reduce(Lesson::merged) else {
            break;
        };
        let rate = NETWORK_RATE * ((1.0 - progress) / (1.0 - policy_part)).min(1.0) as f32;
        for_value.step(&mut aim.value, &lesson.value, rate * 1.5);
        if let Phase::Policy { .. } = phase {
            advantage.absorb(batch as f64 / (batch as f64 + RECENCY), &lesson.advantage);
            aim.policy = advantage
                .solve(&prior, RIDGE)
                .into_iter()
                .map(|weight| weight as f32)
                .collect();
        } else {
            for_regret.step(&mut aim.regret, &lesson.regret, rate);
        }
        recent = (
            recent.0 * 0.998 + lesson.shots as f64,
            recent.1 * 0.998 + lesson.games as f64,
        );
        report(
            (batch + 1) * (PARTS * GAMES_PER_PART) as u64,
            recent.0 / recent.1,
        );
    }
    let policy = aim.policy.chunks(CELL_INPUTS).filter(|_| rules.is_some());
    let rows = policy.chain(aim.value.0.iter().chain(&aim.regret.0).map(|row| &row[..]));
    rows.map(|row| join(row.iter().map(|weight| format!("{weight:.4}")), " ") + "\n")
        .collect()
}

fn study(aim: &Aim, rules: Option<Rules>, phase: Phase, seed: u64) -> Lesson {
    let random = &mut Random::seed_from_u64(seed);
    let (rules, aim) = match rules {
        Some(rules) => (rules, aim),
        None => {
            let rules = any_rules(random);
            (
                rules,
                &Aim {
                    policy: Aim::for_rules(&rules).policy.clone(),
                    ..aim.clone()
                },
            )
        }
    };
    let belief = &Belief::single(&rules, PlacementMap::ones(&rules));
    let mut play = SelfPlay {
        aim,
        rules,
        belief,
        solver: Solver::new(&rules),
        with_luck: true,
    };
    let dealer = RandomLayouts::new(
        &Problem::completing(&Fleet::empty(rules)),
        PlacementMap::ones(&rules),
    );
    let (value, regret) = (Gradient::zero(&aim.value), Gradient::zero(&aim.regret));
    let mut lesson = Lesson {
        advantage: LeastSquares::new(aim.policy.len()),
        value,
        regret,
        shots: 0,
        games: 0,
    };
    for game in 0..GAMES_PER_PART {
        let Ok(layout) = dealer.by_rejection(random, &mut Budget::new(20 * MILLISECOND)) else {
            break;
        };
        let straying = matches!(phase, Phase::Estimates) && game % 4 == 3;
        let mut choose = |seen: &Observations,
                          features: &Features,
                          scores: &[(Cell, f32)],
                          random: &mut Random| match phase {
            Phase::Policy { temperature } => softmax(scores, temperature)
                .choose_weighted(random, |&(_, chance)| chance)
                .ok()
                .map(|&(cell, _)| cell),
            _ if straying && random.random_bool(STRAY_SHOTS) => seen
                .unshot()
                .cells()
                .filter(|&cell| features.chance(cell) > ROUNDING)
                .choose(random),
            Phase::Estimates => pick_best(scores, random),
        };
        let Some(turns) = play.game(&layout, random, &mut choose) else {
            continue;
        };
        vectorised(
            #[inline(always)]
            || lesson.learn(aim, &rules, &turns, phase, straying),
        );
    }
    lesson
}

impl Lesson {
    fn merged(mut self, other: Lesson) -> Lesson {
        self.advantage.absorb(1.0, &other.advantage);
        self.value.add(&other.value);
        self.regret.add(&other.regret);
        Lesson {
            shots: self.shots + other.shots,
            games: self.games + other.games,
            ..self
        }
    }

    #[inline(always)]
    fn learn(&mut self, aim: &Aim, rules: &Rules, turns: &[Turn], phase: Phase, straying: bool) {
        let (mut next_value, mut misses, mut excess) = (0.0, 0.0, 0.0);
        // Where ships may not touch the estimated chances are rough, and luck by them has a mean.
        let rough = rules.touch() != Touch::Any;
        let wants_plain_results = rough && matches!(phase, Phase::Estimates);
        for turn @ Turn {
            features,
            shot,
            luck,
            ..
        } in turns.iter().rev()
        {
            let (expected, missed) = (aim.misses_left(features), f64::from(!shot.answer.struck()));
            let surprise = missed + luck + next_value - expected;
            (next_value, misses) = (
                expected,
                misses
                    + if wants_plain_results {
                        missed
                    } else {
                        missed + luck
                    } as f32,
            );
            if !straying {
                let water = features.water as f32;
                self.value.push(&aim.value, &features.board, &[], |output| {
                    (misses - output * water) * water / (water + 10.0)
                });
            }
            match phase {
                Phase::Policy { temperature } => {
                    excess += surprise;
                    // Without its own luck a shot would be drawn to the cells that rough chances flatter.
                    let own_luck = if rough { *luck } else { 0.0 };
                    self.learn_advantage(turn, temperature, own_luck - excess);
                }
                Phase::Estimates => self.regret.push(
                    &aim.regret,
                    &features.board,
                    &features.of_cell(shot.cell),
                    |output| surprise as f32 - output,
                ),
            }
        }
        if !straying {
            (self.shots, self.games) = (self.shots + turns.len(), self.games + 1);
        }
    }

    /// The inputs are how the chosen cell differed from the average choice.
    #[inline(always)]
    fn learn_advantage(
        &mut self,
        Turn {
            features,
            scores,
            shot,
            ..
        }: &Turn,
        temperature: f32,
        saved: f64,
    ) {
        let mut difference = features.of_cell(shot.cell);
        for (cell, chance) in softmax(scores, temperature) {
            difference
                .iter_mut()
                .zip(features.of_cell(cell))
                .for_each(|(difference, input)| *difference -= chance * input);
        }
        if features.chance(shot.cell) < 1.0 - ROUNDING {
            let inputs = features
                .context
                .map(|context| difference.map(|difference| f64::from(context * difference)));
            self.advantage.add_sample(inputs.as_flattened(), saved);
        }
    }
}

fn softmax(scores: &[(Cell, f32)], temperature: f32) -> Vec<(Cell, f32)> {
    let top = scores
        .iter()
        .map(|&(_, score)| score)
        .fold(f32::MIN, f32::max);
    let odds = scores
        .iter()
        .map(|&(cell, score)| (cell, ((score - top) / temperature).exp()));
    let mut odds: Vec<(Cell, f32)> = odds.filter(|&(_, odds)| odds > 1e-3).collect();
    let total: f32 = odds.iter().map(|(_, odds)| odds).sum();
    odds.iter_mut().for_each(|(_, odds)| *odds /= total);
    odds
}

/// A small preset that has no table of its own, or a made-up game.
fn any_rules(random: &mut Random) -> Rules {
    let preset = ["compact", "pigeon8", "pigeon9"]
        .choose(random)
        .and_then(|name| Rules::preset(name));
    if let Some(rules) = preset.filter(|_| random.random_ratio(1, 3)) {
        return rules;
    }
    loop {
        let (rows, cols) = (random.random_range(4..=12), random.random_range(4..=12));
        let lengths = random.random_range(1..=2)..=random.random_range(2..=rows.max(cols).min(6));
        let fleet: Vec<usize> = (0..random.random_range(1..=10))
            .map(|_| random.random_range(lengths.clone()))
            .collect();
        let touch = [
            Touch::Any,
            Touch::Any,
            Touch::Corners,
            Touch::None,
            Touch::None,
        ][random.random_range(0..5)];
        match Rules::new(rows, cols, &fleet) {
            Ok(rules) if rules.decks() * 10 <= rules.area() * 3 => return rules.with_touch(touch),
            _ => {}
        }
    }
}
