//! Numbers that stand for answers, so that layouts can be grouped by what they would tell.

use crate::engine::rules::{Answer, Ship};

/// The key of an answer. Sums of these keys differ wherever the answers do, but for a chance too
/// small to matter.
pub(super) fn key_of(answer: Answer) -> u64 {
    let place =
        |ship: Ship| (ship.start().row() * 32 + ship.start().col()) * 2 + ship.direction() as usize;
    let shaped = answer
        .wreck()
        .map(Ship::shape)
        .filter(|shape| !shape.is_straight());
    let decks = shaped
        .into_iter()
        .flat_map(|shape| shape.decks().chain(shape.head()));
    let of_shape = decks.fold(0, |key, (row, col)| {
        mix(key + (row * 32 + col + 1) as u64) >> 1
    });
    let fields = [
        usize::from(answer.sank()),
        answer.sunk_length().unwrap_or(0),
        answer.ship_number().map_or(0, usize::from),
        answer.wreck().map_or(0, place),
    ];
    mix(fields
        .into_iter()
        .fold(1, |key, field| key << 12 | field as u64)
        ^ of_shape)
}

/// Makes a key of any number.
pub(crate) fn mix(value: u64) -> u64 {
    let spread = |value: u64| (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread(spread(spread(value)))
}
