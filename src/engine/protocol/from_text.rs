//! `FromStr` for the library's values, in the protocol's grammar.

use std::str::FromStr;

use nom::Parser;
use nom::combinator::opt;
use thiserror::Error;

use super::command::limit;
use super::parse::ParseError;
use super::parse::cells::cell;
use super::parse::rules::{rules, shots_a_turn};
use super::parse::terms::{answer, direction, ship, shot, volley};
use super::parse::tokens::{choice, expect, whole};
use super::saved_game::saved_game;
use crate::engine::player::{ErrorCode, FlawKind, FleetVerdict, Limit, Party, Reason, SavedGame};
use crate::engine::rules::{
    Answer, Answering, Cell, Direction, Rules, Salvo, Ship, Shot, Tell, Touch, Volley,
};
use crate::engine::strategy::{Basis, FleetStyle, Prior};

/// Why a text is not the value that it was to be read as.
///
/// ```
/// use dreadfish::{Cell, Rules};
///
/// assert_eq!("B7".parse(), Ok(Cell::new(1, 6).unwrap()));
/// let error = "rusian".parse::<Rules>().unwrap_err();
/// assert_eq!(error.to_string(), "\"rusian\" is no preset; did you mean russian?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(transparent)]
pub struct TextError(ParseError);

impl TextError {
    /// The code with which the protocol would refuse the text.
    pub fn code(&self) -> ErrorCode {
        self.0.code()
    }
}

macro_rules! read_by {
    ($($value:ty: $parser:expr,)*) => {$(
        impl FromStr for $value {
            type Err = TextError;

            fn from_str(text: &str) -> Result<$value, TextError> {
                whole($parser, text).map_err(TextError)
            }
        }
    )*};
}

read_by! {
    Answer: answer,
    Answering: choice("answers"),
    Basis: choice("a basis"),
    Cell: cell,
    Direction: expect("h or v", direction),
    ErrorCode: choice("an error code"),
    FlawKind: choice("a flaw"),
    FleetStyle: choice("Placement"),
    FleetVerdict: choice("a verdict"),
    Limit: opt(limit).map(Option::unwrap_or_default),
    Party: choice("a party"),
    Prior: choice("Prior"),
    Reason: choice("a reason"),
    Rules: rules,
    Salvo: shots_a_turn,
    SavedGame: saved_game,
    Ship: ship,
    Shot: shot,
    Tell: choice("tell"),
    Touch: choice("touch"),
    Volley: |text| volley(text, answer),
}
