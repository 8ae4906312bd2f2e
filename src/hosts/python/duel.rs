//! The game of a PettingZoo environment, between two players.

use numpy::PyArray1;
use pyo3::prelude::*;

use super::arguments::cell_of;
use super::observation::Planes;
use super::sea::{Dealer, Sea};
use crate::engine::rules::{Answer, Rules, Turn};

#[pyclass(module = "_dreadfish.native")]
pub(super) struct Duel {
    rules: Rules,
    /// What each player shoots at.
    targets: [Sea; 2],
    turn: Turn,
    #[pyo3(get)]
    shooter: usize,
}

#[pymethods]
impl Duel {
    #[new]
    fn new(rules: &str, fleets: &str, seed: u64) -> PyResult<Duel> {
        let dealer = Dealer::new(rules, fleets)?;
        let target = |player| {
            dealer
                .deal(seed, player)
                .map(|ships| Sea::new(ships, &dealer.rules))
        };
        Ok(Duel {
            rules: dealer.rules,
            targets: [target(0)?, target(1)?],
            turn: Turn::default(),
            shooter: 0,
        })
    }

    /// The observation and the mask of the first player, or of the second.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        is_second: bool,
    ) -> PyResult<(Planes<'py>, Bound<'py, PyArray1<i8>>)> {
        let observation = &self.targets[usize::from(is_second)].observation;
        Ok((
            observation.to_numpy(py, &self.rules)?,
            PyArray1::from_iter(py, observation.mask()),
        ))
    }

    /// Returns the cell's number, whether the shot has won the game, and whether it was the last that the shooter gets.
    fn fire(&mut self, action: &Bound<'_, PyAny>) -> PyResult<(usize, bool, bool)> {
        let cell = cell_of(action, &self.rules)?;
        let afloat = self.targets[1 - self.shooter].afloat;
        let target = &mut self.targets[self.shooter];
        let has_struck = target.fire(cell, &self.rules).is_some_and(Answer::struck);
        let outcome = (
            self.rules.index(cell),
            target.afloat == 0,
            target.is_out_of_time(),
        );
        let going_on = self.turn.after_move(&self.rules, afloat, has_struck);
        self.turn = going_on.unwrap_or_default();
        self.shooter ^= usize::from(going_on.is_none());
        Ok(outcome)
    }
}
