//! Graded moves as the page reads them.

use serde::Serialize;

use super::views::{CandidateView, views_of};
use crate::engine::rules::Rules;
use crate::games::analysis::{Balance, GradedMove, Review};
use crate::games::language::Phrase;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GradesView {
    shots: Vec<GradedView>,
    /// Of these moves and those before them, and the same in words.
    balance: Balance,
    summary: Phrase,
}

impl GradesView {
    pub fn new(review: &Review, before: Option<Balance>, rules: &Rules) -> GradesView {
        let balance = Balance::of(review, before);
        GradesView {
            shots: review.moves.iter().map(GradedView::new).collect(),
            balance,
            summary: Phrase::list(balance.sentences(rules, review.prior), " "),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GradedView {
    played: Vec<CandidateView>,
    /// The best move of as many shots.
    advised: Vec<CandidateView>,
    /// Both in shots, or for a volley in turns.
    loss: f64,
    luck: f64,
    grade: &'static str,
    /// Whether it lets a sure win go.
    squanders: bool,
}

impl GradedView {
    fn new(graded: &GradedMove) -> GradedView {
        GradedView {
            played: views_of(&graded.played),
            advised: views_of(&graded.best),
            loss: graded.loss,
            luck: graded.luck,
            grade: graded.grade(),
            squanders: graded.misses_a_win,
        }
    }
}
