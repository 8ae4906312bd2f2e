//! All that a shooter has been told, as three planes of small numbers. docs/python.md has their
//! meaning.
//!
//! Of the order of the shots, the planes keep only which sinkings came before each hit. No more of
//! the order bears on the odds.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use super::arguments::{bad, check_single_shots, rules_of};
use crate::engine::protocol::parse;
use crate::engine::rules::{Answer, Cell, Observations, Rules, Shot, Tell};
use crate::engine::text::join;

pub(super) const PLANES: usize = 3;
const UNSHOT: u8 = 0;
const MISS: u8 = 1;
const HIT: u8 = 2;
const SUNK: u8 = 3;
const LAND: u8 = 4;

pub(super) type Planes<'py> = Bound<'py, PyArrayDyn<u8>>;

#[derive(Clone)]
pub(super) struct Observation {
    pub planes: Vec<u8>,
    sinkings: u8,
}

/// The `values` as a numpy array of that `shape`.
pub(super) fn array<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

impl Observation {
    pub fn new(rules: &Rules) -> Observation {
        let mut planes = vec![UNSHOT; PLANES * rules.area()];
        for cell in rules.land() {
            planes[rules.index(cell)] = LAND;
        }
        Observation {
            planes,
            sinkings: 0,
        }
    }

    /// Takes all shots back.
    pub fn clear(&mut self) {
        let area = self.planes.len() / PLANES;
        let (answers, others) = self.planes.split_at_mut(area);
        for answer in answers {
            *answer = if *answer == LAND { LAND } else { UNSHOT };
        }
        others.fill(0);
        self.sinkings = 0;
    }

    /// `None` if `seen` has a picture or totals, which the planes cannot hold.
    pub fn of(seen: &Observations) -> Option<Observation> {
        let mut observation = Observation::new(seen.rules());
        seen.shots()
            .iter()
            .for_each(|&shot| observation.note(shot, seen.rules()));
        (seen.picture().is_none() && seen.in_doubt().is_empty()).then_some(observation)
    }

    #[inline]
    pub fn is_unshot(&self, index: usize) -> bool {
        self.planes[index] == UNSHOT
    }

    /// 1 for each cell of water that has not been shot at.
    pub fn mask(&self) -> impl Iterator<Item = i8> {
        let answers = &self.planes[..self.planes.len() / PLANES];
        answers.iter().map(|&answer| i8::from(answer == UNSHOT))
    }

    #[inline]
    pub fn note_miss(&mut self, index: usize) {
        self.planes[index] = MISS;
    }

    pub fn note(&mut self, Shot { cell, answer }: Shot, rules: &Rules) {
        if answer == Answer::Miss {
            return self.note_miss(rules.index(cell));
        }
        // The body of a wreck that was told is known already.
        if !self.is_unshot(rules.index(cell)) {
            return;
        }
        let ship = answer
            .ship_number()
            .or(answer.sunk_length().map(|length| length as u8));
        let mut mark = |cell: Cell, word: u8| {
            for (plane, value) in [word, ship.unwrap_or(0), self.sinkings]
                .into_iter()
                .enumerate()
            {
                self.planes[plane * rules.area() + rules.index(cell)] = value;
            }
        };
        match answer.wreck() {
            Some(wreck) => wreck
                .cells()
                .for_each(|cell| mark(cell, if wreck.is_vital(cell) { SUNK } else { HIT })),
            None => mark(cell, if answer.sank() { SUNK } else { HIT }),
        }
        self.sinkings = self.sinkings.saturating_add(answer.sank().into());
    }

    /// Notes the last shot of `seen`, in an observation that has all the earlier shots.
    pub fn note_last(&mut self, seen: &Observations) {
        if let Some(&shot) = seen.shots().last() {
            self.note(shot, seen.rules());
        }
    }

    pub fn to_numpy<'py>(&self, py: Python<'py>, rules: &Rules) -> PyResult<Planes<'py>> {
        array(
            py,
            self.planes.clone(),
            &[PLANES, rules.rows(), rules.cols()],
        )
    }
}

/// Shots that give these `planes`.
pub(super) fn shots_of(planes: &[u8], rules: &Rules) -> Result<Vec<Shot>, String> {
    let values_at = |planes: &[u8], cell: Cell| {
        [0, 1, 2].map(|plane| planes[plane * rules.area() + rules.index(cell)])
    };
    let shot_at = rules
        .water()
        .filter(|cell| values_at(planes, cell)[0] != UNSHOT);
    let mut shots = Vec::new();
    for cell in shot_at.cells() {
        let values @ [word, ship, sinkings] = values_at(planes, cell);
        let wreck = || {
            let cells = shot_at.filter(|other| values_at(planes, other)[1..] == values[1..]);
            let sunk = cells.filter(|other| values_at(planes, other) == values);
            let mut ships = rules.ships_through(cell, ship.into());
            ships.find(|ship| ship.body() == cells && ship.vital_cells().eq(sunk.cells()))
        };
        let answer = match (word, rules.tell()) {
            (MISS, _) => Some(Answer::Miss),
            (HIT, Tell::Name) => rules.length_of_ship(ship).map(|_| Answer::HitShip(ship)),
            (HIT, _) => Some(Answer::Hit),
            (SUNK, Tell::Length) => rules
                .fleet()
                .any(|length| length == usize::from(ship))
                .then_some(Answer::Sunk(ship)),
            (SUNK, Tell::Sunk) => Some(Answer::SunkSome),
            (SUNK, Tell::Name) => rules.length_of_ship(ship).map(|length| Answer::SunkShip {
                length: length as u8,
                number: ship,
            }),
            (SUNK, Tell::Wreck) => wreck().map(|wreck| {
                if wreck.vital_cells().last() == Some(cell) {
                    Answer::Wreck(wreck)
                } else {
                    Answer::Hit
                }
            }),
            _ => None,
        };
        let unknown = || {
            format!(
                "cell {cell} has {values:?}, which is no answer under tell {}",
                rules.tell()
            )
        };
        shots.push((
            sinkings,
            Shot {
                cell,
                answer: answer.ok_or_else(unknown)?,
            },
        ));
    }
    shots.sort_by_key(|&(sinkings, shot)| (sinkings, shot.answer.sank()));

    let mut again = Observation::new(rules);
    shots.iter().for_each(|&(_, shot)| again.note(shot, rules));
    match rules
        .board()
        .cells()
        .find(|&cell| values_at(planes, cell) != values_at(&again.planes, cell))
    {
        Some(cell) => Err(format!(
            "cell {cell} has {:?}, but the other cells call for {:?}",
            values_at(planes, cell),
            values_at(&again.planes, cell)
        )),
        None => Ok(shots.into_iter().map(|(_, shot)| shot).collect()),
    }
}

/// The rules spelled out, their rows and columns, and the largest value of each plane. Rules that
/// `need_planes` must have single shots.
#[pyfunction]
pub(super) fn describe(
    rules: &str,
    need_planes: bool,
) -> PyResult<(String, usize, usize, [usize; PLANES])> {
    let rules = rules_of(rules)?;
    if need_planes {
        check_single_shots(rules)?;
    }
    let ships = rules.fleet().len();
    let largest = [
        if rules.has_land() { LAND } else { SUNK }.into(),
        ships.max(rules.fleet().max().unwrap_or(0)),
        ships,
    ];
    Ok((rules.to_string(), rules.rows(), rules.cols(), largest))
}

/// One observation in the words of `position`.
#[pyfunction]
pub(super) fn results(planes: PyReadonlyArray1<u8>, rules: &str) -> PyResult<String> {
    let rules = parse::rules(rules).map_err(bad)?;
    let planes = Some(planes.as_slice()?).filter(|planes| planes.len() == PLANES * rules.area());
    let shots = shots_of(
        planes.ok_or_else(|| bad("the observation is of another board"))?,
        &rules,
    );
    Ok(join(shots.map_err(bad)?, ", "))
}
