//! The larger parts of a request, and how their text is read.

use serde::Deserialize;

use super::error::ActionError;
use super::views::CellView;
use crate::engine::player::GivenAnswer;
use crate::engine::protocol::{meant_line, parse};
use crate::engine::rules::{Cell, Rules, Volley};
use crate::games::analysis::{Edit, Notebook, Position, PositionError, Sinkings};
use crate::games::language::{Dialect, Language};
use crate::games::memory::Memory;
use crate::games::record::Record;

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a seat is {name, ships} or {engine, level}"
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Seat", optional_fields = nullable))]
pub(crate) enum SeatRequest {
    Person { name: Option<String>, ships: String },
    Engine { engine: usize, level: Option<u8> },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct AnalysisRequest {
    pub position: String,
    /// Whether to read it as a person's marks, and not as results.
    pub marks: Option<bool>,
    /// The size of the move to advise, or 0 for none.
    pub shots: Option<usize>,
    pub prior: Option<String>,
    /// The seed of safe play's lots, which should last for one game.
    pub lots: Option<u32>,
    pub engine: Option<usize>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct PositionRequest {
    position: String,
    /// That of any shots which are not in the protocol's words.
    language: Option<Language>,
    edits: Option<Vec<EditRequest>>,
    /// Both as the last answer had them, for undo and redo.
    earlier: Option<Vec<String>>,
    later: Option<Vec<String>>,
}

/// An edit, with its answers, rules or position as text.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Edit"))]
enum EditRequest {
    Add {
        cells: Vec<CellView>,
        answers: Vec<String>,
    },
    Correct {
        cells: Vec<CellView>,
        answers: Vec<String>,
    },
    Move {
        from: CellView,
        to: CellView,
    },
    Erase(Vec<CellView>),
    CloseGaps,
    Reorder {
        cell: CellView,
        place: usize,
    },
    Aim(CellView),
    Shots(usize),
    Rules(String),
    Sinkings(Sinkings),
    Replace(String),
    Undo,
    Redo,
}

impl PositionRequest {
    /// With the edits made.
    pub(super) fn notebook(self) -> Result<Notebook, ActionError> {
        let dialect = self.language.map(Dialect::from);
        let read_all = |texts: Option<Vec<String>>| -> Result<Vec<Position>, PositionError> {
            texts
                .iter()
                .flatten()
                .map(|text| Position::read(text, None))
                .collect()
        };
        let notebook = Notebook {
            position: Position::read(&self.position, dialect)?,
            earlier: read_all(self.earlier)?,
            later: read_all(self.later)?,
        };
        let mut edits = Vec::new();
        for request in self.edits.into_iter().flatten() {
            edits.push(request.read(dialect)?);
        }
        Ok(notebook.edited(edits).map_err(PositionError::from)?)
    }
}

impl EditRequest {
    fn read(self, dialect: Option<Dialect>) -> Result<Edit, ActionError> {
        Ok(match self {
            EditRequest::Add { cells, answers } => Edit::Add(read_volley(&cells, &answers)?),
            EditRequest::Correct { cells, answers } => {
                Edit::Correct(read_volley(&cells, &answers)?)
            }
            EditRequest::Move { from, to } => Edit::Move {
                from: from.cell()?,
                to: to.cell()?,
            },
            EditRequest::Erase(cells) => Edit::Erase(read_cells(&cells)?),
            EditRequest::CloseGaps => Edit::CloseGaps,
            EditRequest::Reorder { cell, place } => Edit::Reorder {
                cell: cell.cell()?,
                place,
            },
            EditRequest::Aim(cell) => Edit::Aim(cell.cell()?),
            EditRequest::Shots(shots) => Edit::Shots(shots),
            EditRequest::Rules(rules) => Edit::Rules(read_rules(&rules)?),
            EditRequest::Sinkings(sinkings) => Edit::ReadAs(sinkings),
            EditRequest::Replace(text) => Edit::Replace(Position::read(&text, dialect)?),
            EditRequest::Undo => Edit::Undo,
            EditRequest::Redo => Edit::Redo,
        })
    }
}

fn read_volley(cells: &[CellView], answers: &[String]) -> Result<Volley<GivenAnswer>, ActionError> {
    let answers = answers.iter().map(|text| parse::given_answer(text));
    Ok(Volley {
        cells: read_cells(cells)?,
        answers: answers.collect::<Result<_, _>>()?,
    })
}

pub(crate) fn read_cells(cells: &[CellView]) -> Result<Vec<Cell>, ActionError> {
    cells.iter().map(|cell| cell.cell()).collect()
}

pub(crate) fn read_rules(text: &str) -> Result<Rules, ActionError> {
    let rules = parse::rules(text).map_err(ActionError::Rules)?;
    if rules.has_salvo_with_again() {
        return Err(ActionError::SalvoWithAgain);
    }
    Ok(rules)
}

/// The text of a line of a record file. `None` for a blank one or a comment.
pub(super) fn record_text(line: &str) -> Option<String> {
    // What is not text is left for the record's reader to name.
    Some(meant_line(line.as_bytes(), usize::MAX)?.unwrap_or_else(|_| line.into()))
}

/// A line that cannot be read must not keep a person from playing, and Review names its fault.
pub(super) fn read_memory(lines: Option<Vec<String>>) -> Memory {
    let records = lines.iter().flatten().map(|line| read_record(line));
    records.flatten().collect()
}

pub(super) fn read_record(line: &str) -> Result<Record, ActionError> {
    Ok(Record::from_line(&record_text(line).unwrap_or_default())?)
}
