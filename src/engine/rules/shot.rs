use std::fmt;

use super::answer::Answer;
use super::cell::Cell;

/// A shot and its answer. `{}` prints it as `1 6 hit`, and `{:#}` as `B7 hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Shot {
    /// Where it fell.
    pub cell: Cell,
    /// What it found.
    pub answer: Answer,
}

impl Shot {
    /// A shot at `cell` that got this `answer`.
    pub fn new(cell: Cell, answer: Answer) -> Shot {
        Shot { cell, answer }
    }
}

impl fmt::Display for Shot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)?;
        f.write_str(" ")?;
        self.answer.fmt(f)
    }
}
