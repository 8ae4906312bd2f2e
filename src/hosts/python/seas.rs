//! The games of the environments: one for Gymnasium, many side by side, or a duel for PettingZoo.

use numpy::{PyArray1, PyArrayDyn, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rand::SeedableRng;

use super::arguments::{bad, cell_of, check_single_shots, named, numbered_cell, rules_of};
use super::observation::{Observation, PLANES, Planes, array};
use crate::engine::host::Random;
use crate::engine::rules::{Answer, Cell, Rules, Ship, Shot, Turn};
use crate::engine::solver::{PlacementMap, Problem, RandomLayouts};
use crate::engine::strategy::{FleetStyle, number_at_random};
use crate::games::seeds::derive_seed;
use crate::hosts::referee::draw_fleet;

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
    /// The seas, each with the number of its game.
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

    /// Starts the next game of the sea at `index`. No two seas ever have the same game.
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

    /// Starts the first games of a `seed`, or without a seed the next games.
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

    /// The observations and the masks of all the seas.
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

    /// Fires one shot in each sea. A sea whose game has ended starts its next game instead.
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
        // All actions are checked first, so that a bad one changes no game.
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

#[pyclass(module = "_dreadfish.native")]
pub(super) struct Duel {
    rules: Rules,
    /// What each player shoots at.
    targets: [Sea; 2],
    turn: Turn,
    #[pyo3(get)]
    shooter: usize,
}

#[pymethods]
impl Duel {
    #[new]
    fn new(rules: &str, fleets: &str, seed: u64) -> PyResult<Duel> {
        let dealer = Dealer::new(rules, fleets)?;
        let target = |player| {
            dealer
                .deal(seed, player)
                .map(|ships| Sea::new(ships, &dealer.rules))
        };
        Ok(Duel {
            rules: dealer.rules,
            targets: [target(0)?, target(1)?],
            turn: Turn::default(),
            shooter: 0,
        })
    }

    /// The observation and the mask of the first player, or of the second.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        is_second: bool,
    ) -> PyResult<(Planes<'py>, Bound<'py, PyArray1<i8>>)> {
        let observation = &self.targets[usize::from(is_second)].observation;
        Ok((
            observation.to_numpy(py, &self.rules)?,
            PyArray1::from_iter(py, observation.mask()),
        ))
    }

    /// Returns the cell's number, whether the shot has won the game, and whether it was the last
    /// that the shooter gets.
    fn fire(&mut self, action: &Bound<'_, PyAny>) -> PyResult<(usize, bool, bool)> {
        let cell = cell_of(action, &self.rules)?;
        let afloat = self.targets[1 - self.shooter].afloat;
        let target = &mut self.targets[self.shooter];
        let has_struck = target.fire(cell, &self.rules).is_some_and(Answer::struck);
        let outcome = (
            self.rules.index(cell),
            target.afloat == 0,
            target.is_out_of_time(),
        );
        let going_on = self.turn.after_move(&self.rules, afloat, has_struck);
        self.turn = going_on.unwrap_or_default();
        self.shooter ^= usize::from(going_on.is_none());
        Ok(outcome)
    }
}

/// Draws the fleet of any game from its number.
pub(super) struct Dealer {
    pub rules: Rules,
    style: FleetStyle,
    /// Draws uniform fleets. It is kept, as its tables take longer to make than a short game to
    /// play.
    uniform: RandomLayouts,
}

impl Dealer {
    pub fn new(rules: &str, fleets: &str) -> PyResult<Dealer> {
        let rules = check_single_shots(rules_of(rules)?)?;
        Ok(Dealer {
            rules,
            style: named("fleets", fleets)?,
            uniform: RandomLayouts::new(&Problem::empty_board(rules), PlacementMap::ones(&rules)),
        })
    }

    pub fn deal(&self, seed: u64, game: u64) -> PyResult<Vec<Ship>> {
        let seed = derive_seed(seed, "fleet", game);
        let random = &mut Random::seed_from_u64(seed);
        if self.style == FleetStyle::Uniform
            && let Ok(Some(mut ships)) = self.uniform.draw(&[], random)
        {
            number_at_random(&mut ships, &self.rules, random);
            return Ok(ships);
        }
        Ok(draw_fleet(self.rules, self.style, seed)
            .map_err(bad)?
            .ships()
            .to_vec())
    }
}

/// One fleet, with the shots at it and what the shooter has been told.
struct Sea {
    ships: Vec<Ship>,
    /// For each cell, the index of the ship on it plus one, or 0.
    ship_at: Vec<u8>,
    /// How many unhit cells each ship has.
    intact: Vec<usize>,
    afloat: usize,
    observation: Observation,
    /// All the shots so far, with any that were repeated.
    shots: Vec<Cell>,
}

impl Sea {
    fn new(ships: Vec<Ship>, rules: &Rules) -> Sea {
        let mut ship_at = vec![0; rules.area()];
        for (index, ship) in (1..).zip(&ships) {
            ship.cells()
                .for_each(|cell| ship_at[rules.index(cell)] = index);
        }
        Sea {
            ship_at,
            intact: ships
                .iter()
                .map(|ship| ship.shape().hits_to_sink())
                .collect(),
            afloat: ships.len(),
            observation: Observation::new(rules),
            shots: Vec::with_capacity(rules.area()),
            ships,
        }
    }

    /// `None` for land, or a cell that was shot at before.
    #[inline(always)]
    fn fire(&mut self, cell: Cell, rules: &Rules) -> Option<Answer> {
        self.shots.push(cell);
        let at = rules.index(cell);
        if !self.observation.is_unshot(at) {
            return None;
        }
        let Some(index) = usize::from(self.ship_at[at]).checked_sub(1) else {
            self.observation.note_miss(at);
            return Some(Answer::Miss);
        };
        Some(self.strike(index, cell, rules))
    }

    /// Hits the ship at `index`. This is apart from `fire`, so that a miss, which most shots are,
    /// costs no call.
    fn strike(&mut self, index: usize, cell: Cell, rules: &Rules) -> Answer {
        let ship = self.ships[index];
        let is_vital = ship.is_vital(cell);
        self.intact[index] -= usize::from(is_vital);
        let sinks = is_vital && self.intact[index] == 0;
        self.afloat -= usize::from(sinks);
        let answer = Answer::of_ship(
            rules.tell(),
            ship,
            rules.ship_number(&self.ships, index),
            sinks,
        );
        self.observation.note(Shot { cell, answer }, rules);
        answer
    }

    /// Whether a shooter who repeats shots has had enough of them.
    #[inline]
    fn is_out_of_time(&self) -> bool {
        self.afloat > 0 && self.shots.len() >= 2 * self.ship_at.len()
    }

    #[inline]
    fn has_ended(&self) -> bool {
        self.afloat == 0 || self.is_out_of_time()
    }
}
