//! Fleets that the opponent could have.

use rand::seq::SliceRandom;

use super::engine::Engine;
use super::error::{Cause, Error};
use crate::engine::rules::Ship;

impl Engine {
    /// So many layouts that fit the results, drawn by their chances, and so not always different.
    /// Wherever a [heat map](Engine::heat_map) is exact, the draws are independent. Each lists its
    /// ships in the order of their numbers. Drawing them never changes play.
    ///
    /// # Errors
    /// If no layout could be found on a very hard board.
    pub fn random_layouts(&mut self, count: usize) -> Result<Vec<Vec<Ship>>, Error> {
        let mut random = self.random_for_looking.clone();
        let belief = self.take_belief();
        let drawn = belief.draw(count, self.attack.seen(), &mut self.solver, &mut random);
        self.belief = Some(belief);
        let mut layouts = drawn.ok_or(Cause::NoLayoutFound)?;
        let known = self.seen().known_ships();
        for layout in &mut layouts {
            // Equal ships that the answers do not tell apart are then numbered at random.
            layout.shuffle(&mut random);
            *layout = self.seen().in_order_of_numbers(layout, &known);
        }
        self.random_for_looking = random;
        Ok(layouts)
    }
}
