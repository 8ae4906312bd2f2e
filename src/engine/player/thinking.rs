//! Answers `go`.

use super::choosing::ChosenVolley;
use super::engine::Engine;
use super::error::{Cause, Error};
use super::limit::Limit;
use super::party::Party;
use super::progress::Pulse;
use super::request::{BestMove, ShotRequest};
use crate::engine::rules::{Bitboard, Cell, ShotError};
use crate::engine::sorting::Arrange;
use crate::engine::strategy::Basis;

impl Engine {
    /// The engine's choice of shot. The position does not change until [`record`](Engine::record).
    ///
    /// # Errors
    /// If the opponent's last ship has sunk.
    pub fn best_shot(&mut self, limit: Limit) -> Result<Cell, Error> {
        Ok(self.best_volley(1, limit)?[0])
    }

    /// The engine's choice of so many different cells, to be called before any is answered.
    ///
    /// # Errors
    /// If the opponent's last ship has sunk, or the rules or the board allow no such volley.
    pub fn best_volley(&mut self, shots: usize, limit: Limit) -> Result<Vec<Cell>, Error> {
        Ok(self
            .go(&ShotRequest::within(limit).with_shots(shots))?
            .cells)
    }

    /// As [`best_volley`](Engine::best_volley), with all the choices of the protocol's `go`.
    ///
    /// # Errors
    /// Also if a cell to choose among is off the board or has been shot.
    pub fn go(&mut self, request: &ShotRequest) -> Result<BestMove, Error> {
        let Some(reporter) = request.reporter else {
            return self.best_move(request);
        };
        let pulse = Pulse::new(self.host, reporter);
        let stop = || {
            pulse.poll();
            (request.stop)()
        };
        self.best_move(&ShotRequest {
            stop: &stop,
            deepened: &|lookahead| pulse.note(lookahead),
            ..*request
        })
    }

    fn best_move(&mut self, request: &ShotRequest) -> Result<BestMove, Error> {
        let allowed = self.targets(request.cells).map_err(Cause::Shot)?;
        let shots = self.volley_size(request.shots, allowed.count())?;
        let mut random = self.random.clone();
        let ChosenVolley { cells, decision } =
            self.choose_volley(request, shots, allowed, &mut random)?;

        let mut candidates = match decision {
            Some(decision) if request.wants_candidates() => decision.rank(allowed),
            _ => Vec::new(),
        };
        let place_in_volley = |cell| cells.iter().position(|&chosen| chosen == cell);
        candidates.arrange_by_key(|candidate| place_in_volley(candidate.cell).unwrap_or(shots));
        candidates.truncate(request.candidates.max(shots));
        if self.rules.has_volleys() {
            // What the search proves of single shots is no more than an estimate here.
            for candidate in &mut candidates {
                candidate.basis = Basis::Fitted;
            }
        }
        self.random = random;
        self.attack.set_best_shots(&cells);
        Ok(BestMove { cells, candidates })
    }

    pub(crate) fn volley_size(&self, asked: Option<usize>, targets: usize) -> Result<usize, Cause> {
        let Some(shots) = asked else {
            if !self.rules.has_volleys() {
                return Ok(1);
            }
            let afloat = self.ships_afloat(Party::Engine);
            return Ok(self.rules.salvo().shots(afloat).clamp(1, targets));
        };
        self.check_volley_size(shots)?;
        if shots > targets {
            return Err(Cause::TooFewTargets { shots, targets });
        }
        Ok(shots)
    }

    fn targets(&self, cells: &[Cell]) -> Result<Bitboard, ShotError> {
        let seen = self.attack.seen();
        if seen.is_over() {
            return Err(ShotError::GameOver);
        }
        if cells.is_empty() {
            return Ok(seen.unshot());
        }
        for &cell in cells {
            seen.check_target(cell)?;
        }
        Ok(cells.iter().copied().collect())
    }
}
