//! Every action, with what it takes and what it answers.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::analysis_view::{AnalysisView, HitsView};
use super::config::ConfigView;
use super::error::ActionError;
use super::game_view::{GameView, HintView};
use super::position_view::PositionView;
use super::record_view::{ListingView, RecordedView, StoredView};
use super::request::{AnalysisRequest, PositionRequest, SeatRequest};
use super::review_view::GradesView;
use super::rules_view::{FleetView, RulesView};
use super::views::{CellView, ClashesView};
use crate::games::analysis::Balance;
use crate::games::side::{BySide, Side};

/// Rules, ships and positions come as the protocol's text, and a record as its line. An `engine`
/// is one of the config's, by default the first.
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
        memory: Option<Vec<String>>,
    },
    /// The game that is held or stored under that `id` comes first, if it is no less far on.
    Resume {
        record: Option<String>,
        memory: Option<Vec<String>>,
        id: Option<String>,
    },
    Step {
        id: String,
    },
    Fire {
        id: String,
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
    /// Of a volley at `cells`, after the marks of the `position`.
    Hits {
        position: String,
        cells: Vec<CellView>,
    },
    Estimate(AnalysisRequest),
    Analyse(AnalysisRequest),
    List {
        lines: Vec<String>,
    },
    Open {
        record: String,
    },
    /// `balance` is that of the answer which graded the moves before `from`.
    Grade {
        record: String,
        side: Side,
        from: usize,
        balance: Option<Balance>,
        engine: Option<usize>,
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
    Hits(HitsView),
    Estimate(AnalysisView),
    Analyse(AnalysisView),
    List(ListingView),
    Open(RecordedView),
    Grade(GradesView),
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
    /// Whether it can take long, and no game waits for it.
    pub fn is_analysis(&self) -> bool {
        matches!(
            self,
            Action::Estimate(_) | Action::Analyse(_) | Action::Hits { .. } | Action::Grade { .. }
        )
    }
}
