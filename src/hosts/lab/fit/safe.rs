//! Trains safe play against the ghosts of `exploit`.
//!
//! A game against a ghost shows what each of its places would have cost. After each batch of such
//! games, whatever the costliest places have in common gains weight, until they have nothing in common.
//! The adversary learns from the same games, and chooses half of the fleets.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::self_play::Progress;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Observations, Rules, Ship, Shooter};
use crate::engine::solver::{PlacementMap, Problem, RandomLayouts, Solver};
use crate::engine::strategy::habits::even_cover;
use crate::engine::strategy::safe::lots::{EVENING_ROUNDS, Lots};
use crate::engine::strategy::safe::wariness::{SHELTERS, SIZES, TERMS, Wariness, shelters};
use crate::engine::strategy::{Belief, Decision};
use crate::engine::text::join;
use crate::hosts::referee::adversary::{FleetModel, GhostGame, Target};

const FLEETS_PER_BATCH: u64 = 8;
const GAMES_PER_FLEET: u64 = 40;
const GAMES_PER_BATCH: u64 = FLEETS_PER_BATCH * GAMES_PER_FLEET;
/// An opponent takes the costliest places. One that costs so many shots more counts e times as much.
const CHOOSINESS: f64 = 0.7;
/// How fast the adversary learns: about as in `exploit`.
const ADVERSARYS_RATE: f64 = 0.3;
/// For each size of ship, what a term gains for each shot that it explains. The smallest ships
/// decide the game, so their costs answer most to their weights.
const RATES: [f64; SIZES] = [0.02, 0.02, 0.04, 0.06];
/// The shots that a term of 1 must explain in order to stay. This keeps the prior near the uniform
/// one where there is little to guard against.
const PRICE: f64 = 0.25;
/// What is added to the variance of each trait, which steadies the rare ones.
const DOUBT: f64 = 0.002;
const SOLVING_ROUNDS: usize = 300;

/// The trained table, with a row for each size of ship.
pub(crate) fn fit_safe(rules: Rules, games: u64, seed: u64, report: &dyn Fn(Progress)) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let even = even_cover(&rules, EVENING_ROUNDS);
    // An even cover tries the edges and the middle alike.
    let layouts = RandomLayouts::new(&Problem::empty_board(rules), even.clone());
    let mut wariness = Wariness::default();
    let mut mean = Wariness::default();
    let mut adversary = FleetModel::new(rules);
    let batches = games.div_ceil(GAMES_PER_BATCH);
    for batch in 0..batches {
        let draw = |number: u64| {
            let mut ships = layouts.draw(&[], random).ok()??;
            if number.is_multiple_of(2) {
                adversary.redraw(&mut ships, 1.0, random);
            }
            ships.shuffle(random);
            // The shortest ship decides the game, so it is the ghost at least half of the time.
            if random.random() {
                ships.sort_by_key(|ship| ship.length());
            }
            Some((
                Target {
                    ships,
                    ghost: Some(0),
                },
                random.random(),
            ))
        };
        let targets: Vec<(Target, u64)> = (0..FLEETS_PER_BATCH).filter_map(draw).collect();
        let start = || (Lots::new(&rules, wariness), Solver::new(&rules));
        let play = |(lots, solver): &mut (Lots, Solver), (target, seed): &(Target, u64)| {
            let random = &mut Random::seed_from_u64(*seed);
            Vec::from_iter(
                (0..GAMES_PER_FLEET).map(|_| shots_at(target, rules, lots, solver, random)),
            )
        };
        let shots: Vec<Vec<Vec<Cell>>> = targets.par_iter().map_init(start, play).collect();
        let mean_game = |((target, _), shots): (&(Target, u64), &Vec<Vec<Cell>>)| {
            mean_of(
                shots
                    .iter()
                    .filter_map(|shots| GhostGame::new(target, shots, &rules)),
            )
        };
        let played: Vec<GhostGame> = targets
            .par_iter()
            .zip(&shots)
            .filter_map(mean_game)
            .collect();
        let of_each_game = targets
            .iter()
            .flat_map(|(target, _)| vec![target.clone(); GAMES_PER_FLEET as usize]);
        adversary.learn(
            &Vec::from_iter(of_each_game),
            &shots.concat(),
            ADVERSARYS_RATE,
        );

        for (size, terms) in wariness.0.iter_mut().enumerate() {
            let of_size = played
                .iter()
                .filter(|game| Wariness::size_of(game.ships[game.ghost].length()) == size);
            for (term, effect) in terms.iter_mut().zip(effects(of_size, &even, &rules)) {
                *term += RATES[size] * (effect - PRICE * *term);
            }
            // A ship beside another is often found early, but the two are then hard to tell apart,
            // which a ghost does not show. So a shelter never lowers a weight.
            for term in &mut terms[TERMS - SHELTERS..] {
                *term = term.max(0.0);
            }
        }
        // The terms swing about their level, so the table has their mean over the second half.
        if batch >= batches / 2 {
            for (mean, term) in mean
                .0
                .as_flattened_mut()
                .iter_mut()
                .zip(wariness.0.as_flattened())
            {
                *mean += term / batches.div_ceil(2) as f64;
            }
        }
        report(Progress {
            games: (batch + 1) * GAMES_PER_BATCH,
            mean_shots: played.iter().map(GhostGame::mean_cost).sum::<f64>() / played.len() as f64,
        });
    }
    let row = |terms: [f64; TERMS]| join(terms.map(|term| format!("{term:.3}")), " ") + "\n";
    "# For ships of 1, 2, 3 and more cells: the evening, the terms by the distances from the edge, and the shelters.\n".to_owned()
        + &mean.0.map(row).concat()
}

/// The mean of some `games` against one target.
fn mean_of(mut games: impl Iterator<Item = GhostGame>) -> Option<GhostGame> {
    let mut mean = games.next()?;
    for (count, game) in (2..).zip(games) {
        for ((_, mean), (_, cost)) in mean.costs.iter_mut().zip(game.costs) {
            *mean += (cost - *mean) / f64::from(count);
        }
    }
    Some(mean)
}

/// A game of safe play on estimated odds, which is many times faster than on exact ones.
fn shots_at(
    target: &Target,
    rules: Rules,
    lots: &mut Lots,
    solver: &mut Solver,
    random: &mut Random,
) -> Vec<Cell> {
    lots.draw(random);
    let aim = |seen: &mut Observations| {
        let belief = Belief::single(&rules, lots.weights(seen));
        let decision = Decision::at_a_glance(seen, &belief, solver, random);
        decision.map(|decision| vec![decision.best()]).ok_or(())
    };
    let mut seen = Observations::new(rules);
    // A game that cannot be estimated to its end still shows what it has found.
    let _ = seen.sink_with_ghost(&target.ships, target.ghost, aim);
    seen.shots().iter().map(|shot| shot.cell).collect()
}

/// The shots that each term explains of the costs within `games`, by ridge regression. The costs are
/// bent upward, as a few very late places matter more than many slightly early ones.
fn effects<'a>(
    games: impl Iterator<Item = &'a GhostGame>,
    even: &PlacementMap,
    rules: &Rules,
) -> [f64; TERMS] {
    let traits_of = |place: Ship, shelters: [Bitboard; SHELTERS]| {
        let mut traits = [0.0; TERMS];
        traits[0] = even[place].ln();
        traits[Wariness::term_of(place, rules)] = 1.0;
        traits[TERMS - SHELTERS..]
            .copy_from_slice(&shelters.map(|cells| cells.count_under(place) as f64));
        traits
    };
    let mut products = [[0.0; TERMS]; TERMS];
    let mut outcomes = [0.0; TERMS];
    let mut doubt = f64::MIN_POSITIVE;
    for game in games {
        let part = 1.0 / game.costs.len() as f64;
        let others = game
            .ships
            .iter()
            .filter(|&&ship| ship != game.ships[game.ghost]);
        let hits: Bitboard = others.flat_map(|ship| ship.cells()).collect();
        let shelters = shelters(hits.grown(rules.touch()), rules);
        let rows: Vec<[f64; TERMS]> = game
            .costs
            .iter()
            .map(|&(place, _)| traits_of(place, shelters))
            .collect();
        let usual: [f64; TERMS] =
            std::array::from_fn(|k| part * rows.iter().map(|row| row[k]).sum::<f64>());

        let mean = game.mean_cost();
        let likings: Vec<f64> = game
            .costs
            .iter()
            .map(|(_, cost)| ((cost - mean) / CHOOSINESS).exp())
            .collect();
        let scale = CHOOSINESS / likings.iter().sum::<f64>();
        for (row, liking) in rows.iter().zip(likings) {
            let centred: [f64; TERMS] = std::array::from_fn(|k| row[k] - usual[k]);
            for (k, own) in centred.into_iter().enumerate() {
                outcomes[k] += scale * liking * own;
                for (product, other) in products[k].iter_mut().zip(centred) {
                    *product += part * own * other;
                }
            }
        }
        doubt += DOUBT;
    }
    let mut effects = [0.0; TERMS];
    for k in (0..TERMS).cycle().take(TERMS * SOLVING_ROUNDS) {
        effects[k] = 0.0;
        let explained: f64 = products[k]
            .iter()
            .zip(effects)
            .map(|(product, effect)| product * effect)
            .sum();
        effects[k] = (outcomes[k] - explained) / (products[k][k] + doubt);
    }
    effects
}
