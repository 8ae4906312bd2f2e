//! What the analyst says of a position that is possible.

use crate::engine::player::BoardState;
use crate::engine::rules::Cell;
use crate::engine::strategy::Candidate;

/// How much care the chances get.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Those that come with the best move. They are quick, and only for the unshot cells.
    Estimate,
    HeatMap,
}

/// The chance of a ship on each cell.
pub(crate) struct Heat {
    pub rows: Vec<Vec<f64>>,
    /// If they were counted. It is text, as it may be too large for a number.
    pub layouts: Option<String>,
    /// If they were sampled.
    pub error: Option<f64>,
}

impl Heat {
    pub fn at(&self, cell: Cell) -> f64 {
        self.rows[cell.row()][cell.col()]
    }
}

pub(crate) struct Odds {
    pub board: BoardState,
    pub heat: Heat,
    /// The unshot cells: those of the best move, then from better to worse.
    pub ranked: Vec<Candidate>,
    /// The size of that move. It is 0 if none was asked for, or every ship has sunk.
    pub(super) shots: usize,
}

impl Odds {
    pub fn best(&self) -> &[Candidate] {
        &self.ranked[..self.shots]
    }
}
