//! What the engine has learnt about the opponent's fleet, kept free of contradictions.

use std::fmt;

use super::error::Cause;
use crate::engine::rules::{Answer, Cell, Observations, Rules, Ship, Shot};
use crate::engine::solver::{
    Budget, Contradiction, MILLISECOND, OutOfBudget, PROOF_STEPS, Problem, find_layout,
};
use crate::engine::strategy::Evidence;

/// For a result that follows one that could not be decided: trying as hard again would rarely help.
const RETRY_STEPS: u64 = 100 * MILLISECOND;
/// For all the results of a `position` but the last.
const POSITION_STEPS: u64 = 600 * MILLISECOND;

/// An answer as a client may give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GivenAnswer {
    Whole(Answer),
    /// `sunk` without a length.
    Sunk,
}

impl fmt::Display for GivenAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GivenAnswer::Whole(answer) => answer.fmt(f),
            GivenAnswer::Sunk => f.write_str("sunk"),
        }
    }
}

#[derive(Clone)]
pub(super) struct Attack {
    seen: Observations,
    /// A made-up layout that gives the first `explained` answers. While it gives the next one too,
    /// that needs no search to be accepted.
    witness: Vec<Ship>,
    explained: usize,
    /// The best shot that was given after each number of results.
    best_shots: Vec<Option<Cell>>,
}

impl Attack {
    pub fn new(rules: Rules, any_layout: Vec<Ship>) -> Attack {
        Attack {
            seen: Observations::new(rules),
            witness: any_layout,
            explained: 0,
            best_shots: vec![None],
        }
    }

    pub fn seen(&self) -> &Observations {
        &self.seen
    }

    pub fn evidence(&self) -> Evidence<'_> {
        Evidence {
            seen: &self.seen,
            witness: if self.is_proved() { &self.witness } else { &[] },
        }
    }

    fn results(&self) -> usize {
        self.seen.shots().len()
    }

    fn is_proved(&self) -> bool {
        self.explained == self.results()
    }

    /// The best shot that was given for this position.
    pub fn best_shot(&self) -> Option<Cell> {
        self.best_shots[self.results()]
    }

    pub fn set_best_shot(&mut self, cell: Cell) {
        let results = self.results();
        self.best_shots[results] = Some(cell);
    }

    pub fn record(&mut self, cell: Cell, given: GivenAnswer) -> Result<(), Cause> {
        let steps = if self.is_proved() {
            PROOF_STEPS
        } else {
            RETRY_STEPS
        };
        self.record_within(cell, given, &mut Budget::new(steps))
    }

    /// The position after `results` alone.
    pub fn replayed(&self, results: &[(Cell, GivenAnswer)]) -> Result<Attack, Cause> {
        let mut attack = Attack::new(*self.seen.rules(), self.witness.clone());
        let Some((&(last_cell, last_answer), earlier)) = results.split_last() else {
            return Ok(attack);
        };
        let mut shared = Budget::new(POSITION_STEPS);
        for &(cell, given) in earlier {
            if shared.steps() >= MILLISECOND {
                shared.at_most(RETRY_STEPS, |budget| {
                    attack.record_within(cell, given, budget)
                })?;
            } else {
                attack.record_within(cell, given, &mut Budget::new(MILLISECOND / 2))?;
            }
        }
        attack.record_within(last_cell, last_answer, &mut Budget::new(PROOF_STEPS))?;
        Ok(attack)
    }

    fn record_within(
        &mut self,
        cell: Cell,
        given: GivenAnswer,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        match given {
            GivenAnswer::Whole(answer) => self.record_shot(Shot { cell, answer }, budget),
            GivenAnswer::Sunk => self.record_sinking(cell, budget),
        }
    }

    fn record_shot(&mut self, shot: Shot, budget: &mut Budget) -> Result<(), Cause> {
        let was_proved = self.is_proved();
        self.seen.record(shot).map_err(Cause::Shot)?;
        if was_proved && self.seen.last_explained_by(&self.witness) {
            self.explained += 1;
        } else {
            match find_layout(&Problem::new(&self.seen), &self.witness, budget) {
                Ok(Some(layout)) => {
                    self.witness = layout;
                    self.explained = self.results();
                }
                Ok(None) => {
                    let why = Contradiction::of(&self.seen);
                    self.seen.undo();
                    return Err(Cause::Impossible { shot, why });
                }
                // What cannot be proved wrong is accepted.
                Err(OutOfBudget) => {}
            }
        }
        self.best_shots.push(None);
        Ok(())
    }

    /// Records a sinking if just one length is possible.
    fn record_sinking(&mut self, cell: Cell, budget: &mut Budget) -> Result<(), Cause> {
        self.seen.check_target(cell).map_err(Cause::Shot)?;
        let mut lengths = Vec::new();
        let mut accepted = None;
        for (length, _) in self.seen.afloat_classes() {
            let mut trial = self.clone();
            let shot = Shot {
                cell,
                answer: Answer::Sunk(length as u8),
            };
            let steps = budget.steps() / 10 * 9;
            if budget
                .at_most(steps, |budget| trial.record_shot(shot, budget))
                .is_ok()
            {
                lengths.push(length);
                accepted = Some(trial);
            }
        }
        if lengths.len() > 1 {
            return Err(Cause::AmbiguousSinking { cell, lengths });
        }
        *self = accepted.ok_or(Cause::ImpossibleSinking(cell))?;
        Ok(())
    }

    pub fn undo(&mut self) {
        self.seen.undo();
        self.best_shots.truncate(self.results() + 1);
        self.explained = self.explained.min(self.results());
    }
}
