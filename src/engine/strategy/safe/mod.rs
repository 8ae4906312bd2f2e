//! Safe play: level 9 against an opponent of whom nothing is assumed.
//!
//! A shooter who always takes the best cell has a last place to look, and a fleet can wait there.
//! So each game is played against a prior of its own, which is drawn by lot so that no place is
//! always last. On the smallest boards the game is solved instead.

pub(crate) mod lots;
mod small_board;
pub(crate) mod wariness;

use std::sync::Arc;

use rand::RngExt;

use super::belief::Belief;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Observations, Rules};
use crate::engine::solver::Solver;
use lots::Lots;
use small_board::SmallBoard;
use wariness::Wariness;

pub(super) use lots::wary_weights;

/// What safe play keeps for one set of rules, and what it has drawn for the game in progress.
#[derive(Clone)]
pub(crate) struct SafePlay {
    small_board: Option<Arc<SmallBoard>>,
    lots: Lots,
    /// Which of the small board's strategies is played.
    strategy: usize,
    is_drawn: bool,
}

impl SafePlay {
    pub fn new(rules: &Rules) -> SafePlay {
        SafePlay {
            small_board: SmallBoard::solve(rules).map(Arc::new),
            lots: Lots::new(rules, Wariness::under(rules)),
            strategy: 0,
            is_drawn: false,
        }
    }

    pub fn forget_lots(&mut self) {
        self.is_drawn = false;
    }

    /// Draws the lots, once for each game. An empty board counts as a new game, as a client may
    /// clear the board by `position`.
    pub fn draw_lots(&mut self, seen: &Observations, random: &mut Random) {
        if self.is_drawn && seen.entries() > 0 {
            return;
        }
        self.lots.draw(random);
        if let Some(board) = &self.small_board {
            self.strategy = random.random_range(0..board.strategies());
        }
        self.is_drawn = true;
    }

    /// The shot of this game's strategy. `None` unless the board is small enough to have been
    /// solved.
    pub fn solved_shot(&self, seen: &Observations, allowed: Bitboard) -> Option<Cell> {
        self.small_board
            .as_ref()?
            .shot(self.strategy, seen, allowed)
    }

    /// The belief to play by. In a `learnt` belief, the lots take the place of the wary model.
    pub fn belief(&self, learnt: &Belief, seen: &Observations, solver: &mut Solver) -> Belief {
        let weights = self.lots.weights(seen);
        if learnt.is_mixture() {
            learnt.with_first_model(weights, solver)
        } else {
            Belief::single(seen.rules(), weights)
        }
    }
}
