use super::answer::Answer;
use super::bitboard::Bitboard;
use super::cell::Cell;
use super::fleet::Fleet;
use super::ship::Ship;
use super::shot::Shot;
use super::shot_error::{ShotError, check_target};

/// One player's board: their fleet, and the shots that have been fired at it.
#[derive(Clone, Debug)]
pub(crate) struct Waters {
    fleet: Fleet,
    shots: Vec<Shot>,
    fired_at: Bitboard,
}

impl Waters {
    pub fn new(fleet: Fleet) -> Waters {
        Waters {
            fleet,
            shots: Vec::new(),
            fired_at: Bitboard::EMPTY,
        }
    }

    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn afloat(&self) -> impl Iterator<Item = Ship> + '_ {
        let ships = self.fleet.ships().iter().copied();
        ships.filter(|&ship| !self.fired_at.holds(ship))
    }

    pub fn is_defeated(&self) -> bool {
        self.afloat().next().is_none()
    }

    pub fn check_target(&self, cell: Cell) -> Result<(), ShotError> {
        check_target(cell, self.fleet.rules(), &self.fired_at, self.is_defeated())
    }

    pub fn fire(&mut self, cell: Cell) -> Result<Answer, ShotError> {
        self.check_target(cell)?;
        self.fired_at.insert(cell);
        let tell = self.fleet.rules().tell();
        let answer = Answer::of_layout(tell, self.fleet.ships(), cell, &self.fired_at);
        self.shots.push(Shot { cell, answer });
        Ok(answer)
    }

    pub fn undo(&mut self) {
        if let Some(shot) = self.shots.pop() {
            self.fired_at.remove(shot.cell);
        }
    }
}
