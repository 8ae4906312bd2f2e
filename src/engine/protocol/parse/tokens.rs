//! Words, numbers and lists, as people and their tools write them.

use std::ops::RangeInclusive;

use nom::branch::alt;
use nom::bytes::complete::{take_till1, take_while};
use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::error::{Found, ParseError};
use crate::engine::player::ErrorCode;
use crate::engine::text::Named;

pub(crate) type Parsed<'a, T> = IResult<&'a str, T, ParseError>;

/// A parser of a line's text.
pub(crate) trait Reads<'a, T>: Parser<&'a str, Output = T, Error = ParseError> {}
impl<'a, T, P: Parser<&'a str, Output = T, Error = ParseError>> Reads<'a, T> for P {}

/// Fails, with no other alternative to be tried.
pub(crate) fn fail<T>(error: ParseError) -> Result<T, nom::Err<ParseError>> {
    Err(nom::Err::Failure(error))
}

/// Runs `parser`, and returns its value with what it leaves over.
pub(crate) fn start<'a, T>(
    mut parser: impl Reads<'a, T>,
    text: &'a str,
) -> Result<(&'a str, T), ParseError> {
    parser.parse(text).map_err(|failure| match failure {
        nom::Err::Error(error) | nom::Err::Failure(error) => error,
        nom::Err::Incomplete(_) => ParseError::NoMatch,
    })
}

/// Runs `parser`, and refuses whatever it leaves over.
pub(crate) fn whole<'a, T>(parser: impl Reads<'a, T>, text: &'a str) -> Result<T, ParseError> {
    let (rest, value) = start(parser, text)?;
    match rest.trim() {
        "" => Ok(value),
        rest => Err(ParseError::LeftOver(rest.into())),
    }
}

/// Says what was wanted if `parser` does not match.
pub(crate) fn expect<'a, T>(
    wanted: &'static str,
    mut parser: impl Reads<'a, T>,
) -> impl Reads<'a, T> {
    move |input: &'a str| match parser.parse(input) {
        Err(nom::Err::Error(_)) => fail(ParseError::Expected {
            wanted,
            found: Found::at(input),
        }),
        outcome => outcome,
    }
}

pub(crate) fn blanks(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace).parse(input)
}

pub(crate) fn word(input: &str) -> Parsed<'_, &str> {
    let ends_a_word = |c: char| c.is_whitespace() || c == ',' || c == ';';
    preceded(blanks, take_till1(ends_a_word)).parse(input)
}

/// A word that names the value after it, with any `=` or `:` between the two.
pub(crate) fn label(input: &str) -> Parsed<'_, &str> {
    let ends_a_label = |c: char| c.is_whitespace() || matches!(c, ',' | '=' | ':');
    let sign = opt((blanks, one_of("=:")));
    delimited(blanks, take_till1(ends_a_label), sign).parse(input)
}

pub(crate) fn comma(input: &str) -> Parsed<'_, char> {
    preceded(blanks, char(',')).parse(input)
}

pub(crate) fn keyword<'a>(name: &'static str) -> impl Reads<'a, ()> {
    word.map_opt(move |word| word.eq_ignore_ascii_case(name).then_some(()))
}

pub(crate) fn any_keyword<'a>(names: &'static [&'static str]) -> impl Reads<'a, ()> {
    let is_known = |word: &str| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    word.map_opt(move |word| is_known(word).then_some(()))
}

pub(crate) fn yes_or_no(input: &str) -> Parsed<'_, bool> {
    let yes = any_keyword(&["yes", "true", "on"]).map(|()| true);
    let no = any_keyword(&["no", "false", "off"]).map(|()| false);
    alt((yes, no)).parse(input)
}

/// The word for one of the values of `T`.
pub(crate) fn named<T: Named>(input: &str) -> Parsed<'_, T> {
    word.map_opt(T::from_name).parse(input)
}

/// As [`named`], for a word with a blank in it: `new game`, or `pigeon 9`.
pub(crate) fn in_two_words<T: Named>(input: &str) -> Parsed<'_, T> {
    let joined = |(first, second): (&str, &str)| T::from_name(&[first, second].concat());
    (word, word).map_opt(joined).parse(input)
}

/// As [`named`], where any other word is a value out of range.
pub(crate) fn choice<'a, T: Named>(what: &'static str) -> impl Reads<'a, T> {
    move |input: &'a str| {
        named(input).or_else(|_| {
            fail(ParseError::NotAChoice {
                what,
                choices: T::names(),
                found: Found::at(input),
            })
        })
    }
}

/// The value of digits with an optional minus; a number too long for `i128` comes out as the
/// largest.
pub(crate) fn whole_number(text: &str) -> Option<i128> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_a_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_a_number.then(|| text.parse().unwrap_or(i128::MAX))
}

/// Digits with an optional minus, whatever follows them.
pub(crate) fn signed(input: &str) -> Parsed<'_, i128> {
    let number = recognize((opt(char('-')), digit1));
    number.map_opt(whole_number).parse(input)
}

/// A number, with the word that it was written as.
pub(crate) fn integer(input: &str) -> Parsed<'_, (i128, &str)> {
    word.map_opt(|word| Some((whole_number(word)?, word)))
        .parse(input)
}

pub(crate) fn number<'a>(what: &'static str, range: RangeInclusive<u64>) -> impl Reads<'a, u64> {
    move |input: &'a str| {
        let range = range.clone();
        let Ok((rest, (value, written))) = integer(input) else {
            return fail(ParseError::NotANumber {
                what,
                range,
                found: Found::at(input),
            });
        };
        match u64::try_from(value) {
            Ok(value) if range.contains(&value) => Ok((rest, value)),
            _ => fail(ParseError::OutOfRange {
                what,
                range,
                number: written.into(),
            }),
        }
    }
}

/// One item or more. The commas between them may be left out.
pub(crate) fn list1<'a, T>(mut item: impl Reads<'a, T>) -> impl Reads<'a, Vec<T>> {
    move |input: &'a str| {
        let (mut rest, first) = item.parse(input)?;
        let mut items = vec![first];
        while !rest.is_empty() {
            let (start, separator) = opt(preceded(blanks, one_of(",;"))).parse(rest)?;
            match item.parse(start) {
                Ok((after, next)) => {
                    items.push(next);
                    rest = after;
                }
                // Without a comma, what does not look like an item is whatever follows the list.
                Err(nom::Err::Failure(error))
                    if separator.is_none() && error.code() == ErrorCode::Syntax =>
                {
                    break;
                }
                Err(nom::Err::Error(_)) => break,
                Err(failure) => return Err(failure),
            }
        }
        Ok((rest, items))
    }
}

/// As [`list1`], or nothing at the end of the line.
pub(crate) fn list<'a, T>(item: impl Reads<'a, T>) -> impl Reads<'a, Vec<T>> {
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
pub(crate) fn rest_of_line(input: &str) -> Parsed<'_, String> {
    match input.trim() {
        "" => Err(nom::Err::Error(ParseError::NoMatch)),
        text => Ok(("", text.to_owned())),
    }
}

/// The part of `input` that was read to leave `rest`.
pub(crate) fn consumed<'a>(input: &'a str, rest: &str) -> &'a str {
    input[..input.len() - rest.len()].trim()
}
