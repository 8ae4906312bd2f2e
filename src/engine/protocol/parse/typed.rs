//! What a person types at a front end, where the letters of cells may be another board's.

use std::num::NonZeroU8;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::opt;
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};

use super::cells::{Lettering, cell_extent};
use super::terms::{FOUND, answer_word};
use super::tokens::{Parsed, any_keyword, blanks, consumed, word};
use crate::engine::player::{AnswerWord, GivenAnswer};
use crate::engine::rules::{Cell, Rules};

/// One piece of a line that tells of shots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    Cell(Cell),
    Answer(GivenAnswer),
    /// So many equal answers, as totals are told: `2 hits`, or `hit ×2`.
    Several(usize, GivenAnswer),
}

impl Piece {
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Piece::Cell(cell) => Some(cell),
            Piece::Answer(_) | Piece::Several(..) => None,
        }
    }
}

/// The cells and answers of `text`, in whatever order they stand. An error is the piece of `text`
/// that is neither an answer nor a cell of the board.
pub(crate) fn pieces_on<'a>(
    rules: &Rules,
    lettering: Lettering,
    text: &'a str,
) -> Result<Vec<Piece>, &'a str> {
    let mut pieces = Vec::new();
    let mut rest = skip_gaps(text);
    while !rest.is_empty() {
        let (after, piece) = counted_answers(rest).or_else(|_| piece(rules, lettering, rest))?;
        pieces.push(piece);
        rest = skip_gaps(after);
    }
    Ok(pieces)
}

/// As [`pieces_on`], for one cell or more and nothing else.
pub(crate) fn cells_on<'a>(
    rules: &Rules,
    lettering: Lettering,
    text: &'a str,
) -> Result<Vec<Cell>, &'a str> {
    let pieces = pieces_on(rules, lettering, text)?;
    let cells: Option<Vec<Cell>> = pieces.iter().map(Piece::cell).collect();
    cells.filter(|cells| !cells.is_empty()).ok_or(text)
}

fn piece<'a>(
    rules: &Rules,
    lettering: Lettering,
    input: &'a str,
) -> Result<(&'a str, Piece), &'a str> {
    if answer_word(input).is_ok() {
        let (rest, given) = lettering.given_answer(input).map_err(|_| input)?;
        return Ok(match times(rest) {
            Ok((rest, count)) => (rest, Piece::Several(count, given)),
            Err(_) => (rest, Piece::Answer(given)),
        });
    }
    match lettering.cell(input) {
        Ok((rest, cell)) if rules.contains(cell) => Ok((rest, Piece::Cell(cell))),
        _ => {
            let rest = alt((cell_extent, word)).parse(input);
            Err(consumed(input, rest.map_or("", |(rest, _)| rest)))
        }
    }
}

fn counted_answers(input: &str) -> Parsed<'_, Piece> {
    let hits = || any_keyword(&["hit", "hits"]).map(|()| AnswerWord::Hit);
    let misses = any_keyword(&["miss", "misses"]).map(|()| AnswerWord::Miss);
    let none = alt((
        (any_keyword(&["0", "no"]), hits()).map(|_| ()),
        any_keyword(&["none", "nothing"]),
    ));
    let all_missed = none.map(|()| Piece::Answer(GivenAnswer::bare(AnswerWord::Miss)));
    let some = (word.map_opt(count), alt((hits(), misses)))
        .map(|(count, word)| Piece::Several(count, GivenAnswer::bare(word)));
    alt((all_missed, some)).parse(input)
}

fn times(input: &str) -> Parsed<'_, usize> {
    word.map_opt(|word| count(word.strip_prefix('×')?))
        .parse(input)
}

fn count(word: &str) -> Option<usize> {
    word.parse::<NonZeroU8>()
        .ok()
        .map(|count| count.get().into())
}

/// Skips punctuation, and the words that the protocol has between cells and answers.
fn skip_gaps(input: &str) -> &str {
    let sign = preceded(blanks, one_of(",;:=.!")).map(|_| ());
    let filler = any_keyword(&[FOUND, "result", "fire", "at", "and"]);
    let gaps: Parsed<usize> =
        terminated(many0_count(alt((sign, filler))), opt(blanks)).parse(input);
    gaps.map_or(input, |(rest, _)| rest)
}
