//! Level 9's thinking about one position, under the engine's belief and threads.

use super::engine::Engine;
use super::request::ShotRequest;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Bitboard, Observations};
use crate::engine::solver::Budget;
use crate::engine::strategy::{Belief, Decision, Effort, learnt_belief};

impl Engine {
    /// About the real position, unless another is `supposed`.
    pub(super) fn decide(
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
