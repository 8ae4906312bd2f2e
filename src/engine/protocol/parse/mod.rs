//! Reads commands and replies with nom. Each parser takes a whole line.

mod commands;
#[cfg(feature = "tools")]
mod replies;
mod terms;
#[cfg(test)]
mod tests;
mod tokens;

pub(crate) use commands::command;
#[cfg(feature = "tools")]
pub(crate) use replies::{info, reply};
pub(crate) use tokens::Fault;
use tokens::whole;

use crate::engine::rules::{Rules, Ship, Shot};

/// The arguments of `newgame`.
pub(crate) fn rules(text: &str) -> Result<Rules, Fault> {
    whole(terms::rules, text)
}

#[cfg(feature = "tools")]
pub(crate) fn cells(text: &str) -> Result<Vec<crate::engine::rules::Cell>, Fault> {
    whole(tokens::list(terms::cell), text)
}

pub(crate) fn ships(text: &str) -> Result<Vec<Ship>, Fault> {
    whole(tokens::list(terms::ship), text)
}

#[cfg(feature = "tools")]
pub(crate) fn answer(text: &str) -> Result<crate::engine::rules::Answer, Fault> {
    whole(terms::answer, text)
}

/// The arguments of `position`.
#[cfg(feature = "tools")]
pub(crate) fn results(
    text: &str,
) -> Result<
    Vec<(
        crate::engine::rules::Cell,
        crate::engine::player::GivenAnswer,
    )>,
    Fault,
> {
    whole(tokens::list((terms::cell, terms::report)), text)
}

/// Results in which every sinking has its length.
pub(crate) fn shots(text: &str) -> Result<Vec<Shot>, Fault> {
    whole(tokens::list(terms::shot), text)
}

/// `text` without its first word, if that is one of `words`: a list may come with its command.
#[cfg(feature = "tools")]
pub(crate) fn without<'a>(words: &[&str], text: &'a str) -> &'a str {
    match tokens::word(text) {
        Ok((rest, first)) if words.iter().any(|word| word.eq_ignore_ascii_case(first)) => rest,
        _ => text,
    }
}
