use crate::engine::player::BoardState;
use crate::engine::rules::{Cell, Ship};

/// One side's board, as much of it as may be shown.
pub(crate) struct Chart {
    pub board: BoardState,
    /// Empty while the fleet is a secret.
    pub ships: Vec<Ship>,
}

impl Chart {
    /// The board as its shooter knows it.
    pub fn of(board: BoardState) -> Chart {
        let ships = Vec::new();
        Chart { board, ships }
    }

    /// A fleet on show settles what the totals left in doubt.
    pub fn with_fleet(mut board: BoardState, ships: &[Ship]) -> Chart {
        let is_a_deck = |cell: &Cell| ships.iter().any(|ship| ship.covers(*cell));
        let (hits, misses): (Vec<Cell>, Vec<Cell>) = board.doubt.drain(..).partition(is_a_deck);
        board.hits.extend(hits);
        board.misses.extend(misses);
        let ships = ships.to_vec();
        Chart { board, ships }
    }
}
