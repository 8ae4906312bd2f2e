//! Grades each shot on what was known then, and splits the result into skill and luck.
//!
//! With E the expected shots left under best play, a shot *loses* what it adds to E before its
//! answer is known, and its *luck* is what the answer then takes off. So the shots of a finished
//! game are exactly the first E, plus all the losses, less all the luck.

use super::analyst::Analyst;
use crate::engine::rules::Shot;
use crate::engine::strategy::Candidate;
use crate::games::engines::ServiceError;
use crate::games::game::Game;
use crate::games::side::Side;

/// The shots of one side.
pub(crate) struct Review {
    /// What best play needs on average, from the start.
    pub par: f64,
    pub shots: Vec<GradedShot>,
}

pub(crate) struct GradedShot {
    pub shot: Shot,
    pub chance: f64,
    pub best: Candidate,
    pub loss: f64,
    pub luck: f64,
}

impl GradedShot {
    /// The key of its phrase.
    pub fn grade(&self) -> &'static str {
        match self.loss {
            ..0.05 => "grade.best",
            ..0.2 => "grade.good",
            ..0.5 => "grade.weak",
            _ => "grade.bad",
        }
    }
}

impl Review {
    pub fn of(game: &Game, side: Side, analyst: &mut Analyst) -> Result<Review, ServiceError> {
        let mut ranked = analyst.rank(&game.seen_after(side, 0))?;
        let par = ranked[0].left;
        let mut shots = Vec::new();
        for shot in game.shots_by(side) {
            let best = ranked[0];
            let played = ranked.iter().find(|candidate| candidate.cell == shot.cell);
            let played = *played.ok_or(ServiceError::NoAnalysis)?;

            let seen = game.seen_after(side, shots.len() + 1);
            ranked = if seen.is_over() {
                Vec::new()
            } else {
                analyst.rank(&seen)?
            };
            let left_after = ranked.first().map_or(0.0, |next| next.left);
            shots.push(GradedShot {
                shot,
                chance: played.chance,
                best,
                loss: played.left - best.left,
                luck: played.left - 1.0 - left_after,
            });
        }
        Ok(Review { par, shots })
    }
}
