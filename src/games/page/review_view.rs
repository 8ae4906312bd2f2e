//! Graded moves as the page reads them.

use serde::Serialize;

use super::rules_view::RulesView;
use super::views::{CandidateView, ShotView, views_of};
use crate::games::analysis::{GradedMove, Review};
use crate::games::record::Record;
use crate::games::side::BySide;

#[derive(Serialize)]
pub(crate) struct ReviewView {
    rules: RulesView,
    sides: BySide<ReviewedSide>,
}

impl ReviewView {
    pub fn new(record: &Record, reviews: &BySide<Review>) -> ReviewView {
        let side_view = |side| ReviewedSide {
            name: record.names[side].clone(),
            grades: GradesView::from(&reviews[side]),
        };
        ReviewView {
            rules: (*record.game.rules()).into(),
            sides: BySide::from_fn(side_view),
        }
    }
}

#[derive(Serialize)]
struct ReviewedSide {
    name: String,
    #[serde(flatten)]
    grades: GradesView,
}

#[derive(Serialize)]
pub(crate) struct GradesView {
    par: f64,
    left: f64,
    shots: Vec<GradedMoveView>,
}

impl From<&Review> for GradesView {
    fn from(review: &Review) -> GradesView {
        GradesView {
            par: review.par,
            left: review.left,
            shots: review.moves.iter().map(GradedMoveView::new).collect(),
        }
    }
}

#[derive(Serialize)]
struct GradedMoveView {
    /// Left out for a volley of several.
    #[serde(flatten)]
    single: Option<SingleShotView>,
    played: Vec<CandidateView>,
    /// The best move of as many shots.
    advised: Vec<CandidateView>,
    loss: f64,
    luck: f64,
    grade: &'static str,
}

#[derive(Serialize)]
struct SingleShotView {
    shot: ShotView,
    best: CandidateView,
}

impl GradedMoveView {
    fn new(graded: &GradedMove) -> GradedMoveView {
        let single = || SingleShotView {
            shot: ShotView::new(graded.told.cells[0], graded.told.answers[0]),
            best: graded.best[0].into(),
        };
        GradedMoveView {
            single: (graded.played.len() == 1).then(single),
            played: views_of(&graded.played),
            advised: views_of(&graded.best),
            loss: graded.loss,
            luck: graded.luck,
            grade: graded.grade(),
        }
    }
}
