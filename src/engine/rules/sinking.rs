//! A whole game of one shooter against a fleet that does not shoot back.
//!
//! One ship of that fleet may be a *ghost*, which moves away from the shots for as long as it has
//! a place to go to. All the answers are true of the place where it ends up.

use super::bitboard::Bitboard;
use super::cell::Cell;
use super::observations::Observations;
use super::ruleset::Rules;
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
        aim: impl FnMut(&mut Self) -> Result<Vec<Cell>, E>,
    ) -> Result<(), E> {
        self.sink_with_ghost(ships, None, aim)
    }

    /// As [`sink`](Shooter::sink), where the ship at the index `ghost` dodges.
    fn sink_with_ghost<E>(
        &mut self,
        ships: &[Ship],
        ghost: Option<usize>,
        mut aim: impl FnMut(&mut Self) -> Result<Vec<Cell>, E>,
    ) -> Result<(), E> {
        let ships = &mut ships.to_vec();
        while !self.seen().is_over() {
            let cells = aim(self)?;
            self.fire_at(ships, ghost, cells);
        }
        Ok(())
    }

    /// One move of [`sink_with_ghost`](Shooter::sink_with_ghost).
    fn fire_at(&mut self, ships: &mut [Ship], ghost: Option<usize>, cells: Vec<Cell>) {
        let seen = self.seen();
        if let Some(ghost) = ghost {
            let shots = seen.fired_at() | cells.iter().copied().collect();
            dodge(ships, ghost, shots, seen.rules());
        }
        self.hear(&seen.answers_to(cells, ships));
    }
}

/// Moves the ship at the index `ghost` to a place that all the `shots` miss, if there is one.
pub(super) fn dodge(ships: &mut [Ship], ghost: usize, shots: Bitboard, rules: &Rules) {
    let is_missed = |&ship: &Ship| shots.count_under(ship) == 0;
    if !is_missed(&ships[ghost])
        && let Some(place) = places_for(ships, ghost, rules).find(is_missed)
    {
        ships[ghost] = place;
    }
}

/// The places that the other `ships` leave to the one at the index `own`.
pub(crate) fn places_for(
    ships: &[Ship],
    own: usize,
    rules: &Rules,
) -> impl Iterator<Item = Ship> + use<> {
    let others = ships.iter().enumerate().filter(|&(index, _)| index != own);
    let taken: Bitboard = others.flat_map(|(_, ship)| ship.cells()).collect();
    let closed = taken.grown(rules.touch());
    let places = rules
        .class_of(ships[own].shape())
        .map(|class| rules.placements(class));
    places
        .into_iter()
        .flatten()
        .filter(move |&ship| closed.count_under(ship) == 0)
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
