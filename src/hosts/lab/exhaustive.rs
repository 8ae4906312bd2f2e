//! The exact mean of the engine's play on a small board: one strategy against every layout.

use super::simulate::Simulation;
use crate::engine::player::{Engine, Error, Party};
use crate::engine::rules::{Observations, Ship};
use crate::engine::solver::{Budget, MILLISECOND, list_layouts};
use crate::hosts::failure::Failure;

const MOST_LAYOUTS: usize = 1_000_000;
const LISTING_STEPS: u64 = 5000 * MILLISECOND;

/// The number of layouts, and the total length of one game against each of them.
pub(crate) fn total_length(simulation: &Simulation) -> Result<(usize, usize), Failure> {
    let nothing_seen = Observations::new(simulation.rules);
    let Some(layouts) = list_layouts(&nothing_seen, MOST_LAYOUTS, &mut Budget::new(LISTING_STEPS))
    else {
        return Err(Failure::usage(format!(
            "--exhaustive is for rules with at most {MOST_LAYOUTS} layouts"
        )));
    };
    let mut engine = simulation.new_shooter();
    engine.set_seed(simulation.seed);
    engine.new_game(simulation.rules)?;
    Ok((layouts.len(), sink_all(&mut engine, simulation, layouts)?))
}

fn sink_all(
    engine: &mut Engine,
    simulation: &Simulation,
    mut layouts: Vec<Vec<Ship>>,
) -> Result<usize, Error> {
    if engine.seen().is_over() {
        return Ok(layouts.len() * simulation.length_of_game(engine.history().len()));
    }
    let seen = engine.seen().clone();
    let shots = engine.volley_size(None, seen.unshot().count())?;
    let cells = engine.best_volley(shots, simulation.limit)?;
    let answers_of = |layout: &Vec<Ship>| seen.answers_to(cells.clone(), layout).answers;
    let mut total = 0;
    while let Some(answers) = layouts.first().map(answers_of) {
        let alike = layouts
            .extract_if(.., |layout| answers_of(layout) == answers)
            .collect();
        engine.record_volley(&cells, &answers)?;
        total += sink_all(engine, simulation, alike)?;
        engine.undo(Some(Party::Engine))?;
    }
    Ok(total)
}
