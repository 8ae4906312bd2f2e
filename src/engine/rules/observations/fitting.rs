//! Whether one placement fits what was told.

use super::Observations;
use crate::engine::rules::answer::Answer;
use crate::engine::rules::cell::Cell;
use crate::engine::rules::picture::Symbol;
use crate::engine::rules::ship::Ship;

impl Observations {
    /// Whether `ship`, with this `number`, would have given all that was told about its own cells.
    /// A ship's answers depend on nothing else, so this one test serves every way of telling.
    pub fn fits(&self, ship: Ship, number: u8) -> bool {
        if !self.rules.contains(ship.end()) {
            return false;
        }
        let mut is_in_doubt = false;
        for (index, answer) in self.answers_of(ship, number) {
            let told = self.shots()[index];
            if self.in_doubt.contains(told.cell) {
                is_in_doubt = true;
            } else if told.answer != answer {
                return false;
            }
        }
        self.suits_picture(ship) && (!is_in_doubt || self.contribution_of(ship, number).is_some())
    }

    /// The index of each shot that fell on `ship`, with the answer that it would have given.
    #[inline]
    pub(super) fn answers_of(
        &self,
        ship: Ship,
        number: u8,
    ) -> impl Iterator<Item = (usize, Answer)> {
        let shots = move || ship.cells().filter_map(|cell| self.shot_at(cell));
        let sinking = match ship.head() {
            Some(head) => self.shot_at(head),
            None if self.fired_at.holds(ship) => shots().max(),
            None => None,
        };
        shots().map(move |index| {
            let sinks = Some(index) == sinking;
            (
                index,
                Answer::of_ship(self.rules.tell(), ship, number, sinks),
            )
        })
    }

    /// What `ship`, with this `number`, would answer to a shot at `cell`, which is one of its own
    /// and unshot.
    #[cfg(feature = "games")]
    pub fn next_answer_of(&self, ship: Ship, number: u8, cell: Cell) -> Answer {
        let mut fired_at = self.fired_at;
        fired_at.insert(cell);
        Answer::of_ship(
            self.rules.tell(),
            ship,
            number,
            ship.is_vital(cell) && fired_at.sinks(ship),
        )
    }

    pub(super) fn shot_at(&self, cell: Cell) -> Option<usize> {
        self.shot_at[self.rules.index(cell)].map(usize::from)
    }

    fn suits_picture(&self, ship: Ship) -> bool {
        let Some(picture) = &self.picture else {
            return true;
        };
        let was_sunk = ship.cells().all(|cell| picture.at(cell) != Symbol::Unshot);
        // Nothing tells a player which hits are on the body of a ship whose head was hit.
        let looks_sunk = |cell| ship.head().map_or(was_sunk, |head| head == cell);
        ship.cells()
            .all(|cell| picture.at(cell).suits(looks_sunk(cell), self.rules.tell()))
    }
}
