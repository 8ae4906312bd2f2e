//! Choosing a shot and drawing the heat map.

use std::time::Duration;

use super::engine::Engine;
use super::error::{Cause, Error};
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Bitboard, Cell, ShotError};
use crate::engine::solver::{Budget, Interrupt};
use crate::engine::strategy::{
    Belief, Candidate, DENSITY_LEVEL, Decision, Effort, Precision, TOP_LEVEL, learnt_belief,
    simple_shot,
};

/// A node is about a microsecond of counted work.
const STEPS_PER_NODE: u64 = 100;
const DEFAULT_NODES: u64 = 2_000;
/// How many shots are listed when none were asked for by name.
const BEST_FEW: usize = 5;

/// How long to think about a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// A few milliseconds of counted work.
    #[default]
    Default,
    /// Counted work, about a microsecond to a node. A seeded engine repeats its shots.
    Nodes(u64),
    /// Time on the clock.
    Time(Duration),
}

impl Limit {
    fn steps(self, threads: Threads) -> u64 {
        let nodes = match self {
            Limit::Default => DEFAULT_NODES,
            Limit::Nodes(nodes) => nodes,
            Limit::Time(time) => {
                let per_thread = u64::try_from(time.as_micros()).unwrap_or(u64::MAX);
                per_thread.saturating_mul(threads.count() as u64)
            }
        };
        nodes.saturating_mul(STEPS_PER_NODE)
    }

    /// A tenth is held back for freeing memory and answering.
    fn time_to_think(self) -> Option<Duration> {
        match self {
            Limit::Time(time) => Some(time - time / 10),
            Limit::Default | Limit::Nodes(_) => None,
        }
    }
}

/// The chance that a ship lies on each cell.
#[derive(Clone, Debug)]
pub struct HeatMap {
    cols: usize,
    chances: Vec<f64>,
    precision: Precision,
}

impl HeatMap {
    /// The chances, row by row: 1 on a hit and 0 on a miss.
    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.chances.chunks(self.cols)
    }

    /// Whether they were counted or sampled.
    pub fn precision(&self) -> Precision {
        self.precision
    }
}

pub(crate) struct ShotRequest<'a> {
    pub limit: Limit,
    /// Empty for the whole board.
    pub cells: &'a [Cell],
    pub with_candidates: bool,
    pub stop: Interrupt<'a>,
}

impl ShotRequest<'_> {
    /// For the best shot on the whole board, and nothing else.
    pub fn within(limit: Limit) -> ShotRequest<'static> {
        ShotRequest {
            limit,
            cells: &[],
            with_candidates: false,
            stop: &|| false,
        }
    }
}

/// The reply to a [`ShotRequest`].
pub(crate) struct Advice {
    pub best: Cell,
    /// The best shot first. Empty unless they were asked for.
    pub candidates: Vec<Candidate>,
}

impl Engine {
    /// The engine's choice of shot. The position does not change until [`record`](Engine::record).
    ///
    /// # Errors
    /// If the opponent's last ship has sunk.
    pub fn best_shot(&mut self, limit: Limit) -> Result<Cell, Error> {
        Ok(self.go(&ShotRequest::within(limit))?.best)
    }

    pub(crate) fn go(&mut self, request: &ShotRequest) -> Result<Advice, Error> {
        let allowed = self.targets(request.cells).map_err(Cause::Shot)?;
        let level = self.options.level;
        let mut random = self.random.clone();
        let decision = match level {
            TOP_LEVEL => self.decide(request, allowed, &mut random),
            // Below the top the thinking is only for show, and must not change play.
            _ if request.with_candidates => self.decide(request, allowed, &mut random.clone()),
            _ => None,
        };
        let best = match &decision {
            Some(decision) if level == TOP_LEVEL => Some(decision.best()),
            // The top level comes here if it has found no layout to reason from. The others need none.
            _ => simple_shot(
                level.min(DENSITY_LEVEL),
                self.attack.seen(),
                allowed,
                &mut random,
            ),
        };
        let best = best.ok_or(Cause::NoLayoutFound)?;

        let mut candidates = match decision {
            Some(decision) if request.with_candidates => decision.rank(allowed),
            _ => Vec::new(),
        };
        candidates.sort_by_key(|candidate| candidate.cell != best);
        if request.cells.is_empty() {
            candidates.truncate(BEST_FEW);
        }
        self.random = random;
        self.attack.set_best_shot(best);
        Ok(Advice { best, candidates })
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
        let decision = Decision::new(
            self.attack.evidence(),
            &belief,
            allowed,
            &mut self.solver,
            effort,
            random,
        );
        self.belief = Some(belief);
        decision
    }

    /// Where the opponent's ships are likely to lie, exactly unless the board is too large for that.
    ///
    /// # Errors
    /// If no layout could be found on a very hard board.
    pub fn heat_map(&mut self) -> Result<HeatMap, Error> {
        let belief = self.take_belief();
        let found = belief.heat_map(self.attack.evidence(), self.threads(), &mut self.solver);
        self.belief = Some(belief);
        let (mass, precision) = found.ok_or(Cause::NoLayoutFound)?;

        // Rounding can leave a chance a little outside its range, or a zero with a minus sign.
        let tidy = |chance: f64| if chance > 0.0 { chance.min(1.0) } else { 0.0 };
        let mut chances: Vec<f64> = mass.cover().into_iter().map(tidy).collect();
        for hit in self.attack.seen().hits().cells() {
            chances[self.rules.index(hit)] = 1.0;
        }
        Ok(HeatMap {
            cols: self.rules.cols(),
            chances,
            precision,
        })
    }

    fn threads(&self) -> Threads {
        Threads::up_to(self.options.threads, self.host)
    }

    /// The belief that was kept, or else a new one. The caller puts it back.
    fn take_belief(&mut self) -> Belief {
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
