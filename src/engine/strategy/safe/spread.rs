//! How far safe play leaves the uniform prior, and how much its lots vary.
//!
//! The numbers are round, and nearby ones play about as well. They are compared by
//! `dreadfish exploit --rules R --seed 1` and `dreadfish simulate --rules R --prior auto --seed 1`, on
//! `classic`, `hackerrank`, `russian` and `pigeon8`.

use crate::engine::rules::{Rules, Touch};

/// Each is a term in the logarithm of a placement's weight, or the standard deviation of one.
#[derive(Clone, Copy)]
pub(super) struct Spread {
    /// How much of the way to an even cover is gone, for ships of two cells and for longer ones.
    pub evening_of_short: f64,
    pub evening_of_long: f64,
    /// Of the factor on those two.
    pub of_evening: f64,
    /// How much the water that hits leave is evened anew.
    pub evening_around_hits: f64,
    /// For all placements beside a hit together, and for all in the corners.
    pub of_places: f64,
    /// For each cell, under a ship of one cell and under one of two. Longer ships feel it less.
    pub of_singles: f64,
    pub of_cells: f64,
    /// For each placement by itself.
    pub of_placements: f64,
    /// For each cell of a ship's surroundings that lies off the board, and for a single on the edge.
    pub for_spared_water: f64,
    pub for_single_on_edge: f64,
}

const OPEN_WATER: Spread = Spread {
    evening_of_short: 0.9,
    evening_of_long: 0.7,
    of_evening: 0.3,
    evening_around_hits: 0.8,
    of_places: 0.2,
    of_singles: 0.5,
    of_cells: 0.12,
    of_placements: 0.07,
    for_spared_water: 0.0,
    for_single_on_edge: 0.0,
};

impl Spread {
    pub fn under(rules: &Rules) -> Spread {
        if rules.touch() == Touch::Any {
            OPEN_WATER
        } else if rules.has_singles() {
            // The hunt for the singles decides the game, and small differences order it.
            Spread {
                of_singles: 0.3,
                of_cells: 0.08,
                of_placements: 0.03,
                for_single_on_edge: 0.04,
                ..OPEN_WATER
            }
        } else if rules.is_crowded() {
            // The other ships make a placement's chance differ far more than the edges do.
            Spread {
                evening_around_hits: 1.5,
                of_cells: 0.3,
                of_placements: 0.3,
                for_spared_water: -0.04,
                ..OPEN_WATER
            }
        } else {
            OPEN_WATER
        }
    }
}
