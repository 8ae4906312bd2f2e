//! Level 9: the solver's odds, then the fitted aim or on a crowded board rollouts, and a search
//! once few layouts are left.

use rand::seq::IndexedRandom;

use super::aim::{
    Aim, CellScore, Features, ROUNDING, has_shapes_and_singles_apart, is_crowded_and_touching,
    pick_best,
};
use super::belief::{Belief, Evidence};
use super::endgame::{Endgame, Solution};
use super::heads;
use super::rollout::{RolloutPlan, TriedShot, suits_rollouts};
use crate::engine::host::{Random, Threads};
use crate::engine::rules::{Bitboard, Cell, Observations};
use crate::engine::solver::{Budget, MILLISECOND, PlacementMap, Solver, list_layouts};
use crate::engine::text::named_enum;

/// A useful search costs at least this many steps times the square of the number of layouts.
const STEPS_PER_SQUARED_LAYOUT: u64 = 800;
/// The longest list of layouts that is searched, whatever the budget.
const MOST_LAYOUTS: u64 = 20_000;
/// The steps that getting any odds at all may take, however soon the clock asks for a shot.
const HURRIED_STEPS: u64 = MILLISECOND / 2;

/// How hard to think.
pub(crate) struct Effort<'a> {
    pub budget: Budget<'a>,
    pub threads: Threads,
    /// Whether the clock bounds the search, so that it need not repeat exactly.
    pub timed: bool,
    /// Whether the shots are going to be valued, and not only chosen.
    pub is_for_ranking: bool,
    /// A callback that hears of each depth that the search finishes.
    pub deepened: &'a (dyn Fn(Lookahead) + Sync),
}

impl<'a> Effort<'a> {
    /// The budget for work on a single thread. A budget on the clock counts the steps of all
    /// threads.
    pub fn budget_for_one_thread(&self) -> Budget<'a> {
        let threads = if self.timed { self.threads.count() } else { 1 };
        self.budget.renewed(self.budget.steps() / threads as u64)
    }
}

/// Level 9's shot, with what it takes to compare others with it.
pub(crate) struct Decision {
    best: Cell,
    /// The shots that are not counted as misses: the fewest hits that can end the game.
    hits_left: usize,
    /// Where ships have heads, what stands in for the value network's estimate.
    misses_with_heads: Option<f64>,
    has_volleys: bool,
    aim: &'static Aim,
    features: Features,
    scores: Vec<CellScore>,
    solution: Option<Solution>,
    tried: Vec<TriedShot>,
    /// The work that the decision took.
    pub steps: u64,
}

impl Decision {
    /// The choice of the fitted aim alone, on an estimate of the odds.
    pub fn at_a_glance(
        seen: &Observations,
        belief: &Belief,
        solver: &mut Solver,
        random: &mut Random,
    ) -> Option<Decision> {
        let evidence = Evidence { seen, witness: &[] };
        let effort = Effort {
            budget: Budget::new(0),
            threads: Threads::One,
            timed: false,
            is_for_ranking: false,
            deepened: &|_| (),
        };
        Decision::new(evidence, belief, seen.unshot(), solver, effort, random)
    }
    /// Chooses among `allowed`. `None` if no layout could be found to reason from.
    pub fn new(
        evidence: Evidence,
        belief: &Belief,
        allowed: Bitboard,
        solver: &mut Solver,
        effort: Effort,
        random: &mut Random,
    ) -> Option<Decision> {
        let Evidence { seen, witness } = evidence;
        let uses_rollouts = suits_rollouts(seen.rules());
        // The odds, the rollouts and the search each have a budget of their own.
        let for_odds = &mut effort.budget.clone();
        let for_rollouts = &mut effort.budget.clone();
        let for_search = &mut effort.budget.clone();
        let count_and_sample = uses_rollouts
            .then(|| RolloutPlan::prepare(seen, belief, allowed, solver, random, for_odds))
            .flatten();
        let (exact_mass, rollouts) = count_and_sample.unzip();
        let least_steps = if effort.timed {
            HURRIED_STEPS
        } else {
            Belief::PATIENT_STEPS
        };
        let for_any = &mut for_odds.renewed(for_odds.steps().max(least_steps));
        let granted = 3 * u128::from(effort.budget.steps()) + u128::from(for_any.steps());
        let any_mass = || belief.mass(evidence, effort.threads, solver, for_any, for_odds);
        let mass = match exact_mass.or_else(any_mass) {
            Some(mass) => mass,
            None if witness.is_empty() => return None,
            None => PlacementMap::of_layout(seen.rules(), witness),
        };
        let aim = Aim::for_rules(seen.rules());
        let features = Features::new(seen, &mass);
        // The aim was fitted on open water, and among crowded ships it is worse than none.
        let has_heads = seen.rules().has_heads();
        let scores = if has_heads {
            heads::scores_by_merit(&features, allowed)
        } else if uses_rollouts {
            CellScore::by_chance(&features, allowed)
        } else if is_crowded_and_touching(seen.rules()) {
            CellScore::among_touching_ships(&features, seen.rules(), allowed)
        } else if has_shapes_and_singles_apart(seen.rules()) {
            CellScore::by_thrift(seen, &mass, &features, allowed)
        } else {
            aim.scores(&features, allowed)
        };
        let mut best = pick_best(&scores, random)?;

        let is_in_doubt = (ROUNDING..1.0 - ROUNDING).contains(&features.chance(best));
        let solution = if has_heads {
            let is_due = features.vital_chance(best) > 1.0 - ROUNDING;
            let found = (!is_due || effort.is_for_ranking)
                .then(|| heads::search(seen, belief, &mass, allowed, for_search));
            // A shot that is due is searched only to value it, which must not change play.
            found
                .flatten()
                .filter(|found| !is_due || found.best.contains(&best))
        } else if is_in_doubt {
            search(seen, belief, &mass, best, allowed, &effort, for_search)
        } else if effort.is_for_ranking && features.water < ROUNDING {
            // Every ship seems to have been found. That is quickly proved, and must not change
            // play.
            search(seen, belief, &mass, best, allowed, &effort, for_search)
                .filter(|found| found.best.contains(&best))
        } else {
            None
        };
        if let Some(solution) = &solution
            && !solution.best.contains(&best)
        {
            best = *solution.best.choose(random)?;
        }
        let tried = match rollouts {
            Some(rollouts) if is_in_doubt && solution.is_none() => {
                rollouts.run(seen, &features, allowed, random, for_rollouts)
            }
            _ => Vec::new(),
        };
        if let Some(cheapest) = tried.iter().min_by(|a, b| a.cost.total_cmp(&b.cost)) {
            best = cheapest.cell;
        }
        let unspent =
            [for_odds, for_any, for_search, for_rollouts].map(|left| u128::from(left.steps()));
        Some(Decision {
            steps: (granted - unspent.iter().sum::<u128>()) as u64,
            best,
            hits_left: seen.fewest_hits_left(),
            misses_with_heads: has_heads.then(|| heads::misses_left(seen, &mass)),
            has_volleys: seen.rules().has_volleys(),
            aim,
            features,
            scores,
            solution,
            tried,
        })
    }

    pub fn best(&self) -> Cell {
        self.best
    }

    /// The chance that a shot at an unshot cell strikes.
    pub fn chance(&self, cell: Cell) -> f64 {
        self.features.chance(cell)
    }

    /// The value network's estimate of the misses to come, before any calibration.
    pub fn estimated_misses(&self) -> f64 {
        self.misses_with_heads
            .unwrap_or_else(|| self.aim.misses_left(&self.features))
    }

    /// The misses to come, if a search has found them. What the search finds of single shots does
    /// not hold of volleys.
    pub fn found_misses(&self) -> Option<f64> {
        self.searched_misses(self.best)
            .filter(|_| !self.has_volleys)
    }

    /// The best shot, then the rest of `cells` from better to worse. `calibrated` is the estimate
    /// of the misses, where it can be made sound.
    pub fn rank(&self, cells: Bitboard, calibrated: Option<f64>) -> Vec<Candidate> {
        let estimate = self.estimated_misses();
        let sound_misses = self.found_misses().or(calibrated);
        let fewest_misses = sound_misses.unwrap_or(estimate);
        let best_score = self
            .score(self.best)
            .unwrap_or_else(|| CellScore::highest(&self.scores).into());
        let gaps = self
            .scores
            .iter()
            .map(|score| best_score - f64::from(score.shots_saved));
        let mean_gap = gaps.sum::<f64>() / self.scores.len() as f64;

        // Each source is finer than the next, but knows fewer cells.
        let regret = |cell| {
            if cell == self.best {
                0.0
            } else if let Some((misses, least)) = self
                .searched_misses(cell)
                .zip(self.searched_misses(self.best))
            {
                misses - least
            } else if let Some((cost, least)) =
                self.tried_cost(cell).zip(self.tried_cost(self.best))
            {
                cost - least
            } else if let Some(score) = self.score(cell) {
                best_score - score
            } else if self.misses_with_heads.is_some() {
                // Only a cell that holds no ship has no score.
                1.0
            } else {
                let fitted = self.aim.regret(&self.features, cell, self.best);
                fitted.max(mean_gap)
            }
        };
        let candidate = |cell| Candidate {
            cell,
            chance: self.features.chance(cell),
            left: self.hits_left as f64 + fewest_misses + regret(cell).clamp(0.0, 1.0),
            basis: sound_misses.map_or(Basis::Relative, |_| self.basis(cell)),
        };
        let mut ranked: Vec<Candidate> = cells.cells().map(candidate).collect();
        ranked.sort_by(|a, b| {
            let best_first = (b.cell == self.best).cmp(&(a.cell == self.best));
            let fewer_left = a.left.total_cmp(&b.left);
            let likelier = b.chance.total_cmp(&a.chance);
            best_first.then(fewer_left).then(likelier)
        });
        ranked
    }

    fn basis(&self, cell: Cell) -> Basis {
        match self.solution.as_ref().filter(|_| !self.has_volleys) {
            Some(solution) if solution.is_exact_for(cell) => Basis::Exact,
            Some(solution) if solution.misses_after(cell).is_some() => Basis::Searched,
            _ => Basis::Fitted,
        }
    }

    fn searched_misses(&self, cell: Cell) -> Option<f64> {
        self.solution.as_ref()?.misses_after(cell)
    }

    fn tried_cost(&self, cell: Cell) -> Option<f64> {
        let tried = self.tried.iter().find(|tried| tried.cell == cell)?;
        Some(tried.cost)
    }

    fn score(&self, cell: Cell) -> Option<f64> {
        let score = self.scores.iter().find(|score| score.cell == cell)?;
        Some(score.shots_saved.into())
    }
}

/// Searches if the budget is likely to reach a depth at which the search beats the fitted aim.
fn search(
    seen: &Observations,
    belief: &Belief,
    mass: &PlacementMap,
    first_choice: Cell,
    allowed: Bitboard,
    effort: &Effort,
    budget: &mut Budget,
) -> Option<Solution> {
    budget.check().ok()?;
    let most = (budget.steps() / STEPS_PER_SQUARED_LAYOUT)
        .isqrt()
        .min(MOST_LAYOUTS) as usize;
    if mass.fewest_layouts(seen.rules(), ROUNDING) > most {
        return None;
    }
    let layouts = budget.at_most(budget.steps() / 8, |budget| {
        list_layouts(seen, most, budget)
    })?;
    let weights: Vec<f64> = layouts
        .iter()
        .map(|layout| belief.chance_of(layout))
        .collect();

    let endgame = Endgame::new(&layouts, &weights, seen)?;
    let threads = if effort.timed {
        effort.threads
    } else {
        Threads::One
    };
    let report = |solution: &Solution| {
        if let Some(&best) = solution.best.first()
            && let Some(misses) = solution.misses_after(best)
        {
            (effort.deepened)(Lookahead {
                depth: solution.deviations,
                best,
                left: seen.decks_left() as f64 + misses,
            });
        }
    };
    let solution = endgame.search(first_choice, allowed, threads, &report, budget)?;
    // Without a deviation the values are those of the likeliest cell, which the fitted aim beats.
    (solution.proved || solution.deviations > 0).then_some(solution)
}

/// A shot that could be fired.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Where the shot would fall.
    pub cell: Cell,
    /// The chance that the shot strikes.
    pub chance: f64,
    /// The shots that best play then needs on average, this one included.
    pub left: f64,
    /// How far `left` can be trusted.
    pub basis: Basis,
}

named_enum! {
    /// Where a number of shots left comes from.
    #[non_exhaustive]
    pub enum Basis {
        /// The number is proved to be the least, if the opponent has the habits that the engine
        /// assumes.
        Exact = "exact",
        /// A search has found a way to play that needs so many shots. There may be a better way.
        Searched = "searched",
        /// An estimate, which is right on average against uniform fleets.
        Fitted = "fitted",
        /// There is no sound estimate under these rules. The number serves only to compare cells.
        Relative = "relative",
    }
}

/// The outcome of one round of the endgame search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lookahead {
    /// How often a line of play may pass over the likeliest cell.
    pub depth: u8,
    /// The best shot that the round found.
    pub best: Cell,
    /// The shots that are needed on average, the best shot included.
    pub left: f64,
}
