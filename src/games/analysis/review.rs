//! Grades each move on what was known then, and splits the result into skill and luck.
//!
//! With E the expected shots left under best play, a shot *loses* what it adds to E before its
//! answer is known, and its *luck* is what the answer then takes off. So the shots of a finished
//! game are exactly the first E, plus all the losses, less all the luck.
//!
//! E is fitted on shots that are answered one by one, and says little about how long a game of
//! volleys will last. So a volley loses what its shots would, each by itself, beyond those of the
//! best volley, and its luck is the hits that it made beyond those to be expected.

use super::analyst::Analyst;
use crate::engine::rules::Volley;
use crate::engine::strategy::{Basis, Candidate, Prior};
use crate::games::engines::ServiceError;
use crate::games::record::Record;
use crate::games::side::Side;

const BLUNDER: &str = "grade.bad";

/// Some moves in a row of one side.
pub(crate) struct Review {
    /// The shots that best play needs on average, before the first of them.
    pub par: f64,
    /// The same after the last, which is 0 once the fleet has sunk.
    pub left: f64,
    /// Whether those two hold under the rules. The losses do in any case.
    pub has_sound_par: bool,
    /// What the side played by.
    pub prior: Prior,
    pub moves: Vec<GradedMove>,
}

pub(crate) struct GradedMove {
    pub told: Volley,
    /// Its cells, as they were valued.
    pub played: Vec<Candidate>,
    /// The hits to be expected of it, which for a single shot is its chance.
    pub expected_hits: f64,
    /// The best move of as many shots.
    pub best: Vec<Candidate>,
    pub loss: f64,
    pub luck: f64,
    /// Whether it was drawn by the lots of safe play, so that its loss is a price and no mistake.
    is_by_lot: bool,
}

impl GradedMove {
    /// The key of its phrase.
    pub fn grade(&self) -> &'static str {
        match self.loss / self.best.len() as f64 {
            ..0.05 => "grade.best",
            _ if self.is_by_lot => "grade.lot",
            ..0.2 => "grade.good",
            ..0.5 => "grade.weak",
            _ => BLUNDER,
        }
    }

    pub fn is_a_blunder(&self) -> bool {
        self.grade() == BLUNDER
    }

    /// Whether it is a single miss that could have been nothing else, and so leaves the odds as
    /// they were.
    fn tells_nothing(&self) -> bool {
        self.played.len() == 1 && self.expected_hits == 0.0 && self.told.hits() == 0
    }

    /// Its luck is that of a volley.
    fn new(told: Volley, ranked: &[Candidate], is_by_lot: bool) -> Option<GradedMove> {
        let candidate = |&cell| {
            ranked
                .iter()
                .find(|candidate| candidate.cell == cell)
                .copied()
        };
        let played: Vec<Candidate> = told.cells.iter().map(candidate).collect::<Option<_>>()?;
        let best = ranked[..played.len()].to_vec();
        let left = |cells: &[Candidate]| cells.iter().map(|cell| cell.left).sum::<f64>();
        let expected_hits = played.iter().map(|cell| cell.chance).sum();
        Some(GradedMove {
            loss: left(&played) - left(&best),
            luck: told.hits() as f64 - expected_hits,
            told,
            played,
            expected_hits,
            best,
            is_by_lot,
        })
    }
}

impl Review {
    /// The prior on which the moves of `side` are judged. Lots would differ from the ones that were
    /// drawn, so safe play is held against uniform fleets.
    pub fn prior_for(record: &Record, side: Side) -> Prior {
        match record.prior_of(side) {
            None | Some(Prior::Auto) => Prior::Uniform,
            Some(prior) => prior,
        }
    }

    pub fn of(record: &Record, side: Side, analyst: &mut Analyst) -> Result<Review, ServiceError> {
        Review::of_part(record, side, 0, analyst, || false)
    }

    /// From the move of `side` with the index `from`, until `is_time_up`. It grades at least one.
    pub fn of_part(
        record: &Record,
        side: Side,
        from: usize,
        analyst: &mut Analyst,
        is_time_up: impl Fn() -> bool,
    ) -> Result<Review, ServiceError> {
        let told: Vec<Volley> = record.game.told_to(side).collect();
        let from = from.min(told.len());
        Review::of_moves(&told, from, record, side, analyst, &is_time_up)
    }

    pub fn with_playout(
        record: &Record,
        side: Side,
        analyst: &mut Analyst,
    ) -> Result<Review, ServiceError> {
        let told: Vec<Volley> = record.game.all_told_to(side).collect();
        Review::of_moves(&told, 0, record, side, analyst, &|| false)
    }

    /// `told` are the first answered moves of `side`.
    fn of_moves(
        told: &[Volley],
        from: usize,
        record: &Record,
        side: Side,
        analyst: &mut Analyst,
        is_time_up: &dyn Fn() -> bool,
    ) -> Result<Review, ServiceError> {
        let game = &record.game;
        let prior = record.prior_of(side).unwrap_or(Prior::Uniform);
        analyst.assume(Review::prior_for(record, side))?;
        let mut rank_after = |moves: usize| {
            let seen = game.seen_after(side, moves);
            if seen.is_over() {
                return Ok(Vec::new());
            }
            analyst.rank(&seen, told.get(moves).map_or(1, |next| next.cells.len()))
        };
        let least_left = |ranked: &[Candidate]| ranked.first().map_or(0.0, |best| best.left);
        let mut ranked = rank_after(from)?;
        let par = least_left(&ranked);
        let has_sound_par = ranked.iter().all(|shot| shot.basis != Basis::Relative);
        let mut moves = Vec::new();
        for volley in &told[from..] {
            let mut graded = GradedMove::new(volley.clone(), &ranked, prior == Prior::Auto)
                .ok_or(ServiceError::NoAnalysis)?;
            let played = ranked
                .iter()
                .find(|candidate| candidate.cell == volley.cells[0]);
            let left_before = played.map_or(0.0, |played| played.left);
            let keeps_ranking = graded.tells_nothing();
            if keeps_ranking {
                ranked.retain(|candidate| candidate.cell != volley.cells[0]);
            } else {
                ranked = rank_after(from + moves.len() + 1)?;
            }
            if game.rules().has_volleys() {
                // Shots that look better one by one need not be better together.
                graded.loss = graded.loss.max(0.0);
            } else {
                graded.luck = left_before - 1.0 - least_left(&ranked);
            }
            moves.push(graded);
            // The next part ranks anew, so this one has to end on a new ranking too.
            if !keeps_ranking && is_time_up() {
                break;
            }
        }
        let left = least_left(&ranked);
        Ok(Review {
            par,
            left,
            has_sound_par,
            prior,
            moves,
        })
    }
}
