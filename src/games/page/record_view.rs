//! Recorded games as the page lists and opens them.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::{ChartView, MoveView, moves_of};
use crate::games::analysis::Assistant;
use crate::games::engines::ServiceError;
use crate::games::forfeit::Forfeit;
use crate::games::record::{Entry, Identity, Record};
use crate::games::side::{BySide, Side};

/// What each of some lines of a file holds.
#[derive(Serialize)]
pub(crate) struct ListingView {
    lines: Vec<LineView>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum LineView {
    Game(Box<SummaryView>),
    Damaged {
        error: String,
    },
    /// A blank line, a comment or a withdrawal. In JSON it is `null`.
    NoGame,
}

impl ListingView {
    pub fn new(lines: &[String]) -> ListingView {
        let view = |line: &String| {
            let line = line.trim_start_matches('\u{feff}').trim();
            if line.is_empty() || line.starts_with('#') {
                return LineView::NoGame;
            }
            match Entry::from_line(line) {
                Ok(Entry::Game(record)) => LineView::Game(SummaryView::new(&record).into()),
                Ok(Entry::Attendance(_)) => LineView::NoGame,
                Err(error) => LineView::Damaged {
                    error: error.to_string(),
                },
            }
        };
        ListingView {
            lines: lines.iter().map(view).collect(),
        }
    }
}

#[derive(Serialize)]
struct SummaryView {
    /// The keywords of `newgame`.
    rules: String,
    names: BySide<String>,
    people: BySide<bool>,
    solo: bool,
    /// Without the play-out.
    shots: BySide<usize>,
    decided: bool,
    winner: Option<Side>,
    forfeit: Option<Forfeit>,
    /// Whether it was broken off, and a person can go on with it.
    resumable: bool,
}

impl SummaryView {
    fn new(record: &Record) -> SummaryView {
        let game = &record.game;
        let shots_of = |side| {
            let own = game.moves().iter().filter(|made| made.by == side);
            own.map(|made| made.attempts.len()).sum()
        };
        let people = BySide::from_fn(|side| record.identity(side) == Identity::Person);
        let has_rival = record.identity(Side::B) != Identity::Other;
        SummaryView {
            rules: game.rules().to_string(),
            names: record.names.clone(),
            people,
            solo: game.is_solo(),
            shots: BySide::from_fn(shots_of),
            decided: game.is_decided(),
            winner: game.winner(),
            forfeit: game.forfeit().cloned(),
            resumable: !game.is_decided() && people[Side::A] && has_rival,
        }
    }
}

#[derive(Serialize)]
pub(crate) struct RecordView {
    summary: SummaryView,
    rules: RulesView,
    history: Vec<MoveView>,
    /// Each side's own board at the end, with its fleet.
    charts: BySide<ChartView>,
    /// What each side assumed of the other's fleet, where that is known.
    priors: BySide<Option<String>>,
}

impl RecordView {
    pub fn new(record: &Record, assistant: &mut Assistant) -> Result<RecordView, ServiceError> {
        let game = &record.game;
        let chart_view = |side| -> Result<ChartView, ServiceError> {
            let chart = assistant.chart_with_fleet(game, side)?;
            Ok(ChartView::new(&chart, game.rules()))
        };
        Ok(RecordView {
            summary: SummaryView::new(record),
            rules: (*game.rules()).into(),
            history: moves_of(game),
            charts: BySide::try_from_fn(chart_view)?,
            priors: BySide::from_fn(|side| record.prior_of(side).map(|prior| prior.to_string())),
        })
    }
}
