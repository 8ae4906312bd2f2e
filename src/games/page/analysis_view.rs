//! The answers behind the Analyse view.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::{
    AnswerView, CandidateView, CellView, ChartView, ShotView, VolleyView, views_of,
};
use crate::engine::player::{AnswerWord, Explanation, GivenAnswer, Reason};
use crate::engine::protocol::Reply;
use crate::engine::rules::{Cell, Observations, Volley};
use crate::engine::strategy::Candidate;
use crate::engine::text::Named;
use crate::games::analysis::{Analyst, Chart, Finding, OtherReading, Position, answers_at};
use crate::games::engines::ServiceError;
use crate::games::language::{Phrase, ReasonPhrase, fleet_rule, touch_rule};

const RANKED_SHOTS: usize = 5;

/// What is wanted of a position that is possible.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// The size of the move to advise, or 0 for none.
    pub shots: usize,
    /// Whether the chances that come with the advice will do. A heat map can take far longer.
    pub is_estimate: bool,
}

#[derive(Serialize)]
pub(crate) struct PositionView {
    rules: RulesView,
    marks: Vec<VolleyView>,
    sinkings: Option<&'static str>,
}

impl From<&Position> for PositionView {
    fn from(position: &Position) -> PositionView {
        let marks = position.marks_in_order();
        PositionView {
            rules: position.rules.into(),
            marks: marks.iter().map(VolleyView::from).collect(),
            sinkings: position.sinkings.map(Named::name),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct AnalysisView {
    rules: RulesView,
    /// The marks that have one cell.
    shots: Vec<ShotView>,
    unordered: bool,
    #[serde(flatten)]
    finding: FindingView,
    alternative: Option<AlternativeView>,
}

#[derive(Serialize)]
struct AlternativeView {
    sinkings: &'static str,
    cells: Vec<CellView>,
}

#[derive(Serialize)]
enum FindingView {
    #[serde(rename = "odds")]
    Possible(Box<OddsView>),
    #[serde(rename = "why")]
    Refused(ReasonView),
}

impl AnalysisView {
    pub(super) fn new(
        position: &Position,
        (finding, alternative): (Finding, Option<OtherReading>),
        wanted: Wanted,
        analyst: &mut Analyst,
    ) -> Result<AnalysisView, ServiceError> {
        let finding = match finding {
            Finding::Possible {
                seen,
                chart,
                is_reordered,
            } => {
                let odds = OddsView::new(&seen, &chart, wanted, is_reordered, analyst)?;
                FindingView::Possible(odds.into())
            }
            Finding::Refused {
                why,
                fits_another_order,
                breaks_touch_rule,
            } => {
                let rule = if breaks_touch_rule {
                    touch_rule(&position.rules)
                } else {
                    fleet_rule(&position.rules)
                };
                FindingView::Refused(ReasonView::new(&why, position, rule, fits_another_order))
            }
        };
        let single = position.marks.iter().filter(|mark| mark.cells.len() == 1);
        Ok(AnalysisView {
            rules: position.rules.into(),
            shots: single
                .map(|mark| ShotView::new(mark.cells[0], mark.answers[0]))
                .collect(),
            unordered: position.unordered,
            finding,
            alternative: alternative.map(|other| AlternativeView {
                sinkings: other.sinkings.name(),
                cells: other.cells.cells().map(CellView::from).collect(),
            }),
        })
    }
}

#[derive(Serialize)]
struct OddsView {
    chart: ChartView,
    /// An estimate has none for the cells that were shot at.
    heat: Vec<Vec<Option<f64>>>,
    /// If they were counted. It is text, as it may be too large for a number.
    layouts: Option<String>,
    /// If they were sampled.
    error: Option<f64>,
    ranked: Vec<CandidateView>,
    /// The best move.
    best: Vec<CandidateView>,
    /// What that may find, if it is a single shot.
    answers: Vec<AnswerView>,
    /// Whether the marks fit only in another order.
    reordered: bool,
}

impl OddsView {
    fn new(
        seen: &Observations,
        chart: &Chart,
        wanted: Wanted,
        reordered: bool,
        analyst: &mut Analyst,
    ) -> Result<OddsView, ServiceError> {
        let rules = seen.rules();
        let shots = wanted.shots.min(seen.unshot().count());
        let mut ranked = Vec::new();
        if !seen.is_over() && (shots > 0 || wanted.is_estimate) {
            ranked = analyst.rank(seen, shots.max(1))?;
        }
        let mut heat = vec![vec![None; rules.cols()]; rules.rows()];
        let mut precision = None;
        if wanted.is_estimate {
            for Candidate { cell, chance, .. } in &ranked {
                heat[cell.row()][cell.col()] = Some(*chance);
            }
        } else {
            let map = analyst.heat(seen)?;
            for candidate in &mut ranked {
                candidate.chance = map.rows[candidate.cell.row()][candidate.cell.col()];
            }
            let known = |row: Vec<f64>| row.into_iter().map(Some).collect();
            heat = map.rows.into_iter().map(known).collect();
            precision = Some(map.precision);
        }
        let first = |count: usize| &ranked[..count.min(ranked.len())];
        let answers = match first(shots) {
            [Candidate { cell, .. }] => answers_at(*cell, seen),
            _ => Vec::new(),
        };
        let (layouts, error) = match precision {
            Some(Reply::ExactHeatMap { layouts }) => (Some(layouts), None),
            Some(Reply::SampledHeatMap { error, .. }) => (None, Some(error)),
            _ => (None, None),
        };
        Ok(OddsView {
            chart: ChartView::new(chart, rules),
            heat,
            layouts,
            error,
            ranked: views_of(first(RANKED_SHOTS)),
            best: views_of(first(shots)),
            answers: views_of(&answers),
            reordered,
        })
    }
}

#[derive(Serialize)]
struct ReasonView {
    /// Of a phrase, into which the cell and the number go.
    key: &'static str,
    cell: Option<CellView>,
    number: Option<usize>,
    /// All that are at fault.
    cells: Vec<CellView>,
    rule: Phrase,
    /// What an answer could stand for, if the trouble is only that it says too little.
    choices: Vec<AnswerView>,
    /// Whether the same shots would be possible in another order.
    reorder: bool,
}

impl ReasonView {
    fn new(why: &Explanation, position: &Position, rule: Phrase, reorder: bool) -> ReasonView {
        let is_marked_sunk = |cell: &Cell| {
            let sunk = Volley::single(*cell, GivenAnswer::bare(AnswerWord::Sunk));
            position.marks.contains(&sunk)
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
        ReasonView {
            key: phrase.key,
            cell: phrase.cell.map(CellView::from),
            number: phrase.number,
            cells: views_of(&why.cells),
            rule,
            choices: views_of(&why.choices),
            reorder,
        }
    }
}
