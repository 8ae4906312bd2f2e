//! Numbers that stand for answers, so that layouts can be grouped by what they would tell.

use super::endgame::mix;
use crate::engine::rules::{Answer, Ship};

/// The key of an answer. Sums of these keys differ wherever the answers do, but for a chance too
/// small to matter.
pub(super) fn key_of(answer: Answer) -> u64 {
    let place =
        |ship: Ship| (ship.start().row() * 32 + ship.start().col()) * 2 + ship.direction() as usize;
    let fields = [
        usize::from(answer.sank()),
        answer.sunk_length().unwrap_or(0),
        answer.ship_number().map_or(0, usize::from),
        answer.wreck().map_or(0, place),
    ];
    mix(fields
        .into_iter()
        .fold(1, |key, field| key << 12 | field as u64))
}
