//! Shots that are called together.

use std::fmt;

use super::answer::Answer;
use super::cell::Cell;
use super::notation::Notation;
use super::shot::Shot;
use crate::engine::text::join;

/// Cells, and what was said of them. `{}` prints it as `1 6, 2 2 found hit, miss`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Volley<A = Answer> {
    pub cells: Vec<Cell>,
    pub answers: Vec<A>,
}

impl Volley {
    pub fn of(shots: &[Shot]) -> Volley {
        Volley {
            cells: shots.iter().map(|shot| shot.cell).collect(),
            answers: shots.iter().map(|shot| shot.answer).collect(),
        }
    }
}

impl<A: fmt::Display> fmt::Display for Volley<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = Notation::of(f);
        let cells = join(self.cells.iter().map(|cell| notation.show(cell)), ", ");
        let answers = join(
            self.answers.iter().map(|answer| notation.show(answer)),
            ", ",
        );
        f.write_str(format!("{cells} found {answers}").trim_start())
    }
}

/// Shots in order, volley by volley. A shot that is answered by itself is a volley of one.
#[derive(Clone, Debug, Default)]
pub(super) struct ShotList {
    shots: Vec<Shot>,
    /// The index of the first shot of each volley.
    starts: Vec<usize>,
}

impl ShotList {
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn volleys(&self) -> impl ExactSizeIterator<Item = &[Shot]> {
        (0..self.starts.len()).map(|index| {
            let end = self
                .starts
                .get(index + 1)
                .copied()
                .unwrap_or(self.shots.len());
            &self.shots[self.starts[index]..end]
        })
    }

    pub fn push(&mut self, shot: Shot, joins_volley: bool) {
        if !joins_volley {
            self.starts.push(self.shots.len());
        }
        self.shots.push(shot);
    }

    pub fn pop(&mut self) -> Option<Shot> {
        let shot = self.shots.pop()?;
        self.starts.pop_if(|start| *start == self.shots.len());
        Some(shot)
    }

    pub fn size_of_last_volley(&self) -> usize {
        self.shots.len() - self.starts.last().unwrap_or(&0)
    }
}
