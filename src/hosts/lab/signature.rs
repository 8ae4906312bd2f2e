//! A short number that changes whenever the engine's odds or shots do, and on no other occasion.

use std::fmt;

use crate::engine::player::HeatMap;
use crate::engine::rules::Shot;
use crate::engine::strategy::Precision;
use crate::games::seeds::fingerprint;

/// Collects what the engine did, in the protocol's words and in the bits of each chance.
#[derive(Default)]
pub(super) struct Signature {
    trace: String,
}

impl Signature {
    pub fn add_heat_map(&mut self, map: &HeatMap) {
        for chance in map.rows().flatten() {
            self.add(chance.to_bits());
        }
        match map.precision() {
            Precision::Exact { layouts } => self.add(layouts),
            Precision::Sampled { samples, error } => {
                self.add(samples);
                self.add(error.to_bits());
            }
        }
    }

    pub fn add_impossible_position(&mut self) {
        self.add(0);
    }

    pub fn add_shot(&mut self, shot: Shot) {
        self.add(shot);
    }

    fn add(&mut self, value: impl fmt::Display) {
        self.trace += &format!("{value}\n");
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "signature {:016x}", fingerprint(&self.trace))
    }
}
