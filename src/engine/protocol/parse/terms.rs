//! Cells, ships, answers and rules.

use nom::Parser;
use nom::combinator::{opt, peek};

use super::tokens::{
    Fault, Parsed, comma, expect, integer, keyword, list1, named, number, refuse, whole_number,
    word,
};
use crate::engine::player::{ErrorCode, GivenAnswer};
use crate::engine::protocol::suggest::no_such;
use crate::engine::rules::{Answer, Cell, Direction, MAX_SIDE, Preset, Rules, Ship, Shot, Touch};
use crate::engine::text::Named;
use crate::engine::text::quote;

const SIDES: std::ops::RangeInclusive<u64> = 1..=MAX_SIDE as u64;

/// A letter and the number after it, as in `B7`.
fn board_name(word: &str) -> Option<(char, i128)> {
    let letter = word
        .chars()
        .next()
        .filter(|letter| letter.is_alphabetic())?;
    Some((
        letter,
        whole_number(&word[letter.len_utf8()..]).filter(|&number| number >= 0)?,
    ))
}

pub(super) fn starts_a_cell(word: &str) -> bool {
    whole_number(word).is_some() || board_name(word).is_some()
}

pub(super) fn cell(input: &str) -> Parsed<'_, Cell> {
    let (rest, first) = expect(
        "a cell such as 1 6 or B7",
        word.map_opt(|word| starts_a_cell(word).then_some(word)),
    )
    .parse(input)?;
    let (rest, row, col) = match board_name(first) {
        Some((letter, number)) if letter.is_ascii() => (
            rest,
            i128::from(letter.to_ascii_uppercase() as u8 - b'A'),
            number - 1,
        ),
        Some(('\u{400}'..='\u{52f}', _)) => {
            let why = "has a Cyrillic letter; those name columns, in another order. \
                Use a Latin letter for the row, or numbers";
            return refuse(ErrorCode::Syntax, format!("{} {why}", quote(first)));
        }
        Some(_) => {
            return refuse(
                ErrorCode::Syntax,
                format!("expected a row letter from A to Z, found {}", quote(first)),
            );
        }
        None => {
            let (rest, (_, (col, _))) =
                (opt(comma), expect("a column after the row", integer)).parse(rest)?;
            (rest, whole_number(first).unwrap_or_default(), col)
        }
    };
    let cell = usize::try_from(row)
        .ok()
        .zip(usize::try_from(col).ok())
        .and_then(|(row, col)| Cell::new(row, col));
    cell.map(|cell| (rest, cell)).ok_or_else(|| {
        let written = input[..input.len() - rest.len()]
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        nom::Err::Failure(Fault::OffBoard(
            quote(&written).trim_matches('"').to_owned(),
        ))
    })
}

pub(super) fn ship(input: &str) -> Parsed<'_, Ship> {
    let direction = expect(
        "h or v",
        named(&[("h", Direction::Across), ("v", Direction::Down)]),
    );
    let (rest, (start, direction, (length, text))) =
        (cell, direction, expect("the ship's length", integer)).parse(input)?;
    match usize::try_from(length)
        .ok()
        .and_then(|length| Ship::new(start, direction, length))
    {
        Some(ship) => Ok((rest, ship)),
        None if length < 1 => refuse(
            ErrorCode::Placement,
            format!(
                "length {} is not in the fleet; a ship has at least one cell",
                quote(text)
            ),
        ),
        None => refuse(
            ErrorCode::Placement,
            format!(
                "{} leaves the board",
                quote(input[..input.len() - rest.len()].trim())
            ),
        ),
    }
}

pub(super) const REPORTS: [(&str, GivenAnswer); 3] = [
    ("miss", GivenAnswer::Answer(Answer::Miss)),
    ("hit", GivenAnswer::Answer(Answer::Hit)),
    ("sunk", GivenAnswer::Sunk),
];

pub(super) fn report(input: &str) -> Parsed<'_, GivenAnswer> {
    match expect("miss, hit or sunk N", named(&REPORTS)).parse(input)? {
        (rest, GivenAnswer::Sunk) if peek(word).parse(rest).is_ok() => {
            number("the sunk ship's length", SIDES)
                .map(|length| GivenAnswer::Answer(Answer::Sunk(length as u8)))
                .parse(rest)
        }
        other => Ok(other),
    }
}

pub(super) fn answer(input: &str) -> Parsed<'_, Answer> {
    match report(input)? {
        (rest, GivenAnswer::Answer(answer)) => Ok((rest, answer)),
        (_, GivenAnswer::Sunk) => {
            refuse(ErrorCode::Syntax, "expected the ship's length after sunk")
        }
    }
}

pub(super) fn shot(input: &str) -> Parsed<'_, Shot> {
    (cell, answer)
        .map(|(cell, answer)| Shot { cell, answer })
        .parse(input)
}

fn size(input: &str) -> Parsed<'_, (usize, usize)> {
    let halves = |word: &str| {
        word.split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| whole_number(rows).zip(whole_number(cols)))
    };
    let (rest, (rows, cols)) = expect("a size such as 10x10", word.map_opt(halves)).parse(input)?;
    match (u8::try_from(rows), u8::try_from(cols)) {
        (Ok(rows), Ok(cols)) => Ok((rest, (rows.into(), cols.into()))),
        _ => refuse(
            ErrorCode::Range,
            format!(
                "size {} is out of range; boards run from 1x1 to {MAX_SIDE}x{MAX_SIDE}",
                quote(word(input)?.1)
            ),
        ),
    }
}

#[derive(Clone, Copy)]
enum Rule {
    Size,
    Fleet,
    Touch,
    Again,
}

const RULE_WORDS: [(&str, Rule); 4] = [
    ("size", Rule::Size),
    ("fleet", Rule::Fleet),
    ("touch", Rule::Touch),
    ("again", Rule::Again),
];

fn preset(input: &str) -> Parsed<'_, Rules> {
    match word(input) {
        Ok((_, name)) if name.eq_ignore_ascii_case("tictactoe") => refuse(
            ErrorCode::Unknown,
            "tictactoe is no Battleship preset; only newgame and play take it",
        ),
        Ok((rest, name)) if named(&RULE_WORDS).parse(input).is_err() => {
            let known = Preset::names()
                .into_iter()
                .chain(["tictactoe"])
                .chain(RULE_WORDS.map(|(word, _)| word))
                .collect::<Vec<_>>();
            Rules::preset(name).map_or_else(
                || refuse(ErrorCode::Unknown, no_such("preset", name, &known)),
                |rules| Ok((rest, rules)),
            )
        }
        _ => Ok((input, Rules::CLASSIC)),
    }
}

pub(super) fn rules(input: &str) -> Parsed<'_, Rules> {
    let (mut rest, base) = preset(input)?;
    let (mut shape, mut fleet, mut touch, mut again) = (
        (base.rows(), base.cols()),
        base.fleet().collect(),
        base.touch(),
        base.again(),
    );
    let mut given = Vec::new();
    while let Some((name, rule, after)) = RULE_WORDS
        .into_iter()
        .find_map(|(name, rule)| Some((name, rule, keyword(name).parse(rest).ok()?.0)))
    {
        if given.contains(&name) {
            return refuse(
                ErrorCode::Syntax,
                format!("{name} is given twice; expected it once"),
            );
        }
        given.push(name);
        match rule {
            Rule::Size => (rest, shape) = size(after)?,
            Rule::Fleet => {
                (rest, fleet) =
                    list1(number("a ship's length", SIDES).map(|length| length as usize))
                        .parse(after)?
            }
            Rule::Touch => {
                (rest, touch) =
                    expect("any, corners or none", word.map_opt(Touch::from_name)).parse(after)?
            }
            Rule::Again => {
                (rest, again) =
                    expect("yes or no", named(&[("yes", true), ("no", false)])).parse(after)?
            }
        }
    }
    let rules = Rules::new(shape.0, shape.1, &fleet)
        .map_err(|error| nom::Err::Failure(Fault::Refused(error.into())))?;
    Ok((rest, rules.with_touch(touch).with_again(again)))
}
