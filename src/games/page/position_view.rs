//! A position that is being edited, as the page reads it.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::VolleyView;
use crate::games::analysis::{Notebook, Position, Sinkings};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PositionView {
    text: String,
    rules: RulesView,
    marks: Vec<VolleyView>,
    sinkings: Option<Sinkings>,
    /// The texts that undo and redo lead to, the nearest last.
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
            rules: position.rules.into(),
            marks: position.volleys.iter().map(view).collect(),
            sinkings: position.sinkings,
            earlier: earlier.iter().map(Position::text).collect(),
            later: later.iter().map(Position::text).collect(),
        }
    }
}
