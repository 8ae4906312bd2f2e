//! A position from its picture, and a picture of the position.

use super::engine::Engine;
use super::error::Error;
use crate::engine::rules::{Bitboard, Cell, Picture, Ship, Symbol};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Problem};

/// Enough for all but the first moves on a crowded board, when few hits are in doubt anyway.
const COUNT_STEPS: u64 = 300 * MILLISECOND;

impl Engine {
    /// Replaces all results with a picture of the opponent's board. More results may follow.
    ///
    /// # Errors
    /// If it is not of the board's size, or no legal fleet fits it.
    pub fn set_picture(&mut self, picture: &Picture) -> Result<(), Error> {
        self.replace_attack(self.attack.pictured(picture)?);
        Ok(())
    }

    /// The opponent's board as it looks now. It allows every layout that fits the results, and may
    /// allow more, as it shows neither their order nor the names of ships.
    pub fn picture(&mut self) -> Picture {
        if let Some(picture) = self.seen().picture()
            && self.history().is_empty()
        {
            return picture.clone();
        }
        let hits = self.seen().hits();
        let unshot = self.seen().unshot();
        let mut maybe_sunk = Bitboard::EMPTY;
        let mut maybe_afloat = Bitboard::EMPTY;
        for ship in self.possible_placements() {
            if hits.holds(ship) {
                maybe_sunk = maybe_sunk | ship.body();
            } else {
                maybe_afloat = maybe_afloat | ship.body();
            }
        }
        let symbol = |cell: Cell| match (maybe_sunk.contains(cell), maybe_afloat.contains(cell)) {
            _ if unshot.contains(cell) => Symbol::Unshot,
            _ if !hits.contains(cell) => Symbol::Water,
            (true, false) => Symbol::Sunk,
            (false, true) => Symbol::Afloat,
            _ => Symbol::Unsure,
        };
        Picture::from_fn(&self.rules, symbol)
    }

    /// Those that some layout uses. Where that cannot be counted, all that fit their own cells.
    fn possible_placements(&mut self) -> Vec<Ship> {
        let problem = Problem::new(self.seen());
        let ones = PlacementMap::ones(&self.rules);
        let mut ships = problem.fixed.clone();
        for group in &problem.groups {
            ships.extend(group.ships_in(problem.room.free));
        }
        if let Ok(tally) = self
            .solver
            .exact(&problem, &ones, &mut Budget::new(COUNT_STEPS))
        {
            ships.retain(|&ship| tally.mass[ship] > 0.0);
        }
        ships
    }
}
