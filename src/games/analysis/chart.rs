use crate::engine::rules::{Bitboard, Observations, Ship, ShotList};
use crate::engine::solver::Problem;
use crate::games::game::Game;
use crate::games::side::Side;

/// One side's board, as much of it as may be shown.
pub(crate) struct Chart {
    /// The shots at this side, as they were answered.
    pub shots: ShotList,
    /// The cells that are shown to have struck.
    pub hits: Bitboard,
    /// Those of which only their volley's totals may be shown.
    pub in_doubt: Bitboard,
    /// Empty while the fleet is a secret.
    pub ships: Vec<Ship>,
    /// The sunk ships that the answers pin down.
    pub sunk: Vec<Ship>,
    /// The water around them, where ships may not touch.
    pub ruled_out: Bitboard,
    pub afloat: Vec<usize>,
    /// Whether some of those may have sunk without that being told.
    pub has_untold_wrecks: bool,
    pub decks_left: usize,
}

impl Chart {
    /// What the shooter has `seen` of it, with those `ships` that may be shown.
    pub fn new(seen: &Observations, ships: &[Ship]) -> Chart {
        let problem = Problem::new(seen);
        let shown = ships.iter().chain(&problem.fixed);
        let decks: Bitboard = shown.flat_map(|ship| ship.cells()).collect();
        Chart {
            shots: seen.shot_list().clone(),
            hits: seen.hits() | (seen.in_doubt() & decks),
            in_doubt: if ships.is_empty() {
                seen.in_doubt() - decks
            } else {
                Bitboard::EMPTY
            },
            ships: ships.to_vec(),
            ruled_out: seen.ruled_out(),
            afloat: problem.afloat(),
            has_untold_wrecks: problem.has_untold_wrecks(),
            sunk: problem.fixed,
            decks_left: seen.decks_left(),
        }
    }

    /// The board of `side` with nothing hidden.
    pub fn with_fleet(game: &Game, side: Side) -> Chart {
        let ships = game.fleet(side).map(|fleet| fleet.ships());
        Chart::new(&game.seen_by(!side), ships.unwrap_or_default())
    }
}
