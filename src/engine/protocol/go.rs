//! The arguments of `go`, and their text form both ways.

use std::fmt;
use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::digit1;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::parse::cells::cell;
use super::parse::tokens::{Parsed, any_keyword, blanks, keyword, list1, number};
use crate::engine::player::Limit;
use crate::engine::rules::{Cell, MAX_SIDE};
use crate::engine::text::join;

/// No `movetime` is this long.
const INFINITE: Limit = Limit::Time(Duration::MAX);
const MOST_CELLS: u64 = (MAX_SIDE * MAX_SIDE) as u64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Go {
    pub limit: Limit,
    pub shots: Option<usize>,
    /// How many to list, whether `Verbose` is on or not.
    pub candidates: Option<usize>,
    /// Empty for the whole board.
    pub cells: Vec<Cell>,
}

impl Go {
    /// For a move of so many `shots`, which only rules with volleys speak of.
    #[cfg(feature = "games")]
    pub fn for_a_move(shots: usize, limit: Limit, rules: &crate::engine::rules::Rules) -> Go {
        Go {
            limit,
            shots: rules.has_volleys().then_some(shots),
            ..Go::default()
        }
    }

    pub fn is_infinite(&self) -> bool {
        self.limit == INFINITE
    }

    /// The parts may come in any order.
    pub(super) fn read(mut input: &str) -> Parsed<'_, Go> {
        let count = |name| {
            let count = number(name, 1..=MOST_CELLS).map(|count| count as usize);
            opt(preceded(keyword(name), count))
        };
        let mut given_limit = None;
        let mut go = Go::default();
        while !input.is_empty() {
            let before = input;
            if given_limit.is_none() {
                (input, given_limit) = opt(limit).parse(input)?;
            }
            if go.shots.is_none() {
                (input, go.shots) = count("shots").parse(input)?;
            }
            if go.candidates.is_none() {
                (input, go.candidates) = count("candidates").parse(input)?;
            }
            if go.cells.is_empty()
                && let Ok((rest, ())) = keyword("cells").parse(input)
            {
                (input, go.cells) = list1(cell).parse(rest)?;
            }
            if input.len() == before.len() {
                break;
            }
        }
        go.limit = given_limit.unwrap_or_default();
        Ok((input, go))
    }
}

pub(super) fn limit(input: &str) -> Parsed<'_, Limit> {
    let millis = number("movetime", 0..=u64::MAX).map(Duration::from_millis);
    let time = preceded(keyword("movetime"), alt((time_with_unit, millis))).map(Limit::Time);
    let nodes = preceded(keyword("nodes"), number("nodes", 0..=u64::MAX)).map(Limit::Nodes);
    let infinite = keyword("infinite").map(|()| INFINITE);
    alt((time, nodes, infinite)).parse(input)
}

/// `500ms` or `2 s`.
fn time_with_unit(input: &str) -> Parsed<'_, Duration> {
    let amount = preceded(blanks, digit1).map_opt(|digits: &str| digits.parse::<u32>().ok());
    let millisecond = keyword("ms").map(|()| Duration::from_millis(1));
    let second = any_keyword(&["s", "sec", "second", "seconds"]).map(|()| Duration::from_secs(1));
    (amount, alt((millisecond, second)))
        .map(|(amount, unit)| unit * amount)
        .parse(input)
}

/// As the words after `go`, which for the default are none.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            INFINITE => f.write_str("infinite"),
            Limit::Default => Ok(()),
            Limit::Nodes(nodes) => write!(f, "nodes {nodes}"),
            Limit::Time(time) => write!(f, "movetime {}", time.as_millis()),
        }
    }
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("go")?;
        if self.limit != Limit::Default {
            write!(f, " {}", self.limit)?;
        }
        if let Some(shots) = self.shots {
            write!(f, " shots {shots}")?;
        }
        if let Some(candidates) = self.candidates {
            write!(f, " candidates {candidates}")?;
        }
        if !self.cells.is_empty() {
            write!(f, " cells {}", join(&self.cells, ", "))?;
        }
        Ok(())
    }
}
