//! Level 9: the solver's odds, the fitted aim, and a search once few layouts are left.

use std::ops::ControlFlow;

use rand::seq::IndexedRandom;

use super::aim::{Aim, Features, ROUNDING, pick_best};
use super::belief::Belief;
use super::endgame::{Endgame, Verdict};
use crate::engine::rules::{Bitboard, Cell, Observations, Ship};
use crate::engine::solver::{Budget, PlacementMap, Problem, Random, Solver, each_layout};

/// A useful search costs at least this much for the square of the number of layouts.
const STEPS_PER_SQUARED_LAYOUT: u64 = 800;
/// The longest list of layouts that is searched, whatever the budget.
const MOST_LAYOUTS: u64 = 20_000;

/// What is known when a shot is chosen.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub seen: &'a Observations,
    pub belief: &'a Belief,
    /// A made-up layout that fits the answers, or none.
    pub witness: &'a [Ship],
}

/// How hard to think.
pub(crate) struct Effort<'a> {
    pub budget: Budget<'a>,
    pub threads: usize,
    /// Whether the clock bounds the search, so that it need not repeat exactly.
    pub timed: bool,
}

/// A shot with its chance to strike, and the expected shots left if it is fired, itself included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub cell: Cell,
    pub chance: f64,
    pub left: f64,
}

/// A position that has been thought about.
pub(crate) struct Shooter<'a> {
    seen: &'a Observations,
    aim: &'static Aim,
    features: Features,
    scores: Vec<(Cell, f32)>,
    verdict: Option<Verdict>,
    best: Cell,
}

impl<'a> Shooter<'a> {
    /// Chooses among `allowed`. `None` if no layout could be found to reason from.
    pub fn think(
        position: Position<'a>,
        allowed: Bitboard,
        solver: &mut Solver,
        mut effort: Effort,
        random: &mut Random,
    ) -> Option<Shooter<'a>> {
        let Position {
            seen,
            belief,
            witness,
        } = position;
        let guess = || {
            (!witness.is_empty())
                .then(|| PlacementMap::from_fn(seen.rules(), |ship| witness.contains(&ship).into()))
        };
        let search_budget = &mut effort.budget.clone();
        let mass = belief
            .mass(seen, witness, effort.threads, solver, &mut effort.budget)
            .or_else(guess)?;
        let (aim, features) = (Aim::for_rules(seen.rules()), Features::new(seen, &mass));
        let scores = aim.scores(&features, allowed);
        let mut best = pick_best(&scores, random)?;
        let in_doubt = (ROUNDING..1.0 - ROUNDING).contains(&features.chance(best));
        let threads = if effort.timed { effort.threads } else { 1 };
        let verdict = in_doubt
            .then(|| search(position, best, allowed, threads, search_budget))
            .flatten();
        if let Some(verdict) = verdict
            .as_ref()
            .filter(|verdict| !verdict.best.contains(&best))
        {
            best = *verdict.best.choose(random)?;
        }
        Some(Shooter {
            seen,
            aim,
            features,
            scores,
            verdict,
            best,
        })
    }

    pub fn best(&self) -> Cell {
        self.best
    }

    /// The best shot, then the rest of `cells` from better to worse.
    pub fn rank(&self, cells: Bitboard) -> Vec<Candidate> {
        let searched = |cell| {
            self.verdict
                .as_ref()?
                .misses
                .iter()
                .find(|&&(other, _)| other == cell)
                .map(|&(_, misses)| misses)
        };
        let fewest = searched(self.best).unwrap_or_else(|| self.aim.misses_left(&self.features));
        let score = |cell| {
            self.scores
                .iter()
                .find(|&&(other, _)| other == cell)
                .map(|&(_, score)| f64::from(score))
        };
        let top = score(self.best).unwrap_or_else(|| {
            self.scores
                .iter()
                .map(|&(_, score)| f64::from(score))
                .fold(f64::MIN, f64::max)
        });
        let usual_gap = self
            .scores
            .iter()
            .map(|&(_, score)| top - f64::from(score))
            .sum::<f64>()
            / self.scores.len() as f64;
        let candidate = |cell| {
            // Scores are in shots, and finer than the regret network, but only contenders have one.
            let gap = searched(cell)
                .map(|misses| misses - fewest)
                .or_else(|| Some(top - score(cell)?));
            let regret = gap.unwrap_or_else(|| {
                self.aim
                    .regret(&self.features, cell, self.best)
                    .max(usual_gap)
            });
            let regret = if cell == self.best {
                0.0
            } else {
                regret.clamp(0.0, 1.0)
            };
            Candidate {
                cell,
                chance: self.features.chance(cell),
                left: self.seen.decks_left() as f64 + fewest + regret,
            }
        };
        let mut ranked: Vec<Candidate> = cells.cells().map(candidate).collect();
        ranked.sort_by(|a, b| {
            let best_first = (b.cell == self.best).cmp(&(a.cell == self.best));
            best_first
                .then(a.left.total_cmp(&b.left))
                .then(b.chance.total_cmp(&a.chance))
        });
        ranked
    }
}

/// Searches if the budget is likely to reach a depth at which the search beats the fitted aim.
fn search(
    position: Position,
    first_choice: Cell,
    allowed: Bitboard,
    threads: usize,
    budget: &mut Budget,
) -> Option<Verdict> {
    let most = (budget.steps() / STEPS_PER_SQUARED_LAYOUT)
        .isqrt()
        .min(MOST_LAYOUTS) as usize;
    let mut layouts = Vec::new();
    let mut collect = |layout: &[Ship]| {
        layouts.push((layout.to_vec(), 0.0));
        if layouts.len() > most {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    if budget.at_most(budget.steps() / 8, |budget| {
        each_layout(&Problem::new(position.seen), budget, &mut collect)
    }) != Ok(false)
    {
        return None;
    }
    layouts
        .iter_mut()
        .for_each(|(layout, weight)| *weight = position.belief.chance_of(layout));
    let verdict = Endgame::new(&layouts, position.seen.unshot())?.search(
        first_choice,
        allowed,
        threads,
        budget,
    )?;
    // Without a stray the values are those of the likeliest cell, which the fitted aim beats.
    (verdict.proved || verdict.strays > 0).then_some(verdict)
}
