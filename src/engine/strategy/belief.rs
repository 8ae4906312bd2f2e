//! What the shooter assumes about the opponent's habits: a small mixture of weighted models.

use super::habits;
use crate::engine::rules::{Fleet, Observations, Rules, Ship, Touch};
use crate::engine::solver::{
    Budget, Count, MILLISECOND, OutOfBudget, PlacementMap, Problem, Solver, Tally, sample,
};

/// All the estimates for one position may take this long; beyond it the sampler does better.
const ESTIMATE_STEPS: u64 = 25 * MILLISECOND;
const PLAY_SAMPLE_STEPS: u64 = 100 * MILLISECOND;
const HEAT_MAP_EXACT_STEPS: u64 = 2200 * MILLISECOND;
const HEAT_MAP_SAMPLE_STEPS: u64 = 500 * MILLISECOND;
/// In play, a model with less of the evidence than this is not worth counting exactly.
const MAJOR_SHARE: f64 = 0.25;

/// The habits that the engine assumes before it has learnt any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prior {
    Uniform,
    Human,
    Robust,
    Hidden,
}

impl Prior {
    pub const NAMES: [(&str, Prior); 4] = [
        ("uniform", Prior::Uniform),
        ("human", Prior::Human),
        ("robust", Prior::Robust),
        ("hidden", Prior::Hidden),
    ];
}

/// How far a heat map can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Precision {
    /// Every layout was counted.
    #[non_exhaustive]
    Exact {
        /// How many layouts fit, ships of equal length being interchangeable.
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

/// One way in which the opponent may place ships.
#[derive(Clone)]
pub(super) struct Model {
    pub weights: PlacementMap,
    pub touch: Touch,
    /// Its chance before the first shot.
    pub share: f64,
    /// The estimated total weight of its layouts.
    total: f64,
}

impl Model {
    /// `None` if the fleet plainly cannot be placed in this way.
    pub fn new(
        rules: &Rules,
        weights: PlacementMap,
        touch: Touch,
        share: f64,
        solver: &mut Solver,
    ) -> Option<Model> {
        let empty = Problem::completing(&Fleet::empty(rules.with_touch(touch)));
        let total = solver
            .estimate(&empty, &weights, &mut Budget::new(u64::MAX))
            .ok()?
            .weight;
        total.is_normal().then_some(Model {
            weights,
            touch,
            share,
            total,
        })
    }

    /// The model's chance of layouts that weigh `weight` in all.
    pub fn chance(&self, weight: f64) -> f64 {
        weight / self.total
    }

    pub fn weight_of(&self, layout: &[Ship]) -> f64 {
        let apart = |at: usize| {
            layout[..at]
                .iter()
                .all(|other| !other.clashes(layout[at], self.touch))
        };
        if (0..layout.len()).all(apart) {
            self.weights.product(layout)
        } else {
            0.0
        }
    }
}

/// The first model allows every legal layout, so no position is ever beyond belief.
#[derive(Clone)]
pub(crate) struct Belief {
    rules: Rules,
    pub(super) models: Vec<Model>,
}

impl Belief {
    pub fn single(rules: &Rules, weights: PlacementMap) -> Belief {
        Belief {
            rules: *rules,
            models: vec![Model {
                weights,
                touch: rules.touch(),
                share: 1.0,
                total: 1.0,
            }],
        }
    }

    pub fn new(rules: &Rules, prior: Prior, solver: &mut Solver) -> Belief {
        let weights = match prior {
            Prior::Uniform => PlacementMap::ones(rules),
            Prior::Human => habits::human(rules),
            Prior::Hidden | Prior::Robust => habits::hidden(rules),
        };
        let belief = Belief::single(rules, weights);
        // Guarding against the hardest fleets comes first; the evidence soon exposes the others.
        if prior == Prior::Robust {
            belief.with_common_habits(0.5, solver)
        } else {
            belief
        }
    }

    /// Gives `share` of the belief to the habits that players commonly have, in equal parts.
    pub(super) fn with_common_habits(self, share: f64, solver: &mut Solver) -> Belief {
        let (rules, touch) = (self.rules, self.rules.touch());
        let plain = [
            PlacementMap::ones,
            habits::human,
            habits::border,
            habits::central,
        ]
        .map(|weights| (weights(&rules), touch));
        let apart = (touch != Touch::None).then(|| (PlacementMap::ones(&rules), Touch::None));
        let crowds = (touch == Touch::Any)
            .then(|| habits::crowds(&rules))
            .into_iter()
            .flatten();
        let habits: Vec<_> = plain
            .into_iter()
            .chain(apart)
            .chain(crowds.map(|weights| (weights, touch)))
            .collect();
        let each = share / habits.len() as f64;
        let own = self.models.iter().map(|model| {
            (
                model.weights.clone(),
                model.touch,
                model.share * (1.0 - share),
            )
        });
        let all = own.chain(
            habits
                .into_iter()
                .map(|(weights, touch)| (weights, touch, each)),
        );
        let models: Vec<_> = all
            .map(|(weights, touch, share)| Model::new(&rules, weights, touch, share, solver))
            .collect();
        if models[0].is_some() {
            Belief {
                rules,
                models: models.into_iter().flatten().collect(),
            }
        } else {
            self
        }
    }

    pub fn is_mixture(&self) -> bool {
        self.models.len() > 1
    }

    /// The relative chance of a whole layout.
    pub fn chance_of(&self, layout: &[Ship]) -> f64 {
        self.models
            .iter()
            .map(|model| model.share * model.chance(model.weight_of(layout)))
            .sum()
    }

    fn problems(&self, seen: &Observations) -> Vec<Problem> {
        self.models
            .iter()
            .map(|model| Problem::assuming(seen, model.touch))
            .collect()
    }

    pub(super) fn estimates(
        &self,
        seen: &Observations,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<Vec<Tally>, OutOfBudget> {
        let estimate =
            |(model, problem): (&Model, Problem)| solver.estimate(&problem, &model.weights, budget);
        self.models
            .iter()
            .zip(self.problems(seen))
            .map(estimate)
            .collect()
    }

    /// Each model's chance given its tally, or `None` if no model has a layout.
    pub(super) fn shares(&self, weights: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
        let joint: Vec<f64> = self
            .models
            .iter()
            .zip(weights)
            .map(|(model, weight)| model.share * model.chance(weight))
            .collect();
        let total: f64 = joint.iter().sum();
        total
            .is_normal()
            .then(|| joint.iter().map(|joint| joint / total).collect())
    }

    pub(super) fn blend(&self, mut tallies: Vec<Tally>) -> Option<PlacementMap> {
        let shares = self.shares(tallies.iter().map(|tally| tally.weight))?;
        let mut mass = tallies.pop()?.mass;
        mass.scale(shares[tallies.len()]);
        tallies
            .iter()
            .zip(shares)
            .for_each(|(tally, share)| mass.add_scaled(&tally.mass, share));
        Some(mass)
    }

    /// The chance of each placement, for play: exact as far as `budget` reaches, else estimated,
    /// else sampled. Only the exact counts are charged to `budget`. `known` is one layout, or empty.
    pub fn mass(
        &self,
        seen: &Observations,
        known: &[Ship],
        threads: usize,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Option<PlacementMap> {
        let Ok(mut tallies) = self.estimates(seen, solver, &mut budget.renewed(ESTIMATE_STEPS))
        else {
            let sampled = sample(
                &Problem::new(seen),
                &self.models[0].weights,
                known,
                0,
                threads,
                &mut budget.renewed(PLAY_SAMPLE_STEPS),
            );
            return sampled.map(|sample| sample.mass);
        };
        let estimates_are_exact = seen.afloat_classes().map(|(_, count)| count).sum::<usize>() <= 2;
        if !estimates_are_exact && budget.steps() > 0 {
            let shares = self.shares(tallies.iter().map(|tally| tally.weight))?;
            for ((model, tally), _) in self
                .models
                .iter()
                .zip(&mut tallies)
                .zip(shares)
                .filter(|&(_, share)| share > MAJOR_SHARE)
            {
                if let Ok(exact) = solver.exact(
                    &Problem::assuming(seen, model.touch),
                    &model.weights,
                    budget,
                ) {
                    // Estimates err alike, so they stay the fairer measure between models.
                    *tally = Tally {
                        weight: if exact.weight > 0.0 {
                            tally.weight
                        } else {
                            0.0
                        },
                        mass: exact.mass,
                    };
                }
            }
        }
        self.blend(tallies)
    }

    /// The chance of each placement, exact if that can be had at all. `uniform` says that the
    /// belief is just that, which saves a second count.
    pub fn heat_map(
        &self,
        seen: &Observations,
        known: &[Ship],
        uniform: bool,
        threads: usize,
        solver: &mut Solver,
    ) -> Option<(PlacementMap, Precision)> {
        let (problems, budget) = (self.problems(seen), &mut Budget::new(HEAT_MAP_EXACT_STEPS));
        if let Ok((tally, layouts)) = solver.count(&problems[0], budget) {
            let exact =
                |(model, problem): (&Model, _)| solver.exact(problem, &model.weights, budget);
            let tallies = if uniform {
                Ok(vec![tally])
            } else {
                self.models.iter().zip(&problems).map(exact).collect()
            };
            if let Ok(tallies) = tallies {
                return Some((self.blend(tallies)?, Precision::Exact { layouts }));
            }
        }
        let steps = HEAT_MAP_SAMPLE_STEPS + budget.steps() / 3;
        let estimates = self
            .is_mixture()
            .then(|| {
                self.estimates(seen, solver, &mut Budget::new(4 * ESTIMATE_STEPS))
                    .ok()
            })
            .flatten();
        let shares = estimates
            .and_then(|tallies| self.shares(tallies.iter().map(|tally| tally.weight)))
            .unwrap_or(vec![1.0]);
        let (mut mass, mut samples, mut variance, mut sampled_share) =
            (PlacementMap::zeros(&self.rules), 0, 0.0, 0.0);
        for ((model, problem), share) in self.models.iter().zip(&problems).zip(shares) {
            let budget = &mut Budget::new((steps as f64 * share) as u64);
            if let Some(sample) = sample(problem, &model.weights, known, samples, threads, budget) {
                mass.add_scaled(&sample.mass, share);
                (samples, sampled_share) = (samples + sample.layouts, sampled_share + share);
                variance += share * share * sample.error * sample.error;
            }
        }
        mass.scale(1.0 / sampled_share);
        (samples > 0).then(|| {
            (
                mass,
                Precision::Sampled {
                    samples,
                    error: variance.sqrt() / sampled_share,
                },
            )
        })
    }
}
