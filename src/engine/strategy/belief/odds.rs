//! What follows from a belief and the results: quick odds for play, careful odds for a heat map,
//! and whole fleets that are drawn by their chances.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::mixture::{Belief, Model};
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Observations, Preset, Ship};
use crate::engine::solver::{
    Budget, Count, Draws, Interrupt, MILLISECOND, OutOfBudget, PlacementMap, Problem,
    RandomLayouts, Sample, Solver, SystematicSample, Tally, WeightedLayout, draw_many, sample,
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

    /// The chance of each placement, for play: exact as far as `budget` reaches, else estimated,
    /// else sampled. Getting any chances at all is paid from `for_any`, which may be the larger
    /// budget.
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

    /// An estimate for every model, or if that would take too long, for the first model only.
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
    /// one sweep cannot give them, or `is_worth` rejects the estimate.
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

    /// The chance of each placement under the first model, counted or sampled. Many scattered hits
    /// defeat the estimate, but on a small board not the count.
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

    /// As [`sample`](Belief::sample), given each model's chance.
    fn sample_with(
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
    fn estimated_shares(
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

/// These three budgets keep a heat map within two seconds, also where a step takes half as long
/// again.
const EXACT_STEPS: u64 = 900 * MILLISECOND;
const HEAT_MAP_ESTIMATE_STEPS: u64 = 50 * MILLISECOND;
const HEAT_MAP_SAMPLE_STEPS: u64 = 250 * MILLISECOND;
/// The presets are promised an exact count, also under a mixture.
const PRESET_EXACT_STEPS: u64 = 2200 * MILLISECOND;

/// How far a heat map can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Precision {
    /// Every layout was counted.
    #[non_exhaustive]
    Exact {
        /// How many layouts fit, ships of equal length being interchangeable unless they have
        /// names.
        layouts: Count,
    },
    /// There were too many layouts to count.
    #[non_exhaustive]
    Sampled {
        /// How many layouts were looked at.
        samples: u64,
        /// The largest standard error of any cell's chance.
        error: f64,
    },
}

impl Belief {
    /// The chance of each placement: exact if a count can be had at all, and otherwise sampled.
    /// `None` if no layout was found.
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
                let for_sampling = budget.renewed(HEAT_MAP_SAMPLE_STEPS + budget.steps() / 3);
                let shares = self.estimated_shares(
                    evidence.seen,
                    solver,
                    &mut budget.renewed(HEAT_MAP_ESTIMATE_STEPS),
                );
                self.sample_models(evidence, &shares, &for_sampling, threads)
            }
        }
    }

    /// The steps that the counts of all the models may take together.
    fn steps_for_a_count(&self) -> u64 {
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

    /// Samples each model on its share of the `budget`. A model that gives no sample within that
    /// share is left out.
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
            // The samples so far serve as a seed, so that no two models use the same seed.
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

/// The steps for each layout, where plain rejection is tried.
const REJECTION_STEPS: u64 = MILLISECOND / 50;
/// The steps for the last ships of all the layouts that a count has drawn.
const COMPLETION_STEPS: u64 = 500 * MILLISECOND;
/// The steps for one weighted sample. After a try that found nothing, the next has four times as
/// many.
const SAMPLE_STEPS: u64 = 7 * MILLISECOND;
const TRIES: u32 = 4;
/// The layouts of one sample have some ships in common, so each sample gives only a part of the
/// layouts that are wanted.
const MOST_SAMPLES: usize = 20;

impl Belief {
    /// Draws `count` layouts, which are independent wherever a heat map is exact. `None` if none
    /// was found.
    pub fn draw(
        &self,
        count: usize,
        seen: &Observations,
        solver: &mut Solver,
        random: &mut Random,
    ) -> Option<Vec<Vec<Ship>>> {
        self.draw_by_rejection(count, seen, random)
            .or_else(|| self.draw_by_counting(count, seen, solver, random))
            .or_else(|| self.draw_from_samples(count, seen, solver, random))
    }

    /// Rejection is quick on open water, even where there is too much water to count.
    fn draw_by_rejection(
        &self,
        count: usize,
        seen: &Observations,
        random: &mut Random,
    ) -> Option<Vec<Vec<Ship>>> {
        let problem = Problem::new(seen);
        if self.is_mixture() || !problem.room.open.is_empty() || problem.demand.is_some() {
            return None;
        }
        let layouts = RandomLayouts::new(&problem, self.models[0].weights.clone());
        let budget = &mut Budget::new(MILLISECOND + REJECTION_STEPS * count as u64);
        let draw = |_| layouts.by_rejection(random, budget).ok();
        (0..count).map(draw).collect()
    }

    fn draw_by_counting(
        &self,
        count: usize,
        seen: &Observations,
        solver: &mut Solver,
        random: &mut Random,
    ) -> Option<Vec<Vec<Ship>>> {
        let budget = &mut Budget::new(self.steps_for_a_count());
        let mut by_model = Vec::new();
        for model in &self.models {
            let problem = model.problem(seen);
            by_model
                .push(Draws::new(count, &problem, &model.weights, solver, random, budget).ok()?);
        }
        let shares = self.shares(by_model.iter().map(|draws| draws.weight))?;
        let models = WeightedIndex::new(shares).ok()?;
        let budget = &mut Budget::new(COMPLETION_STEPS);
        let draw = |_| {
            by_model[random.sample(&models)]
                .take(solver, random, budget)
                .ok()
        };
        (0..count).map(draw).collect()
    }

    fn draw_from_samples(
        &self,
        count: usize,
        seen: &Observations,
        solver: &mut Solver,
        random: &mut Random,
    ) -> Option<Vec<Vec<Ship>>> {
        let shares = self.estimated_shares(seen, solver, &mut Budget::new(SAMPLE_STEPS));
        let mut layouts = Vec::new();
        let mut failures = 0;
        while layouts.len() < count && failures < TRIES {
            let budget = &mut Budget::new(SAMPLE_STEPS << (2 * failures));
            let Some(sample) = self.sample_with(&shares, seen, random, budget) else {
                failures += 1;
                continue;
            };
            // Dearer samples give more layouts each, which bounds the time for all.
            let wanted = count.div_ceil(MOST_SAMPLES) << (2 * failures);
            let indices = WeightedIndex::new(sample.iter().map(|layout| layout.weight)).ok()?;
            for _ in 0..wanted.min(count - layouts.len()) {
                layouts.push(sample[random.sample(&indices)].ships.clone());
            }
        }
        (layouts.len() == count).then_some(layouts)
    }
}
