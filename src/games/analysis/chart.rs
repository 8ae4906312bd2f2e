use crate::engine::player::BoardState;
use crate::engine::rules::{Cell, Ship};
use crate::games::game::Game;
use crate::games::side::{BySide, Side};

/// One side's board, as much of it as may be shown.
#[derive(Clone)]
pub(crate) struct Chart {
    pub board: BoardState,
    /// Empty while the fleet is a secret.
    pub ships: Vec<Ship>,
}

impl Chart {
    /// The charts of both sides. A fleet that `is_secret` is hidden until the game ends.
    pub fn of_both(game: &Game, is_secret: impl Fn(Side) -> bool) -> BySide<Chart> {
        BySide::from_fn(|side| match is_secret(side) && !game.is_decided() {
            true => Chart::hidden(game, side),
            false => Chart::open(game, side),
        })
    }
    /// The board of `side`, as the other side knows it.
    pub fn hidden(game: &Game, side: Side) -> Chart {
        Chart {
            board: BoardState::of(&game.seen_by(!side)),
            ships: Vec::new(),
        }
    }

    /// The board of `side` with its fleet, which settles what the totals left in doubt.
    pub fn open(game: &Game, side: Side) -> Chart {
        Chart::hidden(game, side).opened(game, side)
    }

    /// This hidden board of `side`, with its fleet.
    pub fn opened(self, game: &Game, side: Side) -> Chart {
        let Chart { mut board, .. } = self;
        let ships = game
            .fleet(side)
            .map_or(Vec::new(), |fleet| fleet.ships().to_vec());
        let is_a_deck = |cell: &Cell| ships.iter().any(|ship| ship.covers(*cell));
        let (hits, misses): (Vec<Cell>, Vec<Cell>) = board.doubt.drain(..).partition(is_a_deck);
        board.hits.extend(hits);
        board.misses.extend(misses);
        Chart { board, ships }
    }
}
