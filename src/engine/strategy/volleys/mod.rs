//! The value of a volley, in turns. It chooses the engine's volleys and grades everybody's.
//!
//! A volley *costs* the turns that the game still takes with it. Where few layouts are left, the
//! game is played out on all of them ([`play_out`]). Before that, the cost is estimated on a sample
//! from the volley's [`merit`].

mod merit;
mod play_out;

use super::belief::Belief;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Observations, Rules, Salvo};
use crate::engine::solver::{Budget, Solver, WeightedLayout, list_layouts};
use merit::{merit_of_volley, volley_of_most_merit};
use play_out::PlayOut;

/// The steps for each layout that is played out: enough to try some dozens of volleys.
const STEPS_PER_LAYOUT: u64 = 2_000;
/// The most layouts that are listed, which bounds the memory.
const MOST_LAYOUTS: u64 = 50_000;
/// The largest volley that is judged on a sample, except under totals. More shots can be answered
/// in more ways than a sample has layouts.
const LARGEST_SAMPLED_VOLLEY: usize = 10;

/// What a volley is worth.
#[derive(Clone, Copy, Default)]
pub(crate) struct VolleyValue {
    /// The turns that it loses against the best volley that is known.
    pub loss: f64,
    /// The turns that the game takes with it, if they have been played out.
    pub turns: Option<f64>,
}

/// Values the volleys of one size in one position.
pub(crate) struct VolleyJudge<'a> {
    seen: &'a Observations,
    shots: usize,
    /// All the layouts, or a sample of them. Their weights sum to one.
    layouts: Vec<WeightedLayout>,
    /// `None` for a sample.
    play_out: Option<PlayOut>,
}

/// Whether a sample can judge volleys of so many `shots`. Among crowded ships a sample is poor, and
/// exact odds for each shot do better. Only totals leave no choice.
pub(crate) fn suits_a_sample(shots: usize, rules: &Rules) -> bool {
    rules.has_totals() || shots <= LARGEST_SAMPLED_VOLLEY && !rules.is_crowded()
}

/// What a turn costs while so many ships are `afloat`. Under `salvo afloat` the race is against the
/// opponent's shots, and each ship afloat fires one of them.
fn cost_of_a_turn(afloat: usize, rules: &Rules) -> f64 {
    match rules.salvo() {
        Salvo::Afloat => afloat as f64,
        _ => 1.0,
    }
}

impl<'a> VolleyJudge<'a> {
    /// `None` if the layouts can be neither listed nor sampled.
    pub fn new(
        seen: &'a Observations,
        belief: &Belief,
        shots: usize,
        solver: &mut Solver,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Option<VolleyJudge<'a>> {
        if let Some(judge) = VolleyJudge::on_all_layouts(seen, belief, shots, budget) {
            return Some(judge);
        }
        if !suits_a_sample(shots, seen.rules()) {
            return None;
        }
        let draw = |budget: &mut Budget| belief.sample(seen, solver, random, budget);
        let layouts = budget.at_most(budget.steps() / 2, draw)?;
        Some(VolleyJudge {
            seen,
            shots,
            layouts,
            play_out: None,
        })
    }

    /// `None` unless the layouts are few enough to play them all out.
    pub fn on_all_layouts(
        seen: &'a Observations,
        belief: &Belief,
        shots: usize,
        budget: &mut Budget,
    ) -> Option<VolleyJudge<'a>> {
        // The games that are played out fire at the likeliest cells, which does not suit heads.
        budget.check().ok().filter(|()| !seen.rules().has_heads())?;
        let most = (budget.steps() / STEPS_PER_LAYOUT).min(MOST_LAYOUTS) as usize;
        let list_all = |budget: &mut Budget| list_layouts(seen, most, budget);
        let all = budget.at_most(budget.steps() / 8, list_all)?;
        let mut weights: Vec<f64> = all.iter().map(|ships| belief.chance_of(ships)).collect();
        let total = Some(weights.iter().sum::<f64>()).filter(|total| total.is_normal())?;
        weights.iter_mut().for_each(|weight| *weight /= total);
        let play_out = Some(PlayOut::new(&all, &weights, shots, seen)?);
        let weighted = all.into_iter().zip(weights);
        let layouts = weighted
            .map(|(ships, weight)| WeightedLayout { ships, weight })
            .collect();
        Some(VolleyJudge {
            seen,
            shots,
            layouts,
            play_out,
        })
    }

    /// The cheapest volley among the `allowed` cells that the budget finds.
    pub fn best(
        &mut self,
        allowed: Bitboard,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Vec<Cell> {
        let mut volley = volley_of_most_merit(
            &self.layouts,
            self.seen,
            allowed,
            self.shots,
            random,
            budget,
        );
        if let Some(play_out) = &mut self.play_out {
            // As much as a sample would have taken.
            budget.at_most(budget.steps() / 2, |budget| {
                play_out.improve(&mut volley, allowed, budget)
            });
        }
        volley
    }

    /// The value of some `volley`, given the `best` that is known. `None` if the budget ends.
    pub fn value(
        &mut self,
        volley: &[Cell],
        best: &[Cell],
        budget: &mut Budget,
    ) -> Option<VolleyValue> {
        let (loss, turns) = match &mut self.play_out {
            Some(play_out) => {
                let [least, outcome] = play_out.outcomes_of([best, volley], budget).ok()?;
                (outcome.cost - least.cost, Some(outcome.turns))
            }
            // The best volley brings the end one turn nearer, and a volley of no merit not at all.
            None => {
                let merit = |cells| merit_of_volley(cells, &self.layouts, self.seen);
                (
                    1.0 - merit(volley) / merit(best).max(f64::MIN_POSITIVE),
                    None,
                )
            }
        };
        Some(VolleyValue {
            loss: loss.clamp(0.0, 1.0),
            turns,
        })
    }
}
