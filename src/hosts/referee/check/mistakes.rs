//! The usual mistakes of a new bot, told from what it sent.

use std::time::Duration;

use crate::engine::protocol::ReplyError;
use crate::engine::rules::{Cell, Fleet, Rules, Ship, ShotError, Waters};
use crate::engine::text::quote;

pub(super) const NO_FLUSH: &str =
    "no flush: the reply came only when its input ended. Flush after every line";
pub(super) const OTHER_RULES: &str = "it plays only rules of its own; name them with --rules. \
    To any others it should answer error unsupported";
const FROM_ONE: &str = "it counts from 1; rows and columns count from 0";
const SWAPPED: &str = "it has row and column swapped; a cell is the row, then the column, and a size is rows x columns";
const FIXED_RULES: &str =
    "it ignores the rules in newgame; answer error unsupported to those that it cannot play";

pub(super) fn slowness(taken: Duration, allowed: Duration) -> String {
    format!(
        "it is slow: the reply came after {} ms, where {} are allowed. \
         --startup and --timeout set the limits, here and in a match",
        taken.as_millis(),
        allowed.as_millis()
    )
}

pub(super) fn silence(waited: Duration) -> String {
    format!(
        "it gives this no answer, is stuck, or is so slow that {} s are not enough. \
         Every command gets one line, flushed",
        waited.as_secs()
    )
}

/// The likely mistake behind a line that cannot be read. A line that `is_followed` by another was
/// not meant as the reply.
pub(super) fn in_unreadable_line(
    sent: &str,
    got: &str,
    expected: &str,
    error: &ReplyError,
    is_followed: bool,
) -> String {
    match error {
        _ if got.trim().eq_ignore_ascii_case(sent) || got.starts_with('>') => {
            "it echoes its input or prints a prompt".into()
        }
        ReplyError::BestShot(_) | ReplyError::Fleet(_) => {
            "numbers go bare, with single spaces, and a comma only between ships".into()
        }
        ReplyError::Unknown(word) if !is_followed => {
            let due = expected.split(' ').next().unwrap_or_default();
            format!("the reply starts with the word {due}, not with {}", quote(word))
        }
        _ => "standard output is for replies alone; a banner or debugging text goes to standard error".into(),
    }
}

/// The mistake whose correction makes an illegal fleet legal.
pub(super) fn in_fleet(rules: Rules, ships: &[Ship]) -> Option<&'static str> {
    let is_legal_if = |correct: &dyn Fn(Ship) -> Option<Ship>| {
        let corrected: Option<Vec<Ship>> = ships.iter().map(|&ship| correct(ship)).collect();
        corrected.is_some_and(|ships| Fleet::complete(rules, &ships).is_ok())
    };
    let moved_to = |ship: Ship, start: Cell| Ship::shaped(start, ship.shape());
    let from_zero = |ship: Ship| moved_to(ship, ship.start().offset(-1, -1)?);
    let start_swapped = |ship: Ship| moved_to(ship, swapped(ship.start()));
    let turned = |ship: Ship| Ship::new(ship.start(), ship.direction().turned(), ship.length());
    let all_swapped = |ship: Ship| {
        Ship::new(
            swapped(ship.start()),
            ship.direction().turned(),
            ship.length(),
        )
    };

    if ships.len() == 1 {
        Some("there are no commas between its ships")
    } else if Fleet::complete(Rules::CLASSIC, ships).is_ok() {
        Some(FIXED_RULES)
    } else if is_legal_if(&from_zero) {
        Some(FROM_ONE)
    } else if is_legal_if(&start_swapped) || is_legal_if(&all_swapped) {
        Some(SWAPPED)
    } else if is_legal_if(&turned) {
        Some("it has h and v swapped; h runs to the right")
    } else {
        None
    }
}

/// Why the bot fired at a cell that is off the board or has been shot.
pub(super) fn in_shot(target: &Waters, error: &ShotError) -> Option<&'static str> {
    match *error {
        ShotError::OffBoard { cell, .. } => Some(in_shot_off_the_board(target, cell)),
        ShotError::Land(_) => Some(FIXED_RULES),
        ShotError::Repeat(_) => {
            Some("it forgets its shots, or reads the cell in result with row and column swapped")
        }
        ShotError::Twice(_) => {
            Some("it chooses each shot of a volley without regard to the others")
        }
        _ => None,
    }
}

fn in_shot_off_the_board(target: &Waters, cell: Cell) -> &'static str {
    let rules = target.fleet().rules();
    let all_fit_if = |correct: fn(Cell) -> Option<Cell>| {
        let mut cells = target
            .shots()
            .shots()
            .iter()
            .map(|shot| shot.cell)
            .chain([cell]);
        cells.all(|cell| correct(cell).is_some_and(|corrected| rules.contains(corrected)))
    };
    // On an oblong board, one shot cannot tell counting from 1 from a swap.
    let can_tell = rules.rows() == rules.cols() || !target.shots().is_empty();
    if can_tell && all_fit_if(|cell| cell.offset(-1, -1)) {
        FROM_ONE
    } else if all_fit_if(|cell| Some(swapped(cell))) {
        SWAPPED
    } else {
        FIXED_RULES
    }
}

fn swapped(cell: Cell) -> Cell {
    Cell::at(cell.col(), cell.row())
}
