//! Python's values as the engine's. Whatever is wrong with a value becomes an exception that names
//! it.

use std::fmt::Display;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::engine::player::Engine;
use crate::engine::protocol::parse;
use crate::engine::rules::{Cell, Rules};
use crate::engine::strategy::Prior;
use crate::engine::text::{Named, quote};

pub(super) fn bad(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// An engine at the start of a game, which takes the fleet for uniform.
pub(super) fn engine_for(rules: Rules) -> PyResult<Engine> {
    let mut engine = Engine::new();
    engine.set_prior(Prior::Uniform);
    engine.new_game(rules).map_err(bad)?;
    Ok(engine)
}

/// Reads rules, and checks that a game can be played under them.
pub(super) fn rules_of(text: &str) -> PyResult<Rules> {
    let rules = parse::rules(text).map_err(|error| bad(format!("rules: {error}")))?;
    engine_for(rules)?;
    Ok(rules)
}

/// Refuses rules with volleys: an observation has an answer for each cell, and an action is one
/// cell.
pub(super) fn check_single_shots(rules: Rules) -> PyResult<Rules> {
    match rules.has_volleys() {
        true => Err(bad(format!(
            "answers {} cannot be expressed here, where each shot is answered by itself; use answers each, or Engine",
            rules.answering()
        ))),
        false => Ok(rules),
    }
}

pub(super) fn named<T: Named>(what: &str, word: &str) -> PyResult<T> {
    T::from_name(word).ok_or_else(|| {
        bad(format!(
            "{what} is {}; expected one of {}",
            quote(word),
            T::names().join(", ")
        ))
    })
}

/// The cell with this `number` in reading order.
#[inline]
pub(super) fn numbered_cell(number: i64, rules: &Rules) -> PyResult<Cell> {
    match usize::try_from(number) {
        Ok(index) if index < rules.area() => {
            Ok(Cell::at(index / rules.cols(), index % rules.cols()))
        }
        _ => Err(bad(format!(
            "cell {number} is off the board; expected 0 to {}",
            rules.area() - 1
        ))),
    }
}

/// The cell that `value` gives by its number, its row and column, or its name.
pub(super) fn cell_of(value: &Bound<'_, PyAny>, rules: &Rules) -> PyResult<Cell> {
    if let Ok(number) = value.extract() {
        return numbered_cell(number, rules);
    }
    let text = match (value.extract::<String>(), value.extract::<[i64; 2]>()) {
        (Ok(name), _) => name,
        (_, Ok([row, col])) => format!("{row} {col}"),
        _ => {
            let expected =
                "expected a number in reading order, (row, column) or a name such as 'B7'";
            return Err(PyTypeError::new_err(format!(
                "{} is no cell; {expected}",
                value.repr()?
            )));
        }
    };
    let cell = text.parse().ok().filter(|&cell| rules.contains(cell));
    cell.ok_or_else(|| {
        bad(format!(
            "{} is no cell of this board; {}",
            quote(&text),
            rules.extent()
        ))
    })
}

/// The row and the column of a cell in any of its forms.
#[pyfunction]
pub(super) fn cell(value: &Bound<'_, PyAny>, rules: &str) -> PyResult<(usize, usize)> {
    let cell = cell_of(value, &parse::rules(rules).map_err(bad)?)?;
    Ok((cell.row(), cell.col()))
}
