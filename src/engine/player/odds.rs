//! Where the opponent's ships may lie: heat maps, and fleets that fit the results.

use rand::seq::SliceRandom;

use super::engine::Engine;
use super::error::{Cause, Error};
use super::given_answer::ShipName;
use crate::engine::rules::Ship;
use crate::engine::solver::{Interrupt, PlacementMap};
use crate::engine::strategy::Precision;

/// The chance that a ship lies on each cell.
#[derive(Clone, Debug)]
pub struct HeatMap {
    cols: usize,
    chances: Vec<f64>,
    precision: Precision,
}

impl HeatMap {
    fn new(chances: Vec<f64>, cols: usize, precision: Precision) -> HeatMap {
        // Rounding can leave a chance a little outside its range, or a zero with a minus sign.
        let tidy = |chance: f64| if chance > 0.0 { chance.min(1.0) } else { 0.0 };
        HeatMap {
            cols,
            chances: chances.into_iter().map(tidy).collect(),
            precision,
        }
    }

    /// The chances, row by row. For the whole fleet they are 1 on a hit and 0 on a miss.
    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.chances.chunks(self.cols)
    }

    /// Whether the chances were counted or sampled.
    pub fn precision(&self) -> Precision {
        self.precision
    }
}

impl Engine {
    /// Where the opponent's ships are likely to lie, exactly unless the board is too large for
    /// that.
    ///
    /// # Errors
    /// If no layout could be found on a very hard board.
    pub fn heat_map(&mut self) -> Result<HeatMap, Error> {
        self.heat_map_until(&|| false)
    }

    /// As [`heat_map`](Engine::heat_map), but once `stop` returns true, the map is poor or missing.
    pub(crate) fn heat_map_until(&mut self, stop: Interrupt) -> Result<HeatMap, Error> {
        let (mass, precision) = self.odds(stop)?;
        let mut map = HeatMap::new(mass.cover(), self.rules.cols(), precision);
        for hit in self.seen().hits().cells() {
            map.chances[self.rules.index(hit)] = 1.0;
        }
        Ok(map)
    }

    /// The chance that the head of a ship lies on each cell, hit or not.
    ///
    /// # Errors
    /// As [`heat_map`](Engine::heat_map), or if no ship of the fleet has a head.
    pub fn heat_map_of_heads(&mut self) -> Result<HeatMap, Error> {
        self.heat_map_of_heads_until(&|| false)
    }

    pub(crate) fn heat_map_of_heads_until(&mut self, stop: Interrupt) -> Result<HeatMap, Error> {
        if !self.rules.has_heads() {
            return Err(Cause::NoHeads.into());
        }
        let (mass, precision) = self.odds(stop)?;
        Ok(HeatMap::new(mass.heads(), self.rules.cols(), precision))
    }

    /// The chance that some ship of this `length` lies on each cell, sunk or not.
    ///
    /// # Errors
    /// As [`heat_map`](Engine::heat_map), or if the fleet has no such ship.
    pub fn heat_map_of_length(&mut self, length: usize) -> Result<HeatMap, Error> {
        if self.rules.fleet().all(|other| other != length) {
            return Err(Cause::NoSuchLength(length).into());
        }
        let (mass, precision) = self.odds(&|| false)?;
        let mass = self.only(&mass, |ship| ship.length() == length);
        Ok(HeatMap::new(mass.cover(), self.rules.cols(), precision))
    }

    /// The chance that the ship with this `number` lies on each cell. Equal ships that the answers
    /// have not named share one map.
    ///
    /// # Errors
    /// As [`heat_map`](Engine::heat_map), or if the fleet has no such ship.
    pub fn heat_map_of_ship(&mut self, number: u8) -> Result<HeatMap, Error> {
        self.heat_map_of_named(ShipName::Number(number))
    }

    pub(crate) fn heat_map_of_named(&mut self, name: ShipName) -> Result<HeatMap, Error> {
        let [number] = name.numbers(&self.rules).map_err(Cause::Answer)?[..] else {
            return Err(Cause::AmbiguousShip.into());
        };
        let (mass, precision) = self.odds(&|| false)?;
        let known = self.seen().known_ships();
        let mut mass = self.only(&mass, |ship| self.seen().could_be(ship, number, &known));
        let ships_alike: f64 = self.rules.all_placements().map(|ship| mass[ship]).sum();
        mass.scale(1.0 / ships_alike);
        Ok(HeatMap::new(mass.cover(), self.rules.cols(), precision))
    }

    /// The chance of each placement.
    fn odds(&mut self, stop: Interrupt) -> Result<(PlacementMap, Precision), Cause> {
        let belief = self.take_belief();
        let found = belief.heat_map(
            self.attack.evidence(),
            self.threads(),
            &mut self.solver,
            stop,
        );
        self.belief = Some(belief);
        found.ok_or(Cause::NoLayoutFound)
    }

    fn only(&self, mass: &PlacementMap, wanted: impl Fn(Ship) -> bool) -> PlacementMap {
        PlacementMap::from_fn(
            &self.rules,
            |ship| if wanted(ship) { mass[ship] } else { 0.0 },
        )
    }
}

impl Engine {
    /// So many layouts that fit the results, drawn by their chances, and so not always different.
    /// Wherever a [heat map](Engine::heat_map) is exact, the draws are independent. Each lists its
    /// ships in the order of their numbers. Drawing them never changes play.
    ///
    /// # Errors
    /// If no layout could be found on a very hard board.
    pub fn random_layouts(&mut self, count: usize) -> Result<Vec<Vec<Ship>>, Error> {
        let mut random = self.random_for_looking.clone();
        let belief = self.take_belief();
        let drawn = belief.draw(count, self.attack.seen(), &mut self.solver, &mut random);
        self.belief = Some(belief);
        let mut layouts = drawn.ok_or(Cause::NoLayoutFound)?;
        let known = self.seen().known_ships();
        for layout in &mut layouts {
            // Equal ships that the answers do not tell apart are then numbered at random.
            layout.shuffle(&mut random);
            *layout = self.seen().in_order_of_numbers(layout, &known);
        }
        self.random_for_looking = random;
        Ok(layouts)
    }
}
