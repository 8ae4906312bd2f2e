//! Fits level 9's fleets: toward the equilibrium between a hider and a seeker who knows its odds.
//!
//! That seeker is level 9's aim under the hider's current weights, which is close to a best reply.
//! Most opponents know nothing of the odds, so some games go to a seeker who takes them for
//! uniform. The hider climbs the gradient of the shots that they need.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::self_play::SelfPlay;
use crate::engine::rules::{Fleet, Rules, Ship};
use crate::engine::solver::{PlacementMap, Problem, Random, RandomLayouts, Solver};
use crate::engine::strategy::aim::{Aim, pick_best};
use crate::engine::strategy::{Belief, habits};

const PARTS: usize = 8;
/// The parts of a batch whose seeker does not know the odds.
const UNINFORMED_PARTS: usize = 3;
const GAMES_PER_PART: usize = 125;
/// The change in the logarithm of a weight for each shot that its fleets cost above the mean.
const RATE: f64 = 0.15;
/// Imagined games of no effect, which steady the weights of rare placements.
const DOUBT: f64 = 30.0;

/// The fitted table, with a row for each [`habits::berth`]. The board must be square.
pub(crate) fn fit_hiding(rules: Rules, games: u64, seed: u64, report: &dyn Fn(u64, f64)) -> String {
    let (random, start) = (
        &mut Random::seed_from_u64(seed),
        habits::hard_to_guess(&rules),
    );
    let ships = rules
        .classes()
        .flat_map(|(length, _)| rules.placements(length));
    let mut table: BTreeMap<[usize; 3], f64> = ships
        .map(|ship| (habits::berth(&rules, ship), start[ship]))
        .collect();
    let batches = games.div_ceil((PARTS * GAMES_PER_PART) as u64);
    for batch in 0..batches {
        let weights = PlacementMap::from_fn(&rules, |ship| table[&habits::berth(&rules, ship)]);
        let seeds: [u64; PARTS] = random.random();
        let part = |(part, &seed): (usize, &u64)| {
            let assumed = if part < UNINFORMED_PARTS {
                PlacementMap::ones(&rules)
            } else {
                weights.clone()
            };
            hide_and_seek(rules, &weights, assumed, seed)
        };
        let played: Vec<(Vec<Ship>, f64)> =
            seeds.par_iter().enumerate().flat_map_iter(part).collect();
        let mean = played.iter().map(|(_, shots)| shots).sum::<f64>() / played.len() as f64;
        let mut effects: BTreeMap<[usize; 3], (f64, f64)> = BTreeMap::new();
        for (ship, shots) in played
            .iter()
            .flat_map(|(layout, shots)| layout.iter().map(move |&ship| (ship, shots)))
        {
            let (excess, times) = effects.entry(habits::berth(&rules, ship)).or_default();
            (*excess, *times) = (*excess + shots - mean, *times + 1.0);
        }
        let rate = RATE * (1.0 - batch as f64 / batches as f64);
        for (berth, weight) in &mut table {
            *weight *= effects.get(berth).map_or(1.0, |(excess, times)| {
                (rate * excess / (times + DOUBT)).exp()
            });
        }
        report((batch + 1) * (PARTS * GAMES_PER_PART) as u64, mean);
    }
    let row = |([length, aside, along], weight): (&[usize; 3], &f64)| {
        format!("{length} {aside} {along} {weight:.3e}\n")
    };
    "# Length, distance to the edge at the side and at the ends, weight.\n".to_owned()
        + &table.iter().map(row).collect::<String>()
}

fn hide_and_seek(
    rules: Rules,
    weights: &PlacementMap,
    assumed: PlacementMap,
    seed: u64,
) -> Vec<(Vec<Ship>, f64)> {
    let (random, belief) = (
        &mut Random::seed_from_u64(seed),
        &Belief::single(&rules, assumed),
    );
    let dealer = RandomLayouts::new(&Problem::completing(&Fleet::empty(rules)), weights.clone());
    let mut play = SelfPlay {
        aim: Aim::for_rules(&rules),
        rules,
        belief,
        solver: Solver::new(&rules),
        with_luck: false,
    };
    let game = |_| {
        let layout = dealer.draw(&[], random).ok()??;
        let shots = play
            .game(&layout, random, &mut |_, _, scores, random| {
                pick_best(scores, random)
            })?
            .len();
        Some((layout, shots as f64))
    };
    (0..GAMES_PER_PART).filter_map(game).collect()
}
