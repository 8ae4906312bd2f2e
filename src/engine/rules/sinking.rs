//! A whole game of one shooter against a fleet that does not shoot back.

use super::cell::Cell;
use super::observations::Observations;
use super::ship::Ship;
use super::volley::Volley;

/// Whoever keeps the results of a game: bare observations, or a whole engine.
pub(crate) trait Shooter: Sized {
    fn seen(&self) -> &Observations;

    /// Takes what a real fleet has answered to shots at unshot cells.
    fn hear(&mut self, told: &Volley);

    /// Fires at `ships` until all have sunk, or `aim` fails. `aim` gives the cells of each move,
    /// which must be unshot.
    fn sink<E>(
        &mut self,
        ships: &[Ship],
        mut aim: impl FnMut(&mut Self) -> Result<Vec<Cell>, E>,
    ) -> Result<(), E> {
        while !self.seen().is_over() {
            let cells = aim(self)?;
            let told = self.seen().answers_to(cells, ships);
            self.hear(&told);
        }
        Ok(())
    }
}

impl Shooter for Observations {
    fn seen(&self) -> &Observations {
        self
    }

    fn hear(&mut self, told: &Volley) {
        self.add_volley(told)
            .expect("the answers came from a real fleet");
    }
}
