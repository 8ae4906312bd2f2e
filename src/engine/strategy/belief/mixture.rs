//! A belief is a small mixture of models, which the evidence weighs against each other.

use crate::engine::rules::{Observations, Rules, Ship, Touch};
use crate::engine::solver::{
    Budget, MILLISECOND, OutOfBudget, PlacementMap, Problem, Solver, Tally,
};
use crate::engine::strategy::habits;
use crate::engine::text::named_enum;

/// The share of the common habits in the robust prior. Guarding against the hardest fleets comes
/// first; the evidence soon exposes the common habits.
const ROBUST_COMMON_SHARE: f64 = 0.5;

/// Enough to weigh a model of any straight ships. Dozens of different shapes take longer.
const STEPS_TO_WEIGH: u64 = 50 * MILLISECOND;

named_enum! {
    /// The habits that the engine assumes before it has learnt any.
    #[non_exhaustive]
    pub enum Prior {
        /// No habits: level 9 draws lots, so that no fleet does much better than any other. The
        /// odds that it states are those of `Uniform`.
        Auto = "auto",
        /// Every layout is equally likely.
        Uniform = "uniform",
        /// The habits of people.
        Human = "human",
        /// A mixture, which the results weigh during the game.
        Robust = "robust",
        /// The habits of an opponent who hides from the odds.
        Hidden = "hidden",
    }
}

/// A weighted mixture of models. The first model allows every legal layout, so no position is ever
/// beyond belief.
#[derive(Clone)]
pub(crate) struct Belief {
    pub(super) rules: Rules,
    pub models: Vec<Model>,
    /// Whether the belief is known to take all layouts for equally likely, which saves a count.
    pub is_uniform: bool,
}

impl Belief {
    pub fn single(rules: &Rules, weights: PlacementMap) -> Belief {
        Belief {
            rules: *rules,
            models: vec![Model::only(rules, weights)],
            is_uniform: false,
        }
    }

    pub fn uniform(rules: &Rules) -> Belief {
        Belief {
            is_uniform: true,
            ..Belief::single(rules, PlacementMap::ones(rules))
        }
    }

    pub fn new(rules: &Rules, prior: Prior, solver: &mut Solver) -> Belief {
        let hidden = || Belief::single(rules, habits::hidden(rules));
        match prior {
            Prior::Auto | Prior::Uniform => Belief::uniform(rules),
            Prior::Human => Belief::single(rules, habits::human(rules)),
            Prior::Hidden => hidden(),
            Prior::Robust => hidden().with_common_habits(ROBUST_COMMON_SHARE, solver),
        }
    }

    /// Gives `share` of the belief to the habits that players commonly have, in equal parts. The
    /// belief stays as it is on a board so crowded that its own first model cannot be weighed.
    pub fn with_common_habits(self, share: f64, solver: &mut Solver) -> Belief {
        let rules = self.rules;
        let mut models = Vec::new();
        for own in &self.models {
            let own_share = own.share * (1.0 - share);
            models.extend(Model::new(
                rules.with_touch(own.touch),
                own.weights.clone(),
                own_share,
                solver,
            ));
            if models.is_empty() {
                return self;
            }
        }
        let habits = common_habits(&rules);
        let each = share / habits.len() as f64;
        for (weights, touch) in habits {
            models.extend(Model::new(rules.with_touch(touch), weights, each, solver));
        }
        Belief {
            rules,
            models,
            is_uniform: false,
        }
    }

    /// The belief with other `weights` for its first model, if that model can be weighed with them.
    pub fn with_first_model(&self, weights: PlacementMap, solver: &mut Solver) -> Belief {
        let mut belief = self.clone();
        if let Some(model) = Model::new(self.rules, weights, self.models[0].share, solver) {
            belief.models[0] = model;
        }
        belief
    }

    pub fn is_mixture(&self) -> bool {
        self.models.len() > 1
    }

    /// The relative chance of a whole layout.
    pub fn chance_of(&self, layout: &[Ship]) -> f64 {
        self.models
            .iter()
            .map(|model| model.joint_chance(model.weight_of(layout)))
            .sum()
    }

    /// A quick tally for each model.
    pub fn estimates(
        &self,
        seen: &Observations,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<Vec<Tally>, OutOfBudget> {
        let estimate = |model: &Model| model.estimate(seen, solver, budget);
        self.models.iter().map(estimate).collect()
    }

    /// Each model's chance given its tally, or `None` if no model has a layout.
    pub fn shares_given(&self, tallies: &[Tally]) -> Option<Vec<f64>> {
        self.shares(tallies.iter().map(|tally| tally.weight))
    }

    /// Each model's chance given the true layout, or `None` if none of them allows it.
    pub fn shares_given_layout(&self, layout: &[Ship]) -> Option<Vec<f64>> {
        self.shares(self.models.iter().map(|model| model.weight_of(layout)))
    }

    pub(super) fn shares(&self, weights: impl Iterator<Item = f64>) -> Option<Vec<f64>> {
        let models = self.models.iter().zip(weights);
        let joint: Vec<f64> = models
            .map(|(model, weight)| model.joint_chance(weight))
            .collect();
        let total: f64 = joint.iter().sum();
        total
            .is_normal()
            .then(|| joint.iter().map(|joint| joint / total).collect())
    }

    /// The chance of each placement, from a tally for each model.
    pub fn blend(&self, mut tallies: Vec<Tally>) -> Option<PlacementMap> {
        let mut shares = self.shares_given(&tallies)?;
        let mut mass = tallies.pop()?.mass;
        mass.scale(shares.pop()?);
        for (tally, share) in tallies.iter().zip(shares) {
            mass.add_scaled(&tally.mass, share);
        }
        Some(mass)
    }
}

/// The habits that players commonly have, each as its weights and the touch rule that it keeps to.
fn common_habits(rules: &Rules) -> Vec<(PlacementMap, Touch)> {
    let touch = rules.touch();
    let mut common = vec![
        (PlacementMap::ones(rules), touch),
        (habits::human(rules), touch),
        (habits::border(rules), touch),
        (habits::central(rules), touch),
    ];
    if touch != Touch::None {
        common.push((PlacementMap::ones(rules), Touch::None));
    }
    if touch == Touch::Any {
        common.extend(habits::crowds(rules).map(|weights| (weights, touch)));
    }
    common
}

/// One way in which the opponent may place ships.
#[derive(Clone)]
pub(crate) struct Model {
    pub weights: PlacementMap,
    pub touch: Touch,
    /// The model's chance before the first shot.
    pub share: f64,
    /// The estimated total weight of the model's layouts.
    total: f64,
}

impl Model {
    /// A model that has no rival, and so needs no total.
    pub fn only(rules: &Rules, weights: PlacementMap) -> Model {
        Model {
            weights,
            touch: rules.touch(),
            share: 1.0,
            total: 1.0,
        }
    }

    /// A model of an opponent who keeps to `rules`. `None` if the fleet plainly cannot be placed in
    /// this way.
    pub fn new(
        rules: Rules,
        weights: PlacementMap,
        share: f64,
        solver: &mut Solver,
    ) -> Option<Model> {
        let budget = &mut Budget::new(STEPS_TO_WEIGH);
        let tally = solver
            .estimate(&Problem::empty_board(rules), &weights, budget)
            .ok()?;
        let model = Model {
            weights,
            touch: rules.touch(),
            share,
            total: tally.weight,
        };
        model.total.is_normal().then_some(model)
    }

    pub fn problem(&self, seen: &Observations) -> Problem {
        Problem::assuming(seen, self.touch)
    }

    pub fn is_uniform_under(&self, rules: &Rules) -> bool {
        let mut placements = rules.all_placements();
        self.touch == rules.touch() && placements.all(|ship| self.weights[ship] == 1.0)
    }

    pub fn estimate(
        &self,
        seen: &Observations,
        solver: &mut Solver,
        budget: &mut Budget,
    ) -> Result<Tally, OutOfBudget> {
        solver.estimate(&self.problem(seen), &self.weights, budget)
    }

    /// The chance that this model is the opponent's way, and that it gave one of some layouts that
    /// weigh `weight` in all.
    pub fn joint_chance(&self, weight: f64) -> f64 {
        self.share * (weight / self.total)
    }

    pub fn weight_of(&self, layout: &[Ship]) -> f64 {
        let is_apart = |at: usize| {
            layout[..at]
                .iter()
                .all(|earlier| !earlier.clashes(layout[at], self.touch))
        };
        if (0..layout.len()).all(is_apart) {
            self.weights.product(layout)
        } else {
            0.0
        }
    }
}
