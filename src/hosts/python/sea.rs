//! One fleet that is shot at, cell by cell, and where such fleets come from.

use pyo3::prelude::*;
use rand::SeedableRng;

use super::arguments::{bad, check_single_shots, named, rules_of};
use super::observation::Observation;
use crate::engine::host::Random;
use crate::engine::rules::{Answer, Cell, Rules, Ship, Shot, ship_number};
use crate::engine::solver::{PlacementMap, Problem, RandomLayouts};
use crate::engine::strategy::{FleetStyle, number_at_random};
use crate::games::seeds::derive_seed;
use crate::hosts::referee::draw_fleet;

/// Draws the fleet of any game from its number.
pub(super) struct Dealer {
    pub rules: Rules,
    style: FleetStyle,
    /// Its tables are kept, as they take longer than a short game.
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

pub(super) struct Sea {
    ships: Vec<Ship>,
    /// By cell: the index of the ship on it, plus one.
    ship_at: Vec<u8>,
    /// By ship.
    intact: Vec<usize>,
    pub afloat: usize,
    pub observation: Observation,
    /// With any that were repeated.
    pub shots: Vec<Cell>,
}

impl Sea {
    pub fn new(ships: Vec<Ship>, rules: &Rules) -> Sea {
        let mut ship_at = vec![0; rules.area()];
        for (index, ship) in (1..).zip(&ships) {
            ship.cells()
                .for_each(|cell| ship_at[rules.index(cell)] = index);
        }
        Sea {
            ship_at,
            intact: ships.iter().map(|ship| ship.length()).collect(),
            afloat: ships.len(),
            observation: Observation::new(rules),
            shots: Vec::with_capacity(rules.area()),
            ships,
        }
    }

    /// `None` for a cell that was shot at before.
    #[inline(always)]
    pub fn fire(&mut self, cell: Cell, rules: &Rules) -> Option<Answer> {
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

    /// Apart from `fire`, so that a miss, which most shots are, costs no call.
    fn strike(&mut self, index: usize, cell: Cell, rules: &Rules) -> Answer {
        self.intact[index] -= 1;
        self.afloat -= usize::from(self.intact[index] == 0);
        let number = ship_number(&self.ships, index);
        let answer = Answer::of_ship(rules.tell(), self.ships[index], number, self.intact[index]);
        self.observation.note(Shot { cell, answer }, rules);
        answer
    }

    /// Whether a shooter who repeats shots has had enough of them.
    #[inline]
    pub fn is_out_of_time(&self) -> bool {
        self.afloat > 0 && self.shots.len() >= 2 * self.ship_at.len()
    }

    #[inline]
    pub fn has_ended(&self) -> bool {
        self.afloat == 0 || self.is_out_of_time()
    }
}
