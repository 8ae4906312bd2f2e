//! Aim among crowded ships that may touch. Hits are cheap there, and the work is to tell which ship
//! each belongs to, so that the water can be told from the rest.
//!
//! The weights are round, and nearby ones play about as well. They are compared by the commands for
//! 8 and 25 ships of 3 in docs/figures.md, with `--seed 1`.

use super::entropy::doubt;
use super::features::Features;
use super::maps::ROUNDING;
use super::scoring::CellScore;
use crate::engine::rules::{Bitboard, Cell, Rules, Tell, Touch};

/// Ships that are finished leave fewer layouts, which also keeps the odds quick to count.
const WORTH_OF_A_WOUNDED_SHIP: f64 = 0.3;
/// Of a natural unit of information about whether a hit sinks.
const WORTH_OF_NEWS: f64 = 1.0;
/// A cell among others that are in question says more about them than one in a corner.
const WORTH_OF_LIVE_SIDES: f64 = 0.3;

pub(crate) fn is_crowded_and_touching(rules: &Rules) -> bool {
    rules.is_crowded() && rules.touch() == Touch::Any
}

impl CellScore {
    /// Of the `allowed` cells that can hold a ship, or of all if none can.
    pub fn among_touching_ships(
        features: &Features,
        rules: &Rules,
        allowed: Bitboard,
    ) -> Vec<CellScore> {
        let live = allowed.filter(|cell| features.chance(cell) > ROUNDING);
        let cells = if live.is_empty() { allowed } else { live };
        let score = |cell| CellScore {
            cell,
            shots_saved: worth(features, rules, cell) as f32,
        };
        cells.cells().map(score).collect()
    }
}

fn worth(features: &Features, rules: &Rules, cell: Cell) -> f64 {
    let strikes = features.chance(cell);
    let says_sunk = match rules.tell() {
        Tell::Hits => 0.0,
        _ => features.chance_to_sink(cell).min(strikes),
    };
    let news = doubt(says_sunk) + doubt(strikes - says_sunk) - doubt(strikes);
    let wounded = features.chance_of_a_wounded_ship(cell);
    strikes
        + WORTH_OF_A_WOUNDED_SHIP * wounded
        + WORTH_OF_NEWS * news
        + WORTH_OF_LIVE_SIDES * features.live_sides(cell)
}
