//! A position that a person has entered, which need not be possible.

use std::str::FromStr;

use thiserror::Error;

use super::assistant::Assistant;
use crate::engine::player::GivenAnswerError;
use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::protocol::{Command, CommandError, Verb};
use crate::engine::rules::{Cell, Observations, Rules, Shot, ShotError, ShotList};
use crate::engine::text::quote;
use crate::games::engines::ServiceError;

/// Its text is `RULES | RESULTS [| unordered]`. The results may be a whole `history` or `position` line.
#[derive(Clone)]
pub(crate) struct Position {
    pub rules: Rules,
    /// On the board, and each cell once.
    pub shots: Vec<Shot>,
    /// Whether the order of the shots is unknown.
    pub unordered: bool,
}

#[derive(Debug, Error)]
pub(crate) enum PositionError {
    #[error(transparent)]
    Rules(#[from] ParseError),
    #[error(transparent)]
    Results(#[from] CommandError),
    #[error(transparent)]
    Shot(#[from] ShotError),
    #[error(transparent)]
    Answer(#[from] GivenAnswerError),
    #[error(transparent)]
    NotBasic(#[from] NotBasic),
    #[error("{0} sunk needs the ship's length")]
    NoLength(Cell),
    #[error("expected unordered or nothing after the results, found {}", quote(.0))]
    Flag(String),
}

#[derive(Debug, Error)]
#[error(
    "the browser board plays size, fleet, touch and again, but not yet all of {0}; the terminal does"
)]
pub(crate) struct NotBasic(Rules);

/// The rules, if the browser board can draw a game under them.
pub(crate) fn basic(rules: Rules) -> Result<Rules, NotBasic> {
    if rules.is_basic() {
        Ok(rules)
    } else {
        Err(NotBasic(rules))
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Position, PositionError> {
        let mut fields = text.splitn(3, '|').map(str::trim);
        let rules = basic(parse::rules(fields.next().unwrap_or_default())?)?;
        let shots = read_shots(fields.next().unwrap_or_default(), rules)?;
        let unordered = match fields.next().unwrap_or_default() {
            "" => false,
            flag if flag.eq_ignore_ascii_case("unordered") => true,
            other => return Err(PositionError::Flag(other.into())),
        };
        Ok(Position {
            rules,
            shots,
            unordered,
        })
    }
}

fn read_shots(text: &str, rules: Rules) -> Result<Vec<Shot>, PositionError> {
    let text = parse::without(&[Verb::History, Verb::Position], text);
    let mut shots: Vec<Shot> = Vec::new();
    for (cell, given) in parse::results(text).map_err(|error| error.under(&rules))? {
        if !rules.contains(cell) {
            return Err(ShotError::OffBoard { cell, rules }.into());
        }
        if shots.iter().any(|shot| shot.cell == cell) {
            return Err(ShotError::Repeat(cell).into());
        }
        given.check_against(rules.tell())?;
        let answer = given
            .whole_under(rules.tell())
            .ok_or(PositionError::NoLength(cell))?;
        shots.push(Shot { cell, answer });
    }
    Ok(shots)
}

impl Position {
    /// What the shooter knows, with the assistant set to that position. It fails if that is impossible.
    pub fn enter(&self, assistant: &mut Assistant) -> Result<Observations, ServiceError> {
        let mut shots = self.shots.clone();
        if self.unordered {
            // With the sinkings last, every hit may belong to any of them: the order then says nothing.
            shots.sort_by_key(|shot| shot.answer.sunk_length().is_some());
        }
        let shots = ShotList::of_single_shots(shots);
        assistant.set_position(self.rules, &Command::position(&self.rules, &shots))?;
        Observations::from_parts(self.rules, None, &shots).map_err(|_| ServiceError::NoAnalysis)
    }

    /// Whether the shots would be possible if their order were unknown.
    pub fn fits_another_order(&self, assistant: &mut Assistant) -> bool {
        let any_order = Position {
            unordered: true,
            ..self.clone()
        };
        !self.unordered && any_order.enter(assistant).is_ok()
    }
}
