//! All that it takes to draw a board.

use super::engine::Engine;
use super::party::Party;
use super::wrecks::Wrecks;
use crate::engine::rules::{Cell, Observations, Ship, Volley};

/// One player's board as the other knows it, so that it gives no secret away. Cells are in reading
/// order, and each that was shot at is in one of `misses`, `hits` and `doubt`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardState {
    /// The shots at it, in order. They follow the picture, if one was set.
    pub shots: Vec<Volley>,
    /// The shots that found water.
    pub misses: Vec<Cell>,
    /// The shots that struck.
    pub hits: Vec<Cell>,
    /// The shots of which only their volley's totals are known.
    pub doubt: Vec<Cell>,
    /// Those of the hits that are known to be on a sunk ship.
    pub wrecks: Vec<Cell>,
    /// The water around those, which the touch rule closes and nobody has shot at.
    pub closed: Vec<Cell>,
    /// The sunk ships that the answers pin down.
    pub sunk: Vec<Ship>,
    /// The lengths of the ships that are not known to have sunk, longest first.
    pub afloat: Vec<usize>,
    /// Whether some of those may have sunk without that being told.
    pub has_untold_wrecks: bool,
    /// How many ship cells have not been hit.
    pub decks_left: usize,
}

impl BoardState {
    pub(crate) fn of(seen: &Observations) -> BoardState {
        let wrecks = Wrecks::of(seen);
        let hits = seen.hits() | wrecks.cells;
        let doubt = seen.in_doubt() - hits;
        let shot_at = seen.rules().board() - seen.unshot();
        let closed = wrecks.cells.grown(seen.rules().touch()) & seen.unshot();
        BoardState {
            shots: seen.shot_list().volleys().collect(),
            misses: (shot_at - hits - doubt).cells().collect(),
            hits: hits.cells().collect(),
            doubt: doubt.cells().collect(),
            wrecks: wrecks.cells.cells().collect(),
            closed: closed.cells().collect(),
            sunk: wrecks.sunk,
            afloat: wrecks.afloat,
            has_untold_wrecks: wrecks.are_some_untold,
            decks_left: seen.decks_left(),
        }
    }
}

impl Engine {
    /// The board that the fleet of `owner` lies on. [`fleet`](Engine::fleet) adds the engine's ships.
    pub fn board_of(&self, owner: Party) -> BoardState {
        match owner {
            Party::Engine => BoardState::of(&self.seen_by_opponent()),
            Party::Opponent => BoardState::of(self.seen()),
        }
    }

    pub(crate) fn seen_by_opponent(&self) -> Observations {
        Observations::from_parts(self.rules, None, self.waters().shots())
            .expect("the answers came from a real fleet")
    }
}
