//! Choosing a shot or a volley.

use rand::seq::SliceRandom;

use super::engine::Engine;
use super::error::{Cause, Error};
use super::limit::Limit;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Answer, Bitboard, Cell, Observations, Shot, ShotError};
use crate::engine::solver::{Budget, Interrupt};
use crate::engine::strategy::{
    Belief, Candidate, DENSITY_LEVEL, Decision, Effort, TOP_LEVEL, learnt_belief, simple_shot,
};

/// How many shots are listed when none were asked for by name.
const BEST_FEW: usize = 5;
/// Within a volley, a shot that is likelier to strike than not is not supposed to have missed.
const EVEN_CHANCE: f64 = 0.5;

pub(crate) struct ShotRequest<'a> {
    pub limit: Limit,
    /// `None` for as many as the rules call at once.
    pub shots: Option<usize>,
    /// Empty for the whole board.
    pub cells: &'a [Cell],
    pub with_candidates: bool,
    pub stop: Interrupt<'a>,
}

impl ShotRequest<'_> {
    /// For the best shot or volley on the whole board, and nothing else.
    pub fn within(limit: Limit) -> ShotRequest<'static> {
        ShotRequest {
            limit,
            shots: None,
            cells: &[],
            with_candidates: false,
            stop: &|| false,
        }
    }
}

/// The reply to a [`ShotRequest`].
pub(crate) struct Advice {
    /// At least one, and all different.
    pub cells: Vec<Cell>,
    /// Those cells first. Empty unless they were asked for.
    pub candidates: Vec<Candidate>,
}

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
        let request = ShotRequest {
            shots: Some(shots),
            ..ShotRequest::within(limit)
        };
        Ok(self.go(&request)?.cells)
    }

    pub(crate) fn go(&mut self, request: &ShotRequest) -> Result<Advice, Error> {
        let allowed = self.targets(request.cells).map_err(Cause::Shot)?;
        let shots = self.volley_size(request.shots, allowed.count())?;
        let mut random = self.random.clone();
        let (cells, first_decision) = self.choose_volley(request, shots, allowed, &mut random)?;

        let mut candidates = match first_decision {
            Some(decision) if request.with_candidates => decision.rank(allowed),
            _ => Vec::new(),
        };
        let place_in_volley = |cell| cells.iter().position(|&chosen| chosen == cell);
        candidates.sort_by_key(|candidate| place_in_volley(candidate.cell).unwrap_or(shots));
        if request.cells.is_empty() {
            candidates.truncate(BEST_FEW.max(shots));
        }
        self.random = random;
        self.attack.set_best_shots(&cells);
        Ok(Advice { cells, candidates })
    }

    pub(crate) fn volley_size(&self, asked: Option<usize>, targets: usize) -> Result<usize, Cause> {
        let Some(shots) = asked else {
            if !self.rules.has_volleys() {
                return Ok(1);
            }
            let waters = self.waters();
            let afloat = waters.afloat().count() + waters.fleet().missing().len();
            return Ok(self.rules.salvo().shots(afloat).clamp(1, targets));
        };
        self.check_volley_size(shots)?;
        if shots > targets {
            return Err(Cause::TooFewTargets { shots, targets });
        }
        Ok(shots)
    }

    /// Each shot is chosen as if those before it had missed, so that the volley spreads over the
    /// layouts. Also returns the thinking behind the first, which alone is about the real position.
    fn choose_volley(
        &mut self,
        request: &ShotRequest,
        shots: usize,
        mut allowed: Bitboard,
        random: &mut Random,
    ) -> Result<(Vec<Cell>, Option<Decision>), Cause> {
        let level = self.options.level;
        let started = self.host.now();
        let time = request.limit.time_to_think();
        let mut request = ShotRequest {
            limit: request.limit.shared_by(shots),
            ..*request
        };
        // The position with those misses. It is copied only once there is one to suppose.
        let mut supposed: Option<Observations> = None;
        let mut cells = Vec::new();
        let mut first_decision = None;
        while cells.len() < shots {
            let is_first = cells.is_empty();
            if !is_first && time.is_some_and(|time| self.host.now() - started >= time) {
                let ranking = first_decision.as_ref().filter(|_| level == TOP_LEVEL);
                cells.extend(in_a_hurry(ranking, allowed, random).take(shots - cells.len()));
                break;
            }
            if !is_first && (request.stop)() {
                // The rest still get a quick look, which a stop that stays raised would cut short.
                request = ShotRequest::within(Limit::Nodes(0));
            }
            let decision = match level {
                TOP_LEVEL => self.decide(supposed.as_ref(), &request, allowed, random),
                // Below the top the thinking is only for show, and must not change play.
                _ if request.with_candidates && is_first => {
                    self.decide(supposed.as_ref(), &request, allowed, &mut random.clone())
                }
                _ => None,
            };
            let (cell, chance) = match &decision {
                Some(decision) if level == TOP_LEVEL => {
                    (decision.best(), decision.chance(decision.best()))
                }
                // The top level comes here if it has found no layout to reason from. The others need none.
                _ => {
                    let seen = supposed.as_ref().unwrap_or(self.seen());
                    let cell = simple_shot(level.min(DENSITY_LEVEL), seen, allowed, random);
                    (cell.ok_or(Cause::NoLayoutFound)?, 0.0)
                }
            };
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
        Ok((cells, first_decision))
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

    fn decide(
        &mut self,
        supposed: Option<&Observations>,
        request: &ShotRequest,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Option<Decision> {
        let host = self.host;
        let started = host.now();
        let time = request.limit.time_to_think();
        let is_late = || time.is_some_and(|time| host.now() - started >= time);
        let interrupt = || is_late() || (request.stop)();
        let threads = self.threads();
        let effort = Effort {
            budget: Budget::new(request.limit.steps(threads)).with_interrupt(&interrupt),
            threads,
            timed: time.is_some(),
        };
        let belief = self.take_belief();
        let mut evidence = self.attack.evidence();
        if let Some(supposed) = supposed {
            evidence.seen = supposed;
            if !supposed.explained_by(evidence.witness) {
                evidence.witness = &[];
            }
        }
        let decision = Decision::new(evidence, &belief, allowed, &mut self.solver, effort, random);
        self.belief = Some(belief);
        decision
    }

    pub(super) fn threads(&self) -> Threads {
        Threads::up_to(self.options.threads, self.host)
    }

    /// The belief that was kept, or else a new one. The caller puts it back.
    pub(super) fn take_belief(&mut self) -> Belief {
        if let Some(belief) = self.belief.take() {
            return belief;
        }
        let prior = Belief::new(&self.rules, self.options.prior, &mut self.solver);
        match self.opponents.profile() {
            Some(profile) => learnt_belief(profile, &self.rules, prior, &mut self.solver),
            None => prior,
        }
    }
}

/// The `allowed` cells for a volley whose time is up: likeliest first, or without a decision at random.
fn in_a_hurry(
    decision: Option<&Decision>,
    allowed: Bitboard,
    random: &mut Random,
) -> impl Iterator<Item = Cell> {
    let mut cells: Vec<Cell> = allowed.cells().collect();
    match decision {
        Some(decision) => cells.sort_by(|&a, &b| decision.chance(b).total_cmp(&decision.chance(a))),
        None => cells.shuffle(random),
    }
    cells.into_iter()
}
