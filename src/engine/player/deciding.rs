//! Level 9's thinking about one position, under the engine's belief and threads.

use super::engine::Engine;
use super::request::ShotRequest;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Bitboard, Cell, Observations};
use crate::engine::solver::Budget;
use crate::engine::strategy::{
    Belief, Decision, Effort, LastVolleys, Prior, TOP_LEVEL, learnt_belief, most_informative_volley,
};

impl Engine {
    /// About the real position, unless another is `supposed`.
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

    /// `None` if no layout was found to plan with.
    pub(super) fn plan_volley(
        &mut self,
        request: &ShotRequest,
        shots: usize,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Option<Vec<Cell>> {
        self.think(request, |engine, belief, effort| {
            let mut budget = effort.budget;
            if effort.timed {
                // The budget counts on all threads, but this work has one.
                budget = budget.renewed(budget.steps() / effort.threads.count() as u64);
            }
            let seen = engine.attack.seen();
            let draw =
                |budget: &mut Budget| belief.sample(seen, &mut engine.solver, random, budget);
            let layouts = budget.at_most(budget.steps() / 2, draw)?;
            let mut volley =
                most_informative_volley(&layouts, seen, allowed, shots, random, &mut budget);
            if let Some(last_volleys) = LastVolleys::new(seen, belief, &mut budget) {
                last_volleys.improve(&mut volley, allowed, &mut budget);
            }
            Some(volley)
        })
    }

    /// Runs `work` within the request's limit.
    fn think<T>(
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
        let outcome = work(self, &belief, effort);
        self.belief = Some(belief);
        outcome
    }

    pub(super) fn threads(&self) -> Threads {
        Threads::up_to(self.options.threads, self.host)
    }

    /// After a change to what the belief rests on. Level 9 forms the new one at once, because a
    /// profile or a large board takes longer than a short `go` has.
    pub(super) fn renew_belief(&mut self) {
        self.belief = None;
        self.prepare_belief();
    }

    pub(super) fn prepare_belief(&mut self) {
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
        let prior = Belief::new(&self.rules, self.options.prior, &mut self.solver);
        match self.opponents.profile() {
            Some(profile) => learnt_belief(profile, &self.rules, prior, &mut self.solver),
            None => prior,
        }
    }
}
