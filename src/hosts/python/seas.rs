//! The games of the environments: one for Gymnasium, many side by side, or a duel for PettingZoo.

use numpy::{PyArray1, PyArrayDyn, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::arguments::{bad, cell_of, numbered_cell};
use super::dealer::Dealer;
use super::observation::{Observation, PLANES, Planes, array};
use crate::engine::rules::{Answer, Cell, Rules, Ship, Shot, Turn};
use crate::engine::text::join;

/// The reward for a shot, so that an episode's return is minus its shots.
const SHOT: f64 = -1.0;

type Masks<'py> = Bound<'py, PyArrayDyn<i8>>;
type Each<'py, T> = Bound<'py, PyArray1<T>>;
/// The observations, the masks, the rewards, which games have been won or cut short, and if any
/// have, their fleets.
type Steps<'py> = (
    Planes<'py>,
    Masks<'py>,
    Each<'py, f64>,
    Each<'py, bool>,
    Each<'py, bool>,
    Option<Each<'py, Py<PyAny>>>,
);
/// For each sea: its seed, its number of games, and the fleet and the shots of the last.
type State = Vec<(u64, u64, String, Vec<i64>)>;

#[pyclass(module = "_dreadfish.native")]
pub(super) struct Seas {
    dealer: Py<Dealer>,
    /// A game is cut short after so many shots, even if the last of them wins.
    most_shots: usize,
    seas: Vec<Sea>,
    series: Vec<Series>,
    /// The indices of the seas that wait for their next game.
    ended: Vec<usize>,
}

/// The games of one sea. They follow from its own seed, as those of a single environment do.
#[derive(Clone, Copy)]
struct Series {
    seed: u64,
    games: u64,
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
        self.masks.extend_from_slice(&sea.mask);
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
    fn rules(&self) -> &Rules {
        &self.dealer.get().rules
    }

    /// Starts the next game of each of these seas, or with a seed the first of that seed. If one fleet
    /// cannot be had, no sea changes.
    fn start(
        &mut self,
        py: Python<'_>,
        seas: &[(usize, Option<u64>)],
        fleet: Option<&[Ship]>,
    ) -> PyResult<()> {
        let dealer = self.dealer.get();
        let mut dealt = Vec::with_capacity(seas.len());
        for &(index, seed) in seas {
            // A crowded fleet takes long to draw, and there may be thousands to draw.
            py.check_signals()?;
            let series = seed.map_or(self.series[index], |seed| Series { seed, games: 0 });
            let ships = match fleet {
                Some(ships) => ships.to_vec(),
                None => dealer.deal(series.seed, series.games)?,
            };
            dealt.push((index, series, ships));
        }
        for (index, series, ships) in dealt {
            self.series[index] = Series {
                games: series.games + 1,
                ..series
            };
            self.seas[index].start(ships, &dealer.rules);
        }
        self.ended
            .retain(|&index| self.seas[index].has_ended(self.most_shots));
        Ok(())
    }
}

#[pymethods]
impl Seas {
    /// A sea for each of the `seeds`. None has a game until it is reset.
    #[new]
    fn new(dealer: Py<Dealer>, seeds: Vec<u64>, most_shots: Option<usize>) -> Seas {
        let rules = &dealer.get().rules;
        Seas {
            most_shots: most_shots.unwrap_or(usize::MAX),
            seas: seeds.iter().map(|_| Sea::new(Vec::new(), rules)).collect(),
            series: seeds
                .iter()
                .map(|&seed| Series { seed, games: 0 })
                .collect(),
            ended: (0..seeds.len()).collect(),
            dealer,
        }
    }

    /// Starts a game in each of these `seas`, given by its index and perhaps a seed.
    fn reset(
        &mut self,
        py: Python<'_>,
        seas: Vec<(usize, Option<u64>)>,
        fleet: Option<&str>,
    ) -> PyResult<()> {
        let fleet = fleet.map(|text| self.dealer.get().read(text, "the option fleet"));
        self.start(py, &seas, fleet.transpose()?.as_deref())
    }

    /// The observations and the masks of the seas at these `indices`.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        indices: Vec<usize>,
    ) -> PyResult<(Planes<'py>, Masks<'py>)> {
        let mut sights = Sights::new(indices.len(), self.rules());
        indices
            .into_iter()
            .for_each(|index| sights.add(&self.seas[index]));
        sights.into_numpy(py, self.rules())
    }

    fn ended(&self) -> Vec<usize> {
        self.ended.clone()
    }

    /// Gymnasium's `step`, for the first sea.
    fn step_one<'py>(
        &mut self,
        action: &Bound<'py, PyAny>,
    ) -> PyResult<(Planes<'py>, f64, bool, bool, Bound<'py, PyDict>)> {
        let (py, rules) = (action.py(), &self.dealer.get().rules);
        let sea = &mut self.seas[0];
        if sea.has_ended(self.most_shots) {
            return Err(PyRuntimeError::new_err("the game is over; call reset"));
        }
        sea.fire(cell_of(action, rules)?, rules);
        let info = PyDict::new(py);
        info.set_item(
            intern!(py, "action_mask"),
            PyArray1::from_slice(py, &sea.mask),
        )?;
        if sea.has_ended(self.most_shots) {
            info.set_item("fleet", sea.fleet())?;
        }
        let observation = sea.observation.to_numpy(py, rules)?;
        Ok((
            observation,
            SHOT,
            sea.afloat == 0,
            sea.is_cut_short(self.most_shots),
            info,
        ))
    }

    /// Fires one shot in each sea. A sea whose game has ended starts its next game instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Steps<'py>> {
        let (rules, actions) = (*self.rules(), actions.as_slice()?);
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
        let starting = Vec::from_iter(self.ended.iter().map(|&index| (index, None)));
        self.start(py, &starting, None)?;
        let mut rewards = vec![SHOT; actions.len()];
        starting.iter().for_each(|&(index, _)| rewards[index] = 0.0);

        let mut won = vec![false; actions.len()];
        let mut cut_short = won.clone();
        let mut sights = Sights::new(actions.len(), &rules);
        // One pass, so that each sea comes into the cache once.
        for (index, (sea, &action)) in self.seas.iter_mut().zip(actions).enumerate() {
            if rewards[index] == SHOT {
                sea.fire(cells[action as usize], &rules);
            }
            sights.add(sea);
            if sea.has_ended(self.most_shots) {
                (won[index], cut_short[index]) =
                    (sea.afloat == 0, sea.is_cut_short(self.most_shots));
                self.ended.push(index);
            }
        }
        let fleets = (!self.ended.is_empty()).then(|| {
            let mut fleets: Vec<Py<PyAny>> = self.seas.iter().map(|_| py.None()).collect();
            for &index in &self.ended {
                fleets[index] = PyString::new(py, &self.seas[index].fleet())
                    .into_any()
                    .unbind();
            }
            PyArray1::from_vec(py, fleets)
        });
        let (planes, masks) = sights.into_numpy(py, &rules)?;
        let [won, cut_short] = [won, cut_short].map(|flags| PyArray1::from_vec(py, flags));
        Ok((
            planes,
            masks,
            PyArray1::from_vec(py, rewards),
            won,
            cut_short,
            fleets,
        ))
    }

    fn __getnewargs__(&self, py: Python<'_>) -> (Py<Dealer>, Vec<u64>, usize) {
        (
            self.dealer.clone_ref(py),
            vec![0; self.seas.len()],
            self.most_shots,
        )
    }

    fn __getstate__(&self) -> State {
        let number = |&cell: &Cell| self.rules().index(cell) as i64;
        let state = |(sea, series): (&Sea, &Series)| {
            (
                series.seed,
                series.games,
                sea.fleet(),
                sea.shots.iter().map(number).collect(),
            )
        };
        self.seas.iter().zip(&self.series).map(state).collect()
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        let dealer = self.dealer.get();
        for ((sea, series), (seed, games, fleet, shots)) in
            self.seas.iter_mut().zip(&mut self.series).zip(state)
        {
            *series = Series { seed, games };
            if !fleet.is_empty() {
                sea.start(dealer.read(&fleet, "the pickled fleet")?, &dealer.rules);
            }
            for shot in shots {
                sea.fire(numbered_cell(shot, &dealer.rules)?, &dealer.rules);
            }
        }
        self.ended
            .retain(|&index| self.seas[index].has_ended(self.most_shots));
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
    fn new(dealer: &Dealer, seed: u64) -> PyResult<Duel> {
        let target = |player| PyResult::Ok(Sea::new(dealer.deal(seed, player)?, &dealer.rules));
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
        let sea = &self.targets[usize::from(is_second)];
        Ok((
            sea.observation.to_numpy(py, &self.rules)?,
            PyArray1::from_slice(py, &sea.mask),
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
            target.is_cut_short(usize::MAX),
        );
        let going_on = self.turn.after_move(&self.rules, afloat, has_struck);
        self.turn = going_on.unwrap_or_default();
        self.shooter ^= usize::from(going_on.is_none());
        Ok(outcome)
    }

    /// The fleet that each player shoots at.
    fn targets(&self) -> Vec<String> {
        self.targets.iter().map(Sea::fleet).collect()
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
    /// 1 for each cell of water that has not been shot at. Once none is left the game is over, and all are
    /// 1, as a policy cannot choose among no cells.
    mask: Vec<i8>,
    /// All the shots so far, with any that were repeated.
    shots: Vec<Cell>,
}

impl Sea {
    fn new(ships: Vec<Ship>, rules: &Rules) -> Sea {
        let mut sea = Sea {
            ships: Vec::new(),
            ship_at: vec![0; rules.area()],
            intact: Vec::new(),
            afloat: 0,
            observation: Observation::new(rules),
            mask: Vec::new(),
            shots: Vec::with_capacity(rules.area()),
        };
        sea.start(ships, rules);
        sea
    }

    /// Starts a game against these `ships`, in the memory of the last.
    fn start(&mut self, ships: Vec<Ship>, rules: &Rules) {
        self.ship_at.fill(0);
        for (index, ship) in (1..).zip(&ships) {
            ship.cells()
                .for_each(|cell| self.ship_at[rules.index(cell)] = index);
        }
        self.intact.clear();
        self.intact
            .extend(ships.iter().map(|ship| ship.shape().hits_to_sink()));
        self.afloat = ships.len();
        self.ships = ships;
        self.observation.clear();
        self.mask.clear();
        self.mask.extend(self.observation.mask());
        self.shots.clear();
    }

    fn fleet(&self) -> String {
        join(&self.ships, ", ")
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
            self.mask[at] = 0;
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
        self.mask[rules.index(cell)] = 0;
        for told in answer.wreck().into_iter().flat_map(Ship::cells) {
            self.mask[rules.index(told)] = 0;
        }
        if self.afloat == 0 && !self.mask.contains(&1) {
            self.mask.fill(1);
        }
        answer
    }

    /// Whether the game has had the `most` shots, or a shooter who repeats shots has had enough of them.
    #[inline]
    fn is_cut_short(&self, most: usize) -> bool {
        self.shots.len() >= most || self.afloat > 0 && self.shots.len() >= 2 * self.ship_at.len()
    }

    #[inline]
    fn has_ended(&self, most_shots: usize) -> bool {
        self.afloat == 0 || self.is_cut_short(most_shots)
    }
}
