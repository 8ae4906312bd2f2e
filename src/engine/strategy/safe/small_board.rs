//! The game between a hider and a shooter, solved by multiplicative weights (Freund and Schapire,
//! 1999).
//!
//! In each round the shooter takes the likeliest cell under a weight for every layout, and then
//! each layout gains weight by the misses that it cost. Over all the rounds every layout costs
//! about the same. So the shooter draws one round, and plays as in that round.

use crate::engine::rules::{Bitboard, Cell, Observations, Rules, Ship};
use crate::engine::solver::{Budget, MILLISECOND, list_layouts};
use crate::engine::strategy::endgame::{Layouts, Node};
use crate::engine::strategy::logarithm::exp;
use crate::engine::strategy::table::MISS;

/// The most layouts of a board that is solved. More would hold `newgame` up.
const MOST_LAYOUTS: usize = 64;
const ROUNDS: usize = 300;
/// The rounds that come first and are dropped, as the weights are still finding their level.
const UNUSED_ROUNDS: usize = 60;
/// What a miss adds to the logarithm of a layout's weight.
const RATE: f64 = 0.06;

pub(super) struct SmallBoard {
    layouts: Vec<Vec<Ship>>,
    /// For each round, the weight of each layout.
    rounds: Vec<Vec<f64>>,
}

impl SmallBoard {
    /// `None` if the board has too many layouts, or shots are not answered one by one.
    pub fn solve(rules: &Rules) -> Option<SmallBoard> {
        // The likeliest cell is a poor shot at ships with heads.
        if rules.has_volleys() || rules.has_heads() {
            return None;
        }
        let empty = &Observations::new(*rules);
        let layouts = list_layouts(empty, MOST_LAYOUTS, &mut Budget::new(MILLISECOND))?;
        let mut weights = vec![1.0; layouts.len()];
        let mut rounds = Vec::new();
        for _ in 0..UNUSED_ROUNDS + ROUNDS {
            let masked = Layouts::new(&layouts, &weights, empty)?;
            rounds.push(weights.clone());
            reward(&masked, &masked.root(), 0, &mut weights);
            let total: f64 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
        }
        rounds.drain(..UNUSED_ROUNDS);
        Some(SmallBoard { layouts, rounds })
    }

    pub fn strategies(&self) -> usize {
        self.rounds.len()
    }

    /// `None` if no ship can lie on an `allowed` cell.
    pub fn shot(&self, strategy: usize, seen: &Observations, allowed: Bitboard) -> Option<Cell> {
        let weighted = self.layouts.iter().zip(&self.rounds[strategy]);
        let (layouts, weights): (Vec<Vec<Ship>>, Vec<f64>) = weighted
            .filter(|(layout, _)| seen.explained_by(layout))
            .map(|(layout, &weight)| (layout.clone(), weight))
            .unzip();
        let masked = Layouts::new(&layouts, &weights, seen)?;
        let (_, targets) = masked.targets(&masked.root());
        let mut cells = targets.iter().map(|target| masked.cell(target.bit));
        cells.find(|&cell| allowed.contains(cell))
    }
}

/// Plays on from `node`, which took so many `misses` to reach, and raises the weights of its
/// layouts.
fn reward(layouts: &Layouts, node: &Node, misses: u32, weights: &mut [f64]) {
    if layouts.key(node).is_none() {
        for index in node.indices() {
            weights[index] *= exp(RATE * f64::from(misses));
        }
        return;
    }
    let (_, targets) = layouts.targets(node);
    let (_, children) = layouts.split(node, targets[0].bit);
    for (answer, child) in children {
        reward(layouts, &child, misses + u32::from(answer == MISS), weights);
    }
}
