//! What happens in an arena, line by line on standard error. No line has a key or a token.

use std::fmt::Display;

use jiff::ZonedDateTime;

use crate::engine::text::printable;
use crate::hosts::output::warn;

pub(super) fn log(event: impl Display) {
    let time = ZonedDateTime::now();
    warn(format!(
        "{} {}",
        time.strftime("%F %T"),
        printable(&event.to_string())
    ));
}
