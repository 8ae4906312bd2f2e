//! Whole fleets that fit what was seen, drawn by their chances under a belief.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::mixture::Belief;
use crate::engine::host::Random;
use crate::engine::rules::{Observations, Ship};
use crate::engine::solver::{Budget, Draws, MILLISECOND, Problem, RandomLayouts, Solver};

/// For each layout, where plain rejection is tried.
const REJECTION_STEPS: u64 = MILLISECOND / 50;
/// For the last ships of all the layouts that a count has drawn.
const COMPLETION_STEPS: u64 = 500 * MILLISECOND;
/// For one weighted sample. Each further try, after one that found nothing, has four times as much.
const SAMPLE_STEPS: u64 = 7 * MILLISECOND;
const TRIES: u32 = 4;
/// The layouts of one sample have some ships in common, so each gives only a part.
const MOST_SAMPLES: usize = 20;

impl Belief {
    /// So many layouts, which are independent wherever a heat map is exact. `None` if none was found.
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

    /// It is quick on open water, also where there is too much of that to count.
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
            // Dearer samples give more each, which bounds the time for all.
            let wanted = count.div_ceil(MOST_SAMPLES) << (2 * failures);
            let indices = WeightedIndex::new(sample.iter().map(|layout| layout.weight)).ok()?;
            for _ in 0..wanted.min(count - layouts.len()) {
                layouts.push(sample[random.sample(&indices)].ships.clone());
            }
        }
        (layouts.len() == count).then_some(layouts)
    }
}
