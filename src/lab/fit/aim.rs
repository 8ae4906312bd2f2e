//! Fits the networks of level 9 by self-play against uniform fleets.
//!
//! First the policy learns by policy gradient, with the value network as its critic (generalised
//! advantage estimation; Schulman and others, 2016). Then the policy is fixed, the value network
//! learns its true results, and the regret network learns what random shots cost.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::optimiser::{Adam, Gradient, fresh_network};
use super::self_play::{SelfPlay, Turn};
use crate::rules::{Cell, Fleet, Observations, PRESETS, Rules, Touch, join};
use crate::solver::{Budget, Dealer, MILLISECOND, PlacementMap, Problem, Random, Solver, vectorised};
use crate::strategy::Belief;
use crate::strategy::aim::{Aim, Features, ROUNDING, pick_best};

/// A batch is split the same way on any number of cores, so that a seed repeats.
const PARTS: usize = 8;
const GAMES_PER_PART: usize = 16;
fn knob(n:&str,d:f64)->f64{std::env::var(n).map_or(d,|v|v.parse().unwrap())}
static POLICY_RATE: std::sync::LazyLock<f32> = std::sync::LazyLock::new(||knob("PR",0.003) as f32);
const VALUE_RATE: f32 = 0.003;
/// How much of later surprises is credited to a shot.
static TRACE: std::sync::LazyLock<f64> = std::sync::LazyLock::new(||knob("TR",0.95));
static ENT: std::sync::LazyLock<f32> = std::sync::LazyLock::new(||knob("EN",0.0) as f32);
/// The part of the games that goes to the policy.
const POLICY_PHASE: f64 = 0.85;
const STRAY_SHOTS: f64 = 0.2;

struct Lesson {
    gradients: [Gradient; 3],
    shots: usize,
    games: usize,
}

/// The fitted table. Without `rules` the games are drawn from all kinds.
/// `report` gets the games played so far and the mean shots in the latest ones.
pub(crate) fn fit_aim(rules: Option<Rules>, games: u64, seed: u64, report: &dyn Fn(u64, f64)) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let [policy, value, regret] = Aim::ROWS.map(|rows| fresh_network(rows, random));
    let mut optimisers = [&policy, &value, &regret].map(Adam::new);
    let (mut aim, mut recent) = (Aim { policy, value, regret }, (0.0, 0.0));
    let batches = games.div_ceil((PARTS * GAMES_PER_PART) as u64);
    for batch in 0..batches {
        let progress = batch as f64 / batches as f64;
        let improving = progress < POLICY_PHASE;
        let seeds: [u64; PARTS] = random.random();
        let lessons: Vec<Lesson> = seeds.par_iter().map(|&seed| study(&aim, rules, improving, seed)).collect();
        let left = if improving { 1.0 - progress / POLICY_PHASE } else { (1.0 - progress) / (1.0 - POLICY_PHASE) } as f32;
        let rates = if improving { [*POLICY_RATE * left * (progress as f32 * 20.0).min(1.0), VALUE_RATE * left.max(0.2), 0.0] } else { [0.0, VALUE_RATE * left / 2.0, VALUE_RATE * left] };
        for (index, network) in [&mut aim.policy, &mut aim.value, &mut aim.regret].into_iter().enumerate() {
            let mut sum = Gradient::zero(network);
            lessons.iter().for_each(|lesson| sum.add(&lesson.gradients[index]));
            optimisers[index].step(network, &sum, rates[index]);
        }
        recent = lessons.iter().fold((recent.0 * 0.995, recent.1 * 0.995), |sum, lesson| (sum.0 + lesson.shots as f64, sum.1 + lesson.games as f64));
        report((batch + 1) * (PARTS * GAMES_PER_PART) as u64, recent.0 / recent.1);
    }
    let rows = [&aim.policy, &aim.value, &aim.regret].into_iter().flat_map(|network| &network.0);
    rows.map(|row| join(row.iter().map(|weight| format!("{weight:.4}")), " ") + "\n").collect()
}

fn study(aim: &Aim, rules: Option<Rules>, improving: bool, seed: u64) -> Lesson {
    let random = &mut Random::seed_from_u64(seed);
    let rules = rules.unwrap_or_else(|| any_rules(random));
    let belief = &Belief::single(&rules, PlacementMap::ones(&rules));
    let mut play = SelfPlay { aim, rules, belief, solver: Solver::new(&rules) };
    let dealer = Dealer::new(&Problem::completing(&Fleet::empty(rules)), PlacementMap::ones(&rules));
    let mut lesson = Lesson { gradients: [&aim.policy, &aim.value, &aim.regret].map(Gradient::zero), shots: 0, games: 0 };
    for game in 0..GAMES_PER_PART {
        let Ok(layout) = dealer.by_rejection(random, &mut Budget::new(20 * MILLISECOND)) else { break };
        let straying = !improving && game % 2 == 1;
        let mut choose = |seen: &Observations, features: &Features, scores: &[(Cell, f32)], random: &mut Random| {
            if improving {
                let odds = softmax(scores);
                let indices: Vec<usize> = (0..odds.len()).collect();
                indices.choose_weighted(random, |&index| odds[index]).ok().map(|&index| scores[index].0)
            } else if straying && random.random_bool(STRAY_SHOTS) {
                seen.unshot().cells().filter(|&cell| features.chance(cell) > ROUNDING).choose(random)
            } else {
                pick_best(scores, random)
            }
        };
        let Some(turns) = play.game(&layout, random, &mut choose) else { continue };
        vectorised(#[inline(always)] || lesson.learn(aim, &turns, improving, straying));
    }
    lesson
}

impl Lesson {
    #[inline(always)]
    fn learn(&mut self, aim: &Aim, turns: &[Turn], improving: bool, straying: bool) {
        let [policy, value, regret] = &mut self.gradients;
        let (mut next_value, mut excess) = (0.0, 0.0);
        for Turn { features, scores, shot } in turns.iter().rev() {
            let expected = aim.misses_left(features);
            let surprise = f64::from(!shot.answer.struck()) + next_value - expected;
            (next_value, excess) = (expected, surprise + if improving { *TRACE } else { 1.0 } * excess);
            if !straying {
                let (target, water) = ((expected + excess) as f32, features.water as f32);
                value.push(&aim.value, &features.board, &[], |output| (target - output * water) * water / (water + 10.0));
            }
            if !improving {
                regret.push(&aim.regret, &features.board, &features.of_cell(shot.cell), |output| surprise as f32 - output);
                continue;
            }
            let odds = softmax(scores);
            let mean_score: f32 = scores.iter().zip(&odds).map(|(&(_, score), chance)| score * chance).sum();
            for (&(cell, score), chance) in scores.iter().zip(odds) {
                let slope = f32::from(cell == shot.cell) - chance;
                if slope.abs() > 1e-3 {
                    let push = -excess as f32 * slope + *ENT * chance * (mean_score - score);
                    policy.push(&aim.policy, &features.board, &features.of_cell(cell), |_| push);
                }
            }
        }
        if !straying {
            (self.shots, self.games) = (self.shots + turns.len(), self.games + 1);
        }
    }
}

fn softmax(scores: &[(Cell, f32)]) -> Vec<f32> {
    let top = scores.iter().map(|&(_, score)| score).fold(f32::MIN, f32::max);
    let odds: Vec<f32> = scores.iter().map(|&(_, score)| (score - top).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}

/// One of the two small presets that have no table of their own, or a made-up game.
fn any_rules(random: &mut Random) -> Rules {
    if random.random_ratio(1, 8) {
        return PRESETS[random.random_range(PRESETS.len() - 2..PRESETS.len())].1;
    }
    loop {
        let (rows, cols) = (random.random_range(4..=12), random.random_range(4..=12));
        let lengths = random.random_range(1..=2)..=random.random_range(2..=rows.max(cols).min(6));
        let fleet: Vec<usize> = (0..random.random_range(1..=10)).map(|_| random.random_range(lengths.clone())).collect();
        let touch = [Touch::Any, Touch::Any, Touch::Corners, Touch::None, Touch::None][random.random_range(0..5)];
        match Rules::new(rows, cols, &fleet) {
            Ok(rules) if rules.decks() * 10 <= rules.area() * 3 => return rules.with_touch(touch),
            _ => {}
        }
    }
}
