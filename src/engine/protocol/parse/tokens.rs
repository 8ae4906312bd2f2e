//! Words, numbers and lists, as people and their tools write them.

use std::ops::RangeInclusive;

use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, digit1};
use nom::combinator::{opt, recognize};
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{IResult, Parser};
use thiserror::Error;

use crate::engine::player::{Error, ErrorCode};
use crate::engine::rules::Rules;
use crate::engine::text::join;
use crate::engine::text::quote;

/// Why a line cannot be read.
#[derive(Clone, Debug, PartialEq, Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Refused(#[from] Error),
    /// A cell beyond every board, as it was written. Only the reader knows the board in force.
    #[error("{0} is off the board")]
    OffBoard(String),
    /// One alternative does not apply; [`expect`] turns this into a message.
    #[error("the line cannot be read")]
    NoMatch,
}

impl Fault {
    pub fn under(self, rules: &Rules) -> Error {
        match self {
            Fault::Refused(error) => error,
            Fault::OffBoard(_) => {
                Error::new(ErrorCode::Range, format!("{self}; {}", rules.extent()))
            }
            Fault::NoMatch => Error::new(ErrorCode::Syntax, self),
        }
    }
}

impl ParseError<&str> for Fault {
    fn from_error_kind(_: &str, _: ErrorKind) -> Fault {
        Fault::NoMatch
    }

    fn append(_: &str, _: ErrorKind, other: Fault) -> Fault {
        other
    }
}

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Fault>;

/// A parser of a line's text.
pub(super) trait Reads<'a, T>: Parser<&'a str, Output = T, Error = Fault> {}
impl<'a, T, P: Parser<&'a str, Output = T, Error = Fault>> Reads<'a, T> for P {}

pub(super) fn refuse<T>(
    code: ErrorCode,
    message: impl std::fmt::Display,
) -> Result<T, nom::Err<Fault>> {
    Err(nom::Err::Failure(Error::new(code, message).into()))
}

pub(super) fn settle<T>(outcome: Parsed<T>) -> Result<T, Fault> {
    match outcome {
        Ok((_, value)) => Ok(value),
        Err(nom::Err::Error(fault) | nom::Err::Failure(fault)) => Err(fault),
        Err(nom::Err::Incomplete(_)) => Err(Fault::NoMatch),
    }
}

/// Runs `parser`, and refuses whatever it leaves over.
pub(super) fn whole<'a, T>(mut parser: impl Reads<'a, T>, text: &'a str) -> Result<T, Fault> {
    settle(
        parser
            .parse(text)
            .and_then(|(rest, value)| match rest.trim() {
                "" => Ok(("", value)),
                rest => refuse(
                    ErrorCode::Syntax,
                    format!("{} is left over; expected the end of the line", quote(rest)),
                ),
            }),
    )
}

/// Says what was wanted if `parser` does not match.
pub(super) fn expect<'a, T>(
    wanted: &'static str,
    mut parser: impl Reads<'a, T>,
) -> impl Reads<'a, T> {
    move |input: &'a str| match parser.parse(input) {
        Err(nom::Err::Error(_)) => refuse(
            ErrorCode::Syntax,
            format!("expected {wanted}, found {}", found(input)),
        ),
        outcome => outcome,
    }
}

fn found(input: &str) -> String {
    input
        .split_whitespace()
        .next()
        .map_or_else(|| "the end of the line".into(), quote)
}

fn blanks(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace).parse(input)
}

pub(super) fn word(input: &str) -> Parsed<'_, &str> {
    preceded(blanks, take_till1(|c: char| c.is_whitespace() || c == ',')).parse(input)
}

pub(super) fn comma(input: &str) -> Parsed<'_, char> {
    preceded(blanks, char(',')).parse(input)
}

pub(super) fn keyword<'a>(name: &'static str) -> impl Reads<'a, ()> {
    word.map_opt(move |word| word.eq_ignore_ascii_case(name).then_some(()))
}

/// One of the words in a table of names.
pub(super) fn named<'a, T: Copy>(names: &'a [(&str, T)]) -> impl Reads<'a, T> {
    word.map_opt(|word| {
        names
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word))
            .map(|&(_, value)| value)
    })
}

/// As [`named`], where any other word is a value out of range.
pub(super) fn choice<'a, T: Copy>(what: &'static str, names: &'a [(&str, T)]) -> impl Reads<'a, T> {
    move |input: &'a str| {
        named(names).parse(input).or_else(|_| {
            let code = if word(input).is_ok() {
                ErrorCode::Range
            } else {
                ErrorCode::Syntax
            };
            refuse(
                code,
                format!(
                    "expected {what} to be one of {}, found {}",
                    join(names.iter().map(|(name, _)| name), ", "),
                    found(input)
                ),
            )
        })
    }
}

/// The value of digits with an optional minus; one too long for `i128` comes out as the largest.
pub(super) fn whole_number(text: &str) -> Option<i128> {
    let digits: Parsed<&str> = recognize((opt(char('-')), digit1)).parse(text);
    matches!(digits, Ok(("", _))).then(|| text.parse().unwrap_or(i128::MAX))
}

/// A number, with the word that it was written as.
pub(super) fn integer(input: &str) -> Parsed<'_, (i128, &str)> {
    word.map_opt(|word| Some((whole_number(word)?, word)))
        .parse(input)
}

pub(super) fn number<'a>(what: &'static str, range: RangeInclusive<u64>) -> impl Reads<'a, u64> {
    move |input: &'a str| {
        let limits = || format!("{} to {}", range.start(), range.end());
        let Ok((rest, (value, text))) = integer(input) else {
            return refuse(
                ErrorCode::Syntax,
                format!(
                    "expected {what} as a number from {}, found {}",
                    limits(),
                    found(input)
                ),
            );
        };
        match u64::try_from(value) {
            Ok(value) if range.contains(&value) => Ok((rest, value)),
            _ => refuse(
                ErrorCode::Range,
                format!(
                    "{what} {} is out of range; expected {}",
                    quote(text),
                    limits()
                ),
            ),
        }
    }
}

/// One item or more, with commas between them.
pub(super) fn list1<'a, T>(item: impl Reads<'a, T>) -> impl Reads<'a, Vec<T>> {
    nom::multi::separated_list1(comma, item)
}

/// As [`list1`], or nothing at the end of the line.
pub(super) fn list<'a, T>(item: impl Reads<'a, T>) -> impl Reads<'a, Vec<T>> {
    let mut items = list1(item);
    move |input: &'a str| {
        if input.trim().is_empty() {
            Ok(("", Vec::new()))
        } else {
            items.parse(input)
        }
    }
}

/// A name or a path: all that is left of the line, without the blanks around it.
pub(super) fn rest_of_line(input: &str) -> Parsed<'_, String> {
    nom::combinator::rest
        .map_opt(|rest: &str| Some(rest.trim().to_owned()).filter(|text| !text.is_empty()))
        .parse(input)
}
