//! Numbers that follow from a text, and from which the text cannot be worked out again.

use sha2::{Digest, Sha256};

/// A seed for one `purpose` in one game. The hash is one-way, so the seed tells nothing of any
/// other seed.
pub(crate) fn derive_seed(seed: u64, purpose: &str, game: u64) -> u64 {
    fingerprint(&format!("{seed} {purpose} {game}"))
}

pub(crate) fn fingerprint(text: &str) -> u64 {
    let digest = Sha256::digest(text);
    u64::from_be_bytes(std::array::from_fn(|byte| digest[byte]))
}
