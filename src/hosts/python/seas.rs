//! The games of a Gymnasium environment: one, or many side by side.

use numpy::{PyArray1, PyArrayDyn, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::{bad, cell_of, numbered_cell};
use super::observation::{PLANES, Planes, array};
use super::sea::{Dealer, Sea};
use crate::engine::rules::{Cell, Rules};

/// The reward for a shot, so that an episode's return is minus its shots.
const SHOT: f64 = -1.0;

type Masks<'py> = Bound<'py, PyArrayDyn<i8>>;
type Each<'py, T> = Bound<'py, PyArray1<T>>;
/// The observations, the masks, the rewards, and which games have been won or cut short.
type Steps<'py> = (
    Planes<'py>,
    Masks<'py>,
    Each<'py, f64>,
    Each<'py, bool>,
    Each<'py, bool>,
);
/// The seed, and for each sea its game's number and its shots.
type State = (u64, Vec<(u64, Vec<i64>)>);

#[pyclass(module = "_dreadfish.native")]
pub(super) struct Seas {
    dealer: Dealer,
    fleets: String,
    seed: u64,
    /// Each with the number of its game.
    seas: Vec<(u64, Sea)>,
}

/// The observations and the masks of some seas, as they are gathered.
struct Sights {
    planes: Vec<u8>,
    masks: Vec<i8>,
}

impl Sights {
    fn new(seas: usize, rules: &Rules) -> Sights {
        Sights {
            planes: Vec::with_capacity(seas * PLANES * rules.area()),
            masks: Vec::with_capacity(seas * rules.area()),
        }
    }

    #[inline(always)]
    fn add(&mut self, sea: &Sea) {
        self.planes.extend_from_slice(&sea.observation.planes);
        self.masks.extend(sea.observation.mask());
    }

    fn into_numpy<'py>(
        self,
        py: Python<'py>,
        rules: &Rules,
    ) -> PyResult<(Planes<'py>, Masks<'py>)> {
        let seas = self.masks.len() / rules.area();
        Ok((
            array(py, self.planes, &[seas, PLANES, rules.rows(), rules.cols()])?,
            array(py, self.masks, &[seas, rules.area()])?,
        ))
    }
}

impl Seas {
    fn deal(&self, game: u64) -> PyResult<(u64, Sea)> {
        // A crowded fleet takes long to draw, and there may be thousands to draw.
        Python::attach(|py| py.check_signals())?;
        Ok((
            game,
            Sea::new(self.dealer.deal(self.seed, game)?, &self.dealer.rules),
        ))
    }

    /// No two seas ever have the same game.
    fn deal_next(&mut self, index: usize) -> PyResult<()> {
        self.seas[index] = self.deal(self.seas[index].0.wrapping_add(self.seas.len() as u64))?;
        Ok(())
    }
}

#[pymethods]
impl Seas {
    #[new]
    fn new(rules: &str, fleets: String, count: usize) -> PyResult<Seas> {
        let mut seas = Seas {
            dealer: Dealer::new(rules, &fleets)?,
            fleets,
            seed: 0,
            seas: Vec::new(),
        };
        seas.seas = (0..count.max(1) as u64)
            .map(|game| seas.deal(game))
            .collect::<PyResult<_>>()?;
        Ok(seas)
    }

    /// Starts the first games of a `seed`, or without one the next games.
    fn reset(&mut self, seed: Option<u64>) -> PyResult<()> {
        self.seed = seed.unwrap_or(self.seed);
        for index in 0..self.seas.len() {
            match seed {
                Some(_) => self.seas[index] = self.deal(index as u64)?,
                None => self.deal_next(index)?,
            }
        }
        Ok(())
    }

    /// The observations and the masks of all.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Planes<'py>, Masks<'py>)> {
        let mut sights = Sights::new(self.seas.len(), &self.dealer.rules);
        self.seas.iter().for_each(|(_, sea)| sights.add(sea));
        sights.into_numpy(py, &self.dealer.rules)
    }

    /// Gymnasium's `step`, for the first sea.
    fn step_one<'py>(
        &mut self,
        action: &Bound<'py, PyAny>,
    ) -> PyResult<(Planes<'py>, f64, bool, bool, Bound<'py, PyDict>)> {
        let (py, rules) = (action.py(), &self.dealer.rules);
        let (_, sea) = &mut self.seas[0];
        if sea.has_ended() {
            return Err(PyRuntimeError::new_err("the game is over; call reset"));
        }
        sea.fire(cell_of(action, rules)?, rules);
        let info = PyDict::new(py);
        info.set_item(
            intern!(py, "action_mask"),
            PyArray1::from_iter(py, sea.observation.mask()),
        )?;
        Ok((
            sea.observation.to_numpy(py, rules)?,
            SHOT,
            sea.afloat == 0,
            sea.is_out_of_time(),
            info,
        ))
    }

    /// A sea whose game has ended starts the next one instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Steps<'py>> {
        let (rules, actions) = (self.dealer.rules, actions.as_slice()?);
        if actions.len() != self.seas.len() {
            return Err(bad(format!(
                "there are {} actions for {} games",
                actions.len(),
                self.seas.len()
            )));
        }
        // All are checked first, so that a bad one changes no game.
        let cells: Vec<Cell> = rules.board().cells().collect();
        if let Some(&action) = actions
            .iter()
            .find(|&&action| action as u64 >= cells.len() as u64)
        {
            numbered_cell(action, &rules)?;
        }
        let mut rewards = vec![SHOT; actions.len()];
        let mut won = vec![false; actions.len()];
        let mut cut_short = won.clone();
        let mut sights = Sights::new(actions.len(), &rules);
        // One pass, so that each sea comes into the cache once.
        for (index, &action) in actions.iter().enumerate() {
            let (_, sea) = &mut self.seas[index];
            if sea.has_ended() {
                self.deal_next(index)?;
                rewards[index] = 0.0;
            } else {
                sea.fire(cells[action as usize], &rules);
            }
            let (_, sea) = &self.seas[index];
            sights.add(sea);
            won[index] = sea.afloat == 0;
            cut_short[index] = sea.is_out_of_time();
        }
        let (planes, masks) = sights.into_numpy(py, &rules)?;
        Ok((
            planes,
            masks,
            PyArray1::from_vec(py, rewards),
            PyArray1::from_vec(py, won),
            PyArray1::from_vec(py, cut_short),
        ))
    }

    fn __getnewargs__(&self) -> (String, String, usize) {
        (
            self.dealer.rules.to_string(),
            self.fleets.clone(),
            self.seas.len(),
        )
    }

    fn __getstate__(&self) -> State {
        let shots = |sea: &Sea| {
            sea.shots
                .iter()
                .map(|&cell| self.dealer.rules.index(cell) as i64)
                .collect()
        };
        (
            self.seed,
            self.seas
                .iter()
                .map(|(game, sea)| (*game, shots(sea)))
                .collect(),
        )
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        let rules = self.dealer.rules;
        self.seed = state.0;
        for (index, (game, shots)) in state.1.into_iter().take(self.seas.len()).enumerate() {
            self.seas[index] = self.deal(game)?;
            for shot in shots {
                self.seas[index]
                    .1
                    .fire(numbered_cell(shot, &rules)?, &rules);
            }
        }
        Ok(())
    }
}
