//! Answers `go`: chooses the cells of a move, and values them if that is asked for.

use std::cmp::Reverse;
use std::time::Duration;

use rand::seq::SliceRandom;

use super::engine::Engine;
use super::error::{Cause, Error};
use super::order::Party;
use super::request::{BestMove, Limit, Pulse, ShotRequest};
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Answer, Bitboard, Cell, Observations, Salvo, Shot, ShotError};
use crate::engine::solver::{Budget, Problem};
use crate::engine::strategy::{
    Basis, Belief, Calibration, Candidate, DENSITY_LEVEL, Decision, Effort, Prior, ROUNDING,
    SafePlay, TOP_LEVEL, VolleyJudge, VolleyValue, densest_first, learnt_belief, simple_shot,
    suits_a_sample,
};

/// The most time for a shot by lot, where the rest of the time is wanted for the candidates.
const MOST_TIME_BY_LOT: Duration = Duration::from_millis(50);

impl Engine {
    /// The engine's choice of shot. The position does not change until [`record`](Engine::record).
    ///
    /// # Errors
    /// If the opponent's last ship has sunk.
    pub fn best_shot(&mut self, limit: Limit) -> Result<Cell, Error> {
        Ok(self.best_volley(1, limit)?[0])
    }

    /// The engine's choice of so many different cells, to be called before any is answered.
    ///
    /// # Errors
    /// If the opponent's last ship has sunk, or the rules or the board allow no such volley.
    pub fn best_volley(&mut self, shots: usize, limit: Limit) -> Result<Vec<Cell>, Error> {
        Ok(self
            .go(&ShotRequest::within(limit).with_shots(shots))?
            .cells)
    }

    /// The cells of a plain `go`.
    #[cfg(feature = "tools")]
    pub(crate) fn usual_move(&mut self) -> Result<Vec<Cell>, Error> {
        Ok(self.go(&ShotRequest::within(Limit::Default))?.cells)
    }

    /// As [`best_volley`](Engine::best_volley), with all the choices of the protocol's `go`.
    ///
    /// # Errors
    /// Also if a cell to choose among is off the board or has been shot.
    pub fn go(&mut self, request: &ShotRequest) -> Result<BestMove, Error> {
        let Some(reporter) = request.reporter else {
            return self.best_move(request);
        };
        let pulse = Pulse::new(self.host, reporter);
        let stop = || {
            pulse.poll();
            (request.stop)()
        };
        self.best_move(&ShotRequest {
            stop: &stop,
            deepened: &|lookahead| pulse.note(lookahead),
            ..*request
        })
    }

    fn best_move(&mut self, request: &ShotRequest) -> Result<BestMove, Error> {
        let allowed = self.targets(request.cells).map_err(Cause::Shot)?;
        let shots = self.volley_size(request.shots, allowed.count())?;
        let mut random = self.random.clone();
        let (host, started) = (self.host, self.host.now());
        let rest = || ShotRequest {
            limit: request.limit.less(host.now() - started),
            ..*request
        };
        let ChosenVolley { cells, decision } = if self.plays_safe() {
            self.choose_safely(&rest, shots, allowed, &mut random)?
        } else {
            self.choose_volley(request, shots, allowed, &mut random)?
        };

        let mut candidates = Vec::new();
        let mut turns = None;
        if let Some(decision) = decision.filter(|_| request.wants_candidates()) {
            candidates = self.candidates(&decision, &cells, allowed, &rest());
            if self.rules.has_volleys() {
                let is_best = !self.plays_safe() && request.cells.is_empty();
                let best = is_best.then_some(&cells[..]);
                let value = self.value_of_volley(&cells, best, &rest(), &mut random.clone());
                turns = turns_with(value, &candidates, shots);
            }
            // The shots that are needed depend on the volleys' size, which the opponent decides
            // here.
            if self.rules.has_volleys() && self.rules.salvo() == Salvo::Afloat {
                let estimates = candidates
                    .iter_mut()
                    .filter(|cell| cell.basis == Basis::Fitted);
                estimates.for_each(|cell| cell.basis = Basis::Relative);
            }
            candidates.truncate(request.candidates.max(shots));
        }
        self.random = random;
        self.attack.set_best_shots(&cells);
        Ok(BestMove {
            cells,
            candidates,
            turns,
        })
    }

    /// Chooses a move by safe play. The cells come from the lots. The decision, if candidates are
    /// wanted, has the odds that are stated. `rest` gives the request with the time that is left.
    fn choose_safely<'a>(
        &mut self,
        rest: &dyn Fn() -> ShotRequest<'a>,
        shots: usize,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Result<ChosenVolley, Cause> {
        let solved = self.draw_lots(allowed, random);
        let request = rest();
        let limit = match request.limit {
            Limit::Time(time) if request.wants_candidates() => {
                Limit::Time(MOST_TIME_BY_LOT.min(time / 2))
            }
            limit => limit,
        };
        let by_lot = ShotRequest {
            limit,
            candidates: 0,
            is_by_lot: true,
            deepened: &|_| (),
            ..request
        };
        let cells = match solved {
            Some(cell) => vec![cell],
            None => self.choose_volley(&by_lot, shots, allowed, random)?.cells,
        };
        let mut decision = None;
        if request.wants_candidates() {
            decision = self.decide(None, &rest(), allowed, &mut random.clone());
        }
        Ok(ChosenVolley { cells, decision })
    }

    pub(crate) fn volley_size(&self, asked: Option<usize>, targets: usize) -> Result<usize, Cause> {
        let Some(shots) = asked else {
            if !self.rules.has_volleys() {
                return Ok(1);
            }
            let afloat = self.ships_afloat(Party::Engine);
            return Ok(self.rules.salvo().shots(afloat).clamp(1, targets));
        };
        self.check_volley_size(shots)?;
        if shots > targets {
            return Err(Cause::TooFewTargets { shots, targets });
        }
        Ok(shots)
    }

    fn targets(&self, cells: &[Cell]) -> Result<Bitboard, ShotError> {
        let seen = self.attack.seen();
        if seen.is_over() {
            return Err(ShotError::GameOver);
        }
        if cells.is_empty() {
            return Ok(seen.unshot());
        }
        for &cell in cells {
            seen.check_target(cell)?;
        }
        Ok(cells.iter().copied().collect())
    }
}

/// Within a volley, a shot that is likelier to strike than not is not supposed to have missed.
const EVEN_CHANCE: f64 = 0.5;

pub(super) struct ChosenVolley {
    pub cells: Vec<Cell>,
    /// The thinking about the position as it is, if there was any.
    pub decision: Option<Decision>,
}

impl Engine {
    fn choose_volley(
        &mut self,
        request: &ShotRequest,
        shots: usize,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Result<ChosenVolley, Cause> {
        if shots == 1 || self.options.level < TOP_LEVEL {
            return self.choose_shot_by_shot(request, shots, allowed, random);
        }
        let started = self.host.now();
        let planned = self.plan_volley(request, shots, allowed, random);
        if planned.is_none() && !suits_a_sample(shots, &self.rules) {
            let limit = request.limit.less(self.host.now() - started);
            return self.choose_shot_by_shot(
                &ShotRequest { limit, ..*request },
                shots,
                allowed,
                random,
            );
        }
        let request = self.half_for_a_volley(request, shots);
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

    /// The request with half of its limit. One half is for judging a volley of so many `shots`. The
    /// other is for a decision, if the candidates are wanted or no volley can be judged.
    fn half_for_a_volley<'a>(&self, request: &ShotRequest<'a>, shots: usize) -> ShotRequest<'a> {
        ShotRequest {
            limit: request.limit.for_all(shots, &self.rules).shared_by(2),
            ..*request
        }
    }

    /// Each shot is chosen as if the shots before it had missed, so that the volley spreads over
    /// the layouts.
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
        // The position with the supposed misses. It is copied only once there is a miss to suppose.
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
                // Below the top level the thinking is only for show, and must not change play.
                _ if request.wants_candidates() && is_first => {
                    self.decide(supposed.as_ref(), &request, allowed, &mut random.clone())
                }
                _ => None,
            };
            let (cell, chance) = match &decision {
                Some(decision) if level == TOP_LEVEL => {
                    (decision.best(), decision.chance(decision.best()))
                }
                // The top level comes here if it has found no layout to reason from. The other
                // levels need none.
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

/// The `allowed` cells by their chances, and at random where the chances are equal or there is no
/// decision.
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

impl Engine {
    /// Decides on a shot in the real position, unless another is `supposed`.
    pub(super) fn decide(
        &mut self,
        supposed: Option<&Observations>,
        request: &ShotRequest,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Option<Decision> {
        self.think(request, |engine, belief, mut effort| {
            let mut evidence = engine.attack.evidence();
            if let Some(supposed) = supposed {
                // Progress is reported of the real position alone.
                effort.deepened = &|_| ();
                evidence.seen = supposed;
                if !supposed.explained_by(evidence.witness) {
                    evidence.witness = &[];
                }
            }
            Decision::new(
                evidence,
                belief,
                allowed,
                &mut engine.solver,
                effort,
                random,
            )
        })
    }

    /// A volley that is planned as a whole. `None` if no layout was found to plan with.
    fn plan_volley(
        &mut self,
        request: &ShotRequest,
        shots: usize,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Option<Vec<Cell>> {
        self.think(
            &self.half_for_a_volley(request, shots),
            |engine, belief, effort| {
                let budget = &mut effort.budget_for_one_thread();
                let seen = engine.attack.seen();
                let mut judge =
                    VolleyJudge::new(seen, belief, shots, &mut engine.solver, random, budget)?;
                Some(judge.best(allowed, random, budget))
            },
        )
    }

    /// Runs `work` within the request's limit.
    pub(super) fn think<T>(
        &mut self,
        request: &ShotRequest,
        work: impl FnOnce(&mut Engine, &Belief, Effort) -> T,
    ) -> T {
        let host = self.host;
        let started = host.now();
        let time = request.limit.time_to_think(&self.rules);
        let is_late = || time.is_some_and(|time| host.now() - started >= time);
        let interrupt = || is_late() || (request.stop)();
        let threads = self.threads();
        let effort = Effort {
            budget: Budget::new(request.limit.steps(&self.rules, threads))
                .with_interrupt(&interrupt),
            threads,
            timed: time.is_some(),
            is_for_ranking: request.wants_candidates(),
            deepened: request.deepened,
        };
        let belief = self.take_belief();
        let safe_play = self.safe_play.as_ref().filter(|_| request.is_by_lot);
        let by_lot =
            safe_play.map(|safe| safe.belief(&belief, self.attack.seen(), &mut self.solver));
        let outcome = work(self, by_lot.as_ref().unwrap_or(&belief), effort);
        self.belief = Some(belief);
        outcome
    }

    fn plays_safe(&self) -> bool {
        self.options.level == TOP_LEVEL
            && self.options.prior == Prior::Auto
            && self.own_prior.is_none()
    }

    /// Draws the lots if this game has none yet. Returns the shot, if the board is solved and
    /// nothing has been learnt.
    fn draw_lots(&mut self, allowed: Bitboard, random: &mut Random) -> Option<Cell> {
        let seen = self.attack.seen();
        let safe_play = self
            .safe_play
            .get_or_insert_with(|| SafePlay::new(&self.rules));
        safe_play.draw_lots(seen, random);
        let has_learnt = self.belief.as_ref().is_some_and(Belief::is_mixture);
        (!has_learnt).then(|| safe_play.solved_shot(seen, allowed))?
    }

    pub(super) fn forget_lots(&mut self) {
        if let Some(safe_play) = &mut self.safe_play {
            safe_play.forget_lots();
        }
    }

    pub(super) fn threads(&self) -> Threads {
        Threads::up_to(self.options.threads, self.host)
    }

    /// Drops the belief, after a change to what it rests on. Level 9 forms the new belief at once,
    /// because a profile or a large board takes longer than a short `go` has.
    pub(super) fn renew_belief(&mut self) {
        self.belief = None;
        self.prepare_belief();
    }

    pub(super) fn prepare_belief(&mut self) {
        if self.plays_safe() && self.safe_play.is_none() {
            self.safe_play = Some(SafePlay::new(&self.rules));
        }
        let is_plain = self.options.prior == Prior::Uniform && self.opponents.profile().is_none();
        if self.options.level == TOP_LEVEL && !is_plain {
            self.belief = Some(self.take_belief());
        }
    }

    /// The belief that was kept, or else a new one. The caller puts it back.
    pub(super) fn take_belief(&mut self) -> Belief {
        self.solver.threads = self.threads();
        if let Some(belief) = self.belief.take() {
            return belief;
        }
        if let Some(own) = &self.own_prior {
            return own.belief(&self.rules);
        }
        let prior = self.options.prior;
        match self.opponents.profile() {
            Some(profile) => learnt_belief(profile, &self.rules, prior, &mut self.solver),
            None => Belief::new(&self.rules, prior, &mut self.solver),
        }
    }
}

// The rest of this file values a move: its candidates, and a volley's turns.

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

    /// The value of a `volley` in the present position, given the `best` that is known.
    #[cfg(feature = "games")]
    pub(crate) fn value_against(&mut self, volley: &[Cell], best: &[Cell]) -> Option<VolleyValue> {
        let request = ShotRequest::within(Limit::Default);
        self.value_of_volley(volley, Some(best), &request, &mut self.random.clone())
    }

    /// Looks for the `best` volley unless it is given. `None` if the volley cannot be judged.
    fn value_of_volley(
        &mut self,
        volley: &[Cell],
        best: Option<&[Cell]>,
        request: &ShotRequest,
        random: &mut Random,
    ) -> Option<VolleyValue> {
        let shots = volley.len();
        self.think(
            &self.half_for_a_volley(request, shots),
            |engine, belief, effort| {
                let seen = engine.attack.seen();
                let budget = &mut effort.budget_for_one_thread();
                let for_the_value = &mut budget.clone();
                if best.is_some_and(|best| volley.iter().all(|cell| best.contains(cell))) {
                    // The best volley loses nothing, which needs no sample to show.
                    let judge = VolleyJudge::on_all_layouts(seen, belief, shots, budget);
                    let played_out =
                        judge.and_then(|mut judge| judge.value(volley, volley, for_the_value));
                    return Some(played_out.unwrap_or_default());
                }
                let mut judge =
                    VolleyJudge::new(seen, belief, shots, &mut engine.solver, random, budget)?;
                let best = best.map_or_else(
                    || judge.best(seen.unshot(), random, budget),
                    <[Cell]>::to_vec,
                );
                judge.value(volley, &best, for_the_value)
            },
        )
    }
}

/// The turns that are needed with a volley of so many `shots` and of this `value`, if that is known.
fn turns_with(value: Option<VolleyValue>, candidates: &[Candidate], shots: usize) -> Option<f64> {
    let sound = candidates
        .iter()
        .filter(|cell| cell.basis != Basis::Relative);
    let fewest_shots = sound.map(|cell| cell.left).min_by(f64::total_cmp);
    let value = value?;
    let estimate = || Some((fewest_shots? / shots as f64).max(1.0) + value.loss);
    value.turns.or_else(estimate)
}
