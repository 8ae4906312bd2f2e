//! What the engine has learnt about the opponent's fleet, kept free of contradictions.

use super::error::{Error, ErrorCode, Refusal};
use crate::engine::rules::{Answer, Cell, Observations, Rules, Ship, Shot};
use crate::engine::solver::{
    Budget, Contradiction, MILLISECOND, OutOfBudget, PROOF_STEPS, Problem, find_layout,
};
use crate::engine::text::join;

/// For a result that follows one that could not be decided: trying as hard again would rarely help.
const RETRY_STEPS: u64 = 100 * MILLISECOND;
/// For all the results of a `position` but the last.
const POSITION_STEPS: u64 = 600 * MILLISECOND;

/// An answer as a client may give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GivenAnswer {
    Answer(Answer),
    /// `sunk` without a length.
    Sunk,
}

#[derive(Clone)]
pub(super) struct Attack {
    seen: Observations,
    /// A made-up layout that gives the first `explained` answers. While it gives the next one too,
    /// that needs no search to be accepted.
    layout: Vec<Ship>,
    explained: usize,
    /// The best shot that was given after each number of results.
    advice: Vec<Option<Cell>>,
}

impl Attack {
    pub fn new(rules: Rules, any_layout: Vec<Ship>) -> Attack {
        Attack {
            seen: Observations::new(rules),
            layout: any_layout,
            explained: 0,
            advice: vec![None],
        }
    }

    pub fn seen(&self) -> &Observations {
        &self.seen
    }

    pub fn evidence(&self) -> crate::engine::strategy::Evidence<'_> {
        crate::engine::strategy::Evidence {
            seen: &self.seen,
            witness: if self.is_proved() { &self.layout } else { &[] },
        }
    }

    fn is_proved(&self) -> bool {
        self.explained == self.seen.shots().len()
    }

    pub fn advice(&self) -> Option<Cell> {
        self.advice[self.seen.shots().len()]
    }

    pub fn advise(&mut self, cell: Cell) {
        self.advice[self.seen.shots().len()] = Some(cell);
    }

    pub fn record(&mut self, cell: Cell, report: GivenAnswer) -> Result<(), Error> {
        self.record_within(
            cell,
            report,
            &mut Budget::new(if self.is_proved() {
                PROOF_STEPS
            } else {
                RETRY_STEPS
            }),
        )
    }

    /// The position after `results` alone.
    pub fn replayed(&self, results: &[(Cell, GivenAnswer)]) -> Result<Attack, Error> {
        let (mut attack, budget) = (
            Attack::new(*self.seen.rules(), self.layout.clone()),
            &mut Budget::new(POSITION_STEPS),
        );
        for (index, &(cell, report)) in results.iter().enumerate() {
            if index + 1 == results.len() {
                attack.record_within(cell, report, &mut Budget::new(PROOF_STEPS))?;
            } else if budget.steps() < MILLISECOND {
                attack.record_within(cell, report, &mut Budget::new(MILLISECOND / 2))?;
            } else {
                budget.at_most(RETRY_STEPS, |budget| {
                    attack.record_within(cell, report, budget)
                })?;
            }
        }
        Ok(attack)
    }

    fn record_within(
        &mut self,
        cell: Cell,
        report: GivenAnswer,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let GivenAnswer::Answer(answer) = report else {
            return self.record_sinking(cell, budget);
        };
        let (shot, was_proved) = (Shot { cell, answer }, self.is_proved());
        self.seen.record(shot).map_err(Refusal::refusal)?;
        if was_proved && self.seen.last_explained_by(&self.layout) {
            self.explained += 1;
        } else {
            match find_layout(&Problem::new(&self.seen), &self.layout, budget) {
                Ok(Some(layout)) => {
                    (self.layout, self.explained) = (layout, self.seen.shots().len())
                }
                Ok(None) => {
                    let reason = Contradiction::of(&self.seen);
                    let stranded = if let Contradiction::StrandedHit(hit) = reason {
                        Some(hit)
                    } else {
                        None
                    };
                    self.seen.undo();
                    return Err(Error::new(
                        ErrorCode::Impossible,
                        format!("{shot} cannot be: {reason}"),
                    )
                    .naming([cell])
                    .naming(stranded));
                }
                Err(OutOfBudget) => {}
            }
        }
        self.advice.push(None);
        Ok(())
    }

    /// Records a sinking if just one length is possible.
    fn record_sinking(&mut self, cell: Cell, budget: &mut Budget) -> Result<(), Error> {
        self.seen.check_target(cell).map_err(Refusal::refusal)?;
        let mut possible = Vec::new();
        for (length, _) in self.seen.afloat_classes() {
            let (mut attack, report) = (
                self.clone(),
                GivenAnswer::Answer(Answer::Sunk(length as u8)),
            );
            if budget
                .at_most(budget.steps() / 10 * 9, |budget| {
                    attack.record_within(cell, report, budget)
                })
                .is_ok()
            {
                possible.push((length, attack));
            }
        }
        let lengths = join(possible.iter().map(|(length, _)| length), " or ");
        let refusal = match possible.pop() {
            Some((_, attack)) if possible.is_empty() => {
                *self = attack;
                return Ok(());
            }
            Some(_) => Error::new(
                ErrorCode::Syntax,
                format!("{cell} sunk needs a length here: {lengths}"),
            ),
            None => Error::new(
                ErrorCode::Impossible,
                format!("{cell} sunk cannot be: no ship afloat fits the hits there"),
            ),
        };
        Err(refusal.naming([cell]))
    }

    pub fn undo(&mut self) {
        self.seen.undo();
        self.advice.truncate(self.seen.shots().len() + 1);
        self.explained = self.explained.min(self.seen.shots().len());
    }
}
