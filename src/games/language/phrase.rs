//! Something to be said, in no language yet. The terminal says it here, and the page in `words.js`.

use std::fmt::Display;

use serde::Serialize;

use super::Dialect;
use crate::engine::rules::Cell;
use crate::engine::text::join;

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Phrase {
    /// Text that is the same in every language.
    Text(String),
    /// A phrase of the phrase table, with the values that go into it.
    Keyed {
        key: &'static str,
        values: Vec<Phrase>,
    },
    Cell {
        row: usize,
        col: usize,
    },
    /// A number that is shown to one decimal.
    Decimal {
        decimal: f64,
    },
    List {
        items: Vec<Phrase>,
        separator: &'static str,
    },
}

impl Phrase {
    pub fn of(key: &'static str, values: impl IntoIterator<Item = Phrase>) -> Phrase {
        let values = values.into_iter().collect();
        Phrase::Keyed { key, values }
    }

    /// The phrase of `key`, with values that are text.
    pub fn new(key: &'static str, values: &[&dyn Display]) -> Phrase {
        Phrase::of(key, values.iter().map(Phrase::text))
    }

    pub fn plain(key: &'static str) -> Phrase {
        Phrase::of(key, [])
    }

    pub fn text(value: impl Display) -> Phrase {
        Phrase::Text(value.to_string())
    }

    pub fn cell(cell: Cell) -> Phrase {
        Phrase::Cell {
            row: cell.row(),
            col: cell.col(),
        }
    }

    pub fn list(items: impl IntoIterator<Item = Phrase>, separator: &'static str) -> Phrase {
        let items = items.into_iter().collect();
        Phrase::List { items, separator }
    }
}

impl Dialect {
    pub fn utter(self, phrase: &Phrase) -> String {
        match phrase {
            Phrase::Text(text) => text.clone(),
            Phrase::Keyed { key, values } => {
                let values: Vec<String> = values.iter().map(|value| self.utter(value)).collect();
                let values: Vec<&dyn Display> = values.iter().map(|value| value as _).collect();
                self.say(key, &values)
            }
            Phrase::Cell { row, col } => self.cell_name(Cell::at(*row, *col)),
            Phrase::Decimal { decimal } => format!("{decimal:.1}"),
            Phrase::List { items, separator } => {
                join(items.iter().map(|item| self.utter(item)), separator)
            }
        }
    }
}
