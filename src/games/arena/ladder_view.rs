//! The ladder as the page reads it.

use serde::Serialize;

use super::room::Contestant;
use crate::games::forfeit::{FaultKind, Forfeit};
use crate::games::page::RulesView;
use crate::games::record::Record;
use crate::games::side::Side;
use crate::games::summary::{Placing, Summary};

/// The games that are listed on one page.
const LISTED_GAMES: usize = 15;
/// Of each kind of failure, only the first so many games are listed.
const LISTED_FAILURES: usize = 10;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LadderView {
    pub tables: Vec<TableView>,
    /// Each bot that can be challenged now, with its rules.
    pub connected: Vec<(String, RulesView)>,
}

/// The standings under one set of rules.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Standings"))]
pub(crate) struct TableView {
    rules: String,
    games: f64,
    /// The engine that is rated 0.
    zero: Option<String>,
    rows: Vec<RowView>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Standing"))]
struct RowView {
    /// `null` until the engine has played enough games.
    rank: Option<usize>,
    name: String,
    contestant: Contestant,
    games: f64,
    wins: f64,
    /// The rating, with the ends of its 95% interval.
    elo: Option<[f64; 3]>,
    /// Whether chance may have put the engine above the next row.
    close: bool,
    shots: Option<f64>,
    forfeits: f64,
}

impl TableView {
    pub fn new(summary: &Summary) -> TableView {
        let ranking = summary.ranking();
        let close_calls = ranking.close_calls();
        let row = |(index, placing): (usize, &Placing)| {
            let name = &placing.standing.name;
            RowView {
                rank: placing.rank,
                name: name.clone(),
                contestant: Contestant::named(name),
                games: placing.effort.games as f64,
                wins: placing.score.wins as f64,
                elo: placing
                    .rating
                    .map(|rating| [rating.elo, rating.low, rating.high]),
                close: close_calls.contains(&index),
                shots: placing.effort.shots.mean(),
                forfeits: placing.standing.failures.forfeited() as f64,
            }
        };
        TableView {
            rules: summary.rules.to_string(),
            games: summary.games as f64,
            zero: summary.zero.clone(),
            rows: ranking.placings.iter().enumerate().map(row).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BotView {
    failures: Vec<FailuresView>,
    /// The bot's games, the latest first.
    games: Vec<PlayedView>,
    /// Whether the bot has played earlier games than those listed.
    more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FailuresView {
    kind: FaultKind,
    /// Whether the failures were forfeits. Otherwise they came when the game had been decided.
    forfeit: bool,
    count: f64,
    /// The reason for the first failure.
    reason: String,
    games: Vec<u32>,
}

impl BotView {
    /// One game more than a page lists, which shows whether there are more games.
    pub const GAMES_TO_READ: u32 = LISTED_GAMES as u32 + 1;
    /// `None` if no ladder has an engine of that `name`.
    pub fn new(name: &str, summaries: &[Summary], mut games: Vec<PlayedView>) -> Option<BotView> {
        let more = games.len() > LISTED_GAMES;
        games.truncate(LISTED_GAMES);
        let standings = || {
            summaries
                .iter()
                .filter_map(|summary| summary.standing(name))
        };
        let groups = standings().flat_map(|standing| &standing.failures.0);
        let failures = groups.map(|group| FailuresView {
            kind: group.kind,
            forfeit: group.is_forfeit,
            count: group.count as f64,
            reason: group.reason.clone(),
            games: group
                .games
                .iter()
                .take(LISTED_FAILURES)
                .map(|place| place.game as u32)
                .collect(),
        });
        standings().next().map(|_| BotView {
            more,
            failures: failures.collect(),
            games,
        })
    }
}

/// A game as one of its players had it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayedView {
    number: u32,
    opponent: String,
    /// Whether the player won. `null` if nobody won.
    won: Option<bool>,
    shots: Option<f64>,
    failure: Option<Forfeit>,
}

impl PlayedView {
    pub fn new(record: &Record, name: &str) -> PlayedView {
        let side = if record.names[Side::A] == name {
            Side::A
        } else {
            Side::B
        };
        PlayedView {
            number: record
                .origin
                .as_ref()
                .map_or(0, |origin| origin.number as u32),
            opponent: record.names[!side].clone(),
            won: record.game.winner().map(|winner| winner == side),
            shots: record.shots_needed_by(side),
            failure: record.game.failure_of(side).cloned(),
        }
    }
}
