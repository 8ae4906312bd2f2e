use super::failures::{Failures, GamePlace};
use crate::games::record::{Record, Withdrawal};
use crate::games::side::Side;
use crate::games::statistics::Moments;

/// What one engine's games show of it, whoever the opponent was.
#[derive(Default)]
pub(crate) struct Standing {
    pub name: String,
    pub games: u64,
    pub failures: Failures,
    /// The shots needed to sink a whole fleet, play-out included.
    pub shots: Moments,
    pub withdrawal: Option<Withdrawal>,
    moves: u64,
    fired: u64,
    struck: u64,
    micros: f64,
}

impl Standing {
    pub(super) fn new(name: &str) -> Standing {
        Standing {
            name: name.into(),
            ..Standing::default()
        }
    }

    pub(super) fn add(&mut self, record: &Record, side: Side, place: &GamePlace) {
        self.games += 1;
        self.micros += record.micros[side] as f64;
        for made in record.game.all_moves_of(side) {
            self.moves += 1;
            self.fired += made.attempts.len() as u64;
            self.struck += made.hits() as u64;
        }
        if let Some(shots) = record.shots_needed_by(side) {
            self.shots.add(shots);
        }
        self.failures.add(&record.game, side, place);
    }

    pub fn accuracy(&self) -> Option<f64> {
        (self.fired > 0).then(|| self.struck as f64 / self.fired as f64)
    }

    pub fn millis_a_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.micros / 1e3 / self.moves as f64)
    }
}
