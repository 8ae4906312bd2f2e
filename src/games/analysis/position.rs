//! A position that a person has entered, which need not be possible.

use std::str::FromStr;

use thiserror::Error;

use crate::engine::player::{AnswerWord, GivenAnswer, GivenAnswerError};
use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::protocol::{CommandError, Verb};
use crate::engine::rules::{Bitboard, Cell, Rules, ShotError, Volley};
use crate::engine::text::quote;

const MISS: GivenAnswer = GivenAnswer::bare(AnswerWord::Miss);

/// Its text is `RULES | RESULTS [| unordered]`. The results may be a whole `history` or `position` line.
#[derive(Clone)]
pub(crate) struct Position {
    pub rules: Rules,
    /// On the board, and each cell once. Only totals keep several cells together.
    pub marks: Vec<Volley<GivenAnswer>>,
    /// Whether the order of the shots is unknown.
    pub unordered: bool,
}

#[derive(Debug, Error)]
pub(crate) enum PositionError {
    #[error(transparent)]
    Rules(#[from] ParseError),
    #[error(transparent)]
    Results(#[from] CommandError),
    #[error(transparent)]
    Shot(#[from] ShotError),
    #[error(transparent)]
    Answer(#[from] GivenAnswerError),
    #[error("expected unordered or nothing after the results, found {}", quote(.0))]
    Flag(String),
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Position, PositionError> {
        let mut fields = text.splitn(3, '|').map(str::trim);
        let rules = parse::rules(fields.next().unwrap_or_default())?;
        let marks = read_marks(fields.next().unwrap_or_default(), rules)?;
        let unordered = match fields.next().unwrap_or_default() {
            "" => false,
            flag if flag.eq_ignore_ascii_case("unordered") => true,
            other => return Err(PositionError::Flag(other.into())),
        };
        Ok(Position {
            rules,
            marks,
            unordered,
        })
    }
}

fn read_marks(text: &str, rules: Rules) -> Result<Vec<Volley<GivenAnswer>>, PositionError> {
    let text = parse::without(&[Verb::History, Verb::Position], text);
    let mut marks = Vec::new();
    let mut marked = Bitboard::EMPTY;
    for mut volley in parse::given_volleys(text).map_err(|error| error.under(&rules))? {
        for &cell in &volley.cells {
            if !rules.contains(cell) {
                return Err(ShotError::OffBoard { cell, rules }.into());
            }
            if marked.contains(cell) {
                return Err(ShotError::Repeat(cell).into());
            }
            marked.insert(cell);
        }
        for given in &volley.answers {
            given.meanings(&volley.cells, &rules)?;
        }
        let cells = volley.cells.len();
        let answers = volley.answers.len();
        if answers > cells || answers < cells && !rules.has_totals() {
            let error = ParseError::AnswerCount { cells, answers };
            return Err(error.under(&rules).into());
        }
        volley.answers.resize(cells, MISS);
        if rules.has_totals() {
            marks.push(volley);
        } else {
            marks.extend(one_by_one(&volley));
        }
    }
    Ok(marks)
}

fn one_by_one(volley: &Volley<GivenAnswer>) -> impl Iterator<Item = Volley<GivenAnswer>> {
    let shots = volley.cells.iter().zip(&volley.answers);
    shots.map(|(&cell, &answer)| Volley::single(cell, answer))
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
                marks.extend(one_by_one(&mark).filter(is_on_board));
            }
        }
        Position {
            rules,
            marks,
            unordered: self.unordered,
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
