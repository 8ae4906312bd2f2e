//! What is said of a move beside its cells: the candidates, and a volley's turns.

use std::time::Duration;

use super::engine::Engine;
use super::limit::Limit;
use super::request::ShotRequest;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell};
use crate::engine::solver::Budget;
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
        let calibrated = calibration.map(|calibration| {
            let calibration = calibration.for_volleys_of(chosen.len(), &self.rules);
            calibration.misses(decision.estimated_misses())
        });
        let mut candidates = decision.rank(allowed, calibrated);
        let place = |cell| chosen.iter().position(|&other| other == cell);
        candidates.sort_by_key(|candidate| place(candidate.cell).unwrap_or(chosen.len()));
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

    /// The turns of each of some `volleys` of one size, of which the first is the best that is known.
    #[cfg(feature = "games")]
    pub(crate) fn compare_volleys(
        &mut self,
        volleys: &[&[Cell]],
        fewest_shots: f64,
    ) -> Option<Vec<f64>> {
        let request = ShotRequest::within(Limit::Default);
        self.turns_with(
            volleys,
            true,
            Some(fewest_shots),
            &request,
            &mut self.random.clone(),
        )
    }

    /// The turns that volleys of this size need on average, beginning with each of `volleys`.
    /// `has_best` says that no better one has to be looked for.
    pub(super) fn turns_with(
        &mut self,
        volleys: &[&[Cell]],
        has_best: bool,
        fewest_shots: Option<f64>,
        request: &ShotRequest,
        random: &mut Random,
    ) -> Option<Vec<f64>> {
        let shots = volleys[0].len();
        let request = ShotRequest {
            limit: request.limit.for_all(shots, &self.rules),
            ..*request
        };
        self.think(&request, |engine, belief, effort| {
            let seen = engine.attack.seen();
            let budget = &mut effort.budget_for_one_thread();
            let play_out = |budget: &mut Budget| {
                let mut last = LastVolleys::new(seen, budget)?;
                volleys
                    .iter()
                    .map(|cells| last.turns_with(cells, budget))
                    .collect()
            };
            if belief.is_uniform
                && let Some(turns) = budget.at_most(budget.steps() / 2, play_out)
            {
                return Some(turns);
            }

            let fewest_turns = (fewest_shots? / shots as f64).max(1.0);
            if has_best && volleys.len() == 1 {
                return Some(vec![fewest_turns]);
            }
            let draw =
                |budget: &mut Budget| belief.sample(seen, &mut engine.solver, random, budget);
            let layouts = budget.at_most(budget.steps() / 2, draw)?;
            let merit = |cells: &[Cell]| merit_of_volley(cells, &layouts, seen);
            let most = match has_best {
                true => merit(volleys[0]),
                false => merit(&most_informative_volley(
                    &layouts,
                    seen,
                    seen.unshot(),
                    shots,
                    random,
                    budget,
                )),
            };
            // A volley of no merit loses one turn.
            let lost = |cells| (1.0 - merit(cells) / most.max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            Some(
                volleys
                    .iter()
                    .map(|cells| fewest_turns + lost(cells))
                    .collect(),
            )
        })
    }
}

/// The shots that the best of the `candidates` leaves, if that is known.
pub(super) fn fewest_shots(candidates: &[Candidate]) -> Option<f64> {
    let sound = candidates
        .iter()
        .filter(|cell| cell.basis != Basis::Relative);
    sound.map(|cell| cell.left).min_by(f64::total_cmp)
}
