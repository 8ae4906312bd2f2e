//! The odds of many positions: of given ones, or of all in some games that the engine plays for a
//! data set. The first positions of a game cost the most, and recur in every game up to symmetry,
//! so they are counted once.

use std::collections::HashMap;
use std::sync::Mutex;

use numpy::{PyArrayDyn, PyReadonlyArray1};
use pyo3::prelude::*;

use super::arguments::{bad, check_single_shots};
use super::dealer::Dealer;
use super::observation::{Observation, PLANES, array, shots_of};
use super::session::NativeSession;
use super::workers::{Workers, check};
use crate::engine::host::lock;
use crate::engine::player::{Engine, Error, Limit, Options};
use crate::engine::protocol::{Verb, meant_line, parse};
use crate::engine::rules::{Cell, Flip, Rules, Ship, Shooter};
use crate::engine::solver::Interrupt;
use crate::engine::strategy::{LEVELS, Precision, Prior, TOP_LEVEL};
use crate::games::seeds::derive_seed;
use crate::hosts::failure::AnyError;

/// The most bytes for all the positions that are remembered.
const MOST_BYTES: usize = 128 << 20;
/// Once this part of the board has been shot at, a position hardly ever recurs.
const EARLY: f64 = 0.25;

#[derive(Clone)]
pub(super) struct Label {
    /// Kept as `f32`: a mirror image can differ in the last bits of an `f64`, and it is chance
    /// which image is counted.
    chances: Vec<f32>,
    precision: Precision,
}

/// The chances, the number of layouts or NaN, and the error or 0.
pub(super) type LabelArrays<'py> = (
    Bound<'py, PyArrayDyn<f32>>,
    [Bound<'py, PyArrayDyn<f64>>; 2],
);

struct Labeller {
    /// Whether the chances are those of heads, and not of any part of a ship.
    is_of_heads: bool,
    /// For each way to turn the board that keeps the odds: the cell that each cell goes to.
    turnings: Vec<Vec<usize>>,
    /// The labels that are remembered, each by the least of its observation's turnings, and turned
    /// the same way.
    known: Mutex<HashMap<Vec<u8>, Label>>,
}

impl Labeller {
    fn new(engine: &Engine, is_of_heads: bool) -> PyResult<Labeller> {
        let rules = engine.rules();
        if is_of_heads && !rules.has_heads() {
            return Err(bad("heads is set, but no ship of these rules has a head"));
        }
        let is_symmetric = matches!(engine.options().prior, Prior::Uniform | Prior::Auto)
            && !engine.has_own_prior();
        // Land needs no care: it is in the observation, so only like positions share a key.
        let keeps_odds = |flip: &Flip| is_symmetric && (rules.mirror() || !flip.mirrors());
        let flips = rules
            .flips()
            .filter(|flip| keeps_odds(flip) || flip.moves_nothing());
        let turning = |flip| {
            rules
                .board()
                .cells()
                .map(|cell| rules.index(rules.flipped_cell(cell, flip)))
                .collect()
        };
        Ok(Labeller {
            is_of_heads,
            turnings: flips.map(turning).collect(),
            known: Mutex::default(),
        })
    }

    /// The label of the engine's position.
    fn label(&self, engine: &mut Engine, stop: Interrupt) -> Result<Label, Error> {
        let area = engine.rules().area();
        let is_early = engine.history().len() as f64 <= EARLY * area as f64;
        let Some(observation) = is_early.then(|| Observation::of(engine.seen())).flatten() else {
            return self.count(engine, stop);
        };
        let keys = self
            .turnings
            .iter()
            .map(|turning| (turned(&observation.planes, turning), turning));
        let (key, turning) = keys.min().expect("one turning moves nothing");
        if let Some(Label { chances, precision }) = lock(&self.known).get(&key) {
            let chances = turning.iter().map(|&to| chances[to]).collect();
            return Ok(Label {
                chances,
                precision: *precision,
            });
        }
        let label = self.count(engine, stop)?;
        let mut known = lock(&self.known);
        // Only exact labels are remembered. A sample differs with the way in which the board is
        // turned, and so with which turning came first.
        if matches!(label.precision, Precision::Exact { .. })
            && known.len() * area * (PLANES + size_of::<f32>()) < MOST_BYTES
        {
            let chances = turned(&label.chances, turning);
            known.insert(key, Label { chances, ..label });
        }
        Ok(label)
    }

    fn count(&self, engine: &mut Engine, stop: Interrupt) -> Result<Label, Error> {
        let map = match self.is_of_heads {
            true => engine.heat_map_of_heads_until(stop)?,
            false => engine.heat_map_until(stop)?,
        };
        Ok(Label {
            chances: map.rows().flatten().map(|&chance| chance as f32).collect(),
            precision: map.precision(),
        })
    }
}

/// The `values` with each plane turned by `turning`.
fn turned<T: Copy>(values: &[T], turning: &[usize]) -> Vec<T> {
    let mut image = values.to_vec();
    for (plane, image) in values
        .chunks(turning.len())
        .zip(image.chunks_mut(turning.len()))
    {
        for (&value, &to) in plane.iter().zip(turning) {
            image[to] = value;
        }
    }
    image
}

pub(super) fn to_numpy<'py>(
    py: Python<'py>,
    labels: Vec<Label>,
    rules: &Rules,
) -> PyResult<LabelArrays<'py>> {
    let count = labels.len();
    let mut chances = Vec::with_capacity(count * rules.area());
    let (mut layouts, mut errors) = (Vec::new(), Vec::new());
    for label in labels {
        chances.extend(label.chances);
        let (counted, error) = match label.precision {
            Precision::Exact { layouts } => (layouts.to_f64(), 0.0),
            Precision::Sampled { error, .. } => (f64::NAN, error),
        };
        layouts.push(counted);
        errors.push(error);
    }
    Ok((
        array(py, chances, &[count, rules.rows(), rules.cols()])?,
        [array(py, layouts, &[count])?, array(py, errors, &[count])?],
    ))
}

/// Positions as texts, or as observations end to end.
#[derive(FromPyObject)]
pub(super) enum Positions<'py> {
    Planes(PyReadonlyArray1<'py, u8>),
    Texts(Vec<String>),
}

/// Enters results or a picture, given alone or as the reply to `history` or `board`.
fn enter_text(engine: &mut Engine, text: &str) -> Result<(), AnyError> {
    let text = &meant_line(text.as_bytes(), usize::MAX)
        .transpose()?
        .unwrap_or_default();
    let picture = parse::without(&[Verb::Board], text);
    let results = parse::without(&[Verb::History, Verb::Position], text);
    // Every result names a cell, and no picture has a digit.
    let is_a_bare_picture =
        results == text && !text.is_empty() && !text.contains(|c: char| c.is_ascii_digit());
    if picture != text || is_a_bare_picture {
        return Ok(engine.set_results(Some(&picture.parse()?), &[])?);
    }
    let results = parse::given_results(results).map_err(|error| error.under(engine.rules()))?;
    Ok(engine.set_results(None, &results)?)
}

/// The odds under the rules and the prior of a `session`.
#[pyfunction]
pub(super) fn heatmaps<'py>(
    positions: Positions<'py>,
    session: &NativeSession,
    heads: bool,
    threads: usize,
    progress: Bound<'py, PyAny>,
) -> PyResult<LabelArrays<'py>> {
    let py = progress.py();
    let engine = session.engine();
    let rules = *engine.rules();
    // The planes are copied, as Python may change the array meanwhile.
    let (planes, texts) = match positions {
        Positions::Planes(planes) => (planes.as_slice()?.to_vec(), Vec::new()),
        Positions::Texts(texts) => (Vec::new(), texts),
    };
    let observations: Vec<&[u8]> = planes.chunks_exact(PLANES * rules.area()).collect();
    let labeller = Labeller::new(&engine, heads)?;
    let label = |engine: &mut Engine, index: usize, stop: Interrupt| -> Result<Label, AnyError> {
        match texts.get(index) {
            Some(text) => enter_text(engine, text.trim())?,
            None => engine.set_position(&shots_of(observations[index], &rules)?)?,
        }
        Ok(labeller.label(engine, stop)?)
    };
    let labels = Workers { threads, progress }.map(
        texts.len() + observations.len(),
        || Ok(engine.clone()),
        |engine, index, stop| {
            label(engine, index, stop).map_err(|cause| bad(format!("position {index}: {cause}")))
        },
    )?;
    to_numpy(py, labels, &rules)
}

/// The positions before each shot of some games.
#[derive(Default)]
struct Examples {
    observations: Vec<u8>,
    fleets: Vec<u8>,
    labels: Vec<Label>,
    /// For each position: the best shot, the shot that was fired, and the game's number.
    numbers: Vec<i64>,
}

/// The observations, the fleets, the labels, and the three numbers of each position.
type ExampleArrays<'py> = (
    Bound<'py, PyArrayDyn<u8>>,
    Bound<'py, PyArrayDyn<u8>>,
    LabelArrays<'py>,
    Bound<'py, PyArrayDyn<i64>>,
);

/// Plays `games` and labels their positions. `odds` has the session whose prior counts, and whether the
/// chances are those of heads.
#[pyfunction]
pub(super) fn dataset<'py>(
    games: usize,
    dealer: &Dealer,
    level: u8,
    odds: (PyRef<'py, NativeSession>, bool),
    seed: u64,
    threads: usize,
    progress: Bound<'py, PyAny>,
) -> PyResult<ExampleArrays<'py>> {
    let py = progress.py();
    let (session, heads) = odds;
    let engine = session.engine();
    let rules = check_single_shots(dealer.rules)?;
    if !LEVELS.contains(&level) {
        return Err(bad(format!("there is no level {level}")));
    }
    let labeller = Labeller::new(&engine, heads)?;
    let play = |engine: &mut Engine, game: usize, stop: Interrupt| -> PyResult<Examples> {
        let ships = dealer.deal_in_turn(seed, game as u64)?;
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
    let by_game = Workers { threads, progress }.map(games, || Ok(engine.clone()), play)?;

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

/// For each cell, the number of the ship on it, or 0.
fn ship_numbers(ships: &[Ship], rules: &Rules) -> Vec<u8> {
    let mut numbers = vec![0; rules.area()];
    for (index, ship) in ships.iter().enumerate() {
        for cell in ship.cells() {
            numbers[rules.index(cell)] = rules.ship_number(ships, index);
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
