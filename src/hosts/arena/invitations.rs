//! Giving a bot its token, and taking it away.

use std::path::Path;

use super::secrets::{hash_of, new_secret};
use super::store::Store;
use crate::engine::text::{join, quote};
use crate::games::arena::Contestant;
use crate::games::client::EngineSpec;
use crate::games::seating::name_from;
use crate::hosts::failure::Failure;
use crate::hosts::output::warn;

const MOST_BOTS: usize = 300;

/// Whether a reader would take the two names for the same.
fn are_alike(a: &str, b: &str) -> bool {
    let is_unseen = |c: char| {
        c.is_whitespace()
            || matches!(
                c,
                '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}'
            )
    };
    let [a, b] = [a, b].map(|name| name.to_lowercase().replace(is_unseen, ""));
    a == b
}

/// Invites a bot, and returns its token. A bot whose token was revoked gets a new token, and keeps
/// its games.
pub(crate) fn invite(folder: &Path, name: &str) -> Result<String, Failure> {
    let name = name.trim();
    if name_from(Some(name)).as_deref() != Some(name) {
        return Err(Failure::usage(
            "a bot's name has 1 to 40 characters, on one line",
        ));
    }
    let mut anchors = Contestant::anchors()
        .map(|anchor| anchor.spec())
        .chain([EngineSpec::dreadfish()]);
    if anchors.any(|anchor| are_alike(&anchor.name, name)) {
        return Err(Failure::usage(format!(
            "{} is the name of an anchor",
            quote(name)
        )));
    }
    if !Store::exists_in(folder) {
        warn(format!(
            "warning: no arena has run on {} yet; start it with the same --data",
            folder.display()
        ));
    }
    let store = Store::open(folder)?;
    let tables = store.tables();
    let token = new_secret();
    let refusal = tables.atomically(|| {
        let bots = tables.bots()?;
        let invited = bots.iter().filter(|(_, hash)| hash.is_some()).count();
        let name = match bots.iter().find(|(known, _)| are_alike(known, name)) {
            Some((known, Some(_))) => {
                return Ok(Some(format!(
                    "{} has a token; for a new one, revoke that first",
                    quote(known)
                )));
            }
            _ if invited >= MOST_BOTS => {
                return Ok(Some(format!(
                    "an arena has at most {MOST_BOTS} bots; revoke one first"
                )));
            }
            Some((known, None)) => known,
            None => name,
        };
        tables
            .set_token(name, Some(&hash_of(&token)))
            .map(|()| None)
    });
    match refusal.map_err(Failure::other)? {
        Some(refusal) => Err(Failure::other(refusal)),
        None => Ok(token),
    }
}

/// Takes a bot's token away. A running arena notices within a second.
pub(crate) fn revoke(folder: &Path, name: &str) -> Result<(), Failure> {
    if !Store::exists_in(folder) {
        return Err(Failure::in_file(folder, "there is no arena in this folder"));
    }
    let store = Store::open(folder)?;
    let tables = store.tables();
    let bots = tables.bots().map_err(Failure::other)?;
    let Some((known, _)) = bots.iter().find(|(known, _)| are_alike(known, name)) else {
        let names = join(bots.iter().map(|(known, _)| quote(known)), ", ");
        return Err(Failure::other(format!(
            "{} has not been invited; these have: {names}",
            quote(name)
        )));
    };
    tables.set_token(known, None).map_err(Failure::other)
}
