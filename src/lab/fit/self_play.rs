//! Games for fitting: level 9's aim on estimated heat maps, which is many times faster than exact ones.

use crate::rules::{Cell, Fleet, Observations, Rules, Ship, Shot, Waters};
use crate::solver::{Budget, Random, Solver};
use crate::strategy::Belief;
use crate::strategy::aim::{Aim, Features};

/// One shot of a game, with what was known before it.
pub(super) struct Turn {
    pub features: Features,
    pub scores: Vec<(Cell, f32)>,
    pub afloat: Vec<usize>,
    pub shot: Shot,
}

/// Picks a shot from the position and the scores of its contenders.
pub(super) type Chooser<'a> = &'a mut dyn FnMut(&Observations, &Features, &[(Cell, f32)], &mut Random) -> Option<Cell>;

pub(super) struct SelfPlay<'a> {
    pub aim: &'a Aim,
    pub rules: Rules,
    pub belief: &'a Belief,
    pub solver: Solver,
}

impl SelfPlay<'_> {
    /// Sinks `layout`. `None` if a position had too many open hits to estimate.
    pub fn game(&mut self, layout: &[Ship], random: &mut Random, choose: Chooser) -> Option<Vec<Turn>> {
        let mut waters = Waters::new(Fleet::complete(self.rules, layout).ok()?);
        let (mut seen, mut turns) = (Observations::new(self.rules), Vec::new());
        while !seen.is_over() {
            let features =
                Features::new(&seen, &self.belief.mass(&seen, &[], 1, &mut self.solver, &mut Budget::new(0))?);
            let scores = self.aim.scores(&features, seen.unshot());
            let cell = choose(&seen, &features, &scores, random)?;
            let shot = Shot { cell, answer: waters.fire(cell).ok()? };
            turns.push(Turn { features, scores, afloat: seen.afloat(), shot });
            seen.record(shot).ok()?;
        }
        Some(turns)
    }
}
