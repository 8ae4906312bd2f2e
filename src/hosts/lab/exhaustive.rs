//! The exact mean of the engine's play on a small board: one strategy against every layout.

use std::ops::ControlFlow;

use super::simulate::Simulation;
use crate::engine::player::{Engine, Error, Limit, Setting, ShotKind};
use crate::engine::rules::{Answer, Fleet, Ship};
use crate::engine::solver::{Budget, MILLISECOND, Problem, each_layout};
use crate::hosts::support::Failure;

const MOST_LAYOUTS: usize = 1_000_000;

/// The number of layouts, and the shots that sinking each of them once takes in all.
pub(crate) fn total_shots(simulation: &Simulation) -> Result<(usize, usize), Failure> {
    let mut layouts = Vec::new();
    let mut collect = |layout: &[Ship]| {
        layouts.push(layout.to_vec());
        if layouts.len() > MOST_LAYOUTS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    if each_layout(
        &Problem::completing(&Fleet::empty(simulation.rules)),
        &mut Budget::new(5000 * MILLISECOND),
        &mut collect,
    ) != Ok(false)
    {
        return Err(Failure::Usage(format!(
            "--exhaustive is for rules with at most {MOST_LAYOUTS} layouts"
        )));
    }
    let mut engine = Engine::new();
    simulation
        .settings
        .iter()
        .chain([&Setting::Seed(Some(simulation.seed))])
        .for_each(|&setting| engine.set(setting));
    engine.new_game(simulation.rules)?;
    Ok((
        layouts.len(),
        sink_all(&mut engine, simulation.limit, layouts)?,
    ))
}

fn sink_all(
    engine: &mut Engine,
    limit: Limit,
    mut layouts: Vec<Vec<Ship>>,
) -> Result<usize, Error> {
    if engine.seen().is_over() {
        return Ok(0);
    }
    let (cell, mut shots) = (engine.best_shot(limit)?, layouts.len());
    let mut fired_at = engine.rules().board() - engine.seen().unshot();
    fired_at.insert(cell);
    let answer_of = |layout: &Vec<Ship>| Answer::of_layout(layout, cell, &fired_at);
    while let Some(answer) = layouts.first().map(answer_of) {
        engine.record(cell, answer)?;
        shots += sink_all(
            engine,
            limit,
            layouts
                .extract_if(.., |layout| answer_of(layout) == answer)
                .collect(),
        )?;
        engine.undo(Some(ShotKind::Result))?;
    }
    Ok(shots)
}
