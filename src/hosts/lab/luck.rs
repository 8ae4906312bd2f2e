//! The luck of a game against a uniform fleet: how its answers fell, against their exact chances.
//!
//! Whoever shoots, and however, each part of the luck is zero on average. So taking the luck out of
//! a result leaves the mean as it is, and far less of the spread.

use crate::engine::rules::{Answer, Cell, Observations, UNNAMED};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Problem, Solver};

/// A position that takes longer to count is taken to have no luck.
const COUNT_STEPS: u64 = 2000 * MILLISECOND;

#[derive(Clone, Copy, Default)]
pub(super) struct Luck {
    /// The misses beyond those that were to be expected.
    misses: f64,
    /// What the answers told beyond what they were to be expected to, in natural units.
    surprise: f64,
}

impl Luck {
    /// Adds the luck of the `answer` to a shot at `cell`. `seen` is the position before the shot.
    pub fn add(&mut self, seen: &Observations, cell: Cell, answer: Answer, judge: &mut Solver) {
        let ones = &PlacementMap::ones(seen.rules());
        let Ok(tally) = judge.exact(&Problem::new(seen), ones, &mut Budget::new(COUNT_STEPS))
        else {
            return;
        };
        let kind = |answer: Answer| usize::from(answer.struck()) + usize::from(answer.sank());
        let mut chances = [0.0; 3];
        for (possible, chance) in chances_of_answers(seen, &tally.mass, cell) {
            chances[kind(possible)] += chance;
        }
        let surprise = |chance: f64| -chance.max(f64::MIN_POSITIVE).ln();
        let expected: f64 = chances.map(|chance| chance * surprise(chance)).iter().sum();
        self.misses += f64::from(!answer.struck()) - chances[0];
        self.surprise += surprise(chances[kind(answer)]) - expected;
    }

    /// The shots that a unit of surprise saves, by least squares over games with their lengths.
    pub fn price_of_surprise(games: impl Iterator<Item = (f64, Luck)>) -> f64 {
        let points: Vec<[f64; 2]> = games
            .map(|(length, luck)| [luck.surprise, length - luck.misses])
            .collect();
        let mean =
            |axis: usize| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64;
        let [mean_surprise, mean_length] = [0, 1].map(mean);
        let mut squares = f64::MIN_POSITIVE;
        let mut products = 0.0;
        for [surprise, length] in &points {
            squares += (surprise - mean_surprise) * (surprise - mean_surprise);
            products += (surprise - mean_surprise) * (length - mean_length);
        }
        -products / squares
    }

    /// The shots that this luck has cost.
    pub fn extra_shots(self, price_of_surprise: f64) -> f64 {
        self.misses - price_of_surprise * self.surprise
    }
}

/// The chance of each answer to a shot at `cell`, the miss first.
pub(crate) fn chances_of_answers(
    seen: &Observations,
    mass: &PlacementMap,
    cell: Cell,
) -> Vec<(Answer, f64)> {
    let board = seen.rules().board();
    let mut miss = 1.0;
    let mut chances = vec![(Answer::Hit, 0.0)];
    for class in seen.classes_to_strike() {
        for ship in class.through(cell).filter(|&ship| board.holds(ship)) {
            let answer = seen.next_answer_of(ship, UNNAMED, cell);
            match chances.iter_mut().find(|(known, _)| *known == answer) {
                Some((_, chance)) => *chance += mass[ship],
                None => chances.push((answer, mass[ship])),
            }
            miss -= mass[ship];
        }
    }
    chances.insert(0, (Answer::Miss, miss));
    chances
}
