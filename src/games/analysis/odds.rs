//! What the analyst says of a position that is possible.

use crate::engine::player::BoardState;
use crate::engine::rules::Cell;
use crate::engine::strategy::Candidate;
use crate::games::language::Phrase;

/// How much care the chances get.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// The chances that come with the best move. They are quick, and only for the unshot cells.
    Estimate,
    HeatMap,
}

/// The chance of a ship, or of a head, on each cell.
pub(crate) struct Heat {
    pub rows: Vec<Vec<f64>>,
    /// The number of layouts, if they were counted. It is text, as it may be too large for a
    /// number.
    pub layouts: Option<String>,
    /// The error of the chances, if the layouts were sampled.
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
    /// The unshot cells: first the cells of the best move, then the rest from better to worse.
    pub ranked: Vec<Candidate>,
    /// The size of the best move. It is 0 if no move was asked for, or every ship has sunk.
    pub(super) shots: usize,
    /// Whether the best move is drawn by the lots of safe play.
    pub(super) is_by_lot: bool,
    pub(super) has_heads: bool,
}

impl Odds {
    pub fn best(&self) -> &[Candidate] {
        &self.ranked[..self.shots]
    }

    /// Why the best shot is not the likeliest cell, if their chances differ in whole percent.
    pub fn reason(&self) -> Option<Phrase> {
        // The likeliest cell may be sure to be a body, which nobody would shoot at.
        if self.has_heads {
            return None;
        }
        let [best] = self.best() else { return None };
        let percent = |shot: &Candidate| (100.0 * shot.chance).round().min(99.0) as u8;
        let likeliest = self.ranked.iter().rev().max_by_key(|shot| percent(shot))?;
        let key = if self.is_by_lot {
            "likelier.lot"
        } else {
            "likelier"
        };
        let values = [
            Phrase::cell(likeliest.cell),
            Phrase::text(percent(likeliest)),
            Phrase::cell(best.cell),
        ];
        (percent(likeliest) > percent(best)).then(|| Phrase::of(key, values))
    }
}
