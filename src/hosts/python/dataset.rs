//! Labelled positions from the engine's own games.

use numpy::PyArrayDyn;
use pyo3::prelude::*;

use super::arguments::{bad, engine_for, named};
use super::labels::{Label, LabelArrays, Labeller, to_numpy};
use super::observation::{PLANES, array};
use super::sea::{Dealer, Sea};
use super::workers::Workers;
use crate::engine::player::{Engine, Error, Limit, Options};
use crate::engine::rules::Cell;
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
    let play = |engine: &mut Engine, mut sea: Sea, game: u64| -> Result<Examples, Error> {
        let mut examples = Examples::default();
        engine.set_seed(derive_seed(seed, "shots", game));
        engine.new_game(rules)?;
        while sea.afloat > 0 {
            examples.observations.extend(&sea.observation.planes);
            examples.fleets.extend(sea.numbers());
            examples.labels.push(labeller.label(engine)?);
            let best = shot_at_level(engine, TOP_LEVEL)?;
            let cell = if level == TOP_LEVEL {
                best
            } else {
                shot_at_level(engine, level)?
            };
            examples.numbers.extend([
                rules.index(best) as i64,
                rules.index(cell) as i64,
                game as i64,
            ]);
            engine.record(
                cell,
                sea.fire(cell, &rules).expect("no level repeats a shot"),
            )?;
        }
        Ok(examples)
    };
    let by_game = Workers { threads, progress }.map(
        games,
        || engine_for(rules, prior),
        |engine, game| {
            play(
                engine,
                Sea::new(dealer.deal(seed, game as u64)?, &rules),
                game as u64,
            )
            .map_err(bad)
        },
    )?;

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

fn shot_at_level(engine: &mut Engine, level: u8) -> Result<Cell, Error> {
    if engine.options().level != level {
        engine.set_options(Options {
            level,
            ..engine.options()
        });
    }
    engine.best_shot(Limit::Default)
}
