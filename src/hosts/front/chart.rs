use crate::engine::rules::{Bitboard, Observations, Rules, Ship, Shot, ShotError};
use crate::engine::solver::Problem;

/// One side's waters, as much of them as may be shown.
pub(crate) struct Chart {
    /// The shots at this side.
    pub shots: Vec<Shot>,
    /// Empty while the fleet is a secret.
    pub ships: Vec<Ship>,
    /// The sunk ships that the answers pin down.
    pub sunk: Vec<Ship>,
    /// The water around them, where ships may not touch.
    pub closed: Bitboard,
    pub afloat: Vec<usize>,
    pub decks_left: usize,
}

impl Chart {
    pub fn new(rules: Rules, shots: &[Shot], ships: &[Ship]) -> Result<Chart, ShotError> {
        let seen = Observations::from_shots(rules, shots)?;
        let (sunk, closed) = (Problem::new(&seen).fixed, seen.ruled_out());
        Ok(Chart {
            shots: shots.to_vec(),
            ships: ships.to_vec(),
            sunk,
            closed,
            afloat: seen.afloat(),
            decks_left: seen.decks_left(),
        })
    }
}
