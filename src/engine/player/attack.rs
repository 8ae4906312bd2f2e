//! What the engine has learnt about the opponent's fleet, kept free of contradictions.

use super::error::Cause;
use super::given_answer::GivenAnswer;
use crate::engine::rules::{Answer, Cell, Observations, Picture, Rules, Ship, Shot};
use crate::engine::solver::{
    Budget, Contradiction, MILLISECOND, OutOfBudget, PROOF_STEPS, Problem, find_layout,
};
use crate::engine::strategy::Evidence;

/// For a result that follows one that could not be decided: trying as hard again would rarely help.
const RETRY_STEPS: u64 = 100 * MILLISECOND;
/// For all the results of a `position` but the last.
const POSITION_STEPS: u64 = 600 * MILLISECOND;

#[derive(Clone)]
pub(super) struct Attack {
    seen: Observations,
    /// A made-up layout that fits the first `explained` entries. While it fits the next one too,
    /// that needs no search to be accepted.
    witness: Vec<Ship>,
    explained: usize,
    /// The best shot that was given after each number of entries.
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

    fn is_proved(&self) -> bool {
        self.explained == self.seen.entries()
    }

    /// The best shot that was given for this position.
    pub fn best_shot(&self) -> Option<Cell> {
        self.best_shots[self.seen.entries()]
    }

    pub fn set_best_shot(&mut self, cell: Cell) {
        let entries = self.seen.entries();
        self.best_shots[entries] = Some(cell);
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

    /// The position of `picture` alone.
    pub fn pictured(&self, picture: &Picture) -> Result<Attack, Cause> {
        let rules = *self.seen.rules();
        let mut attack = Attack::new(rules, self.witness.clone());
        attack.seen = Observations::from_parts(rules, Some(picture), &[]).map_err(Cause::Shot)?;
        let budget = &mut Budget::new(PROOF_STEPS);
        attack
            .confirm_last_entry(budget)
            .map_err(Cause::ImpossiblePicture)?;
        Ok(attack)
    }

    fn record_within(
        &mut self,
        cell: Cell,
        given: GivenAnswer,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        let rules = self.seen.rules();
        if let Some(answer) = given.whole()
            && answer.is_given_under(rules.tell())
            && given.name.is_none()
        {
            return self.record_shot(Shot { cell, answer }, budget);
        }
        self.seen.check_target(cell).map_err(Cause::Shot)?;
        match given.meanings(cell, rules).map_err(Cause::Answer)?[..] {
            [answer] => self.record_shot(Shot { cell, answer }, budget),
            ref meanings => self.record_only_possible(cell, given, meanings, budget),
        }
    }

    fn record_shot(&mut self, shot: Shot, budget: &mut Budget) -> Result<(), Cause> {
        self.seen.record(shot).map_err(Cause::Shot)?;
        self.confirm_last_entry(budget)
            .map_err(|why| Cause::Impossible { shot, why })
    }

    /// Takes the entry back if no layout fits it.
    fn confirm_last_entry(&mut self, budget: &mut Budget) -> Result<(), Contradiction> {
        let was_proved = self.explained + 1 == self.seen.entries();
        if was_proved && self.seen.last_explained_by(&self.witness) {
            self.explained += 1;
        } else {
            match find_layout(&Problem::new(&self.seen), &self.witness, budget) {
                Ok(Some(layout)) => {
                    self.witness = layout;
                    self.explained = self.seen.entries();
                }
                Ok(None) => {
                    let why = Contradiction::of(&self.seen);
                    self.seen.undo();
                    return Err(why);
                }
                // What cannot be proved wrong is accepted.
                Err(OutOfBudget) => {}
            }
        }
        self.best_shots.push(None);
        Ok(())
    }

    /// Records an answer that was `given` in part, if just one of its `meanings` is possible.
    fn record_only_possible(
        &mut self,
        cell: Cell,
        given: GivenAnswer,
        meanings: &[Answer],
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        let mut possible = Vec::new();
        let mut accepted = None;
        for &answer in meanings {
            let mut trial = self.clone();
            let steps = budget.steps() / 10 * 9;
            let outcome = budget.at_most(steps, |budget| {
                trial.record_shot(Shot { cell, answer }, budget)
            });
            if outcome.is_ok() {
                possible.push(answer);
                accepted = Some(trial);
            }
        }
        if possible.len() > 1 {
            return Err(Cause::Ambiguous {
                cell,
                given,
                possible,
            });
        }
        *self = accepted.ok_or(Cause::NoPossibleMeaning { cell, given })?;
        Ok(())
    }

    pub fn undo(&mut self) {
        self.seen.undo();
        self.best_shots.truncate(self.seen.entries() + 1);
        self.explained = self.explained.min(self.seen.entries());
    }
}
