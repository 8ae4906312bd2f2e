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
use crate::games::analysis::{Analyst, Assistant, Chart, Finding, Position, answers_at};
use crate::games::engines::ServiceError;
use crate::games::language::{Phrase, ReasonPhrase, fleet_rule, touch_rule};

const RANKED_SHOTS: usize = 5;

#[derive(Serialize)]
pub(crate) struct PositionView {
    rules: RulesView,
    marks: Vec<VolleyView>,
}

impl From<&Position> for PositionView {
    fn from(position: &Position) -> PositionView {
        let marks = position.marks_in_order();
        PositionView {
            rules: position.rules.into(),
            marks: marks.iter().map(VolleyView::from).collect(),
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
}

#[derive(Serialize)]
enum FindingView {
    #[serde(rename = "odds")]
    Possible(OddsView),
    #[serde(rename = "why")]
    Refused(ReasonView),
}

impl AnalysisView {
    /// The advice is for a move of so many `shots`, and for none if that is 0.
    pub fn new(
        position: &Position,
        finding: Finding,
        shots: usize,
        assistant: &mut Assistant,
        analyst: &mut Analyst,
    ) -> Result<AnalysisView, ServiceError> {
        let finding = match finding {
            Finding::Possible { seen, is_reordered } => {
                let chart = assistant.chart_of_position()?;
                let odds = OddsView::new(&seen, &chart, shots, is_reordered, analyst)?;
                FindingView::Possible(odds)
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
        })
    }
}

#[derive(Serialize)]
struct OddsView {
    chart: ChartView,
    heat: Vec<Vec<f64>>,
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
        shots: usize,
        reordered: bool,
        analyst: &mut Analyst,
    ) -> Result<OddsView, ServiceError> {
        let heat = analyst.heat(seen)?;
        let shots = shots.min(seen.unshot().count());
        let mut ranked = if seen.is_over() || shots == 0 {
            Vec::new()
        } else {
            analyst.rank(seen, shots)?
        };
        // A search may work from an estimate, so the chances shown are the heat map's.
        for candidate in &mut ranked {
            candidate.chance = heat.rows[candidate.cell.row()][candidate.cell.col()];
        }
        let first = |count: usize| &ranked[..count.min(ranked.len())];
        let answers = match first(shots) {
            [Candidate { cell, .. }] => answers_at(*cell, seen),
            _ => Vec::new(),
        };
        let (layouts, error) = match heat.precision {
            Reply::ExactHeatMap { layouts } => (Some(layouts), None),
            Reply::SampledHeatMap { error, .. } => (None, Some(error)),
            _ => (None, None),
        };
        Ok(OddsView {
            chart: ChartView::new(chart, seen.rules()),
            heat: heat.rows,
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
