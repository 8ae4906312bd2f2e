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
use crate::engine::strategy::Candidate;
use crate::games::engines::ServiceError;
use crate::games::game::Game;
use crate::games::side::Side;

const BLUNDER: &str = "grade.bad";

/// The moves of one side.
pub(crate) struct Review {
    /// The shots that best play needs on average, from the start.
    pub par: f64,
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
}

impl GradedMove {
    /// The key of its phrase.
    pub fn grade(&self) -> &'static str {
        match self.loss / self.best.len() as f64 {
            ..0.05 => "grade.best",
            ..0.2 => "grade.good",
            ..0.5 => "grade.weak",
            _ => BLUNDER,
        }
    }

    pub fn is_a_blunder(&self) -> bool {
        self.grade() == BLUNDER
    }

    /// Whether it is a single miss that could have been nothing else, and so leaves the odds as they were.
    fn tells_nothing(&self) -> bool {
        self.played.len() == 1 && self.expected_hits == 0.0 && self.told.hits() == 0
    }

    /// Its luck is that of a volley.
    fn new(told: Volley, ranked: &[Candidate]) -> Option<GradedMove> {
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
        })
    }
}

impl Review {
    pub fn of(game: &Game, side: Side, analyst: &mut Analyst) -> Result<Review, ServiceError> {
        Review::of_first(game.told_to(side).collect(), game, side, analyst)
    }

    pub fn with_playout(
        game: &Game,
        side: Side,
        analyst: &mut Analyst,
    ) -> Result<Review, ServiceError> {
        Review::of_first(game.all_told_to(side).collect(), game, side, analyst)
    }

    /// `told` are the first answered moves of `side`.
    fn of_first(
        told: Vec<Volley>,
        game: &Game,
        side: Side,
        analyst: &mut Analyst,
    ) -> Result<Review, ServiceError> {
        let mut rank_after = |moves: usize| {
            let seen = game.seen_after(side, moves);
            if seen.is_over() {
                return Ok(Vec::new());
            }
            analyst.rank(&seen, told.get(moves).map_or(1, |next| next.cells.len()))
        };
        let mut ranked = rank_after(0)?;
        let par = ranked[0].left;
        let mut moves = Vec::new();
        for volley in &told {
            let mut graded =
                GradedMove::new(volley.clone(), &ranked).ok_or(ServiceError::NoAnalysis)?;
            let played = ranked
                .iter()
                .find(|candidate| candidate.cell == volley.cells[0]);
            let left_before = played.map_or(0.0, |played| played.left);
            if graded.tells_nothing() {
                ranked.retain(|candidate| candidate.cell != volley.cells[0]);
            } else {
                ranked = rank_after(moves.len() + 1)?;
            }
            if game.rules().has_volleys() {
                // Shots that look better one by one need not be better together.
                graded.loss = graded.loss.max(0.0);
            } else {
                let left_after = ranked.first().map_or(0.0, |next| next.left);
                graded.luck = left_before - 1.0 - left_after;
            }
            moves.push(graded);
        }
        Ok(Review { par, moves })
    }
}
