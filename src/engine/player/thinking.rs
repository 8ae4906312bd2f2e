//! Answers `go`.

use std::time::Duration;

use super::choosing::ChosenVolley;
use super::engine::Engine;
use super::error::{Cause, Error};
use super::limit::Limit;
use super::party::Party;
use super::progress::Pulse;
use super::request::{BestMove, ShotRequest};
use super::valuing::fewest_shots;
use crate::engine::host::Random;
use crate::engine::rules::{Bitboard, Cell, Salvo, ShotError};
use crate::engine::strategy::Basis;

/// For a shot by lot, where the rest of the time is wanted for the candidates.
const MOST_TIME_BY_LOT: Duration = Duration::from_millis(50);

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

    /// The cells of a plain `go`.
    #[cfg(feature = "tools")]
    pub(crate) fn usual_move(&mut self) -> Result<Vec<Cell>, Error> {
        Ok(self.go(&ShotRequest::within(Limit::Default))?.cells)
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
        let (host, started) = (self.host, self.host.now());
        let rest = || ShotRequest {
            limit: request.limit.less(host.now() - started),
            ..*request
        };
        let ChosenVolley { cells, decision } = if self.plays_safe() {
            self.choose_safely(&rest, shots, allowed, &mut random)?
        } else {
            self.choose_volley(request, shots, allowed, &mut random)?
        };

        let mut candidates = Vec::new();
        let mut turns = None;
        if let Some(decision) = decision.filter(|_| request.wants_candidates()) {
            candidates = self.candidates(&decision, &cells, allowed, &rest());
            if self.rules.has_volleys() {
                let is_best = !self.plays_safe() && request.cells.is_empty();
                let fewest = fewest_shots(&candidates);
                let found =
                    self.turns_with(&[&cells], is_best, fewest, &rest(), &mut random.clone());
                turns = found.map(|turns| turns[0]);
            }
            // The shots that are needed depend on the volleys' size, which the opponent decides here.
            if self.rules.has_volleys() && self.rules.salvo() == Salvo::Afloat {
                let estimates = candidates
                    .iter_mut()
                    .filter(|cell| cell.basis == Basis::Fitted);
                estimates.for_each(|cell| cell.basis = Basis::Relative);
            }
            candidates.truncate(request.candidates.max(shots));
        }
        self.random = random;
        self.attack.set_best_shots(&cells);
        Ok(BestMove {
            cells,
            candidates,
            turns,
        })
    }

    /// The cells come from the lots. The decision, if candidates are wanted, has the odds that are
    /// stated. `rest` gives the request with the time that is left.
    fn choose_safely<'a>(
        &mut self,
        rest: &dyn Fn() -> ShotRequest<'a>,
        shots: usize,
        allowed: Bitboard,
        random: &mut Random,
    ) -> Result<ChosenVolley, Cause> {
        let solved = self.draw_lots(allowed, random);
        let request = rest();
        let limit = match request.limit {
            Limit::Time(time) if request.wants_candidates() => {
                Limit::Time(MOST_TIME_BY_LOT.min(time / 2))
            }
            limit => limit,
        };
        let by_lot = ShotRequest {
            limit,
            candidates: 0,
            is_by_lot: true,
            deepened: &|_| (),
            ..request
        };
        let cells = match solved {
            Some(cell) => vec![cell],
            None => self.choose_volley(&by_lot, shots, allowed, random)?.cells,
        };
        let mut decision = None;
        if request.wants_candidates() {
            decision = self.decide(None, &rest(), allowed, &mut random.clone());
        }
        Ok(ChosenVolley { cells, decision })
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
