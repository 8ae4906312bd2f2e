//! The names that a bot may have: none that a reader would take for another's.

use unicode_security::skeleton;

use crate::engine::text::quote;
use crate::games::arena::{Contestant, split_version};
use crate::games::client::EngineSpec;
use crate::games::seating::name_from;

/// Blanks, and the characters that Unicode says to draw as nothing.
fn is_unseen(c: char) -> bool {
    c.is_whitespace()
        || matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}')
}

/// Whether a reader would take the two names for the same.
pub(super) fn are_alike(a: &str, b: &str) -> bool {
    let looks = |name: &str| {
        skeleton(&name.replace(is_unseen, ""))
            .collect::<String>()
            .to_lowercase()
    };
    // A capital I looks like an l, but is also the capital of i.
    looks(a) == looks(b) || looks(&a.to_lowercase()) == looks(&b.to_lowercase())
}

/// The `typed` name without blanks around it, or why no bot may have it.
pub(super) fn checked(typed: &str) -> Result<&str, String> {
    let name = typed.trim();
    let mut anchors = Contestant::anchors()
        .map(|anchor| anchor.spec())
        .chain([EngineSpec::dreadfish()]);
    let objection = if name_from(Some(name)).as_deref() != Some(name) || name.chars().all(is_unseen)
    {
        "is no name for a bot, which has 1 to 40 characters that can be seen, on one line"
    } else if anchors.any(|anchor| are_alike(&anchor.name, name)) {
        "looks like the name of an anchor"
    } else if split_version(name).0 != name {
        "looks like a version of another bot; the ladder numbers versions by itself"
    } else {
        return Ok(name);
    };
    Err(format!("{} {objection}", quote(name)))
}
