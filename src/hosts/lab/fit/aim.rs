//! Fits level 9's aim by self-play against uniform fleets.
//!
//! First comes policy iteration. The shooter explores among the better cells, and least squares
//! finds how the shots that it then saves depend on the features of the cell (a natural
//! actor-critic; Peters and Schaal, 2008). Then the policy is fixed, the value network learns its
//! results, and the regret network learns what random shots cost.
//!
//! Shots differ by hundredths and games by whole shots, so the luck of each answer is taken out of
//! every result first. That leaves a twentieth of the variance.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::lesson::{AimLesson, Manner};
use super::optimiser::{Adam, LeastSquares, fresh_network};
use super::self_play::{Chooser, Progress, SelfPlay};
use crate::engine::host::Random;
use crate::engine::rules::{Preset, Rules, Touch};
use crate::engine::solver::{
    Budget, MILLISECOND, PlacementMap, Problem, RandomLayouts, vectorised,
};
use crate::engine::strategy::Belief;
use crate::engine::strategy::aim::Aim;
use crate::engine::strategy::aim::inputs::{CELL_INPUTS, Context};
use crate::engine::text::join;

/// The parts of a batch. It is split the same way on any number of cores, so that a seed repeats.
const PARTS: usize = 8;
const GAMES_PER_PART: usize = 4;
const GAMES_PER_BATCH: u64 = (PARTS * GAMES_PER_PART) as u64;
/// How the games of a part are played once the policy is fixed.
const FOR_THE_NETWORKS: [Manner; GAMES_PER_PART] =
    [Manner::Best, Manner::Best, Manner::Best, Manner::Careless];
/// The part of the games that goes to the policy.
const POLICY_PART: f64 = 0.9;
/// The policy starts as the likeliest cell: this many shots for the whole of the best chance.
const WORTH_OF_CHANCE: f64 = 0.6;
/// Exploring freely costs shots, but teaches far more in each game.
const FIRST_TEMPERATURE: f64 = 0.05;
const LAST_TEMPERATURE: f64 = 0.015;
/// A batch counts as its number to this power: old games were played by a worse policy.
const RECENCY: f64 = 1.5;
/// The pull toward the likeliest cell, in samples.
const RIDGE: f64 = 300.0;
const NETWORK_RATE: f32 = 0.003;
/// The share of its weight in the reported mean that a batch keeps after each later batch.
const REPORT_MEMORY: f64 = 0.998;

/// The fitted table. Without `rules` the table has only the networks, from games of all kinds.
pub(crate) fn fit_aim(
    rules: Option<Rules>,
    games: u64,
    seed: u64,
    report: &dyn Fn(Progress),
) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let mut student = Student::new(random);
    let policy_part = if rules.is_some() { POLICY_PART } else { 0.0 };
    let batches = games.div_ceil(GAMES_PER_BATCH);
    let mut recent_shots = 0.0;
    let mut recent_games = 0.0;
    for batch in 0..batches {
        let progress = batch as f64 / batches as f64;
        let is_for_policy = progress < policy_part;
        let manners = if is_for_policy {
            [exploring_at(progress); _]
        } else {
            FOR_THE_NETWORKS
        };
        let lesson = play_batch(&student.aim, rules, manners, random.random());

        // The networks' rate falls to zero over the games that are played for them.
        let rate = NETWORK_RATE * ((1.0 - progress) / (1.0 - policy_part)).min(1.0) as f32;
        student.learn_value(&lesson, 1.5 * rate);
        if is_for_policy {
            student.learn_policy(&lesson, batch);
        } else {
            student.learn_regret(&lesson, rate);
        }
        recent_shots = recent_shots * REPORT_MEMORY + lesson.shots as f64;
        recent_games = recent_games * REPORT_MEMORY + lesson.games as f64;
        report(Progress {
            games: (batch + 1) * GAMES_PER_BATCH,
            mean_shots: recent_shots / recent_games,
        });
    }

    let Aim {
        policy,
        value,
        regret,
    } = student.aim;
    let policy = if rules.is_some() {
        printed(&policy)
    } else {
        String::new()
    };
    policy + &printed(&value.rows) + &printed(&regret.rows)
}

fn exploring_at(progress: f64) -> Manner {
    let cooling = (LAST_TEMPERATURE - FIRST_TEMPERATURE) * progress / POLICY_PART;
    Manner::Exploring {
        temperature: (FIRST_TEMPERATURE + cooling) as f32,
    }
}

fn printed<const WIDTH: usize>(rows: &[[f32; WIDTH]]) -> String {
    let line = |row: &[f32; WIDTH]| join(row.map(|weight| format!("{weight:.4}")), " ") + "\n";
    rows.iter().map(line).collect()
}

/// An aim, with the state of the three fits that improve it.
struct Student {
    aim: Aim,
    /// The weights that make the policy shoot at the likeliest cell.
    likeliest: Vec<f64>,
    advantage: LeastSquares,
    for_value: Adam,
    for_regret: Adam,
}

impl Student {
    fn new(random: &mut Random) -> Student {
        let mut likeliest = vec![0.0; Context::COUNT * CELL_INPUTS];
        // The first weight is that of a cell's relative chance, in the usual context.
        likeliest[0] = WORTH_OF_CHANCE;
        let aim = Aim {
            policy: policy_of(&likeliest),
            value: fresh_network(Aim::VALUE_ROWS, random),
            regret: fresh_network(Aim::REGRET_ROWS, random),
        };
        Student {
            advantage: LeastSquares::new(likeliest.len()),
            for_value: Adam::new(&aim.value),
            for_regret: Adam::new(&aim.regret),
            likeliest,
            aim,
        }
    }

    fn learn_policy(&mut self, lesson: &AimLesson, batch: u64) {
        let memory = batch as f64 / (batch as f64 + RECENCY);
        self.advantage.absorb(memory, &lesson.advantage);
        self.aim.policy = policy_of(&self.advantage.solve(&self.likeliest, RIDGE));
    }

    fn learn_value(&mut self, lesson: &AimLesson, rate: f32) {
        self.for_value
            .step(&mut self.aim.value, &lesson.value, rate);
    }

    fn learn_regret(&mut self, lesson: &AimLesson, rate: f32) {
        self.for_regret
            .step(&mut self.aim.regret, &lesson.regret, rate);
    }
}

fn policy_of(weights: &[f64]) -> Vec<[f32; CELL_INPUTS]> {
    let (rows, _) = weights.as_chunks();
    rows.iter()
        .map(|row| row.map(|weight| weight as f32))
        .collect()
}

fn play_batch(
    aim: &Aim,
    rules: Option<Rules>,
    manners: [Manner; GAMES_PER_PART],
    seeds: [u64; PARTS],
) -> AimLesson {
    let play = |seed| {
        let random = &mut Random::seed_from_u64(seed);
        if let Some(rules) = rules {
            return play_part(aim, rules, manners, random);
        }
        let rules = any_rules(random);
        let policy = Aim::for_rules(&rules).policy.clone();
        play_part(
            &Aim {
                policy,
                ..aim.clone()
            },
            rules,
            manners,
            random,
        )
    };
    let parts: Vec<AimLesson> = seeds.into_par_iter().map(play).collect();
    let mut lesson = AimLesson::new(aim);
    for part in &parts {
        lesson.add(part);
    }
    lesson
}

fn play_part(
    aim: &Aim,
    rules: Rules,
    manners: [Manner; GAMES_PER_PART],
    random: &mut Random,
) -> AimLesson {
    let mut play = SelfPlay::new(aim, rules, Belief::uniform(&rules)).with_luck();
    let layouts = RandomLayouts::new(&Problem::empty_board(rules), PlacementMap::ones(&rules));
    let mut lesson = AimLesson::new(aim);
    for manner in manners {
        let Ok(layout) = layouts.by_rejection(random, &mut Budget::new(80 * MILLISECOND)) else {
            break;
        };
        let choose: Chooser = &|seen, prospects, random| manner.choose(seen, prospects, random);
        let Some(game) = play.game(&layout, random, choose) else {
            continue;
        };
        vectorised(
            #[inline(always)]
            || lesson.learn(aim, &rules, &game, manner),
        );
    }
    lesson
}

/// A small preset that has no table of its own, or a made-up game.
fn any_rules(random: &mut Random) -> Rules {
    let preset = [Preset::Compact, Preset::Pigeon8, Preset::Pigeon9].choose(random);
    if let Some(preset) = preset
        && random.random_ratio(1, 3)
    {
        return preset.rules();
    }
    loop {
        let rows = random.random_range(4..=12);
        let cols = random.random_range(4..=12);
        let shortest = random.random_range(1..=2);
        let longest = random.random_range(2..=rows.max(cols).min(6));
        let mut fleet = Vec::new();
        for _ in 0..random.random_range(1..=10) {
            fleet.push(random.random_range(shortest..=longest));
        }
        let touch = [
            Touch::Any,
            Touch::Any,
            Touch::Corners,
            Touch::None,
            Touch::None,
        ][random.random_range(0..5)];
        if let Ok(rules) = Rules::new(rows, cols, &fleet)
            && rules.decks() * 10 <= rules.area() * 3
        {
            return rules.with_touch(touch);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::strategy::aim::pick_best;
    use crate::engine::strategy::fitted::WeightsReader;
    use crate::games::statistics::Moments;

    /// The shots of each game with its luck taken out, and the first estimate of them.
    fn results(aim: &Aim, rules: Rules, games: usize) -> (Moments, f64) {
        let random = &mut Random::seed_from_u64(99);
        let layouts = RandomLayouts::new(&Problem::empty_board(rules), PlacementMap::ones(&rules));
        // One network judges the luck of every policy. Luck has no mean, whichever network that is.
        let judged = Aim {
            value: Aim::for_rules(&rules).value.clone(),
            ..aim.clone()
        };
        let mut play = SelfPlay::new(&judged, rules, Belief::uniform(&rules)).with_luck();
        let choose: Chooser = &|_, prospects, random| pick_best(&prospects.scores, random);
        let mut shots = Moments::default();
        let mut estimate = 0.0;
        for _ in 0..games {
            let layout = layouts.draw(&[], random).unwrap().unwrap();
            let game = play.game(&layout, random, choose).unwrap();
            shots.add(game.iter().map(|played| 1.0 + played.luck).sum());
            estimate = rules.decks() as f64 + aim.misses_left(&game[0].prospects.features);
        }
        (shots, estimate)
    }

    /// It would take thousands of plain games to show the lead, which `tests/strength.rs` cannot
    /// afford.
    #[test]
    #[ignore = "slow"]
    fn the_classic_aim_keeps_its_lead_over_the_likeliest_cell() {
        let rules = Rules::CLASSIC;
        let likeliest = Student::new(&mut Random::seed_from_u64(1)).aim;
        let (ours, _) = results(Aim::for_rules(&rules), rules, 60);
        let (theirs, _) = results(&likeliest, rules, 60);
        let bound = 43.68 + 3.0 * ours.error().unwrap();
        assert!(ours.mean().unwrap() < bound, "{ours}");
        assert!(theirs.mean().unwrap() > bound, "{theirs}");
    }

    #[test]
    #[ignore = "slow"]
    fn a_short_fit_beats_the_likeliest_cell_and_foresees_its_own_results() {
        let rules = Rules::new(7, 7, &[3, 2]).unwrap();
        let table = fit_aim(Some(rules), 6000, 1, &|_| ());
        let fitted = WeightsReader::read(&table, Aim::read).unwrap();
        let unfitted = Student::new(&mut Random::seed_from_u64(1)).aim;

        let (after, estimate) = results(&fitted, rules, 3000);
        let (before, _) = results(&unfitted, rules, 3000);
        let gain = before.mean().unwrap() - after.mean().unwrap();
        let error = before.error().unwrap().hypot(after.error().unwrap());
        assert!(gain > 3.0 * error, "{after} against {before}");
        assert!(
            (estimate - after.mean().unwrap()).abs() < 1.0,
            "{estimate} for {after}"
        );
    }
}
