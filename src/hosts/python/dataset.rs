//! Labelled positions from the engine's own games.

use numpy::PyArrayDyn;
use pyo3::prelude::*;

use super::arguments::{bad, engine_for, named};
use super::labels::{Label, LabelArrays, Labeller, to_numpy};
use super::observation::{Observation, PLANES, array};
use super::sea::Dealer;
use super::workers::{Workers, check};
use crate::engine::player::{Engine, Error, Limit, Options};
use crate::engine::rules::{Cell, Rules, Ship, Shooter, ship_number};
use crate::engine::solver::Interrupt;
use crate::engine::strategy::{LEVELS, Prior, TOP_LEVEL};
use crate::games::seeds::derive_seed;

/// The positions before each shot of some games.
#[derive(Default)]
struct Examples {
    observations: Vec<u8>,
    fleets: Vec<u8>,
    labels: Vec<Label>,
    /// For each: the best shot, the shot that was fired, and the game's number.
    numbers: Vec<i64>,
}

/// The observations, the fleets, the labels, and the three numbers of each position.
type ExampleArrays<'py> = (
    Bound<'py, PyArrayDyn<u8>>,
    Bound<'py, PyArrayDyn<u8>>,
    LabelArrays<'py>,
    Bound<'py, PyArrayDyn<i64>>,
);

/// The fleets are drawn as the `prior` supposes.
#[pyfunction]
pub(super) fn dataset<'py>(
    games: usize,
    rules: &str,
    level: u8,
    prior: &str,
    seed: u64,
    threads: usize,
    progress: Bound<'py, PyAny>,
) -> PyResult<ExampleArrays<'py>> {
    let py = progress.py();
    let dealer = Dealer::new(rules, prior)?;
    let (rules, prior): (_, Prior) = (dealer.rules, named("prior", prior)?);
    if !LEVELS.contains(&level) {
        return Err(bad(format!("there is no level {level}")));
    }
    let labeller = Labeller::new(&rules, prior);
    let play = |engine: &mut Engine, game: usize, stop: Interrupt| -> PyResult<Examples> {
        let ships = dealer.deal(seed, game as u64)?;
        let numbers = ship_numbers(&ships, &rules);
        let mut observation = Observation::new(&rules);
        let mut examples = Examples::default();
        engine.set_seed(derive_seed(seed, "shots", game as u64));
        engine.new_game(rules).map_err(bad)?;
        engine.sink(&ships, |engine| -> PyResult<_> {
            check(stop)?;
            observation.note_last(engine.seen());
            examples.observations.extend(&observation.planes);
            examples.fleets.extend(&numbers);
            examples
                .labels
                .push(labeller.label(engine, stop).map_err(bad)?);
            let best = shot_at_level(engine, TOP_LEVEL).map_err(bad)?;
            let cell = if level == TOP_LEVEL {
                best
            } else {
                shot_at_level(engine, level).map_err(bad)?
            };
            examples
                .numbers
                .extend([rules.index(best), rules.index(cell), game].map(|number| number as i64));
            Ok(vec![cell])
        })?;
        Ok(examples)
    };
    let by_game = Workers { threads, progress }.map(games, || engine_for(rules, prior), play)?;

    let mut all = Examples::default();
    for examples in by_game {
        all.observations.extend(examples.observations);
        all.fleets.extend(examples.fleets);
        all.labels.extend(examples.labels);
        all.numbers.extend(examples.numbers);
    }
    let (count, rows, cols) = (all.labels.len(), rules.rows(), rules.cols());
    Ok((
        array(py, all.observations, &[count, PLANES, rows, cols])?,
        array(py, all.fleets, &[count, rows, cols])?,
        to_numpy(py, all.labels, &rules)?,
        array(py, all.numbers, &[count, 3])?,
    ))
}

/// By cell: the number of the ship on it, or 0.
fn ship_numbers(ships: &[Ship], rules: &Rules) -> Vec<u8> {
    let mut numbers = vec![0; rules.area()];
    for (index, ship) in ships.iter().enumerate() {
        for cell in ship.cells() {
            numbers[rules.index(cell)] = ship_number(ships, index);
        }
    }
    numbers
}

fn shot_at_level(engine: &mut Engine, level: u8) -> Result<Cell, Error> {
    if engine.options().level != level {
        engine.set_options(Options {
            level,
            ..engine.options()
        });
    }
    engine.best_shot(Limit::Default)
}
