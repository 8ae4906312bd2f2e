//! Fits level 9's fleets: toward the equilibrium between a hider and a seeker who knows its odds.
//!
//! That seeker is level 9's aim under the hider's current weights, which is close to a best reply.
//! Most opponents know nothing of the odds, so some games go to a seeker who takes them for
//! uniform. The hider climbs the gradient of the shots that they need.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::self_play::{Chooser, Progress, SelfPlay};
use crate::engine::host::Random;
use crate::engine::rules::{Rules, Ship};
use crate::engine::solver::{PlacementMap, Problem, RandomLayouts};
use crate::engine::strategy::Belief;
use crate::engine::strategy::aim::{Aim, pick_best};
use crate::engine::strategy::habits::{self, EdgeGaps};

const PARTS: usize = 8;
/// The parts of a batch whose seeker does not know the odds.
const UNINFORMED_PARTS: usize = 3;
const GAMES_PER_PART: usize = 125;
const GAMES_PER_BATCH: u64 = (PARTS * GAMES_PER_PART) as u64;
/// The change in the logarithm of a weight for each shot that its fleets cost above the mean.
const RATE: f64 = 0.15;
/// Imagined games of no effect, which steady the weights of rare placements.
const DOUBT: f64 = 30.0;

struct SunkFleet {
    layout: Vec<Ship>,
    shots: f64,
}

/// What the fleets with one kind of placement cost the seeker.
#[derive(Default)]
struct Effect {
    shots_above_mean: f64,
    ships: f64,
}

/// The fitted table, with a row for each [`EdgeGaps`]. The board must be square.
pub(crate) fn fit_hiding(rules: Rules, games: u64, seed: u64, report: &dyn Fn(Progress)) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let gaps = |ship| EdgeGaps::of(ship, &rules);
    let start = habits::hard_to_guess(&rules);
    let mut table: BTreeMap<EdgeGaps, f64> = rules
        .all_placements()
        .map(|ship| (gaps(ship), start[ship]))
        .collect();

    let batches = games.div_ceil(GAMES_PER_BATCH);
    for batch in 0..batches {
        let weights = PlacementMap::from_fn(&rules, |ship| table[&gaps(ship)]);
        let fleets = play_batch(rules, &weights, random.random());
        let mean_shots = fleets.iter().map(|fleet| fleet.shots).sum::<f64>() / fleets.len() as f64;

        let mut effects: BTreeMap<EdgeGaps, Effect> = BTreeMap::new();
        for fleet in &fleets {
            for &ship in &fleet.layout {
                let effect = effects.entry(gaps(ship)).or_default();
                effect.shots_above_mean = effect.shots_above_mean + fleet.shots - mean_shots;
                effect.ships += 1.0;
            }
        }
        let rate = RATE * (1.0 - batch as f64 / batches as f64);
        for (gaps, weight) in &mut table {
            if let Some(effect) = effects.get(gaps) {
                *weight *= (rate * effect.shots_above_mean / (effect.ships + DOUBT)).exp();
            }
        }
        report(Progress {
            games: (batch + 1) * GAMES_PER_BATCH,
            mean_shots,
        });
    }

    let mut text =
        "# Length, distance to the edge at the side and at the ends, weight.\n".to_owned();
    for (
        EdgeGaps {
            length,
            at_side,
            at_end,
        },
        weight,
    ) in table
    {
        text += &format!("{length} {at_side} {at_end} {weight:.3e}\n");
    }
    text
}

fn play_batch(rules: Rules, weights: &PlacementMap, seeds: [u64; PARTS]) -> Vec<SunkFleet> {
    let play_part = |(part, seed)| {
        let belief = if part < UNINFORMED_PARTS {
            Belief::uniform(&rules)
        } else {
            Belief::single(&rules, weights.clone())
        };
        hide_and_seek(rules, weights, belief, seed)
    };
    seeds
        .into_par_iter()
        .enumerate()
        .flat_map_iter(play_part)
        .collect()
}

fn hide_and_seek(
    rules: Rules,
    weights: &PlacementMap,
    belief: Belief,
    seed: u64,
) -> Vec<SunkFleet> {
    let random = &mut Random::seed_from_u64(seed);
    let layouts = RandomLayouts::new(&Problem::empty_board(rules), weights.clone());
    let mut play = SelfPlay::new(Aim::for_rules(&rules), rules, belief);
    let choose: Chooser = &|_, prospects, random| pick_best(&prospects.scores, random);
    let mut fleets = Vec::new();
    for _ in 0..GAMES_PER_PART {
        if let Ok(Some(layout)) = layouts.draw(&[], random)
            && let Some(game) = play.game(&layout, random, choose)
        {
            fleets.push(SunkFleet {
                layout,
                shots: game.len() as f64,
            });
        }
    }
    fleets
}
