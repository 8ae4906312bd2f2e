//! Choosing a shot and drawing the heat map.

use std::time::{Duration, Instant};

use super::Engine;
use super::error::{Error, ErrorCode, Refusal};
use crate::engine::rules::{Bitboard, Cell, ShotError};
use crate::engine::solver::{Budget, Interrupt, Random};
use crate::engine::strategy::{
    Belief, Candidate, Effort, Position, Precision, Prior, Shooter, TOP_LEVEL, learnt_belief,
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

/// A request for a shot.
pub(crate) struct ShotRequest<'a> {
    pub limit: Limit,
    /// Empty for the whole board.
    pub cells: &'a [Cell],
    pub with_candidates: bool,
    pub stop: Interrupt<'a>,
}

impl Engine {
    /// The engine's choice of shot. The position does not change until [`record`](Engine::record).
    ///
    /// # Errors
    /// If the opponent's last ship has sunk.
    pub fn best_shot(&mut self, limit: Limit) -> Result<Cell, Error> {
        self.go(&ShotRequest {
            limit,
            cells: &[],
            with_candidates: false,
            stop: &|| false,
        })
        .map(|(cell, _)| cell)
    }

    /// The best shot, and if asked for the candidates, best first.
    pub(crate) fn go(&mut self, search: &ShotRequest) -> Result<(Cell, Vec<Candidate>), Error> {
        let (started, allowed) = (Instant::now(), self.targets(search.cells)?);
        let (level, mut random) = (self.options.level, self.random.clone());
        let (best, mut candidates) = if level < TOP_LEVEL {
            // Here the thinking is only for show, and must not change play.
            let thought = search
                .with_candidates
                .then(|| self.think(search, started, allowed, &mut random.clone()));
            let candidates = thought
                .flatten()
                .map(|(_, candidates)| candidates)
                .unwrap_or_default();
            (
                simple_shot(level, self.attack.seen(), allowed, &mut random),
                candidates,
            )
        } else if let Some((best, candidates)) = self.think(search, started, allowed, &mut random) {
            (Some(best), candidates)
        } else {
            // No layout was found to reason from, and the level below needs none.
            (
                simple_shot(TOP_LEVEL - 1, self.attack.seen(), allowed, &mut random),
                Vec::new(),
            )
        };
        let best = best.ok_or_else(no_layout)?;
        candidates.sort_by_key(|candidate| candidate.cell != best);
        candidates.truncate(if search.cells.is_empty() {
            BEST_FEW
        } else {
            usize::MAX
        });
        self.random = random;
        self.attack.advise(best);
        Ok((best, candidates))
    }

    fn targets(&self, cells: &[Cell]) -> Result<Bitboard, Error> {
        let seen = self.attack.seen();
        if seen.is_over() {
            return Err(ShotError::GameOver.refusal());
        }
        cells
            .iter()
            .try_for_each(|&cell| seen.check_target(cell))
            .map_err(Refusal::refusal)?;
        Ok(if cells.is_empty() {
            seen.unshot()
        } else {
            cells.iter().copied().collect()
        })
    }

    fn think(
        &mut self,
        search: &ShotRequest,
        started: Instant,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Option<(Cell, Vec<Candidate>)> {
        let (nodes, time) = match search.limit {
            Limit::Default => (DEFAULT_NODES, None),
            Limit::Nodes(nodes) => (nodes, None),
            // Enough nodes for every thread; the tenth held back is for freeing memory and answering.
            Limit::Time(time) => (
                u64::try_from(time.as_micros())
                    .unwrap_or(u64::MAX)
                    .saturating_mul(self.threads() as u64),
                Some(time - time / 10),
            ),
        };
        let interrupt = || time.is_some_and(|time| started.elapsed() >= time) || (search.stop)();
        let budget = Budget::new(nodes.saturating_mul(STEPS_PER_NODE)).with_interrupt(&interrupt);
        let effort = Effort {
            budget,
            threads: self.threads(),
            timed: time.is_some(),
        };
        self.form_belief();
        let position = Position {
            seen: self.attack.seen(),
            belief: self.belief.as_ref()?,
            witness: self.attack.witness(),
        };
        let shooter = Shooter::think(position, allowed, &mut self.solver, effort, random)?;
        Some((
            shooter.best(),
            if search.with_candidates {
                shooter.rank(allowed)
            } else {
                Vec::new()
            },
        ))
    }

    fn threads(&self) -> usize {
        static CORES: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| {
            std::thread::available_parallelism().map_or(1, usize::from)
        });
        if self.options.threads == 1 {
            1
        } else {
            self.options.threads.min(*CORES)
        }
    }

    fn form_belief(&mut self) {
        if self.belief.is_none() {
            let prior = Belief::new(&self.rules, self.options.prior, &mut self.solver);
            self.belief = Some(match self.opponents.profile() {
                Some(profile) => learnt_belief(profile, &self.rules, prior, &mut self.solver),
                None => prior,
            });
        }
    }

    /// Where the opponent's ships are likely to lie, exactly unless the board is too large for that.
    ///
    /// # Errors
    /// If no layout could be found on a very hard board.
    pub fn heat_map(&mut self) -> Result<HeatMap, Error> {
        self.form_belief();
        let (seen, threads) = (self.attack.seen(), self.threads());
        let uniform = self.options.prior == Prior::Uniform && self.opponents.profile().is_none();
        let belief = self.belief.as_ref().ok_or_else(no_layout)?;
        let (mass, precision) = belief
            .heat_map(
                seen,
                self.attack.witness(),
                uniform,
                threads,
                &mut self.solver,
            )
            .ok_or_else(no_layout)?;
        let mut chances: Vec<f64> = mass
            .cover()
            .into_iter()
            .map(|chance| if chance > 0.0 { chance.min(1.0) } else { 0.0 })
            .collect();
        seen.hits()
            .cells()
            .for_each(|hit| chances[self.rules.index(hit)] = 1.0);
        Ok(HeatMap {
            cols: self.rules.cols(),
            chances,
            precision,
        })
    }
}

fn no_layout() -> Error {
    Error::new(
        ErrorCode::Limit,
        "no layout that fits the results was found within the search's bounds; check them with history",
    )
}
