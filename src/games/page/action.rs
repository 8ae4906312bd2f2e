//! Every action, with what it takes and what it answers, and the reading of requests.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::analysis_view::{AnalysisView, PositionView};
use super::config::ConfigView;
use super::error::ActionError;
use super::game_view::{GameView, HintView};
use super::record_view::{GradesView, ListingView, RecordedView, StoredView, record_text};
use super::rules_view::{FleetView, RulesView};
use super::views::{CellView, ClashesView};
use crate::engine::player::GivenAnswer;
use crate::engine::protocol::parse;
use crate::engine::rules::{Cell, Rules, Volley};
use crate::games::analysis::{Balance, Edit, Notebook, Position, PositionError, Sinkings};
use crate::games::game::Game;
use crate::games::language::{Dialect, Language};
use crate::games::memory::Memory;
use crate::games::record::Record;
use crate::games::side::{BySide, Side};

/// Rules, ships and positions come as the protocol's text, and a record as its line. An `engine` is
/// an index into the config's engines, by default the first.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) enum Action {
    Config {},
    Rules {
        rules: String,
    },
    Shuffle {
        rules: String,
    },
    Fleet {
        rules: String,
        ships: String,
    },
    /// `memory` has the records that Dreadfish is to remember, oldest first.
    Start {
        rules: String,
        seats: BySide<SeatRequest>,
        first: Option<Side>,
        memory: Option<Vec<String>>,
    },
    /// The game that is held or stored under `id` is preferred to `record`, if it is no less far
    /// on.
    Resume {
        record: Option<String>,
        memory: Option<Vec<String>>,
        id: Option<String>,
    },
    Step {
        id: String,
    },
    /// `after` is the number of moves that the page has seen.
    Fire {
        id: String,
        after: Option<usize>,
        cells: Vec<CellView>,
    },
    Hint {
        id: String,
    },
    Leave {
        id: String,
    },
    Stored {},
    Delete {
        ids: Vec<String>,
    },
    Position(PositionRequest),
    Estimate(AnalysisRequest),
    Analyse(AnalysisRequest),
    List {
        lines: Vec<String>,
    },
    Open {
        record: String,
    },
    /// `balance` comes from the answer that graded the moves before `from`.
    Grade {
        record: String,
        side: Side,
        from: usize,
        balance: Option<Balance>,
        engine: Option<usize>,
    },
    /// Asks for the first side's chance to win before each move, from the index `from`.
    Chances {
        record: String,
        from: usize,
    },
}

/// The answer to the action of the same name. That name is not sent: it is only there for the
/// page's types.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(test), serde(untagged))]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Answered {
    Config(ConfigView),
    Rules(RulesView),
    Shuffle(FleetView),
    Fleet(ClashesView),
    Start(GameView),
    Resume(GameView),
    Step(GameView),
    Fire(GameView),
    Hint(HintView),
    Leave {},
    Stored(StoredView),
    Delete {},
    Position(PositionView),
    Estimate(AnalysisView),
    Analyse(AnalysisView),
    List(ListingView),
    Open(RecordedView),
    Grade(GradesView),
    Chances { chances: Vec<f64> },
}

/// The action of that `name`, with the fields of its `request`.
pub(crate) fn read_action<T: DeserializeOwned>(
    name: &str,
    request: Value,
) -> Result<T, ActionError> {
    let named = Value::from_iter([(name, request)]);
    serde_path_to_error::deserialize(named).map_err(|error| match error.path().iter().len() {
        0 => ActionError::NoSuchAction(name.into()),
        _ => ActionError::Request(error),
    })
}

impl Action {
    /// Whether the action can take long, and no game waits for it.
    pub fn is_analysis(&self) -> bool {
        matches!(
            self,
            Action::Estimate(_)
                | Action::Analyse(_)
                | Action::Grade { .. }
                | Action::Chances { .. }
        )
    }
}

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
    /// Whether to read the position as a person's marks, and not as results.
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
    /// The language of the answer's `words`, and of any shots that are not in the protocol's words.
    pub language: Option<Language>,
    edits: Option<Vec<EditRequest>>,
    /// `earlier` and `later` are as the last answer had them, for undo and redo.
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
    /// The request's notebook, with the edits made.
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

/// Refuses a move that was chosen `after` another number of moves than the game has.
pub(crate) fn check_up_to_date(game: &Game, after: Option<usize>) -> Result<(), ActionError> {
    let answered = Side::BOTH.map(|side| game.told_to(side).count());
    match after.is_none_or(|after| after == answered[0] + answered[1]) {
        true => Ok(()),
        false => Err(ActionError::Overtaken),
    }
}

pub(crate) fn read_cells(cells: &[CellView]) -> Result<Vec<Cell>, ActionError> {
    cells.iter().map(|cell| cell.cell()).collect()
}

pub(crate) fn read_rules(text: &str) -> Result<Rules, ActionError> {
    parse::playable_rules(text).map_err(ActionError::Rules)
}

/// Skips a line that cannot be read, as that must not keep a person from playing. The Review view
/// names the line's fault.
pub(super) fn read_memory(lines: Option<Vec<String>>) -> Memory {
    let records = lines.iter().flatten().map(|line| read_record(line));
    records.flatten().collect()
}

pub(super) fn read_record(line: &str) -> Result<Record, ActionError> {
    Ok(Record::from_line(&record_text(line).unwrap_or_default())?)
}
