//! A position that is being edited, and what the analyst says of it, as the page reads them.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::{
    AnswerView, CandidateView, CellView, ChartView, VolleyView, answer_views, views_of,
};
use crate::engine::player::{AnswerWord, Explanation, GivenAnswer, Reason};
use crate::engine::rules::{Cell, Observations, Volley};
use crate::games::analysis::{
    Analyst, Detail, Finding, Notebook, Odds, OtherReading, Position, Sinkings, Strictness,
    Suspicion, answers_at,
};
use crate::games::engines::ServiceError;
use crate::games::language::{Dialect, Phrase, ReasonPhrase, fleet_rule};

const RANKED_SHOTS: usize = 5;

/// An analysis has either `odds` or `why`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AnalysisView {
    rules: RulesView,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    odds: Option<Box<OddsView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    why: Option<WhyView>,
    alternative: Option<AlternativeView>,
}

/// Another reading of some sunk marks, which would fit too.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AlternativeView {
    sinkings: Sinkings,
    cells: Vec<CellView>,
}

impl AnalysisView {
    pub(super) fn new(
        position: &Position,
        strictness: Strictness,
        shots: usize,
        detail: Detail,
        analyst: &mut Analyst,
    ) -> Result<AnalysisView, ServiceError> {
        let (finding, alternative): (_, Option<OtherReading>) =
            position.examine(strictness, analyst)?;
        let mut view = AnalysisView {
            rules: position.rules.into(),
            odds: None,
            why: None,
            alternative: alternative.map(|other| AlternativeView {
                sinkings: other.sinkings,
                cells: other.cells.cells().map(CellView::from).collect(),
            }),
        };
        match finding {
            Finding::Possible { seen, is_reordered } => {
                let odds = analyst.odds(&seen, shots, detail)?;
                view.odds = Some(OddsView::new(odds, &seen, detail, is_reordered, analyst)?.into());
            }
            Finding::Refused(why) => {
                let suspicion = position.suspect(&why, strictness, analyst);
                view.why = Some(WhyView::new(&why, position, suspicion));
            }
        }
        Ok(view)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OddsView {
    chart: ChartView,
    /// The chance of each cell. An estimate has none for the cells that were shot at.
    heat: Vec<Vec<Option<f64>>>,
    /// The chance of a head on each cell, if the fleet has heads. An estimate has none.
    heads: Option<Vec<Vec<f64>>>,
    /// The number of layouts, if they were counted. It is text, as it may be too large for a
    /// number.
    layouts: Option<String>,
    /// The error of the chances, if the layouts were sampled.
    error: Option<f64>,
    ranked: Vec<CandidateView>,
    /// The best move.
    best: Vec<CandidateView>,
    /// Why the best move is not the likeliest cell.
    reason: Option<Phrase>,
    /// What the best move may find, if it is a single shot.
    answers: Vec<AnswerView>,
    /// Whether the marks fit only in another order.
    reordered: bool,
}

impl OddsView {
    fn new(
        odds: Odds,
        seen: &Observations,
        detail: Detail,
        reordered: bool,
        analyst: &mut Analyst,
    ) -> Result<OddsView, ServiceError> {
        let rules = seen.rules();
        let mut heat = vec![vec![None; rules.cols()]; rules.rows()];
        let known = match detail {
            Detail::Estimate => odds.ranked.iter().map(|shot| shot.cell).collect(),
            Detail::HeatMap => rules.board(),
        };
        for cell in known.cells() {
            heat[cell.row()][cell.col()] = Some(odds.heat.at(cell));
        }
        let answers = match odds.best() {
            [shot] => answers_at(shot.cell, seen, analyst),
            _ => Vec::new(),
        };
        let heads = match detail == Detail::HeatMap && rules.has_heads() {
            true => Some(analyst.heads(seen)?.rows),
            false => None,
        };
        Ok(OddsView {
            chart: ChartView::new(&odds.board, &[]),
            heat,
            heads,
            ranked: views_of(&odds.ranked[..RANKED_SHOTS.min(odds.ranked.len())]),
            best: views_of(odds.best()),
            reason: odds.reason(),
            layouts: odds.heat.layouts,
            error: odds.heat.error,
            answers: answer_views(&answers, rules),
            reordered,
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WhyView {
    /// The key of a phrase, into which the cell and the number go.
    key: &'static str,
    cell: Option<CellView>,
    number: Option<usize>,
    /// All the cells that are at fault.
    cells: Vec<CellView>,
    rule: Phrase,
    /// The slip that most likely lies behind the contradiction.
    slip: Option<Phrase>,
    /// The answer with which everything would fit, if the slip is the answer at the only one of `cells`.
    mend: Option<AnswerView>,
    /// Whether the slip is only a wreck that has not been marked whole yet.
    unfinished: bool,
    /// What an answer could stand for, if the trouble is only that it says too little.
    choices: Vec<AnswerView>,
}

impl WhyView {
    fn new(why: &Explanation, position: &Position, suspicion: Option<Suspicion>) -> WhyView {
        let is_marked_sunk = |cell: &Cell| {
            let sunk = Volley::single(*cell, GivenAnswer::bare(AnswerWord::Sunk));
            position.volleys.contains(&sunk)
        };
        let wreck = why.cells.first().copied().filter(is_marked_sunk);
        let phrase = match why.reason {
            Reason::Stranded | Reason::NoShip if wreck.is_some() => ReasonPhrase {
                key: "why.wreck",
                cell: wreck,
                number: None,
            },
            _ => ReasonPhrase::of(why),
        };
        let suspected = suspicion.and_then(Suspicion::wrong_cell);
        let mend = match suspicion {
            Some(Suspicion::WrongAnswer(_, right)) => Some(AnswerView::new(right, &position.rules)),
            _ => None,
        };
        WhyView {
            mend,
            key: phrase.key,
            cell: phrase.cell.map(CellView::from),
            number: phrase.number,
            cells: suspected.map_or(views_of(&why.cells), |cell| vec![cell.into()]),
            rule: fleet_rule(&position.rules),
            slip: suspicion.map(|suspicion| suspicion.phrase(&position.rules)),
            unfinished: matches!(suspicion, Some(Suspicion::UnfinishedWreck(_))),
            choices: answer_views(&why.choices, &position.rules),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PositionView {
    text: String,
    /// The text with what is pending, for the next edit.
    draft: String,
    /// The position as the board names its cells and answers.
    words: String,
    aimed: Vec<CellView>,
    shots: Option<usize>,
    rules: RulesView,
    marks: Vec<VolleyView>,
    sinkings: Option<Sinkings>,
    /// The drafts that undo and redo lead to, the nearest last.
    earlier: Vec<String>,
    later: Vec<String>,
}

impl PositionView {
    pub(super) fn new(notebook: Notebook, dialect: Dialect) -> PositionView {
        let Notebook {
            position,
            earlier,
            later,
        } = notebook;
        let view = |volley| VolleyView::new(volley, &position.rules);
        PositionView {
            text: position.text(),
            draft: position.draft(),
            words: position.in_words(dialect),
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
