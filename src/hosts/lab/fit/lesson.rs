//! What some games of self-play teach the aim.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::optimiser::{Gradient, LeastSquares};
use super::self_play::{PlayedShot, Prospects};
use crate::engine::host::Random;
use crate::engine::rules::{Cell, Observations, Rules, Touch};
use crate::engine::strategy::aim::{Aim, CellScore, ROUNDING, pick_best};

/// The part of the shots that [`Manner::Careless`] fires at random.
const RANDOM_SHOTS: f64 = 0.2;

/// How a game is played, which decides what it can teach.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    /// Shoots among the better cells, to teach the policy. A cell that scores `temperature` less is
    /// e times less likely.
    Exploring { temperature: f32 },
    /// Shoots as level 9 does, to teach the networks how many shots that takes.
    Best,
    /// Fires some random shots, to teach the regret network what they cost.
    Careless,
}

impl Manner {
    pub fn choose(
        self,
        seen: &Observations,
        prospects: &Prospects,
        random: &mut Random,
    ) -> Option<Cell> {
        match self {
            Manner::Exploring { temperature } => {
                let chances = softmax(&prospects.scores, temperature);
                let (cell, _) = chances
                    .choose_weighted(random, |&(_, chance)| chance)
                    .ok()?;
                Some(*cell)
            }
            Manner::Careless if random.random_bool(RANDOM_SHOTS) => {
                let is_live = |&cell: &Cell| prospects.features.chance(cell) > ROUNDING;
                seen.unshot().cells().filter(is_live).choose(random)
            }
            Manner::Careless | Manner::Best => pick_best(&prospects.scores, random),
        }
    }
}

pub(super) struct AimLesson {
    pub advantage: LeastSquares,
    pub value: Gradient,
    pub regret: Gradient,
    /// The shots and the number of the games that were not careless.
    pub shots: usize,
    pub games: usize,
}

impl AimLesson {
    pub fn new(aim: &Aim) -> AimLesson {
        AimLesson {
            advantage: LeastSquares::new(aim.policy.as_flattened().len()),
            value: Gradient::zero(&aim.value),
            regret: Gradient::zero(&aim.regret),
            shots: 0,
            games: 0,
        }
    }

    pub fn add(&mut self, other: &AimLesson) {
        self.advantage.absorb(1.0, &other.advantage);
        self.value.add(&other.value);
        self.regret.add(&other.regret);
        self.shots += other.shots;
        self.games += other.games;
    }

    #[inline(always)]
    pub fn learn(&mut self, aim: &Aim, rules: &Rules, game: &[PlayedShot], manner: Manner) {
        // Where ships may not touch the estimated chances are rough, and luck by them has a mean.
        let is_rough = rules.touch() != Touch::Any;
        let wants_plain_results = is_rough && manner == Manner::Best;
        // The game is gone through backward, so these sums are about the shots after the one at
        // hand.
        let mut expected_after = 0.0;
        let mut misses_to_come = 0.0;
        let mut surprises_to_come = 0.0;
        for played in game.iter().rev() {
            let features = &played.prospects.features;
            let expected = aim.misses_left(features);
            let missed = f64::from(!played.shot.answer.struck());
            let surprise = missed + played.luck + expected_after - expected;
            expected_after = expected;
            misses_to_come += if wants_plain_results {
                missed
            } else {
                missed + played.luck
            } as f32;
            surprises_to_come += surprise;

            if manner != Manner::Careless {
                let water = features.water as f32;
                let error = |output| (misses_to_come - output * water) * water / (water + 10.0);
                self.value.push(&aim.value, &features.board, &[], error);
            }
            if let Manner::Exploring { temperature } = manner {
                // Without its own luck a shot would be drawn to the cells that rough chances
                // flatter.
                let own_luck = if is_rough { played.luck } else { 0.0 };
                self.learn_advantage(played, temperature, own_luck - surprises_to_come);
            } else {
                let cell = features.of_cell(played.shot.cell);
                self.regret
                    .push(&aim.regret, &features.board, &cell, |output| {
                        surprise as f32 - output
                    });
            }
        }
        if manner != Manner::Careless {
            self.shots += game.len();
            self.games += 1;
        }
    }

    /// The inputs are how the chosen cell differed from the average choice.
    #[inline(always)]
    fn learn_advantage(&mut self, played: &PlayedShot, temperature: f32, shots_saved: f64) {
        let Prospects {
            features, scores, ..
        } = &played.prospects;
        if features.chance(played.shot.cell) >= 1.0 - ROUNDING {
            return;
        }
        let mut differences = features.of_cell(played.shot.cell);
        for (cell, chance) in softmax(scores, temperature) {
            for (difference, input) in differences.iter_mut().zip(features.of_cell(cell)) {
                *difference -= chance * input;
            }
        }
        let in_context =
            |context: f32| differences.map(|difference| f64::from(context * difference));
        let inputs = features.context.map(in_context);
        self.advantage
            .add_sample(inputs.as_flattened(), shots_saved);
    }
}

/// The chance of choosing each cell, without the cells that have hardly any chance.
fn softmax(scores: &[CellScore], temperature: f32) -> Vec<(Cell, f32)> {
    let highest = CellScore::highest(scores);
    let mut chances = Vec::new();
    for score in scores {
        let odds = ((score.shots_saved - highest) / temperature).exp();
        if odds > 1e-3 {
            chances.push((score.cell, odds));
        }
    }
    let total: f32 = chances.iter().map(|(_, odds)| odds).sum();
    for (_, chance) in &mut chances {
        *chance /= total;
    }
    chances
}
