//! How well a Python function shoots.

use pyo3::prelude::*;

use super::arguments::{bad, cell_of, engine_for};
use super::observation::Observation;
use super::seas::Dealer;
use super::workers::{Workers, check};
use crate::engine::player::Engine;
use crate::engine::rules::{Cell, Fleet, Observations, Rules, Ship, Shooter};
use crate::engine::solver::Interrupt;
use crate::engine::strategy::Prior;
use crate::engine::text::join;
use crate::games::analysis::{Analyst, GameAim};
use crate::games::game::Game;
use crate::games::record::{PlayerKind, Record};
use crate::games::seeds::derive_seed;
use crate::games::side::{BySide, Side};
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::referee::adversary::{Target, find_worst_fleet};
use crate::hosts::system::system;

/// The shots with which the `policy` sinks the `ships`, of which the `ghost` dodges.
fn play(
    policy: &Bound<'_, PyAny>,
    ships: &[Ship],
    ghost: Option<usize>,
    rules: &Rules,
) -> PyResult<Vec<Cell>> {
    let mut seen = Observations::new(*rules);
    let mut observation = Observation::new(rules);
    seen.sink_with_ghost(ships, ghost, |seen| {
        policy.py().check_signals()?;
        observation.note_last(seen);
        let chosen = policy.call1((observation.to_numpy(policy.py(), rules)?,))?;
        let cell = cell_of(&chosen, rules)?;
        // After a wasted shot the policy would see the same observation again, and might never end.
        if !observation.is_unshot(rules.index(cell)) {
            let (row, col) = (cell.row(), cell.col());
            let wasted = if rules.is_land(cell) {
                ", which is land"
            } else {
                " twice"
            };
            let rule = "it may fire only where observation[0] is 0";
            return Err(bad(format!(
                "the policy has fired at ({row}, {col}){wasted}; {rule}"
            )));
        }
        Ok(vec![cell])
    })?;
    Ok(seen.shots().iter().map(|shot| shot.cell).collect())
}

fn review(
    shots: &[Cell],
    ships: &[Ship],
    rules: Rules,
    analyst: &mut Analyst,
    stop: Interrupt,
) -> Result<GameAim, AnyError> {
    let mut game = Game::solo(rules);
    for side in Side::BOTH {
        game.set_fleet(side, Fleet::complete(rules, ships)?);
    }
    for &cell in shots {
        game.play(Side::A, &[cell])?;
    }
    let players = BySide::new(PlayerKind::Program.into(), PlayerKind::Nobody.into());
    Ok(GameAim::of(
        &Record::new(BySide::default(), players, game),
        Side::A,
        analyst,
        stop,
    )?)
}

fn shots_of_level_9(
    engine: &mut Engine,
    ships: &[Ship],
    seed: u64,
    stop: Interrupt,
) -> PyResult<usize> {
    engine.set_seed(seed);
    engine.new_game(*engine.rules()).map_err(bad)?;
    engine.sink(ships, |engine| {
        check(stop)?;
        engine.usual_move().map_err(bad)
    })?;
    Ok(engine.history().len())
}

/// For each game: the policy's shots, level 9's shots, and what the policy has lost hunting and
/// finishing. `progress` counts each game twice, as it is played and as it is reviewed.
#[pyfunction]
pub(super) fn evaluate(
    policy: &Bound<'_, PyAny>,
    rules: &str,
    fleets: &str,
    games: u64,
    seed: u64,
    progress: [Bound<'_, PyAny>; 2],
) -> PyResult<Vec<[f64; 4]>> {
    let dealer = Dealer::new(rules, fleets)?;
    let rules = dealer.rules;
    let [playing, reviewing] = progress;
    // The fleets must differ from those of a data set with the same seed, on which the policy may
    // have been trained.
    let seed = derive_seed(seed, "evaluation", 0);
    let mut played = Vec::new();
    for game in 0..games {
        let ships = dealer.deal(seed, game)?;
        played.push((play(policy, &ships, None, &rules)?, ships));
        playing.call1((game + 1,))?;
    }
    let start = || Ok((engine_for(rules, Prior::Uniform)?, Analyst::new(system())));
    let workers = Workers {
        threads: 0,
        progress: reviewing,
    };
    workers.map(played.len(), start, |(engine, analyst), game, stop| {
        let (shots, ships) = &played[game];
        let aim = review(shots, ships, rules, analyst, stop).map_err(bad)?;
        let level_9 =
            shots_of_level_9(engine, ships, derive_seed(seed, "shots", game as u64), stop)?;
        Ok([
            shots.len() as f64,
            level_9 as f64,
            aim.hunting.loss,
            aim.finishing.loss,
        ])
    })
}

/// The policy's worst fleet, and its shots in games against that fleet that took no part in the
/// search.
#[pyfunction]
pub(super) fn worst_fleet(
    policy: &Bound<'_, PyAny>,
    rules: &str,
    games: usize,
    seed: u64,
    progress: &Bound<'_, PyAny>,
) -> PyResult<(String, Vec<f64>)> {
    let rules = Dealer::new(rules, "uniform")?.rules;
    let mut played = 0;
    let mut last_shots = Vec::new();
    let mut shots_at = |targets: &[Target]| -> PyResult<Vec<Vec<Cell>>> {
        let shots = |target: &Target| play(policy, &target.ships, target.ghost, &rules);
        let shots: Vec<Vec<Cell>> = targets.iter().map(shots).collect::<PyResult<_>>()?;
        last_shots = shots.iter().map(|shots| shots.len() as f64).collect();
        played += targets.len();
        progress.call1((played.min(games),))?;
        Ok(shots)
    };
    match find_worst_fleet(rules, games, seed, &mut |targets| {
        shots_at(targets).map_err(Failure::other)
    }) {
        Ok(found) => Ok((join(found.worst_fleet, ", "), last_shots)),
        // The policy's own exception goes back as it is.
        Err(Failure::Other(cause)) => Err(cause.downcast().map_or_else(bad, |raised| *raised)),
        Err(failure) => Err(bad(failure)),
    }
}
