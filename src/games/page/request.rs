//! The JSON object that comes with an action.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::ActionError;
use crate::engine::protocol::parse;
use crate::engine::rules::{Cell, Rules};
use crate::engine::strategy::Prior;
use crate::engine::text::Named;
use crate::games::analysis::Position;
use crate::games::language::{Dialect, Language};
use crate::games::record::Record;

pub(super) struct ActionRequest<'a>(pub &'a Value);

#[derive(Deserialize)]
struct CellRequest {
    row: usize,
    col: usize,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a seat is {name, ships} or {engine, level}"
)]
pub(super) enum SeatRequest {
    Person { name: String, ships: String },
    Engine { engine: usize, level: Option<u8> },
}

impl ActionRequest<'_> {
    pub fn field<T: DeserializeOwned>(&self, name: &'static str) -> Result<T, ActionError> {
        T::deserialize(&self.0[name]).map_err(|cause| ActionError::Field { name, cause })
    }

    pub fn optional<T: DeserializeOwned>(
        &self,
        name: &'static str,
    ) -> Result<Option<T>, ActionError> {
        self.field(name)
    }

    pub fn text(&self, name: &'static str) -> Result<String, ActionError> {
        self.field(name)
    }

    pub fn rules(&self) -> Result<Rules, ActionError> {
        let rules = parse::rules(&self.text("rules")?).map_err(ActionError::Rules)?;
        if rules.has_salvo_with_again() {
            return Err(ActionError::SalvoWithAgain);
        }
        Ok(rules)
    }

    pub fn position(&self) -> Result<Position, ActionError> {
        let dialect = self.optional::<Language>("language")?.map(Dialect::from);
        Ok(Position::read(&self.text("position")?, dialect)?)
    }

    pub fn record(&self) -> Result<Record, ActionError> {
        let line = self.text("record")?;
        Ok(Record::from_line(line.trim_start_matches('\u{feff}'))?)
    }

    pub fn prior(&self) -> Result<Prior, ActionError> {
        match self.optional::<String>("prior")? {
            Some(name) => Prior::from_name(&name).ok_or(ActionError::NoSuchPrior(name)),
            None => Ok(Prior::Uniform),
        }
    }

    /// Its `cells`, or else the one of its `row` and `col`.
    pub fn cells(&self) -> Result<Vec<Cell>, ActionError> {
        let requested = match self.optional("cells")? {
            Some(cells) => cells,
            None => vec![CellRequest {
                row: self.field("row")?,
                col: self.field("col")?,
            }],
        };
        let cell = |CellRequest { row, col }| {
            Cell::new(row, col).ok_or(ActionError::NoSuchCell { row, col })
        };
        requested.into_iter().map(cell).collect()
    }
}
