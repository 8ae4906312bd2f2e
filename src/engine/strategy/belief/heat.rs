//! The chance of each placement under a belief, with the care that a heat map deserves.

use super::mixture::Belief;
use super::model::Model;
use super::odds::Evidence;
use crate::engine::host::Threads;
use crate::engine::rules::{Observations, Preset};
use crate::engine::solver::{
    Budget, Count, Interrupt, MILLISECOND, OutOfBudget, PlacementMap, Problem, Sample, Solver,
    Tally, sample,
};

/// These three keep a heat map within two seconds, also where a step takes half as long again.
const EXACT_STEPS: u64 = 900 * MILLISECOND;
const ESTIMATE_STEPS: u64 = 50 * MILLISECOND;
const SAMPLE_STEPS: u64 = 250 * MILLISECOND;
/// The presets are promised an exact count, also under a mixture.
const PRESET_EXACT_STEPS: u64 = 2200 * MILLISECOND;

/// How far a heat map can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Precision {
    /// Every layout was counted.
    #[non_exhaustive]
    Exact {
        /// How many layouts fit, ships of equal length being interchangeable unless they have names.
        layouts: Count,
    },
    /// There were too many to count.
    #[non_exhaustive]
    Sampled {
        /// How many layouts were looked at.
        samples: u64,
        /// The largest standard error of any cell's chance.
        error: f64,
    },
}

impl Belief {
    /// Exact if that can be had at all, and otherwise sampled. `None` if no layout was found.
    pub fn heat_map(
        &self,
        evidence: Evidence,
        threads: Threads,
        solver: &mut Solver,
        stop: Interrupt,
    ) -> Option<(PlacementMap, Precision)> {
        let budget = &mut Budget::new(self.steps_for_a_count()).with_interrupt(stop);
        match self.count_all_models(evidence.seen, solver, budget) {
            Ok((tallies, layouts)) => Some((self.blend(tallies)?, Precision::Exact { layouts })),
            Err(OutOfBudget) => {
                // A count that gives up early leaves more time for sampling.
                let for_sampling = budget.renewed(SAMPLE_STEPS + budget.steps() / 3);
                let shares = self.estimated_shares(
                    evidence.seen,
                    solver,
                    &mut budget.renewed(ESTIMATE_STEPS),
                );
                self.sample_models(evidence, &shares, &for_sampling, threads)
            }
        }
    }

    /// What all the models together may take.
    pub(super) fn steps_for_a_count(&self) -> u64 {
        let is_a_preset = self.rules.is_basic() && Preset::with_layouts_of(&self.rules).is_some();
        if is_a_preset {
            PRESET_EXACT_STEPS
        } else {
            EXACT_STEPS
        }
    }

    /// An exact tally for each model, and the number of layouts.
    fn count_all_models(
        &self,
        seen: &Observations,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<(Vec<Tally>, Count), OutOfBudget> {
        let problem = Problem::new(seen);
        let (uniform_tally, mut layouts) = solver.count(&problem, budget)?;
        for factor in problem.numbering_factors {
            layouts.multiply(factor);
        }
        if self.is_uniform {
            return Ok((vec![uniform_tally], layouts));
        }
        let mut tallies = Vec::new();
        for model in &self.models {
            tallies.push(if model.is_uniform_under(&self.rules) {
                uniform_tally.clone()
            } else {
                solver.exact(&model.problem(seen), &model.weights, budget)?
            });
        }
        Ok((tallies, layouts))
    }

    /// Each model gets its share of the `budget`. A model that gives no sample within it is left out.
    fn sample_models(
        &self,
        evidence: Evidence,
        shares: &[f64],
        budget: &Budget,
        threads: Threads,
    ) -> Option<(PlacementMap, Precision)> {
        let mut parts: Vec<(f64, &Model, Sample)> = Vec::new();
        let mut samples = 0;
        for (model, &share) in self.models.iter().zip(shares) {
            let problem = model.problem(evidence.seen);
            let budget = &mut budget.renewed((budget.steps() as f64 * share) as u64);
            // The samples so far serve as a seed, so that no two models use the same one.
            if let Some(sampled) = sample(
                &problem,
                &model.weights,
                evidence.witness,
                samples,
                threads,
                budget,
            ) {
                samples += sampled.layouts;
                parts.push((share, model, sampled));
            }
        }
        // Samples that know their weights know them better than the estimates did.
        if parts.iter().all(|(.., sampled)| sampled.weight.is_some()) {
            for (share, model, sampled) in &mut parts {
                *share = model.joint_chance(sampled.weight?);
            }
        }

        let all_shares: f64 = parts.iter().map(|(share, ..)| share).sum();
        let mut mass = PlacementMap::zeros(&self.rules);
        let mut variance = 0.0;
        for (share, _, sampled) in &parts {
            let part = share / all_shares;
            mass.add_scaled(&sampled.mass, part);
            variance += part * part * sampled.error * sampled.error;
        }
        let error = variance.sqrt();
        (samples > 0).then_some((mass, Precision::Sampled { samples, error }))
    }
}
