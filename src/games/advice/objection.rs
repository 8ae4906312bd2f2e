use crate::engine::player::{ErrorCode, Explanation};
use crate::engine::rules::Cell;

/// Why what a person has said is not taken.
#[derive(Debug, PartialEq)]
pub(crate) enum Objection {
    /// There is no telling which answer goes with which cell.
    Unpaired,
    AnswerCount {
        cells: usize,
        answers: usize,
    },
    VolleySize {
        found: usize,
        due: usize,
    },
    Twice(Cell),
    /// Totals were given for some of the cells of the volley with this number, from 1.
    PartOfVolley(usize),
    NotShot(Cell),
    NothingToUndo,
    Results(Explanation),
    /// Any other refusal by the engine.
    Refused(Option<ErrorCode>, String),
}
