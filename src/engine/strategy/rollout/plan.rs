//! Which shots are tried, on how many layouts, and what each is found to cost.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::line::{LONGEST_LIST, LineTotals, play_line};
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Observations, Rules, Touch};
use crate::engine::solver::{Budget, PlacementMap, Solver, SystematicSample, Tally};
use crate::engine::strategy::aim::{Features, ROUNDING};
use crate::engine::strategy::belief::Belief;
use crate::engine::strategy::logarithm::ln;
use crate::engine::strategy::table::{Order, Table};

/// In a sample, fewer layouts than this no longer tell which cell is the likeliest.
const FEWEST_TO_GO_ON: usize = 12;
/// How many shots are tried. More would spread the layouts too thin.
const SHOTS_TRIED: usize = 4;
/// The rollouts take a budget divided by this, since the sweep needs far more.
const BUDGET_PARTS: u64 = 10;
const STEPS_PER_LAYOUT: u64 = 60;

/// Whether rollouts choose the shots under `rules`. Elsewhere the fitted aim does better: it sinks
/// ships that may touch before their hits run together, and it knows that the hunt for one-cell
/// ships comes last, beyond the end of a line.
pub(crate) fn suits_rollouts(rules: &Rules) -> bool {
    rules.is_crowded() && rules.touch() != Touch::Any && !rules.has_singles() && !rules.has_heads()
}

/// The layouts on which shots are going to be tried.
pub(crate) struct RolloutPlan {
    sample: SystematicSample,
}

#[derive(Clone, Copy)]
pub(crate) struct TriedShot {
    pub cell: Cell,
    /// The misses that follow from the shot, but for a term that is the same for all shots.
    pub cost: f64,
}

impl RolloutPlan {
    /// The exact chances and a plan, which come from the same sweep. `None` if the budget does not
    /// reach them, or one of the `allowed` cells is seen to be a sure hit, which needs no rollouts.
    pub fn prepare(
        seen: &Observations,
        belief: &Belief,
        allowed: Bitboard,
        solver: &mut Solver,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Option<(PlacementMap, RolloutPlan)> {
        let layouts = affordable_layouts(budget.steps() / BUDGET_PARTS);
        if layouts <= FEWEST_TO_GO_ON || !seen.in_doubt().is_empty() {
            return None;
        }
        let has_no_sure_hit = |estimate: &Tally| {
            let chances = estimate.mass.cover();
            let chance = |cell| chances[seen.rules().index(cell)];
            allowed.cells().all(|cell| chance(cell) < 1.0 - ROUNDING)
        };
        let (mass, sample) =
            belief.count_and_sample(seen, layouts, has_no_sure_hit, solver, random, budget)?;
        Some((mass, RolloutPlan { sample }))
    }

    /// Tries the likeliest of the `allowed` cells, for as long as the budget is not interrupted.
    pub fn run(
        &self,
        seen: &Observations,
        features: &Features,
        allowed: Bitboard,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Vec<TriedShot> {
        let sample = &self.sample;
        let live = seen.unshot().filter(|cell| features.chance(cell) > 0.0);
        let Some((table, mut layouts)) = Table::on(live, sample.layouts(), Order::Any, seen) else {
            return Vec::new();
        };
        let fewest = if sample.is_whole { 1 } else { FEWEST_TO_GO_ON };
        let mut scale = SampleScale {
            layouts: layouts.len() as f64,
            misses_per_nat: None,
        };
        let mut tried = Vec::new();
        for cell in self.contenders(live & allowed, features, random) {
            let bit = table.cells().partition_point(|&earlier| earlier < cell);
            let Ok(totals) = play_line(&mut layouts, &table, bit, fewest, budget) else {
                break;
            };
            let cost = if sample.is_whole {
                totals.misses as f64 / layouts.len() as f64
            } else {
                scale.cost(&totals, features.chance(cell))
            };
            tried.push(TriedShot { cell, cost });
        }
        tried
    }

    /// The cells to try, likeliest first.
    fn contenders(&self, among: Bitboard, features: &Features, random: &mut Random) -> Vec<Cell> {
        let chance = |cell: &Cell| features.chance(*cell);
        let mut cells: Vec<Cell> = among.cells().collect();
        cells.shuffle(random);
        cells.sort_by_key(|cell| Reverse((chance(cell) / ROUNDING).round() as u64));
        if !self.sample.is_whole {
            // Cells of equal chance are most likely mirror images, which only the noise of a sample
            // tells apart.
            cells.dedup_by(|one, other| (chance(one) - chance(other)).abs() < ROUNDING);
        }
        cells.truncate(SHOTS_TRIED);
        cells
    }
}

/// Makes lines comparable that have stopped before the end of the game.
struct SampleScale {
    layouts: f64,
    /// The misses that it takes to divide the number of layouts by e. The first line sets this rate
    /// for all lines.
    misses_per_nat: Option<f64>,
}

impl SampleScale {
    /// The cost of a line whose first shot has this true `chance` to strike.
    fn cost(&mut self, totals: &LineTotals, chance: f64) -> f64 {
        let misses = totals.misses as f64 / self.layouts;
        let learnt = ln(self.layouts) - totals.entropy / self.layouts;
        let own_rate = misses / learnt.max(f64::MIN_POSITIVE);
        let rate = *self.misses_per_nat.get_or_insert(own_rate);
        // In the sample the shot misses more or less often than it truly does.
        let surplus_misses = totals.first_misses as f64 / self.layouts - (1.0 - chance);
        let cost_of_a_miss = 1.0 + rate * ln((1.0 - chance) / chance);
        misses - rate * learnt - surplus_misses * cost_of_a_miss
    }
}

fn affordable_layouts(steps: u64) -> usize {
    // Each shot of a line about halves the layouts.
    let narrowing = steps / STEPS_PER_LAYOUT / FEWEST_TO_GO_ON as u64;
    let steps_per_line = 2 * u64::from(narrowing.max(2).ilog2());
    let layouts = steps / (STEPS_PER_LAYOUT + SHOTS_TRIED as u64 * steps_per_line);
    layouts.min(LONGEST_LIST as u64) as usize
}
