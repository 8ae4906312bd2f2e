//! Tells the engine what its shots found.

use super::engine::Engine;
use super::error::{Cause, Error};
use super::given_answer::GivenAnswer;
use super::party::Party;
use crate::engine::rules::{Answer, Cell, Observations, Picture, Shooter, Shot, Volley};
use crate::engine::solver::{Budget, PROOF_STEPS};

impl Engine {
    /// Tells the engine what a shot at the opponent found. The answer may say less than the rules
    /// tell, where the rest follows from the position.
    ///
    /// # Errors
    /// If the cell is off the board or has been shot, or no legal fleet could give that answer.
    pub fn record(&mut self, cell: Cell, answer: Answer) -> Result<(), Error> {
        self.record_given(Volley::single(cell, answer.into()))
    }

    /// Tells the engine what a volley found, with an answer for each cell in the same order. Under
    /// [`Totals`](crate::Answering::Totals) any order will do, and misses may be left out.
    ///
    /// # Errors
    /// As [`record`](Engine::record) for any of the cells, or if the rules allow no such volley.
    pub fn record_volley(&mut self, cells: &[Cell], answers: &[Answer]) -> Result<(), Error> {
        self.check_volley_size(cells.len())?;
        self.record_given(Volley {
            cells: cells.to_vec(),
            answers: answers.iter().map(|&answer| answer.into()).collect(),
        })
    }

    /// Without cells, the answers are to the `bestshot` that was given for this position.
    pub(crate) fn record_given(&mut self, mut volley: Volley<GivenAnswer>) -> Result<(), Error> {
        if volley.cells.is_empty() {
            volley.cells = self.attack.best_shots().to_vec();
        }
        if volley.cells.is_empty() {
            return Err(Cause::NoBestShot.into());
        }
        self.check_volley_size(volley.cells.len())?;
        self.seen()
            .check_volley(&volley.cells)
            .map_err(Cause::Shot)?;
        self.attack.record(&volley)?;
        self.order.push(Party::Engine);
        Ok(())
    }

    /// Replaces all results with these, as if each had been [recorded](Engine::record).
    ///
    /// # Errors
    /// As that would give for any of them.
    pub fn set_position(&mut self, shots: &[Shot]) -> Result<(), Error> {
        let single = |shot: &Shot| Volley::single(shot.cell, shot.answer.into());
        self.set_results(None, &shots.iter().map(single).collect::<Vec<_>>())
    }

    /// Replaces all results with these, as if each had been [recorded](Engine::record_volley).
    ///
    /// # Errors
    /// As that would give for any of them.
    pub fn set_volleys(&mut self, volleys: &[Volley]) -> Result<(), Error> {
        let given: Vec<_> = volleys.iter().map(Volley::as_given).collect();
        self.set_results(None, &given)
    }

    /// Replaces all results with the `picture`, if there is one, and the `volleys` after it.
    pub(crate) fn set_results(
        &mut self,
        picture: Option<&Picture>,
        volleys: &[Volley<GivenAnswer>],
    ) -> Result<(), Error> {
        self.set_results_within(picture, volleys, &mut Budget::new(PROOF_STEPS))
    }

    pub(super) fn set_results_within(
        &mut self,
        picture: Option<&Picture>,
        volleys: &[Volley<GivenAnswer>],
        budget: &mut Budget,
    ) -> Result<(), Error> {
        for volley in volleys {
            self.check_volley_size(volley.cells.len())?;
        }
        self.attack = self.attack.replayed(picture, volleys, budget)?;
        self.order
            .replace_results(picture.iter().len() + volleys.len());
        Ok(())
    }

    /// The results so far, in order. They follow the picture, if one was set.
    ///
    /// Under [`Totals`](crate::Answering::Totals) each volley's answers are sorted, so the one
    /// beside a cell need not be its own. [`board_of`](Engine::board_of) keeps the volleys apart.
    pub fn history(&self) -> &[Shot] {
        self.seen().shots()
    }
}

impl Shooter for Engine {
    fn seen(&self) -> &Observations {
        Engine::seen(self)
    }

    fn hear(&mut self, told: &Volley) {
        self.record_given(told.as_given())
            .expect("the answers came from a real fleet");
    }
}
