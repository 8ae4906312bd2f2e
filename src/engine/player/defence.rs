//! The engine's own fleet.

use super::error::{Error, ErrorCode, Refusal};
use crate::engine::rules::{Answer, Cell, Fleet, FleetError, Rules, Ship, Waters};
use crate::engine::solver::{Budget, OutOfBudget, PROOF_STEPS, Problem, find_layout};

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

    pub fn completion(&self) -> &[Ship] {
        &self.completion
    }

    pub fn add(&mut self, ships: &[Ship]) -> Result<(), Error> {
        self.check_unshot()?;
        let fleet = self.waters.fleet().with(ships).map_err(Refusal::refusal)?;
        let missing = || FleetError::Incomplete {
            missing: fleet.missing(),
        };
        self.completion = match find_layout(
            &Problem::completing(&fleet),
            &self.completion,
            &mut Budget::new(PROOF_STEPS),
        ) {
            Ok(Some(layout)) => layout,
            Ok(None) => {
                return Err(Error::new(
                    ErrorCode::Placement,
                    format!("that leaves no room for the rest: {}", missing()),
                ));
            }
            Err(OutOfBudget) => {
                return Err(Error::new(
                    ErrorCode::Limit,
                    "cannot decide whether that leaves room for the other ships",
                ));
            }
        };
        self.waters = Waters::new(fleet);
        Ok(())
    }

    pub fn clear(&mut self) -> Result<(), Error> {
        self.check_unshot()?;
        self.waters = Waters::new(Fleet::empty(*self.waters.fleet().rules()));
        Ok(())
    }

    fn check_unshot(&self) -> Result<(), Error> {
        match self.waters.shots() {
            [] => Ok(()),
            _ => Err(Error::new(
                ErrorCode::State,
                "ships cannot be moved once they have been fired at; start a new game",
            )),
        }
    }

    pub fn fire(&mut self, cell: Cell) -> Result<Answer, Error> {
        let fleet = self.waters.fleet();
        if !fleet.is_complete() && fleet.rules().contains(cell) {
            return Err(Error::new(
                ErrorCode::State,
                format!(
                    "{}; place them first",
                    FleetError::Incomplete {
                        missing: fleet.missing()
                    }
                ),
            ));
        }
        self.waters.fire(cell).map_err(Refusal::refusal)
    }

    pub fn undo(&mut self) {
        self.waters.undo();
    }
}
