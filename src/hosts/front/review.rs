//! Grades each shot on what was known then, and splits the result into skill and luck.
//!
//! With E the expected shots left under best play, a shot *loses* what it adds to E before its
//! answer is known, and its *luck* is what the answer then takes off. So the shots of a finished
//! game are exactly the first E, plus all the losses, less all the luck.

use super::Analyst;
use crate::engine::rules::{Observations, Shot, Side};
use crate::engine::strategy::Candidate;
use crate::hosts::referee::record::Record;
use crate::hosts::support::Failure;

/// The phrase for a loss below each bound.
const GRADES: [(f64, &str); 4] = [
    (0.05, "grade.best"),
    (0.2, "grade.good"),
    (0.5, "grade.weak"),
    (f64::INFINITY, "grade.bad"),
];

pub(crate) struct Graded {
    pub shot: Shot,
    pub chance: f64,
    pub best: Candidate,
    pub loss: f64,
    pub luck: f64,
}

impl Graded {
    pub fn grade(&self) -> &'static str {
        GRADES
            .iter()
            .find(|&&(bound, _)| self.loss < bound)
            .unwrap_or(&GRADES[GRADES.len() - 1])
            .1
    }
}

/// The shots of one side.
pub(crate) struct Review {
    /// What best play needs on average, from the start.
    pub par: f64,
    pub shots: Vec<Graded>,
}

pub(crate) fn review(
    record: &Record,
    side: Side,
    analyst: &mut Analyst,
) -> Result<Review, Failure> {
    let mut seen = Observations::new(record.rules);
    let mut ranked = analyst.rank(&seen)?;
    let mut review = Review {
        par: ranked[0].left,
        shots: Vec::new(),
    };
    for shot in record.shots_by(side) {
        let best = ranked[0];
        let played = ranked
            .iter()
            .copied()
            .find(|candidate| candidate.cell == shot.cell)
            .unwrap_or(best);
        seen.record(shot).map_err(Failure::other)?;
        ranked = if seen.is_over() {
            Vec::new()
        } else {
            analyst.rank(&seen)?
        };
        let luck = played.left - 1.0 - ranked.first().map_or(0.0, |next| next.left);
        review.shots.push(Graded {
            shot,
            chance: played.chance,
            best,
            loss: played.left - best.left,
            luck,
        });
    }
    Ok(review)
}
