//! The user's own prior. While there is one, it takes the place of the option and of all that was learnt.

use super::engine::Engine;
use super::error::{Cause, Error};
use crate::engine::rules::{Cell, Fleet, Ship};
use crate::engine::strategy::{FleetSample, OwnPrior};

impl Engine {
    /// Takes each layout to be as likely as the product of the `weights` of its ships' cells. There is a
    /// row of weights for each row of the board. The prior lasts until [`clear_prior`](Engine::clear_prior),
    /// and until then no game can start that has other layouts.
    ///
    /// # Errors
    /// If the weights do not fit the board, or one is negative or not finite, or all are 0.
    pub fn weigh_cells(&mut self, weights: &[Vec<f64>]) -> Result<(), Error> {
        let (rows, cols) = (self.rules.rows(), self.rules.cols());
        let odd_row = weights.iter().position(|row| row.len() != cols);
        if weights.len() != rows || odd_row.is_some() {
            let row = odd_row.map(|row| (row, weights[row].len()));
            return Err(Cause::WeightCount {
                board: (rows, cols),
                rows: weights.len(),
                row,
            }
            .into());
        }
        let weight_of = |cell: Cell| weights[cell.row()][cell.col()];
        let is_bad = |&cell: &Cell| !(0.0..f64::INFINITY).contains(&weight_of(cell));
        if let Some(cell) = self.rules.board().cells().find(is_bad) {
            return Err(Cause::BadWeight(cell).into());
        }
        if self
            .rules
            .water()
            .cells()
            .all(|cell| weight_of(cell) == 0.0)
        {
            return Err(Cause::NoWeight.into());
        }
        self.set_own_prior(Some(OwnPrior::of_cells(&weights.concat(), &self.rules)));
        Ok(())
    }

    /// Takes the opponent's fleet to be like these `fleets`. The prior lasts as that of
    /// [`weigh_cells`](Engine::weigh_cells) does.
    ///
    /// # Errors
    /// If there is no fleet, or one is not whole or breaks the rules.
    pub fn fit_prior(&mut self, fleets: &[Vec<Ship>]) -> Result<(), Error> {
        self.fit_prior_to(FleetSample::empty(&self.rules), fleets)
    }

    /// As [`fit_prior`](Engine::fit_prior), for these `fleets` and those that the prior is fitted to already.
    pub(crate) fn add_to_prior(&mut self, fleets: &[Vec<Ship>]) -> Result<(), Error> {
        match &self.own_prior {
            Some(prior) if !prior.sample.is_empty() => {
                self.fit_prior_to(prior.sample.clone(), fleets)
            }
            _ => Err(Cause::NoFittedPrior.into()),
        }
    }

    fn fit_prior_to(&mut self, mut sample: FleetSample, fleets: &[Vec<Ship>]) -> Result<(), Error> {
        if fleets.is_empty() {
            return Err(Cause::NoFleets.into());
        }
        for (number, ships) in (1..).zip(fleets) {
            Fleet::complete(self.rules, ships)
                .map_err(|error| Cause::FleetOfPrior { number, error })?;
            sample.add(ships);
        }
        let prior = OwnPrior::fitted(sample, &self.rules, &self.any_layout, &mut self.solver);
        self.set_own_prior(Some(prior.ok_or(Cause::NoLayoutFound)?));
        Ok(())
    }

    /// Goes back to the prior of the [options](Engine::options), and to what has been learnt.
    pub fn clear_prior(&mut self) {
        self.set_own_prior(None);
    }

    #[cfg(feature = "python")]
    pub(crate) fn has_own_prior(&self) -> bool {
        self.own_prior.is_some()
    }

    fn set_own_prior(&mut self, prior: Option<OwnPrior>) {
        self.own_prior = prior;
        self.renew_belief();
    }
}
