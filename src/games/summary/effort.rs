use std::ops::AddAssign;

use crate::games::record::Record;
use crate::games::side::Side;
use crate::games::statistics::Moments;

/// The shots and the time that an engine has spent in some games.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub games: u64,
    /// The shots needed to sink a whole fleet, play-out included.
    pub shots: Moments,
    moves: u64,
    fired: u64,
    struck: u64,
    micros: f64,
    fleets: u64,
    placing_micros: f64,
}

impl Effort {
    pub(super) fn add(&mut self, record: &Record, side: Side) {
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
        if let Some(micros) = record.placing_micros[side] {
            self.fleets += 1;
            self.placing_micros += micros as f64;
        }
    }

    pub fn accuracy(&self) -> Option<f64> {
        (self.fired > 0).then(|| self.struck as f64 / self.fired as f64)
    }

    pub fn millis_a_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.micros / 1e3 / self.moves as f64)
    }

    pub fn millis_a_fleet(&self) -> Option<f64> {
        (self.fleets > 0).then(|| self.placing_micros / 1e3 / self.fleets as f64)
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Effort) {
        self.games += other.games;
        self.shots += other.shots;
        self.moves += other.moves;
        self.fired += other.fired;
        self.struck += other.struck;
        self.micros += other.micros;
        self.fleets += other.fleets;
        self.placing_micros += other.placing_micros;
    }
}
