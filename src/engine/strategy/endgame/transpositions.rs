//! What the search has found out about each node, whatever the order of shots that led there.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::{Mutex, MutexGuard};

use crate::engine::host::lock;

/// Each has its own lock, so that threads seldom wait for each other.
const BUCKETS: usize = 64;
/// Keeps the table under 200 MB.
const ENTRIES_PER_BUCKET: usize = 56_000;

/// Bounds on the weighted misses still to come.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub lower: f64,
    pub upper: f64,
    /// The deviations allowed when `upper` was found.
    pub deviations: Option<u8>,
}

type Bucket = HashMap<u64, Bounds, BuildHasherDefault<AlreadyMixed>>;

pub(super) struct Transpositions {
    buckets: Vec<Mutex<Bucket>>,
}

impl Transpositions {
    pub fn new() -> Transpositions {
        Transpositions {
            buckets: (0..BUCKETS).map(|_| Mutex::default()).collect(),
        }
    }

    pub fn get(&self, key: u64) -> Option<Bounds> {
        self.bucket(key).get(&key).copied()
    }

    /// Returns whether there is room for more.
    pub fn insert(&self, key: u64, bounds: Bounds) -> bool {
        let mut bucket = self.bucket(key);
        bucket.insert(key, bounds);
        bucket.len() < ENTRIES_PER_BUCKET
    }

    fn bucket(&self, key: u64) -> MutexGuard<'_, Bucket> {
        lock(&self.buckets[(key >> 32) as usize % BUCKETS])
    }
}

/// Makes a key of any number.
pub(crate) fn mix(value: u64) -> u64 {
    let spread = |value: u64| (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread(spread(spread(value)))
}

/// Takes a key for its own hash.
#[derive(Default)]
struct AlreadyMixed(u64);

impl Hasher for AlreadyMixed {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = self.0 << 8 | u64::from(byte);
        }
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
