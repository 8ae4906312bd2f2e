//! Tokens and keys. Each has over 126 random bits, so a plain hash is as good as a slow one.

use sha2::{Digest, Sha256};

const DIGITS: usize = 32;

/// A secret starts with a letter, so that no spreadsheet takes one for a number.
pub(super) fn new_secret() -> String {
    format!("{:032x}", rand::random_range(0xa << 124..=u128::MAX))
}

pub(super) fn is_well_formed(secret: &str) -> bool {
    secret.len() == DIGITS && secret.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// What is stored in the place of a secret.
pub(super) fn hash_of(secret: &str) -> String {
    let digest = Sha256::digest(secret);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A room's invitation. It follows from the `key` of the first seat, so that it can be shown again
/// without being stored.
pub(super) fn invitation_from(key: &str) -> String {
    hash_of(&format!("invitation {key}"))[..DIGITS].into()
}
