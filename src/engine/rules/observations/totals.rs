//! Answers that belong to a volley and not to a cell, and the part that one ship has in them.
//!
//! A *total* is one answer, other than a miss, with the number of times that one volley gave it. A
//! total is known by the index of the volley's first shot that is listed with that answer.

use super::Observations;
use crate::engine::rules::answer::Answer;
use crate::engine::rules::bitboard::Bitboard;
use crate::engine::rules::cell::Cell;
use crate::engine::rules::ship::Ship;

/// The totals that one ship adds to, in order, each as often as the ship adds to it.
pub(crate) type Contribution = Vec<usize>;

impl Observations {
    /// What the contributions of a whole fleet come to.
    pub fn totals(&self) -> Contribution {
        let in_doubt = self.in_doubt();
        let shots = self.shots().iter().enumerate();
        let struck = shots.filter(|(_, shot)| shot.answer.struck() && in_doubt.contains(shot.cell));
        struck
            .filter_map(|(index, shot)| self.total_of(index, shot.answer))
            .collect()
    }

    /// The contribution of `ship`, with this `number`. `None` if that ship alone would give more
    /// than was told.
    pub fn contribution_of(&self, ship: Ship, number: u8) -> Option<Contribution> {
        let mut contribution = Contribution::new();
        for (index, answer) in self.answers_of(ship, number) {
            if !self.is_in_doubt(index) {
                continue;
            }
            let total = self.total_of(index, answer)?;
            // Equal answers are listed together, so one more must follow those that the ship has
            // taken.
            let next = total + contribution.iter().filter(|&&taken| taken == total).count();
            let volley = self.shot_list().volley_around(index);
            if !volley.contains(&next) || self.shots()[next].answer != answer {
                return None;
            }
            contribution.push(total);
        }
        contribution.sort();
        Some(contribution)
    }

    /// The part of the shots that struck, in the volley that fired at `cell`.
    pub fn hit_rate(&self, cell: Cell) -> f64 {
        let Some(index) = self.shot_at(cell) else {
            return 0.0;
        };
        let volley = &self.shots()[self.shot_list().volley_around(index)];
        let hits = volley.iter().filter(|shot| shot.answer.struck());
        hits.count() as f64 / volley.len() as f64
    }

    /// The total for `answer` in the volley of the shot at `index`, if it has one.
    pub(super) fn total_of(&self, index: usize, answer: Answer) -> Option<usize> {
        let mut volley = self.shot_list().volley_around(index);
        volley.find(|&other| self.shots()[other].answer == answer)
    }

    /// Whether a ship that `answer` says has sunk could lie wholly on `cells` and earlier shots.
    pub(super) fn has_cells_for(&self, answer: Answer, cells: &[Cell]) -> bool {
        let Some(length) = answer.sunk_length() else {
            return true;
        };
        let maybe_hits = self.hits() | self.in_doubt() | Bitboard::from_iter(cells.iter().copied());
        let is_meant = |ship| answer.wreck().is_none_or(|wreck| wreck == ship);
        let mut ships = cells
            .iter()
            .flat_map(|&cell| self.rules.ships_through(cell, length));
        ships.any(|ship| maybe_hits.sinks(ship) && is_meant(ship))
    }
}
