//! Reads a text that is one term of the grammar, or one list, and nothing else.

use super::answers;
use super::error::ParseError;
use super::tokens::{Parsed, fail, list, rest_of_line, whole};
use crate::engine::rules::{Picture, Rules, Ship, Shot, ShotList, Volley};

/// The rest of the line.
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
    whole(list(super::ships::ship), text)
}

/// Results whose answers are whole.
pub(crate) fn shots(text: &str) -> Result<Vec<Shot>, ParseError> {
    whole(list(answers::shot), text)
}

/// Volleys whose answers are whole, and as many as their cells.
pub(crate) fn volleys(text: &str, rules: &Rules) -> Result<ShotList, ParseError> {
    let mut shots = ShotList::default();
    for Volley { cells, answers } in
        whole(|text| super::volleys::volleys(text, answers::answer), text)?
    {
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

/// The arguments of `position`, in either form.
#[cfg(feature = "games")]
pub(crate) fn given_volleys(
    text: &str,
) -> Result<Vec<Volley<crate::engine::player::GivenAnswer>>, ParseError> {
    if super::volleys::has_volleys(text) {
        return whole(
            |text| super::volleys::volleys(text, answers::given_answer),
            text,
        );
    }
    let results = results(text)?.into_iter();
    Ok(results
        .map(|(cell, given)| Volley::single(cell, given))
        .collect())
}

#[cfg(feature = "games")]
pub(crate) use for_games::*;

#[cfg(feature = "games")]
mod for_games {
    use super::{ParseError, answers, list, whole};
    use crate::engine::player::GivenAnswer;
    use crate::engine::protocol::parse::tokens::named;
    use crate::engine::rules::{Answer, Cell};
    use crate::engine::text::Named;

    pub(crate) fn answer(text: &str) -> Result<Answer, ParseError> {
        whole(answers::answer, text)
    }

    /// The arguments of `position`.
    pub(crate) fn results(text: &str) -> Result<Vec<(Cell, GivenAnswer)>, ParseError> {
        whole(list(answers::given_result), text)
    }

    /// `text` without its first word, if that is one of `words`: a list may come with its command.
    pub(crate) fn without<'a, T: Named + PartialEq>(words: &[T], text: &'a str) -> &'a str {
        match named(text) {
            Ok((rest, first)) if words.contains(&first) => rest,
            _ => text,
        }
    }
}
