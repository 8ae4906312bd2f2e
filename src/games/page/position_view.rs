//! A position that is being edited, as the page reads it.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::{CellView, VolleyView, views_of};
use crate::games::analysis::{Notebook, Position, Sinkings};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PositionView {
    text: String,
    /// The same with what is pending, for the next edit.
    draft: String,
    /// For each erased mark whose place is held, how many marks come before it.
    gaps: Vec<usize>,
    aimed: Vec<CellView>,
    shots: Option<usize>,
    rules: RulesView,
    marks: Vec<VolleyView>,
    sinkings: Option<Sinkings>,
    /// The drafts that undo and redo lead to, the nearest last.
    earlier: Vec<String>,
    later: Vec<String>,
}

impl From<Notebook> for PositionView {
    fn from(notebook: Notebook) -> PositionView {
        let Notebook {
            position,
            earlier,
            later,
        } = notebook;
        let view = |volley| VolleyView::new(volley, &position.rules);
        PositionView {
            text: position.text(),
            draft: position.draft(),
            gaps: position.pending.gaps.iter().map(|gap| gap.place).collect(),
            aimed: views_of(&position.pending.aimed),
            shots: position.pending.shots,
            rules: position.rules.into(),
            marks: position.volleys.iter().map(view).collect(),
            sinkings: position.sinkings,
            earlier: earlier.iter().map(Position::draft).collect(),
            later: later.iter().map(Position::draft).collect(),
        }
    }
}
