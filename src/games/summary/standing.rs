//! What is known of one engine besides its meetings, such as its failures.

use std::fmt;

use serde::Serialize;

use super::meeting::Effort;
use crate::engine::text::printable;
use crate::games::forfeit::{FaultKind, Forfeit};
use crate::games::game::Game;
use crate::games::record::Withdrawal;
use crate::games::side::Side;

/// What is known of one engine, besides its meetings with others.
#[derive(Default)]
pub(crate) struct Standing {
    pub name: String,
    pub games: u64,
    pub failures: Failures,
    pub withdrawal: Option<Withdrawal>,
    /// The engine's rating, if that was measured beforehand.
    pub known_elo: Option<f64>,
    /// The engine's effort in the games that had no other engine.
    pub(super) alone: Effort,
    /// The engine's place in the roster of the first match, which orders the standings.
    pub(super) roster_place: usize,
}

/// A group of failures lists at most so many games. Further games are only counted.
const MOST_LISTED: usize = 1000;

/// Where to look a game up.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct GamePlace {
    /// The game's number, as `--game` takes it.
    pub game: u64,
    /// The game's file, which is named only where there are several files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

impl fmt::Display for GamePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}:{}", printable(file), self.game),
            None => self.game.fmt(f),
        }
    }
}

/// Failures of one kind.
#[derive(Serialize)]
pub(crate) struct FailureGroup {
    pub kind: FaultKind,
    /// Whether the failures were forfeits. Otherwise they came when the game had been decided, and
    /// cost nothing.
    #[serde(rename = "forfeit")]
    pub is_forfeit: bool,
    pub count: u64,
    pub games: Vec<GamePlace>,
    /// The reason for the first failure. `stderr` is from the first failure too.
    pub reason: String,
    pub stderr: Vec<String>,
}

/// An engine's groups of failures, in the order of their first games.
#[derive(Default, Serialize)]
pub(crate) struct Failures(pub Vec<FailureGroup>);

impl Failures {
    /// Notes the failure of `side`, if it has failed, and returns how often it has now failed so.
    pub fn add(&mut self, game: &Game, side: Side, place: &GamePlace) -> Option<u64> {
        let failure = game.failure_of(side)?;
        let group = self.group(failure, game.has_forfeited(side));
        group.count += 1;
        if group.games.len() < MOST_LISTED {
            group.games.push(place.clone());
        }
        Some(group.count)
    }

    fn group(&mut self, failure: &Forfeit, is_forfeit: bool) -> &mut FailureGroup {
        let groups = &mut self.0;
        let is_alike =
            |group: &FailureGroup| (group.kind, group.is_forfeit) == (failure.kind, is_forfeit);
        let index = groups.iter().position(is_alike).unwrap_or(groups.len());
        if index == groups.len() {
            groups.push(FailureGroup {
                kind: failure.kind,
                is_forfeit,
                count: 0,
                games: Vec::new(),
                reason: failure.reason.clone(),
                stderr: failure.stderr.clone(),
            });
        }
        &mut groups[index]
    }

    pub fn forfeits(&self) -> impl Iterator<Item = &FailureGroup> {
        self.0.iter().filter(|group| group.is_forfeit)
    }

    pub fn forfeited(&self) -> u64 {
        self.forfeits().map(|group| group.count).sum()
    }
}
