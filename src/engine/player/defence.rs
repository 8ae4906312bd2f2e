//! The engine's own fleet.

use super::error::Cause;
use crate::engine::rules::{Answer, Cell, Fleet, FleetError, Rules, Ship, Waters};
use crate::engine::solver::{Budget, OutOfBudget, PROOF_STEPS, Problem, find_layout};

#[derive(Clone)]
pub(super) struct Defence {
    waters: Waters,
    /// A whole layout that includes the ships placed so far.
    completion: Vec<Ship>,
}

impl Defence {
    pub fn new(rules: Rules, any_layout: Vec<Ship>) -> Defence {
        Defence {
            waters: Waters::new(Fleet::empty(rules)),
            completion: any_layout,
        }
    }

    pub fn waters(&self) -> &Waters {
        &self.waters
    }

    pub fn fleet(&self) -> &Fleet {
        self.waters.fleet()
    }

    pub fn completion(&self) -> &[Ship] {
        &self.completion
    }

    pub fn add(&mut self, ships: &[Ship]) -> Result<(), Cause> {
        self.check_unshot()?;
        let fleet = self.fleet().with(ships).map_err(Cause::Fleet)?;
        let problem = Problem::completing(&fleet);
        self.completion =
            match find_layout(&problem, &self.completion, &mut Budget::new(PROOF_STEPS)) {
                Ok(Some(layout)) => layout,
                Ok(None) => {
                    return Err(Cause::NoRoomLeft(FleetError::Incomplete {
                        missing: fleet.missing(),
                    }));
                }
                Err(OutOfBudget) => return Err(Cause::RoomUndecided),
            };
        self.waters = Waters::new(fleet);
        Ok(())
    }

    pub fn clear(&mut self) -> Result<(), Cause> {
        self.check_unshot()?;
        self.waters = Waters::new(Fleet::empty(*self.fleet().rules()));
        Ok(())
    }

    fn check_unshot(&self) -> Result<(), Cause> {
        if self.waters.shots().is_empty() {
            Ok(())
        } else {
            Err(Cause::AlreadyFiredAt)
        }
    }

    pub fn fire(&mut self, cells: &[Cell]) -> Result<Vec<Answer>, Cause> {
        // A cell off the board is refused for being off the board, even if the fleet is incomplete.
        if cells
            .iter()
            .all(|&cell| self.fleet().rules().contains(cell))
        {
            self.fleet().check_complete().map_err(Cause::NotYetPlaced)?;
        }
        Ok(self.waters.answer(cells).map_err(Cause::Shot)?.answers)
    }

    pub fn undo(&mut self) {
        self.waters.undo();
    }
}
