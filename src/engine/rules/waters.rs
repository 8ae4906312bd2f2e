use super::answer::Answer;
use super::bitboard::Bitboard;
use super::cell::Cell;
use super::fleet::Fleet;
use super::ship::Ship;
use super::shot_error::{ShotError, check_volley};
use super::volley::{ShotList, Volley};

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

    /// The shots at the fleet, with their answers as they were told, so that nothing made of them
    /// can give more away.
    pub fn shots(&self) -> &ShotList {
        &self.shots
    }

    pub fn afloat(&self) -> impl Iterator<Item = Ship> + '_ {
        let ships = self.fleet.ships().iter().copied();
        ships.filter(|&ship| !self.fired_at.sinks(ship))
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

    /// Fires at `cells`, and returns what the shooter is told.
    pub fn answer(&mut self, cells: &[Cell]) -> Result<Volley, ShotError> {
        let answers = self.strike_all(cells)?;
        Ok(self.tell(cells, answers))
    }

    /// As [`answer`](Waters::answer), but returns each cell's own answer.
    #[cfg(feature = "games")]
    pub fn fire(&mut self, cells: &[Cell]) -> Result<Vec<Answer>, ShotError> {
        let answers = self.strike_all(cells)?;
        self.tell(cells, answers.clone());
        Ok(answers)
    }

    /// Moves the ship at the index `ghost` to where `cells` and all earlier shots miss it, if it can.
    #[cfg(feature = "games")]
    pub fn dodge(&mut self, ghost: usize, cells: &[Cell]) {
        self.fleet
            .dodge(ghost, self.fired_at | cells.iter().copied().collect());
    }

    fn tell(&mut self, cells: &[Cell], answers: Vec<Answer>) -> Volley {
        let told = Volley::as_told(self.fleet.rules(), cells.to_vec(), answers);
        self.shots.push_volley(&told);
        told
    }

    /// Answers the shots one after another. Any shots after the last sinking are misses.
    fn strike_all(&mut self, cells: &[Cell]) -> Result<Vec<Answer>, ShotError> {
        self.check_volley(cells)?;
        Ok(cells.iter().map(|&cell| self.strike(cell)).collect())
    }

    fn strike(&mut self, cell: Cell) -> Answer {
        self.fired_at.insert(cell);
        Answer::of_layout(self.fleet.rules(), self.fleet.ships(), cell, &self.fired_at)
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
