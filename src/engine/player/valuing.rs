//! What is said of a move beside its cells: the candidates, and a volley's turns.

use std::time::Duration;

use super::engine::Engine;
use super::limit::Limit;
use super::request::ShotRequest;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell};
use crate::engine::solver::Budget;
use crate::engine::sorting::Arrange;
use crate::engine::strategy::{
    Basis, Calibration, Candidate, Decision, LastVolleys, merit_of_volley, most_informative_volley,
};

/// A `go` with less time than this does not start the games of a calibration.
const TIME_TO_CALIBRATE: Duration = Duration::from_secs(1);

impl Engine {
    /// The `chosen` cells first, then others of those `allowed` from better to worse.
    pub(super) fn candidates(
        &mut self,
        decision: &Decision,
        chosen: &[Cell],
        allowed: Bitboard,
        request: &ShotRequest,
    ) -> Vec<Candidate> {
        let calibration = match decision.found_misses() {
            Some(_) => None,
            None => self.calibration(request),
        };
        let mut candidates = decision.rank(allowed, calibration);
        let place = |cell| chosen.iter().position(|&other| other == cell);
        candidates.arrange_by_key(|candidate| place(candidate.cell).unwrap_or(chosen.len()));
        candidates
    }

    fn calibration(&mut self, request: &ShotRequest) -> Option<Calibration> {
        if let Some(known) = Calibration::from_table(&self.rules)
            .map(Some)
            .or(self.calibration)
        {
            return known;
        }
        if matches!(request.limit, Limit::Time(time) if time < TIME_TO_CALIBRATE) {
            return None;
        }
        let found = Calibration::by_playing(&self.rules, request.stop);
        if (request.stop)() {
            return None;
        }
        self.calibration = Some(found);
        found
    }

    /// The turns that volleys of this size need on average, beginning with these `cells`.
    /// `is_best` says that no other volley has to be looked for.
    pub(super) fn turns_with(
        &mut self,
        cells: &[Cell],
        is_best: bool,
        candidates: &[Candidate],
        request: &ShotRequest,
        random: &mut Random,
    ) -> Option<f64> {
        let request = ShotRequest {
            limit: request.limit.for_all(cells.len(), &self.rules),
            ..*request
        };
        self.think(&request, |engine, belief, effort| {
            let seen = engine.attack.seen();
            let budget = &mut effort.budget_for_one_thread();
            let play_out =
                |budget: &mut Budget| LastVolleys::new(seen, budget)?.turns_with(cells, budget);
            if belief.is_uniform
                && let Some(turns) = budget.at_most(budget.steps() / 2, play_out)
            {
                return Some(turns);
            }
            let sound = candidates
                .iter()
                .filter(|cell| cell.basis != Basis::Relative);
            let fewest_shots = sound.map(|cell| cell.left).min_by(f64::total_cmp)?;
            let fewest_turns = (fewest_shots / cells.len() as f64).max(1.0);
            if is_best {
                return Some(fewest_turns);
            }
            let draw =
                |budget: &mut Budget| belief.sample(seen, &mut engine.solver, random, budget);
            let layouts = budget.at_most(budget.steps() / 2, draw)?;
            let best =
                most_informative_volley(&layouts, seen, seen.unshot(), cells.len(), random, budget);
            let [merit, most] = [cells, &best].map(|cells| merit_of_volley(cells, &layouts, seen));
            // A volley of no merit loses one turn.
            Some(fewest_turns + (1.0 - merit / most.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0))
        })
    }
}
