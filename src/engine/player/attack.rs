//! What the engine has learnt about the opponent's fleet, kept free of contradictions.

use super::error::Cause;
use super::given_answer::GivenAnswer;
use crate::engine::rules::{Answer, Cell, Observations, Picture, Rules, Ship, Shot, Volley};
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
    /// The cells of the `bestshot` that was given after each number of entries, if any.
    best_shots: Vec<Vec<Cell>>,
}

/// A shot with its answer as it was given.
#[derive(Clone, Copy)]
pub(super) struct GivenShot {
    cell: Cell,
    answer: GivenAnswer,
    joins_volley: bool,
}

impl GivenShot {
    pub fn single(cell: Cell, answer: GivenAnswer) -> GivenShot {
        GivenShot {
            cell,
            answer,
            joins_volley: false,
        }
    }

    pub fn of_volley(volley: &Volley<GivenAnswer>) -> Result<Vec<GivenShot>, Cause> {
        let Volley { cells, answers } = volley;
        if cells.len() != answers.len() {
            return Err(Cause::AnswerCount {
                cells: cells.clone(),
                answers: answers.len(),
            });
        }
        let shot = |index: usize| GivenShot {
            cell: cells[index],
            answer: answers[index],
            joins_volley: index > 0,
        };
        Ok((0..cells.len()).map(shot).collect())
    }
}

impl Attack {
    pub fn new(rules: Rules, any_layout: Vec<Ship>) -> Attack {
        Attack {
            seen: Observations::new(rules),
            witness: any_layout,
            explained: 0,
            best_shots: vec![Vec::new()],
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

    /// The cells of the `bestshot` that was given for this position. Empty if none was.
    pub fn best_shots(&self) -> &[Cell] {
        &self.best_shots[self.seen.entries()]
    }

    pub fn set_best_shots(&mut self, cells: &[Cell]) {
        let entries = self.seen.entries();
        cells.clone_into(&mut self.best_shots[entries]);
    }

    /// Records the shots of one volley, or none of them.
    pub fn record(&mut self, volley: &[GivenShot]) -> Result<(), Cause> {
        for &shot in volley {
            let steps = if self.is_proved() {
                PROOF_STEPS
            } else {
                RETRY_STEPS
            };
            let outcome = self.record_within(shot, &mut Budget::new(steps));
            if outcome.is_err() && shot.joins_volley {
                self.undo();
            }
            outcome?;
        }
        Ok(())
    }

    /// The position after `results` alone.
    pub fn replayed(&self, results: &[GivenShot]) -> Result<Attack, Cause> {
        let mut attack = Attack::new(*self.seen.rules(), self.witness.clone());
        let Some((&last, earlier)) = results.split_last() else {
            return Ok(attack);
        };
        let mut shared = Budget::new(POSITION_STEPS);
        for &shot in earlier {
            if shared.steps() >= MILLISECOND {
                shared.at_most(RETRY_STEPS, |budget| attack.record_within(shot, budget))?;
            } else {
                attack.record_within(shot, &mut Budget::new(MILLISECOND / 2))?;
            }
        }
        attack.record_within(last, &mut Budget::new(PROOF_STEPS))?;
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

    fn record_within(&mut self, shot: GivenShot, budget: &mut Budget) -> Result<(), Cause> {
        let rules = self.seen.rules();
        if let Some(answer) = shot.answer.whole()
            && answer.is_given_under(rules.tell())
            && shot.answer.name.is_none()
        {
            return self.record_as(shot, answer, budget);
        }
        self.seen.check_target(shot.cell).map_err(Cause::Shot)?;
        match shot
            .answer
            .meanings(shot.cell, rules)
            .map_err(Cause::Answer)?[..]
        {
            [answer] => self.record_as(shot, answer, budget),
            ref meanings => self.record_only_possible(shot, meanings, budget),
        }
    }

    fn record_as(
        &mut self,
        given: GivenShot,
        answer: Answer,
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        let shot = Shot {
            cell: given.cell,
            answer,
        };
        self.seen
            .add(shot, given.joins_volley)
            .map_err(Cause::Shot)?;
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
        self.best_shots.push(Vec::new());
        Ok(())
    }

    /// Records an answer that was given in part, if just one of its `meanings` is possible.
    fn record_only_possible(
        &mut self,
        shot: GivenShot,
        meanings: &[Answer],
        budget: &mut Budget,
    ) -> Result<(), Cause> {
        let GivenShot {
            cell,
            answer: given,
            ..
        } = shot;
        let mut possible = Vec::new();
        let mut accepted = None;
        for &answer in meanings {
            let mut trial = self.clone();
            let steps = budget.steps() / 10 * 9;
            let outcome = budget.at_most(steps, |budget| trial.record_as(shot, answer, budget));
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

    /// Takes back the last volley, or if there is none, the picture.
    pub fn undo(&mut self) {
        self.seen.undo_volley();
        self.best_shots.truncate(self.seen.entries() + 1);
        self.explained = self.explained.min(self.seen.entries());
    }
}
