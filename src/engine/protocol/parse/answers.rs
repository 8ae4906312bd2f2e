//! Answers, whole or in part.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek};
use nom::sequence::preceded;

use super::error::ParseError;
use super::terms::{LENGTHS, cell};
use super::tokens::{Parsed, expect, fail, integer, keyword, named, number, word};
use crate::engine::player::{AnswerWord, GivenAnswer, ShipName, ShipWord};
use crate::engine::rules::{Answer, MAX_SHIPS, Shot};

/// The length, the name and the place of a sunk ship may each be left out.
pub(crate) fn given_answer(input: &str) -> Parsed<'_, GivenAnswer> {
    let (mut rest, first) = expect("miss, hit or sunk N", named).parse(input)?;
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
            (rest, given.start) = opt(preceded(keyword("at"), cell)).parse(rest)?;
            if given.start.is_some() {
                (rest, given.direction) = opt(named).parse(rest)?;
            }
        }
    }
    Ok((rest, given))
}

/// Right after `sunk`, any word that has no other meaning is taken for a length.
fn sunk_length(input: &str, is_after_a_name: bool) -> Parsed<'_, Option<u8>> {
    let is_there = if is_after_a_name {
        peek(integer).parse(input).is_ok()
    } else {
        word(input).is_ok() && keyword("at").parse(input).is_err()
    };
    if !is_there {
        return Ok((input, None));
    }
    let (rest, length) = number("the sunk ship's length", LENGTHS).parse(input)?;
    Ok((rest, Some(length as u8)))
}

fn ship_name(input: &str) -> Parsed<'_, ShipName> {
    let numbered = preceded(
        keyword("ship"),
        number("the ship's number", 1..=MAX_SHIPS as u64),
    );
    let patrol_boat = alt((
        keyword("patrolboat"),
        preceded(keyword("patrol"), keyword("boat")),
    ));
    alt((
        numbered.map(|number| ShipName::Number(number as u8)),
        patrol_boat.map(|()| ShipName::Word(ShipWord::PatrolBoat)),
        named.map(ShipName::Word),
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
