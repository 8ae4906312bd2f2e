use crate::engine::rules::{Observations, Rules, Ship, Touch};
use crate::engine::solver::{Budget, OutOfBudget, PlacementMap, Problem, Solver, Tally};

/// One way in which the opponent may place ships.
#[derive(Clone)]
pub(crate) struct Model {
    pub weights: PlacementMap,
    pub touch: Touch,
    /// Its chance before the first shot.
    pub share: f64,
    /// The estimated total weight of its layouts.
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
        let unlimited = &mut Budget::new(u64::MAX);
        let tally = solver
            .estimate(&Problem::empty_board(rules), &weights, unlimited)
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

    /// The chance that this is the opponent's way, and that it gave one of layouts that weigh
    /// `weight` in all.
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
