//! Ships, answers in whole or in part, and the shots and volleys that `result` and `position` take.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::{opt, peek, verify};
use nom::sequence::preceded;

use super::cells::{Lettering, cell, starts_a_cell};
use super::error::ParseError;
use super::tokens::{
    Parsed, Reads, any_keyword, blanks, consumed, expect, fail, integer, keyword, list, list1,
    named, number, whole, word,
};
use crate::engine::player::{AnswerWord, GivenAnswer, ShipName, ShipWord};
use crate::engine::rules::{
    Answer, Cell, Direction, MAX_SHIPS, MAX_SIDE, MOST_DECKS, Shape, Ship, Shot, Volley,
};

pub(crate) const LENGTHS: RangeInclusive<u64> = 1..=MAX_SIDE as u64;

/// How many cells a ship of any shape can have.
pub(crate) const DECKS: RangeInclusive<u64> = 1..=MOST_DECKS as u64;

/// A shape, with the numbers of empty rows above its decks and of empty columns before them. A word
/// is taken for one if it has rows, or nothing but a shape's characters.
pub(super) fn drawing(input: &str) -> Parsed<'_, (Shape, (usize, usize))> {
    let is_drawn = |text: &&str| {
        text.contains(['/', '@']) || text.chars().all(|mark| matches!(mark, 'x' | 'X' | '.'))
    };
    let (rest, text) = verify(word, |text: &str| is_drawn(&text)).parse(input)?;
    match Shape::read(text) {
        Ok(drawn) => Ok((rest, drawn)),
        Err(error) => fail(ParseError::Shape(error)),
    }
}

/// A ship that is drawn as it lies, from the top left `corner` of the drawing.
pub(crate) fn drawn_ship(corner: Cell, input: &str) -> Parsed<'_, Ship> {
    let (rest, (shape, (top, left))) = drawing(input)?;
    let start = corner.offset(top as isize, left as isize);
    match start.and_then(|start| Ship::shaped(start, shape)) {
        Some(ship) => Ok((rest, ship)),
        None => fail(ParseError::ShipOffBoard(format!(
            "{corner} {}",
            consumed(input, rest)
        ))),
    }
}

pub(crate) fn ship(input: &str) -> Parsed<'_, Ship> {
    let (rest, start) = cell(input)?;
    if let (rest, Some(ship)) = opt(|input| drawn_ship(start, input)).parse(rest)? {
        return Ok((rest, ship));
    }
    let (rest, direction) = expect("h, v or a shape", direction).parse(rest)?;
    let (rest, (length, written)) = expect("the ship's length", integer).parse(rest)?;
    if length < 1 {
        return fail(ParseError::ShipWithoutCells(written.into()));
    }
    let length = usize::try_from(length).unwrap_or(usize::MAX);
    match Ship::new(start, direction, length) {
        Some(ship) => Ok((rest, ship)),
        None => fail(ParseError::ShipOffBoard(consumed(input, rest).into())),
    }
}

pub(crate) fn direction(input: &str) -> Parsed<'_, Direction> {
    let across = any_keyword(&["h", "horizontal", "across", "right"]).map(|()| Direction::Across);
    let down = any_keyword(&["v", "vertical", "down"]).map(|()| Direction::Down);
    alt((across, down)).parse(input)
}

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
    /// An answer as it was given. The length, the name and the place of a sunk ship may each be
    /// left out.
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
                if let Some(corner) = given.start {
                    (rest, given.direction) = opt(direction).parse(rest)?;
                    if given.direction.is_none()
                        && let (after, Some(wreck)) =
                            opt(|input| drawn_ship(corner, input)).parse(rest)?
                    {
                        (rest, given) = (after, with_wreck(given, wreck)?);
                    }
                }
            }
        }
        Ok((rest, given))
    }
}

/// The `given` sinking, with all that follows from the drawing of its `wreck`.
fn with_wreck(given: GivenAnswer, wreck: Ship) -> Result<GivenAnswer, nom::Err<ParseError>> {
    let shape = wreck.shape();
    match given.length {
        Some(length) if usize::from(length) != shape.length() => {
            fail(ParseError::WreckLength { length, shape })
        }
        _ => Ok(GivenAnswer {
            name: given.name,
            ..Answer::Wreck(wreck).into()
        }),
    }
}

/// The length of a sunk ship, if one follows. Right after `sunk`, any word that has no other
/// meaning is taken for a length.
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
    let (rest, length) = number("the sunk ship's length", DECKS).parse(input)?;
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

pub(crate) const FOUND: &str = "found";

/// Whether `text` is in the form of volleys, rather than of single shots.
pub(crate) fn has_volleys(text: &str) -> bool {
    // Most lines are single results, which lack the `f` of `found`.
    text.contains(['f', 'F'])
        && text
            .split_whitespace()
            .any(|word| word.eq_ignore_ascii_case(FOUND))
}

/// `[CELL, ...] found ANSWER, ...`
pub(crate) fn volley<'a, A>(
    input: &'a str,
    answer: fn(&'a str) -> Parsed<'a, A>,
) -> Parsed<'a, Volley<A>> {
    let (rest, cells) = match keyword(FOUND).parse(input) {
        Ok(_) => (input, Vec::new()),
        Err(_) => list1(cell).parse(input)?,
    };
    let (rest, ()) = expect("found after the cells", keyword(FOUND)).parse(rest)?;
    let (rest, answers) = list(answer).parse(rest)?;
    Ok((rest, Volley { cells, answers }))
}

/// The rest of the line: `CELL ANSWER, ...`, or volleys with `;` between them. Each volley has its
/// cells.
pub(crate) fn results<'a, A>(
    answer: fn(&'a str) -> Parsed<'a, A>,
) -> impl Reads<'a, Vec<Volley<A>>> {
    move |input: &'a str| {
        if has_volleys(input) {
            return volleys(input, answer);
        }
        let shot = (cell, before_an_answer, answer);
        list(shot.map(|(cell, (), answer)| Volley::single(cell, answer))).parse(input)
    }
}

fn volleys<'a, A>(
    input: &'a str,
    answer: fn(&'a str) -> Parsed<'a, A>,
) -> Parsed<'a, Vec<Volley<A>>> {
    let mut volleys = Vec::new();
    for text in input.split(';').filter(|text| !text.trim().is_empty()) {
        cell(text)?;
        match whole(|text| volley(text, answer), text) {
            Ok(volley) => volleys.push(volley),
            Err(error) => return fail(error),
        }
    }
    Ok(("", volleys))
}
