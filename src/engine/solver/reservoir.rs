//! Weighted reservoir sampling: independent draws from a stream whose total is not known in
//! advance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::{RngExt, SeedableRng};

use crate::engine::host::Random;
use crate::engine::rules::Ship;

/// Each slot holds one of the layouts that were offered, drawn by weight and independently of the
/// other slots.
pub(super) struct Reservoir {
    slots: Vec<Vec<Ship>>,
    /// The total at which each slot is replaced next. Positive floats sort as their bits do.
    replaced_at: BinaryHeap<Reverse<(u64, usize)>>,
    total: f64,
    random: Random,
}

impl Reservoir {
    pub fn new(slots: usize, random: &mut Random) -> Reservoir {
        Reservoir {
            slots: vec![Vec::new(); slots],
            replaced_at: (0..slots).map(|slot| Reverse((0, slot))).collect(),
            total: 0.0,
            random: Random::from_rng(random),
        }
    }

    /// Offers a layout of this `weight`. `layout` is called once for each slot that the offer wins,
    /// and most offers win none.
    pub fn offer(&mut self, weight: f64, mut layout: impl FnMut(&mut Random) -> Vec<Ship>) {
        self.total += weight;
        while let Some(mut next) = self.replaced_at.peek_mut() {
            let Reverse((due, slot)) = &mut *next;
            if f64::from_bits(*due) >= self.total {
                break;
            }
            self.slots[*slot] = layout(&mut self.random);
            // The new layout then lasts until a total of T with the chance total / T, as it should.
            let luck = 1.0 - self.random.random::<f64>();
            *due = (self.total / luck).to_bits();
        }
    }

    pub fn into_slots(self) -> Vec<Vec<Ship>> {
        self.slots
    }
}
