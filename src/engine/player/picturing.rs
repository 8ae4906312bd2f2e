//! A position from its picture, and a picture of the position.

use super::engine::Engine;
use super::error::Error;
use crate::engine::rules::{Bitboard, Cell, Picture, Ship, Symbol};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Problem};
use crate::engine::strategy::ROUNDING;

/// Enough for all but the first moves on a crowded board, when few hits are in doubt anyway.
const COUNT_STEPS: u64 = 300 * MILLISECOND;

impl Engine {
    /// Replaces all results with a picture of the opponent's board. More results may follow.
    ///
    /// # Errors
    /// If it is not of the board's size, or no legal fleet fits it.
    pub fn set_picture(&mut self, picture: &Picture) -> Result<(), Error> {
        self.set_results(Some(picture), &[])
    }

    /// The opponent's board as it looks now. It allows every layout that fits the results, and may
    /// allow more, as it shows neither their order nor the names of ships. A cell that totals leave
    /// in doubt is drawn as not shot at.
    pub fn picture(&mut self) -> Picture {
        if let Some(picture) = self.seen().picture()
            && self.history().is_empty()
        {
            return picture.clone();
        }
        let unshot = self.seen().unshot();
        let (ships, hits) = self.possible_placements();
        let mut maybe_sunk = Bitboard::EMPTY;
        let mut maybe_afloat = Bitboard::EMPTY;
        for ship in ships {
            if unshot.count_under(ship) == 0 {
                maybe_sunk = maybe_sunk | ship.body();
            }
            // A wreck with a cell in doubt looks like a ship afloat.
            if !hits.holds(ship) {
                maybe_afloat = maybe_afloat | ship.body();
            }
        }
        let in_doubt = (self.seen().in_doubt() & maybe_afloat) - hits;
        let symbol = |cell: Cell| match (maybe_sunk.contains(cell), maybe_afloat.contains(cell)) {
            _ if unshot.contains(cell) || in_doubt.contains(cell) => Symbol::Unshot,
            _ if !hits.contains(cell) => Symbol::Water,
            (true, false) => Symbol::Sunk,
            (false, true) => Symbol::Afloat,
            _ => Symbol::Unsure,
        };
        Picture::from_fn(&self.rules, symbol)
    }

    /// Those that some layout uses, and the shots that struck in all layouts. Where that cannot be
    /// counted, all placements that fit their own cells, and the hits that were told.
    fn possible_placements(&mut self) -> (Vec<Ship>, Bitboard) {
        let problem = Problem::new(self.seen());
        let ones = PlacementMap::ones(&self.rules);
        let mut ships = problem.fixed.clone();
        let wrecks: Bitboard = ships.iter().flat_map(|ship| ship.cells()).collect();
        let mut hits = self.seen().hits() | wrecks;
        for group in &problem.groups {
            ships.extend(group.ships_in(problem.room.free));
        }
        if let Ok(tally) = self
            .solver
            .exact(&problem, &ones, &mut Budget::new(COUNT_STEPS))
        {
            ships.retain(|&ship| tally.mass[ship] > 0.0);
            let chances = tally.mass.cover();
            let is_sure = |cell| chances[self.rules.index(cell)] > 1.0 - ROUNDING;
            hits = hits | self.seen().in_doubt().filter(is_sure);
        }
        (ships, hits)
    }
}
