//! Reads a text that is one term of the grammar, or one list, and nothing else.

use super::error::ParseError;
use super::terms;
use super::terms::results;
use super::tokens::{Parsed, fail, list, rest_of_line, whole};
#[cfg(feature = "games")]
use crate::engine::player::GivenAnswer;
#[cfg(feature = "games")]
use crate::engine::rules::Answer;
use crate::engine::rules::{Picture, Rules, Ship, ShotList, Volley};
#[cfg(feature = "games")]
use crate::engine::text::Named;

/// A picture, which takes the rest of the line.
pub(crate) fn picture(input: &str) -> Parsed<'_, Picture> {
    let (rest, text) = rest_of_line(input)?;
    match text.parse() {
        Ok(picture) => Ok((rest, picture)),
        Err(error) => fail(ParseError::Picture(error)),
    }
}

/// The arguments of `newgame`.
pub(crate) fn rules(text: &str) -> Result<Rules, ParseError> {
    whole(super::rules::rules, text)
}

pub(crate) fn ships(text: &str) -> Result<Vec<Ship>, ParseError> {
    whole(list(super::terms::ship), text)
}

/// Results whose answers are whole, and as many as their cells.
pub(crate) fn whole_results(text: &str, rules: &Rules) -> Result<ShotList, ParseError> {
    let mut shots = ShotList::default();
    for Volley { cells, answers } in whole(results(terms::answer), text)? {
        if cells.len() != answers.len() {
            return Err(ParseError::AnswerCount {
                cells: cells.len(),
                answers: answers.len(),
            });
        }
        shots.push_volley(&Volley::as_told(rules, cells, answers));
    }
    Ok(shots)
}

/// The arguments of `position`.
#[cfg(feature = "games")]
pub(crate) fn given_results(text: &str) -> Result<Vec<Volley<GivenAnswer>>, ParseError> {
    whole(results(terms::given_answer), text)
}

#[cfg(feature = "games")]
pub(crate) fn answer(text: &str) -> Result<Answer, ParseError> {
    whole(terms::answer, text)
}

#[cfg(feature = "games")]
pub(crate) fn given_answer(text: &str) -> Result<GivenAnswer, ParseError> {
    whole(terms::given_answer, text)
}

/// `text` without its first word, if that is one of `words`: a list may come with its command.
#[cfg(feature = "games")]
pub(crate) fn without<'a, T: Named + PartialEq>(words: &[T], text: &'a str) -> &'a str {
    match super::tokens::named(text) {
        Ok((rest, first)) if words.contains(&first) => rest,
        _ => text,
    }
}

/// As [`rules`], for a front end that has no engine at hand to refuse rules that do not go together.
#[cfg(feature = "games")]
pub(crate) fn playable_rules(text: &str) -> Result<Rules, ParseError> {
    let rules = rules(text)?;
    rules
        .conflict()
        .map_or(Ok(rules), |conflict| Err(ParseError::Conflict(conflict)))
}
