//! Cells, ships and rules.

use std::num::NonZeroU16;
use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek, verify};
use nom::sequence::preceded;

use super::error::{Found, ParseError};
use super::tokens::{
    Parsed, comma, consumed, expect, fail, integer, keyword, list1, named, number, whole_number,
    word,
};
use crate::engine::rules::{Cell, Direction, MAX_SIDE, Preset, Rules, Salvo, Ship};
use crate::engine::text::{Named, join, named_enum};

pub(super) const LENGTHS: RangeInclusive<u64> = 1..=MAX_SIDE as u64;
const CYRILLIC: RangeInclusive<char> = '\u{400}'..='\u{52f}';
/// What `newgame` takes, and `rules` answers, in the place of Battleship's rules.
pub(crate) const TICTACTOE: &str = "tictactoe";

/// A letter and the number after it, as in `B7`.
fn board_name(word: &str) -> Option<(char, i128)> {
    let mut chars = word.chars();
    let letter = chars.next().filter(|letter| letter.is_alphabetic())?;
    let number = whole_number(chars.as_str()).filter(|&number| number >= 0)?;
    Some((letter, number))
}

pub(crate) fn starts_a_cell(word: &str) -> bool {
    whole_number(word).is_some() || board_name(word).is_some()
}

pub(crate) fn cell(input: &str) -> Parsed<'_, Cell> {
    let (rest, (row, col)) = coordinates(input)?;
    if let (Ok(row), Ok(col)) = (usize::try_from(row), usize::try_from(col))
        && let Some(cell) = Cell::new(row, col)
    {
        return Ok((rest, cell));
    }
    let written = join(consumed(input, rest).split_whitespace(), " ");
    fail(ParseError::OffBoard(written))
}

/// A row and a column, which may lie anywhere.
fn coordinates(input: &str) -> Parsed<'_, (i128, i128)> {
    let (rest, first) =
        expect("a cell such as 1 6 or B7", verify(word, starts_a_cell)).parse(input)?;
    if let Some(row) = whole_number(first) {
        let (rest, _) = opt(comma).parse(rest)?;
        let (rest, (col, _)) = expect("a column after the row", integer).parse(rest)?;
        return Ok((rest, (row, col)));
    }
    match board_name(first) {
        Some((letter, number)) if letter.is_ascii() => {
            let row = letter.to_ascii_uppercase() as u8 - b'A';
            Ok((rest, (row.into(), number - 1)))
        }
        Some((letter, _)) if CYRILLIC.contains(&letter) => {
            fail(ParseError::CyrillicCell(first.into()))
        }
        _ => fail(ParseError::Expected {
            wanted: "a row letter from A to Z",
            found: Found::at(first),
        }),
    }
}

pub(crate) fn ship(input: &str) -> Parsed<'_, Ship> {
    let (rest, start) = cell(input)?;
    let (rest, direction) = expect("h or v", named::<Direction>).parse(rest)?;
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

named_enum! {
    enum RuleWord {
        Size = "size",
        Fleet = "fleet",
        Touch = "touch",
        Again = "again",
        Tell = "tell",
        Salvo = "salvo",
        Answers = "answers",
    }
}

pub(crate) fn rules(input: &str) -> Parsed<'_, Rules> {
    let (mut rest, base) = preset(input)?;
    let mut sides = [base.rows(), base.cols()];
    let mut fleet = base.fleet().collect();
    let mut touch = base.touch();
    let mut again = base.again();
    let mut tell = base.tell();
    let mut salvo = base.salvo();
    let mut answering = base.answering();
    let mut given = Vec::new();
    while let Ok((after, rule)) = named::<RuleWord>(rest) {
        if given.contains(&rule) {
            return fail(ParseError::GivenTwice(rule.name()));
        }
        given.push(rule);
        match rule {
            RuleWord::Size => (rest, sides) = size(after)?,
            RuleWord::Fleet => (rest, fleet) = lengths(after)?,
            RuleWord::Touch => {
                (rest, touch) = expect("any, corners or none", named).parse(after)?
            }
            RuleWord::Again => (rest, again) = yes_or_no(after)?,
            RuleWord::Answers => {
                (rest, answering) = expect("each or volley", named).parse(after)?
            }
            RuleWord::Salvo => (rest, salvo) = shots_a_turn(after)?,
            RuleWord::Tell => {
                (rest, tell) = expect("length, wreck, name, sunk or hits", named).parse(after)?
            }
        }
    }
    let [rows, cols] = sides;
    match Rules::new(rows, cols, &fleet) {
        Ok(rules) => Ok((
            rest,
            rules
                .with_touch(touch)
                .with_again(again)
                .with_tell(tell)
                .with_salvo(salvo)
                .with_answering(answering),
        )),
        Err(error) => fail(ParseError::Rules(error)),
    }
}

/// The classic rules if none is named.
fn preset(input: &str) -> Parsed<'_, Rules> {
    let (rest, name) = match word(input) {
        Ok((rest, name)) if !starts_a_rule(name, rest) => (rest, name),
        _ => return Ok((input, Rules::CLASSIC)),
    };
    match Preset::from_name(name) {
        Some(preset) => Ok((rest, preset.rules())),
        None if name.eq_ignore_ascii_case(TICTACTOE) => fail(ParseError::TicTacToeAsPreset),
        None => fail(ParseError::NoSuch {
            kind: "preset",
            word: name.into(),
            known: [Preset::names(), vec![TICTACTOE], RuleWord::names()].concat(),
        }),
    }
}

/// `salvo` is a preset too, and is that unless a salvo's size follows.
fn starts_a_rule(first: &str, rest: &str) -> bool {
    match RuleWord::from_name(first) {
        Some(RuleWord::Salvo) => word(rest).is_ok() && named::<RuleWord>(rest).is_err(),
        other => other.is_some(),
    }
}

fn size(input: &str) -> Parsed<'_, [usize; 2]> {
    let sides = |word: &str| {
        let (rows, cols) = word.split_once(['x', 'X', '×'])?;
        Some([whole_number(rows)?, whole_number(cols)?])
    };
    let (rest, sides) = expect("a size such as 10x10", word.map_opt(sides)).parse(input)?;
    match sides.map(u8::try_from) {
        [Ok(rows), Ok(cols)] => Ok((rest, [rows.into(), cols.into()])),
        _ => fail(ParseError::Size(consumed(input, rest).into())),
    }
}

fn lengths(input: &str) -> Parsed<'_, Vec<usize>> {
    let length = number("a ship's length", LENGTHS).map(|length| length as usize);
    list1(length).parse(input)
}

fn shots_a_turn(input: &str) -> Parsed<'_, Salvo> {
    let afloat = keyword("afloat").map(|()| Salvo::Afloat);
    let most = (MAX_SIDE * MAX_SIDE) as u64;
    let shots = number("a salvo's shots", 1..=most).map_opt(|shots| NonZeroU16::new(shots as u16));
    let fixed = preceded(peek(integer), shots).map(Salvo::Shots);
    expect("a number of shots, or afloat", alt((afloat, fixed))).parse(input)
}

fn yes_or_no(input: &str) -> Parsed<'_, bool> {
    let yes = keyword("yes").map(|()| true);
    let no = keyword("no").map(|()| false);
    expect("yes or no", alt((yes, no))).parse(input)
}
