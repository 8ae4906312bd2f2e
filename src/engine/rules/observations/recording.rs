//! Adds answers, and takes them back.

use super::{Observations, UNNAMED};
use crate::engine::rules::cell::Cell;
use crate::engine::rules::ship::Ship;
use crate::engine::rules::shot::Shot;
use crate::engine::rules::shot_error::{ShotError, check_target, check_volley};
use crate::engine::rules::volley::Volley;

impl Observations {
    pub fn check_target(&self, cell: Cell) -> Result<(), ShotError> {
        check_target(cell, &self.rules, &self.fired_at, self.is_over())
    }

    pub fn check_volley(&self, cells: &[Cell]) -> Result<(), ShotError> {
        check_volley(cells, &self.rules, &self.fired_at, self.is_over())
    }

    /// Adds a result. Whether a whole fleet still fits is the solver's question.
    pub fn record(&mut self, shot: Shot) -> Result<(), ShotError> {
        self.add(shot, false)
    }

    /// As [`record`](Observations::record), for a whole volley as it was told, or none of it.
    pub fn add_volley(&mut self, volley: &Volley) -> Result<(), ShotError> {
        self.check_volley(&volley.cells)?;
        let leaves_doubt = volley.leaves_doubt(&self.rules);
        for (index, shot) in volley.shots().enumerate() {
            let outcome = if leaves_doubt {
                self.add_in_doubt(shot, index > 0, volley)
            } else {
                self.add(shot, index > 0)
            };
            if outcome.is_err() && index > 0 {
                self.undo_volley();
            }
            outcome?;
        }
        Ok(())
    }

    /// As [`record`](Observations::record), for a shot that may belong to the last volley.
    pub fn add(&mut self, shot: Shot, joins_volley: bool) -> Result<(), ShotError> {
        let is_too_late = self.is_over() && !joins_volley;
        check_target(shot.cell, &self.rules, &self.fired_at, is_too_late)?;
        self.check_ship_is_afloat(shot)?;
        self.push(shot, joins_volley);
        if shot.answer.struck() {
            self.hits.insert(shot.cell);
        }
        if let Some(length) = shot.answer.sunk_length() {
            let number = shot.answer.ship_number().unwrap_or(UNNAMED);
            if !Ship::through(shot.cell, length).any(|ship| self.fits(ship, number)) {
                self.undo();
                return Err(ShotError::TooFewHits(shot));
            }
        }
        Ok(())
    }

    fn add_in_doubt(
        &mut self,
        shot: Shot,
        joins_volley: bool,
        volley: &Volley,
    ) -> Result<(), ShotError> {
        let answer = shot.answer;
        match self.check_ship_is_afloat(shot) {
            Ok(()) if self.has_cells_for(answer, &volley.cells) => {}
            Err(error @ ShotError::NotGiven { .. }) => return Err(error),
            _ => {
                let volley = volley.clone();
                return Err(ShotError::NoShipFor { answer, volley });
            }
        }
        self.push(shot, joins_volley);
        self.in_doubt.insert(shot.cell);
        self.hits_in_doubt += usize::from(answer.struck());
        Ok(())
    }

    fn push(&mut self, shot: Shot, joins_volley: bool) {
        self.shot_at[self.rules.index(shot.cell)] = Some(self.shots().len() as u16);
        self.shots.push(shot, joins_volley);
        self.fired_at.insert(shot.cell);
        if let Some(length) = shot.answer.sunk_length() {
            self.sunk_by_length[length] += 1;
        }
    }

    /// Whether the rules give such an answer, and a ship is left that it could be about.
    fn check_ship_is_afloat(&self, shot: Shot) -> Result<(), ShotError> {
        let answer = shot.answer;
        let tell = self.rules.tell();
        if !answer.is_given_under(tell) {
            return Err(ShotError::NotGiven { answer, tell });
        }
        if let Some(number) = answer.ship_number() {
            let length = self.rules.length_of_ship(number);
            let sank_it =
                |shot: &Shot| shot.answer.sank() && shot.answer.ship_number() == Some(number);
            let has_other_length = answer.sank() && answer.sunk_length() != length;
            if length.is_none() || has_other_length || self.shots().iter().any(sank_it) {
                return Err(ShotError::NoSuchShipAfloat(shot));
            }
        }
        if let Some(length) = answer.sunk_length()
            && self.afloat_classes().all(|(afloat, _)| afloat != length)
        {
            let classes = self.afloat_classes();
            let afloat = classes
                .flat_map(|(length, count)| vec![length; count])
                .collect();
            return Err(ShotError::NotAfloat { shot, afloat });
        }
        Ok(())
    }

    /// Takes back the last volley, or if there is none, the picture.
    pub fn undo_volley(&mut self) {
        for _ in 0..self.shots.size_of_last_volley().max(1) {
            self.undo();
        }
    }

    /// Takes back the last shot, or if there is none, the picture.
    pub fn undo(&mut self) {
        let Some(shot) = self.shots.pop() else {
            *self = Observations::new(self.rules);
            return;
        };
        self.shot_at[self.rules.index(shot.cell)] = None;
        self.fired_at.remove(shot.cell);
        self.hits.remove(shot.cell);
        if self.in_doubt.contains(shot.cell) {
            self.in_doubt.remove(shot.cell);
            self.hits_in_doubt -= usize::from(shot.answer.struck());
        }
        if let Some(length) = shot.answer.sunk_length() {
            self.sunk_by_length[length] -= 1;
        }
    }
}
