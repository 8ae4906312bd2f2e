//! UBI, the line protocol that protocol.md describes: its commands and replies, and the loop that serves them.

mod command;
mod help;
mod inbox;
mod lines;
pub(crate) mod parse;
pub(crate) mod profile_file;
mod reply;
mod serve;
mod session;
mod show;
mod suggest;
mod three_in_a_row;

pub(crate) use command::{Command, Go};
#[cfg(feature = "tools")]
pub(crate) use lines::{Line, LineReader};
pub(crate) use reply::{Info, Reply};
pub use serve::serve;
#[cfg(feature = "tools")]
pub(crate) use session::Session;

/// Someone else's text, made safe and short enough for a one-line message.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).collect();
    format!(
        "\"{}{}\"",
        printable(&shown),
        if shown.len() < text.len() { "..." } else { "" }
    )
}

/// The text with anything that could break a line or steer a terminal spelled out.
pub(crate) fn printable(text: &str) -> String {
    let breaks =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{202a}'..='\u{202e}');
    text.chars()
        .map(|c| {
            if breaks(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}
