use super::answer::Answer;
use super::bitboard::Bitboard;
use super::cell::Cell;
use super::fleet::Fleet;
use super::ship::Ship;
use super::shot::Shot;
use super::shot_error::{ShotError, check_volley};
use super::volley::ShotList;

/// One player's board: their fleet, and the shots that have been fired at it.
#[derive(Clone, Debug)]
pub(crate) struct Waters {
    fleet: Fleet,
    shots: ShotList,
    fired_at: Bitboard,
}

impl Waters {
    pub fn new(fleet: Fleet) -> Waters {
        Waters {
            fleet,
            shots: ShotList::default(),
            fired_at: Bitboard::EMPTY,
        }
    }

    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    pub fn shots(&self) -> &[Shot] {
        self.shots.shots()
    }

    pub fn afloat(&self) -> impl Iterator<Item = Ship> + '_ {
        let ships = self.fleet.ships().iter().copied();
        ships.filter(|&ship| !self.fired_at.holds(ship))
    }

    pub fn is_defeated(&self) -> bool {
        self.afloat().next().is_none()
    }

    /// Whether `cells` can be shot at together.
    pub fn check_volley(&self, cells: &[Cell]) -> Result<(), ShotError> {
        check_volley(
            cells,
            self.fleet.rules(),
            &self.fired_at,
            self.is_defeated(),
        )
    }

    #[cfg(feature = "games")]
    pub fn fire(&mut self, cell: Cell) -> Result<Answer, ShotError> {
        self.check_volley(&[cell])?;
        Ok(self.strike(cell, false))
    }

    /// The answers are those of the shots one after another. Any after the last sinking are misses.
    pub fn fire_volley(&mut self, cells: &[Cell]) -> Result<Vec<Answer>, ShotError> {
        self.check_volley(cells)?;
        let mut answers = Vec::new();
        for &cell in cells {
            answers.push(self.strike(cell, !answers.is_empty()));
        }
        Ok(answers)
    }

    fn strike(&mut self, cell: Cell, joins_volley: bool) -> Answer {
        self.fired_at.insert(cell);
        let tell = self.fleet.rules().tell();
        let answer = Answer::of_layout(tell, self.fleet.ships(), cell, &self.fired_at);
        self.shots.push(Shot { cell, answer }, joins_volley);
        answer
    }

    /// Takes back the last volley.
    pub fn undo(&mut self) {
        for _ in 0..self.shots.size_of_last_volley() {
            if let Some(shot) = self.shots.pop() {
                self.fired_at.remove(shot.cell);
            }
        }
    }
}
