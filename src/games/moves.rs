//! What a side does at one go: a shot, or a whole volley.

use super::side::Side;
use crate::engine::rules::{Answer, Cell, Rules, Volley};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Move {
    pub by: Side,
    /// In the order in which they were called.
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attempt {
    pub cell: Cell,
    /// Its own answer, which under totals the shooter is not told. `None` if it repeated an earlier
    /// shot, and so was wasted.
    pub answer: Option<Answer>,
}

impl Move {
    pub fn cells(&self) -> Vec<Cell> {
        self.attempts.iter().map(|attempt| attempt.cell).collect()
    }

    /// What the shooter is told. `None` if all its shots were wasted.
    pub fn told(&self, rules: &Rules) -> Option<Volley> {
        let answered = |attempt: &Attempt| Some((attempt.cell, attempt.answer?));
        let (cells, answers): (Vec<Cell>, _) = self.attempts.iter().filter_map(answered).unzip();
        (!cells.is_empty()).then(|| Volley::as_told(rules, cells, answers))
    }

    pub fn wasted(&self) -> impl Iterator<Item = Cell> {
        let wasted = self
            .attempts
            .iter()
            .filter(|attempt| attempt.answer.is_none());
        wasted.map(|attempt| attempt.cell)
    }

    pub fn hits(&self) -> usize {
        let answers = self.attempts.iter().filter_map(|attempt| attempt.answer);
        answers.filter(|answer| answer.struck()).count()
    }
}
