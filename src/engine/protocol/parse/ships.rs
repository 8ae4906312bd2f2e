//! Ships.

use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;

use super::cells::cell;
use super::error::ParseError;
use super::tokens::{Parsed, any_keyword, consumed, expect, fail, integer};
use crate::engine::rules::{Direction, MAX_SIDE, Ship};

pub(crate) const LENGTHS: RangeInclusive<u64> = 1..=MAX_SIDE as u64;

pub(crate) fn ship(input: &str) -> Parsed<'_, Ship> {
    let (rest, start) = cell(input)?;
    let (rest, direction) = expect("h or v", direction).parse(rest)?;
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
