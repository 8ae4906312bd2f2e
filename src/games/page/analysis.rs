//! The answers behind the Analyse and Review views.

use serde::Serialize;

use super::error::ActionError;
use super::views::{CandidateView, CellView, ChartView, RulesView, ShotView, views_of};
use crate::engine::player::Explanation;
use crate::engine::protocol::Reply;
use crate::engine::rules::{Observations, Shot};
use crate::engine::strategy::Candidate;
use crate::games::analysis::{Analyst, Assistant, Chart, GradedMove, Position, Review, basic};
use crate::games::engines::ServiceError;
use crate::games::language::ReasonPhrase;
use crate::games::record::Record;
use crate::games::side::BySide;

const RANKED_SHOTS: usize = 5;

#[derive(Serialize)]
pub(crate) struct AnalysisView {
    rules: RulesView,
    shots: Vec<ShotView>,
    unordered: bool,
    #[serde(flatten)]
    finding: Finding,
}

#[derive(Serialize)]
enum Finding {
    #[serde(rename = "odds")]
    Possible(OddsView),
    #[serde(rename = "why")]
    Impossible {
        #[serde(flatten)]
        reason: ReasonView,
        /// Whether the same shots would be possible in another order.
        reorder: bool,
    },
}

impl AnalysisView {
    pub fn new(
        position: &Position,
        assistant: &mut Assistant,
        analyst: &mut Analyst,
    ) -> Result<AnalysisView, ServiceError> {
        let finding = match position.enter(assistant) {
            Ok(seen) => {
                let chart = assistant.chart_of_position()?;
                Finding::Possible(OddsView::new(&seen, chart, analyst)?)
            }
            Err(refusal) => Finding::Impossible {
                reason: ReasonView::new(&assistant.why()?.ok_or(refusal)?),
                reorder: position.fits_another_order(assistant),
            },
        };
        Ok(AnalysisView {
            rules: position.rules.into(),
            shots: views_of(&position.shots),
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
}

impl OddsView {
    fn new(
        seen: &Observations,
        chart: Chart,
        analyst: &mut Analyst,
    ) -> Result<OddsView, ServiceError> {
        let heat = analyst.heat(seen)?;
        let ranked = if seen.is_over() {
            Vec::new()
        } else {
            analyst.rank(seen, 1)?
        };
        // A search may work from an estimate, so the chances shown are the heat map's.
        let with_chance_shown = |candidate: Candidate| {
            let chance = heat.rows[candidate.cell.row()][candidate.cell.col()];
            CandidateView::from(Candidate {
                chance,
                ..candidate
            })
        };
        let ranked = ranked
            .into_iter()
            .take(RANKED_SHOTS)
            .map(with_chance_shown)
            .collect();
        let (layouts, error) = match heat.precision {
            Reply::ExactHeatMap { layouts } => (Some(layouts), None),
            Reply::SampledHeatMap { error, .. } => (None, Some(error)),
            _ => (None, None),
        };
        Ok(OddsView {
            chart: ChartView::from(&chart),
            heat: heat.rows,
            layouts,
            error,
            ranked,
        })
    }
}

/// The key of a phrase, with the cell and the number that go into it.
#[derive(Serialize)]
struct ReasonView {
    key: &'static str,
    cell: Option<CellView>,
    number: Option<usize>,
}

impl ReasonView {
    fn new(why: &Explanation) -> ReasonView {
        let ReasonPhrase { key, cell, number } = ReasonPhrase::of(why);
        let cell = cell.map(CellView::from);
        ReasonView { key, cell, number }
    }
}

#[derive(Serialize)]
pub(crate) struct ReviewView {
    rules: RulesView,
    sides: BySide<ReviewedSide>,
}

#[derive(Serialize)]
struct ReviewedSide {
    name: String,
    par: f64,
    shots: Vec<GradedShotView>,
}

#[derive(Serialize)]
struct GradedShotView {
    shot: ShotView,
    best: CandidateView,
    loss: f64,
    luck: f64,
    grade: &'static str,
}

impl ReviewView {
    pub fn new(record: &Record, analyst: &mut Analyst) -> Result<ReviewView, ActionError> {
        let rules = basic(*record.game.rules())?;
        let review_side = |side| -> Result<ReviewedSide, ServiceError> {
            let review = Review::of(&record.game, side, analyst)?;
            Ok(ReviewedSide {
                name: record.names[side].clone(),
                par: review.par,
                shots: review.moves.iter().map(GradedShotView::new).collect(),
            })
        };
        Ok(ReviewView {
            rules: rules.into(),
            sides: BySide::try_from_fn(review_side)?,
        })
    }
}

impl GradedShotView {
    fn new(graded: &GradedMove) -> GradedShotView {
        GradedShotView {
            shot: Shot {
                cell: graded.told.cells[0],
                answer: graded.told.answers[0],
            }
            .into(),
            best: graded.best[0].into(),
            loss: graded.loss,
            luck: graded.luck,
            grade: graded.grade(),
        }
    }
}
