//! The chance of each placement under a belief, quickly enough for play.

use super::mixture::Belief;
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Observations, Ship};
use crate::engine::solver::{
    Budget, MILLISECOND, OutOfBudget, PlacementMap, Problem, Solver, SystematicSample, Tally,
    WeightedLayout, draw_many, sample,
};

/// All the estimates for one position may take this long; beyond it the sampler does better.
const ESTIMATE_STEPS: u64 = 20 * MILLISECOND;
/// In play, a model with less of the evidence than this is not worth counting exactly.
const MAJOR_SHARE: f64 = 0.25;

/// What is known of the opponent's fleet in this game.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub seen: &'a Observations,
    /// A made-up layout that fits the answers, or nothing if none is known.
    pub witness: &'a [Ship],
}

impl Belief {
    /// Where no clock forbids it, play takes this long rather than go without chances.
    pub const PATIENT_STEPS: u64 = 22 * MILLISECOND;

    /// For play: exact as far as `budget` reaches, else estimated, else sampled. Getting any
    /// chances at all is paid from `for_any`, which may be the larger.
    pub fn mass(
        &self,
        evidence: Evidence,
        threads: Threads,
        solver: &mut Solver,
        for_any: &mut Budget,
        budget: &mut Budget,
    ) -> Option<PlacementMap> {
        let seen = evidence.seen;
        let allowance = for_any.steps();
        let estimates = for_any.at_most(allowance.min(ESTIMATE_STEPS), |budget| {
            self.affordable_estimates(seen, solver, budget)
        });
        // An estimate that comes from a sample may have missed every layout.
        let is_sound = |tallies: &Vec<Tally>| seen.in_doubt().is_empty() || tallies[0].weight > 0.0;
        let Some(mut tallies) = estimates.ok().filter(is_sound) else {
            return self.mass_without_estimate(evidence, threads, solver, for_any);
        };
        let estimates_are_exact = seen.most_afloat() <= 2 && seen.in_doubt().is_empty();
        // A count has to lay ships on the hits in all the ways that an estimate does.
        let least_to_refine = if seen.in_doubt().is_empty() {
            (allowance - for_any.steps()) / tallies.len() as u64
        } else {
            0
        };
        if !estimates_are_exact && budget.steps() > least_to_refine {
            self.refine_major_models(seen, &mut tallies, solver, budget)?;
        }
        self.blend(tallies)
    }

    /// For every model, or if that would take too long, for the first.
    fn affordable_estimates(
        &self,
        seen: &Observations,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<Vec<Tally>, OutOfBudget> {
        let steps = budget.steps();
        let mut tallies = vec![self.models[0].estimate(seen, solver, budget)?];
        let steps_for_each = steps - budget.steps();
        if steps_for_each * self.models.len() as u64 <= steps {
            let others = self.models[1..].iter();
            let others = others.map(|model| model.estimate(seen, solver, budget));
            tallies.extend(others.collect::<Result<Vec<_>, _>>().unwrap_or_default());
        }
        Ok(tallies)
    }

    /// For rollouts: the exact chances, and at `most` so many layouts that stand for all. `None` if
    /// one sweep cannot give them, or the estimate shows that it `is_worth` nothing.
    pub fn count_and_sample(
        &self,
        seen: &Observations,
        most: usize,
        is_worth: impl Fn(&Tally) -> bool,
        solver: &mut Solver,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Option<(PlacementMap, SystematicSample)> {
        let [model] = &self.models[..] else {
            return None;
        };
        let problem = &model.problem(seen);
        let estimate = |budget: &mut Budget| solver.estimate(problem, &model.weights, budget);
        if let Ok(estimate) = budget.at_most(budget.steps() / 8, estimate)
            && !is_worth(&estimate)
        {
            return None;
        }
        let (tally, sample) =
            solver.count_and_sample(problem, &model.weights, most, random, budget)?;
        Some((tally.mass, sample))
    }

    /// Under the first model. Many scattered hits defeat the estimate, but on a small board not the
    /// count.
    fn mass_without_estimate(
        &self,
        Evidence { seen, witness }: Evidence,
        threads: Threads,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Option<PlacementMap> {
        budget.check().ok()?;
        let problem = &Problem::new(seen);
        let weights = &self.models[0].weights;
        let count = |budget: &mut Budget| solver.exact(problem, weights, budget);
        if problem.demand.is_none()
            && let Ok(tally) = budget.at_most(budget.steps() / 5 * 2, count)
            && tally.weight > 0.0
        {
            return Some(tally.mass);
        }
        budget.check().ok()?;
        Some(sample(problem, weights, witness, 0, threads, budget)?.mass)
    }

    /// Puts better chances in the place of those estimates that matter most. `None` if no model has
    /// a layout.
    fn refine_major_models(
        &self,
        seen: &Observations,
        estimates: &mut [Tally],
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Option<()> {
        let shares = self.shares_given(estimates)?;
        for (index, model) in self.models.iter().enumerate().take(estimates.len()) {
            if shares[index] > MAJOR_SHARE
                && let Ok(refined) = solver.refine(&model.problem(seen), &model.weights, budget)
            {
                // Estimates err alike, so their weights stay the fairer measure between models.
                let weight = if refined.weight > 0.0 {
                    estimates[index].weight
                } else {
                    0.0
                };
                estimates[index] = Tally {
                    weight,
                    mass: refined.mass,
                };
            }
        }
        Some(())
    }

    /// For play: whole layouts whose weights sum to one. `None` if none was found.
    pub fn sample(
        &self,
        seen: &Observations,
        solver: &mut Solver,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Option<Vec<WeightedLayout>> {
        let shares = self.estimated_shares(seen, solver, &mut budget.renewed(ESTIMATE_STEPS));
        self.sample_with(&shares, seen, random, budget)
    }

    /// The same, given each model's chance.
    pub(super) fn sample_with(
        &self,
        shares: &[f64],
        seen: &Observations,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Option<Vec<WeightedLayout>> {
        let steps = budget.steps() as f64;
        let mut layouts = Vec::new();
        let mut drawn_share = 0.0;
        for (model, &share) in self.models.iter().zip(shares) {
            let draw = |budget: &mut Budget| {
                draw_many(&model.problem(seen), &model.weights, random, budget)
            };
            let mut drawn = budget
                .at_most((steps * share) as u64, draw)
                .unwrap_or_default();
            let weight: f64 = drawn.iter().map(|layout| layout.weight).sum();
            if weight.is_normal() {
                drawn
                    .iter_mut()
                    .for_each(|layout| layout.weight *= share / weight);
                layouts.append(&mut drawn);
                drawn_share += share;
            }
        }
        for layout in &mut layouts {
            layout.weight /= drawn_share;
        }
        (!layouts.is_empty()).then_some(layouts)
    }

    /// Each model's chance. Where even an estimate is out of reach, the first model has it all.
    pub(super) fn estimated_shares(
        &self,
        seen: &Observations,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Vec<f64> {
        if self.is_mixture()
            && let Ok(tallies) = self.estimates(seen, solver, budget)
            && let Some(shares) = self.shares_given(&tallies)
        {
            return shares;
        }
        vec![1.0]
    }
}
