//! The cells of a volley, which may be a single shot.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::engine::Engine;
use super::error::Cause;
use super::request::ShotRequest;
use crate::engine::host::Random;
use crate::engine::rules::{Answer, Bitboard, Cell, Observations, Shot};
use crate::engine::solver::Problem;
use crate::engine::strategy::{
    Belief, DENSITY_LEVEL, Decision, ROUNDING, TOP_LEVEL, densest_first, simple_shot,
};

/// Within a volley, a shot that is likelier to strike than not is not supposed to have missed.
const EVEN_CHANCE: f64 = 0.5;
/// More shots can be answered in more ways than a sample has layouts.
const LARGEST_PLANNED_VOLLEY: usize = 10;

pub(super) struct ChosenVolley {
    pub cells: Vec<Cell>,
    /// The thinking about the position as it is, if there was any.
    pub decision: Option<Decision>,
}

impl Engine {
    pub(super) fn choose_volley(
        &mut self,
        request: &ShotRequest,
        shots: usize,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Result<ChosenVolley, Cause> {
        if !self.plans_as_a_whole(shots) {
            return self.choose_shot_by_shot(request, shots, allowed, random);
        }
        // The other half is for a decision, if the candidates are wanted or the plan fails.
        let request = ShotRequest {
            limit: request.limit.for_all(shots, &self.rules).shared_by(2),
            ..*request
        };
        let planned = self.plan_volley(&request, shots, allowed, random);
        let mut decision = None;
        let is_timed = request.limit.time_to_think(&self.rules).is_some();
        if request.wants_candidates() || planned.is_none() && !is_timed {
            decision = self.decide(None, &request, allowed, &mut random.clone());
        }
        let mut cells = match (planned, &decision) {
            (Some(cells), _) => cells,
            (None, Some(decision)) => likeliest_first(Some(decision), allowed, random).collect(),
            (None, None) => densest_first(self.seen(), allowed, random),
        };
        cells.truncate(shots);
        Ok(ChosenVolley { cells, decision })
    }

    /// Among crowded ships a sample is poor, and exact odds for each shot do better. Only totals
    /// leave no choice.
    fn plans_as_a_whole(&self, shots: usize) -> bool {
        let suits_a_sample = shots <= LARGEST_PLANNED_VOLLEY && !self.rules.is_crowded();
        shots > 1 && self.options.level == TOP_LEVEL && (self.rules.has_totals() || suits_a_sample)
    }

    /// Each shot is chosen as if those before it had missed, so that the volley spreads over the
    /// layouts.
    fn choose_shot_by_shot(
        &mut self,
        request: &ShotRequest,
        shots: usize,
        mut allowed: Bitboard,
        random: &mut Random,
    ) -> Result<ChosenVolley, Cause> {
        let level = self.options.level;
        let started = self.host.now();
        let time = request.limit.time_to_think(&self.rules);
        let mut steps_left = request.limit.steps_for_a_volley();
        let request = ShotRequest {
            limit: request.limit.shared_by(shots),
            ..*request
        };
        // The position with those misses. It is copied only once there is one to suppose.
        let mut supposed: Option<Observations> = None;
        let mut cells = Vec::new();
        let mut first_decision = None;
        while cells.len() < shots {
            let is_first = cells.is_empty();
            let is_late = || time.is_some_and(|time| self.host.now() - started >= time);
            if !is_first && (steps_left == 0 || is_late() || (request.stop)()) {
                let ranking = first_decision.as_ref().filter(|_| level == TOP_LEVEL);
                cells.extend(likeliest_first(ranking, allowed, random).take(shots - cells.len()));
                break;
            }
            let decision = match level {
                TOP_LEVEL => self.decide(supposed.as_ref(), &request, allowed, random),
                // Below the top the thinking is only for show, and must not change play.
                _ if request.wants_candidates() && is_first => {
                    self.decide(supposed.as_ref(), &request, allowed, &mut random.clone())
                }
                _ => None,
            };
            let (cell, chance) = match &decision {
                Some(decision) if level == TOP_LEVEL => {
                    (decision.best(), decision.chance(decision.best()))
                }
                // The top level comes here if it has found no layout to reason from. The others
                // need none.
                _ => {
                    let seen = supposed.as_ref().unwrap_or(self.seen());
                    let cell = simple_shot(level.min(DENSITY_LEVEL), seen, allowed, random);
                    (cell.ok_or(Cause::NoLayoutFound)?, 0.0)
                }
            };
            let thinking = match &decision {
                _ if level < TOP_LEVEL => 0,
                Some(decision) => decision.steps,
                None => Belief::PATIENT_STEPS,
            };
            let setting_up = Problem::steps_to_set_up(self.seen());
            steps_left = steps_left.saturating_sub(thinking.saturating_add(setting_up));
            cells.push(cell);
            allowed.remove(cell);
            if cells.len() < shots && chance < EVEN_CHANCE {
                let answer = Answer::Miss;
                supposed
                    .get_or_insert_with(|| self.seen().clone())
                    .record(Shot { cell, answer })
                    .map_err(Cause::Shot)?;
            }
            if is_first {
                first_decision = decision;
            }
        }
        Ok(ChosenVolley {
            cells,
            decision: first_decision,
        })
    }
}

/// The `allowed` cells by their chances, and at random where those are equal or there is no decision.
fn likeliest_first(
    decision: Option<&Decision>,
    allowed: Bitboard,
    random: &mut Random,
) -> impl Iterator<Item = Cell> + use<> {
    let mut cells: Vec<Cell> = allowed.cells().collect();
    cells.shuffle(random);
    if let Some(decision) = decision {
        cells.sort_by_key(|&cell| Reverse((decision.chance(cell) / ROUNDING).round() as u64));
    }
    cells.into_iter()
}
