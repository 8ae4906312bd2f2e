//! Cells, as programs write them and as people do. The terminal reads them here too.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::error::{Found, ParseError};
use super::tokens::{Parsed, blanks, comma, consumed, fail, integer, signed, whole_number};
use crate::engine::rules::{Cell, Notation};
use crate::engine::text::join;

const CYRILLIC: RangeInclusive<char> = '\u{400}'..='\u{52f}';
/// What people put between the two halves of a cell, besides blanks and a comma.
const JOINTS: &str = "-–—:/";

/// What the letter of a board name stands for. The name's number counts the other way, from 1.
#[derive(Clone, Copy)]
pub(crate) struct Lettering {
    /// The letters in order, in upper case.
    pub alphabet: &'static str,
    pub names_columns: bool,
}

/// A cell as it was written, which may lie anywhere.
#[derive(Clone, Copy)]
enum WrittenCell {
    Numbers(i128, i128),
    Name(char, i128),
}

impl Lettering {
    pub const OF_PROTOCOL: Lettering = Lettering {
        alphabet: "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        names_columns: false,
    };

    pub(super) fn cell(self, input: &str) -> Parsed<'_, Cell> {
        let Ok((rest, written)) = written_cell(input) else {
            return fail(what_is_missing(input));
        };
        let text = || join(consumed(input, rest).split_whitespace(), " ");
        let (row, col) = match written {
            WrittenCell::Numbers(row, col) => (row, col),
            WrittenCell::Name(letter, number) => match self.place_of(letter) {
                Some(place) if self.names_columns => (number - 1, place),
                Some(place) => (place, number - 1),
                None if CYRILLIC.contains(&letter) => {
                    return fail(ParseError::CyrillicCell(text()));
                }
                None => {
                    return fail(ParseError::Expected {
                        wanted: "a row letter from A to Z",
                        found: Found::Word(text()),
                    });
                }
            },
        };
        if let (Ok(row), Ok(col)) = (usize::try_from(row), usize::try_from(col))
            && let Some(cell) = Cell::new(row, col)
        {
            return Ok((rest, cell));
        }
        fail(ParseError::OffBoard(text()))
    }

    fn place_of(self, letter: char) -> Option<i128> {
        let is_it = |known: char| letter.to_uppercase().eq([known]);
        Some(self.alphabet.chars().position(is_it)? as i128)
    }
}

pub(crate) fn cell(input: &str) -> Parsed<'_, Cell> {
    Lettering::OF_PROTOCOL.cell(input)
}

/// Whether a cell comes next, or at least its row.
pub(crate) fn starts_a_cell(input: &str) -> bool {
    integer(input).is_ok() || written_cell(input).is_ok()
}

/// The text of a cell, wherever that may lie and whatever its letter.
#[cfg(feature = "games")]
pub(super) fn cell_extent(input: &str) -> Parsed<'_, &str> {
    recognize(written_cell).parse(input)
}

/// How the first cell of `line` is written, if it has one.
pub(crate) fn notation_in(line: &str) -> Option<Notation> {
    let mut rest = line;
    loop {
        match written_cell(rest) {
            Ok((_, WrittenCell::Numbers(..))) => return Some(Notation::Numbers),
            Ok((_, WrittenCell::Name(..))) => return Some(Notation::Letters),
            Err(_) => (_, rest) = rest.trim_start().split_once(char::is_whitespace)?,
        }
    }
}

fn what_is_missing(input: &str) -> ParseError {
    let (wanted, at) = match terminated(integer, opt(comma)).parse(input) {
        Ok((rest, _)) => ("a column after the row", rest),
        Err(_) => ("a cell such as 1 6 or B7", input),
    };
    let found = Found::at(at);
    ParseError::Expected { wanted, found }
}

fn written_cell(input: &str) -> Parsed<'_, WrittenCell> {
    let opening = (one_of("(["), blanks);
    let closing = (blanks, one_of(")]"));
    let bracketed = delimited(opening, halves, closing);
    preceded(blanks, alt((halves, bracketed))).parse(input)
}

fn halves(input: &str) -> Parsed<'_, WrittenCell> {
    let numbers = (signed, column).map(|(row, col)| WrittenCell::Numbers(row, col));
    let letter_first = separated_pair(letter, joint, digits)
        .map(|(letter, number)| WrittenCell::Name(letter, number));
    let number_first = separated_pair(digits, joint, letter)
        .map(|(number, letter)| WrittenCell::Name(letter, number));
    let word_goes_on = satisfy(char::is_alphanumeric);
    let decimals = (char('.'), digit1);
    let ending = (not(word_goes_on), not(decimals));
    terminated(alt((numbers, letter_first, number_first)), ending).parse(input)
}

/// The column after a row. A hyphen is a minus only where it stands apart from the row: `3-4` is a
/// cell, and `3 -4` is not.
fn column(input: &str) -> Parsed<'_, i128> {
    let joined = preceded(one_of(JOINTS), digits);
    let apart = preceded((opt(comma), blanks), signed);
    alt((joined, apart, preceded(joint, digits))).parse(input)
}

fn joint(input: &str) -> Parsed<'_, &str> {
    recognize((blanks, opt(alt((char(','), one_of(JOINTS)))), blanks)).parse(input)
}

fn letter(input: &str) -> Parsed<'_, char> {
    satisfy(char::is_alphabetic).parse(input)
}

fn digits(input: &str) -> Parsed<'_, i128> {
    digit1.map_opt(whole_number).parse(input)
}
