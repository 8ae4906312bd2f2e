//! Shots that are called together, and the list of a game's shots, volley by volley.

use std::fmt;
use std::ops::Range;

use super::answer::{Answer, Shot};
use super::cell::{Cell, Notation};
use super::ruleset::Rules;
use crate::engine::text::join;

/// Cells that are called together, and what was said of them. A shot that is answered by itself is
/// a volley of one. `{}` prints it as `1 6, 2 2 found hit, miss`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Volley<A = Answer> {
    /// The cells, in the order in which they were called.
    pub cells: Vec<Cell>,
    /// One answer for each cell: in the same order, or under [`Totals`](super::Answering::Totals)
    /// sorted.
    pub answers: Vec<A>,
}

impl<A> Volley<A> {
    pub(crate) fn single(cell: Cell, answer: A) -> Volley<A> {
        Volley {
            cells: vec![cell],
            answers: vec![answer],
        }
    }

    /// Each cell with the answer at its place in the list, as a volley of its own.
    #[cfg(feature = "games")]
    pub(crate) fn one_by_one(self) -> impl Iterator<Item = Volley<A>> {
        let shots = self.cells.into_iter().zip(self.answers);
        shots.map(|(cell, answer)| Volley::single(cell, answer))
    }
}

impl Volley {
    /// The `cells`, with their `answers`.
    pub fn new(cells: Vec<Cell>, answers: Vec<Answer>) -> Volley {
        Volley { cells, answers }
    }

    /// The `answers` to `cells` as `rules` have them told: under totals, sorted.
    pub(crate) fn as_told(rules: &Rules, cells: Vec<Cell>, mut answers: Vec<Answer>) -> Volley {
        if rules.has_totals() {
            answers.sort_by_key(|answer| answer.place_in_totals());
        }
        Volley { cells, answers }
    }

    /// Whether the answer of each cell is kept back. Totals that are all alike keep back nothing.
    pub(crate) fn leaves_doubt(&self, rules: &Rules) -> bool {
        rules.has_totals() && self.answers.iter().any(|&answer| answer != self.answers[0])
    }

    pub(crate) fn hits(&self) -> usize {
        self.answers.iter().filter(|answer| answer.struck()).count()
    }

    /// Each cell with the answer at its place in the list, which under totals need not be its own.
    pub(crate) fn shots(&self) -> impl Iterator<Item = Shot> {
        let pairs = self.cells.iter().zip(&self.answers);
        pairs.map(|(&cell, &answer)| Shot { cell, answer })
    }

    pub(crate) fn of(shots: &[Shot]) -> Volley {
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
        f.write_str(format!("{cells} found {answers}").trim())
    }
}

/// Shots in order, volley by volley, with their answers as they were told. Under totals an answer
/// belongs to its volley, not to its cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct ShotList {
    shots: Vec<Shot>,
    /// The index of the first shot of each volley.
    starts: Vec<usize>,
}

impl ShotList {
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn is_empty(&self) -> bool {
        self.shots.is_empty()
    }

    pub fn volleys(&self) -> impl ExactSizeIterator<Item = Volley> {
        (0..self.starts.len()).map(|number| Volley::of(&self.shots[self.span(number)]))
    }

    /// The indices of the volley that has the shot at `index`.
    pub(super) fn volley_around(&self, index: usize) -> Range<usize> {
        self.span(self.starts.partition_point(|&start| start <= index) - 1)
    }

    fn span(&self, volley: usize) -> Range<usize> {
        let next_start = self.starts.get(volley + 1);
        self.starts[volley]..next_start.copied().unwrap_or(self.shots.len())
    }

    pub fn push_volley(&mut self, volley: &Volley) {
        self.starts.push(self.shots.len());
        self.shots.extend(volley.shots());
    }

    pub(super) fn push(&mut self, shot: Shot, joins_volley: bool) {
        if !joins_volley {
            self.starts.push(self.shots.len());
        }
        self.shots.push(shot);
    }

    pub(super) fn pop(&mut self) -> Option<Shot> {
        let shot = self.shots.pop()?;
        self.starts.pop_if(|start| *start == self.shots.len());
        Some(shot)
    }

    pub(super) fn size_of_last_volley(&self) -> usize {
        self.shots.len() - self.starts.last().unwrap_or(&0)
    }
}
