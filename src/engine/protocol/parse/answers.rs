//! Answers, whole or in part.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::{opt, peek};
use nom::sequence::preceded;

use super::cells::{Lettering, cell, starts_a_cell};
use super::error::ParseError;
use super::ships::{LENGTHS, direction};
use super::tokens::{
    Parsed, any_keyword, blanks, expect, fail, integer, keyword, named, number, word,
};
use crate::engine::player::{AnswerWord, GivenAnswer, ShipName, ShipWord};
use crate::engine::rules::{Answer, MAX_SHIPS, Shot};

pub(crate) fn answer_word(input: &str) -> Parsed<'_, AnswerWord> {
    let miss = any_keyword(&["missed", "water"]).map(|()| AnswerWord::Miss);
    let sunk = any_keyword(&["sank", "sink", "sunken"]).map(|()| AnswerWord::Sunk);
    alt((named, miss, sunk)).parse(input)
}

pub(crate) fn given_answer(input: &str) -> Parsed<'_, GivenAnswer> {
    Lettering::OF_PROTOCOL.given_answer(input)
}

/// What may stand between a cell and its answer, as in `B7: hit`.
pub(crate) fn before_an_answer(input: &str) -> Parsed<'_, ()> {
    let sign = preceded(blanks, one_of(",:=-–"));
    opt(sign).map(|_| ()).parse(input)
}

impl Lettering {
    /// The length, the name and the place of a sunk ship may each be left out.
    pub(super) fn given_answer(self, input: &str) -> Parsed<'_, GivenAnswer> {
        let (mut rest, first) = expect("miss, hit or sunk N", answer_word).parse(input)?;
        let mut given = GivenAnswer::bare(first);
        match first {
            AnswerWord::Miss => {}
            AnswerWord::Hit => (rest, given.name) = opt(ship_name).parse(rest)?,
            AnswerWord::Sunk => {
                (rest, given.name) = opt(ship_name).parse(rest)?;
                (rest, given.length) = sunk_length(rest, given.name.is_some())?;
                if given.name.is_none() {
                    (rest, given.name) = opt(ship_name).parse(rest)?;
                }
                let start = preceded(keyword("at"), |input| self.cell(input));
                (rest, given.start) = opt(start).parse(rest)?;
                if given.start.is_some() {
                    (rest, given.direction) = opt(direction).parse(rest)?;
                }
            }
        }
        Ok((rest, given))
    }
}

/// Right after `sunk`, any word that has no other meaning is taken for a length.
fn sunk_length(input: &str, is_after_a_name: bool) -> Parsed<'_, Option<u8>> {
    let has_other_meaning = || {
        any_keyword(&["at", "and"]).parse(input).is_ok()
            || input.trim_start().starts_with('×')
            || starts_a_cell(input)
            || answer_word(input).is_ok()
    };
    let is_a_number = peek(integer).parse(input).is_ok();
    let is_there = is_a_number || !is_after_a_name && word(input).is_ok() && !has_other_meaning();
    if !is_there {
        return Ok((input, None));
    }
    let (rest, length) = number("the sunk ship's length", LENGTHS).parse(input)?;
    Ok((rest, Some(length as u8)))
}

pub(crate) fn ship_name(input: &str) -> Parsed<'_, ShipName> {
    let patrol_boat = alt((
        keyword("patrolboat"),
        preceded(keyword("patrol"), keyword("boat")),
    ));
    let ship_word = alt((patrol_boat.map(|()| ShipWord::PatrolBoat), named));
    let by_word = preceded(opt(any_keyword(&["ship", "the", "my"])), ship_word);
    let by_number = preceded(
        keyword("ship"),
        number("the ship's number", 1..=MAX_SHIPS as u64),
    );
    alt((
        by_word.map(ShipName::Word),
        by_number.map(|number| ShipName::Number(number as u8)),
    ))
    .parse(input)
}

/// An answer as an engine or a stored game gives it, with nothing left out.
pub(crate) fn answer(input: &str) -> Parsed<'_, Answer> {
    let (rest, given) = given_answer(input)?;
    match given.whole() {
        Some(answer) => Ok((rest, answer)),
        None => fail(ParseError::PartOfAnAnswer(given)),
    }
}

pub(crate) fn shot(input: &str) -> Parsed<'_, Shot> {
    (cell, answer)
        .map(|(cell, answer)| Shot { cell, answer })
        .parse(input)
}
