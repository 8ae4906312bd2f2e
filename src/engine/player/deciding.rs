//! Level 9's thinking about one position, under the engine's belief and threads.

use super::engine::Engine;
use super::request::ShotRequest;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Bitboard, Cell, Observations, Salvo};
use crate::engine::solver::Budget;
use crate::engine::strategy::{
    Belief, Decision, Effort, LastVolleys, Prior, SafePlay, TOP_LEVEL, learnt_belief,
    most_informative_volley,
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
            let mut budget = effort.budget_for_one_thread();
            let seen = engine.attack.seen();
            let draw =
                |budget: &mut Budget| belief.sample(seen, &mut engine.solver, random, budget);
            let layouts = budget.at_most(budget.steps() / 2, draw)?;
            let mut volley =
                most_informative_volley(&layouts, seen, allowed, shots, random, &mut budget);
            // Where sinkings shrink the opponent's salvo, they count for more than a short game.
            if belief.is_uniform
                && seen.rules().salvo() != Salvo::Afloat
                && let Some(last_volleys) = LastVolleys::new(seen, &mut budget)
            {
                last_volleys.improve(&mut volley, allowed, &mut budget);
            }
            Some(volley)
        })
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

    pub(super) fn plays_safe(&self) -> bool {
        self.options.level == TOP_LEVEL && self.options.prior == Prior::Auto
    }

    /// Draws them if this game has none yet. Returns the shot, if the board is solved and nothing has
    /// been learnt.
    pub(super) fn draw_lots(&mut self, allowed: Bitboard, random: &mut Random) -> Option<Cell> {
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

    /// After a change to what the belief rests on. Level 9 forms the new one at once, because a
    /// profile or a large board takes longer than a short `go` has.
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
        let prior = self.options.prior;
        match self.opponents.profile() {
            Some(profile) => learnt_belief(profile, &self.rules, prior, &mut self.solver),
            None => Belief::new(&self.rules, prior, &mut self.solver),
        }
    }
}
