//! A position that a person has entered, which need not be possible.

use crate::engine::player::{AnswerWord, GivenAnswer};
use crate::engine::rules::{Cell, Rules, Volley};
use crate::engine::text::named_enum;

named_enum! {
    /// How to read sunk marks side by side where both would fit: as the cells of wrecks, or as shots
    /// that each sank a ship.
    pub(crate) enum Sinkings {
        Wrecks = "wrecks",
        Shots = "shots",
    }
}

/// Its text is `RULES | RESULTS [| FLAG]`, where the flag is `unordered` or names the [`Sinkings`].
/// The results may be a whole `history`, `position` or `board` line.
#[derive(Clone)]
pub(crate) struct Position {
    pub rules: Rules,
    /// On the board, and each cell once. Only totals keep several cells together.
    pub marks: Vec<Volley<GivenAnswer>>,
    /// Whether the order of the shots is unknown.
    pub unordered: bool,
    pub sinkings: Option<Sinkings>,
}

impl Position {
    /// The marks in their order. If that is unknown the sinkings come last: every hit may then
    /// belong to any of them, so that the order says nothing.
    pub fn marks_in_order(&self) -> Vec<Volley<GivenAnswer>> {
        let comes_last = |mark: &Volley<GivenAnswer>| {
            self.unordered && mark.cells.len() == 1 && mark.answers[0].word == AnswerWord::Sunk
        };
        let marks = self.marks.iter().cloned();
        let (mut marks, last): (Vec<_>, Vec<_>) = marks.partition(|mark| !comes_last(mark));
        marks.extend(last);
        marks
    }

    pub fn in_any_order(&self) -> Position {
        Position {
            unordered: true,
            ..self.clone()
        }
    }

    /// The marks that still fit under other `rules`, each saying no more than those tell.
    pub fn under(&self, rules: Rules) -> Position {
        let mut marks = Vec::new();
        for mark in &self.marks {
            let reworded = |&given: &GivenAnswer| as_told_under(given, &mark.cells, &rules);
            let mark = Volley {
                cells: mark.cells.clone(),
                answers: mark.answers.iter().map(reworded).collect(),
            };
            let is_on_board = |mark: &Volley<_>| mark.cells.iter().all(|&at| rules.contains(at));
            let are_alike = mark.answers.iter().all(|given| *given == mark.answers[0]);
            if rules.has_totals() && is_on_board(&mark) {
                marks.push(mark);
            } else if are_alike {
                marks.extend(mark.one_by_one().filter(is_on_board));
            }
        }
        Position {
            rules,
            marks,
            ..*self
        }
    }
}

/// As much of `given` as has a meaning under `rules`.
fn as_told_under(given: GivenAnswer, cells: &[Cell], rules: &Rules) -> GivenAnswer {
    let bare = GivenAnswer::bare(given.word);
    let with_length = GivenAnswer {
        length: given.length,
        ..bare
    };
    let has_meaning = |given: &GivenAnswer| {
        let meanings = given.meanings(cells, rules);
        meanings.is_ok_and(|meanings| !meanings.is_empty())
    };
    let shortened = [given, with_length, bare].into_iter().find(has_meaning);
    shortened.unwrap_or(GivenAnswer::bare(AnswerWord::Hit))
}
