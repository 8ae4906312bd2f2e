//! The ladder as the page reads it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::contestant::{Contestant, split_version};
use crate::games::forfeit::{FaultKind, Forfeit};
use crate::games::page::RulesView;
use crate::games::record::Record;
use crate::games::side::Side;
use crate::games::statistics::{JointRatings, Rating, Score};
use crate::games::summary::{Placing, Ranking, Summary};

/// The games that are listed on one page.
const LISTED_GAMES: usize = 15;
/// Of each kind of failure, only the first so many games are listed.
const LISTED_FAILURES: usize = 10;
/// A rating's history has at most so many points, with at least so many games between them.
const MOST_POINTS: usize = 30;
const GAMES_FOR_A_POINT: usize = 10;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LadderView {
    pub season: u32,
    pub tables: Vec<TableView>,
    /// Each bot that can be challenged now, with its rules.
    pub connected: Vec<(String, RulesView)>,
    /// The finals, the latest first.
    pub finals: Vec<FinalView>,
    /// How many stored lines are damaged, and left out.
    pub damaged: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct FinalView {
    pub number: u32,
    pub title: String,
    pub over: bool,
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

fn with_ends(rating: Rating) -> [f64; 3] {
    [rating.elo, rating.low, rating.high]
}

impl RowView {
    fn new(placing: &Placing) -> RowView {
        let name = &placing.standing.name;
        RowView {
            rank: None,
            name: name.clone(),
            contestant: Contestant::named(name),
            games: placing.effort.games as f64,
            wins: placing.score.wins as f64,
            elo: placing.rating.map(with_ends),
            close: false,
            shots: placing.effort.shots.mean(),
            forfeits: placing.standing.failures.forfeited() as f64,
        }
    }
}

impl TableView {
    /// The table leaves out the versions for which `is_outdated` holds.
    pub fn new(ranking: &Ranking, is_outdated: impl Fn(&str) -> bool) -> TableView {
        let summary = ranking.summary;
        let current = ranking
            .placings
            .iter()
            .filter(|placing| !is_outdated(&placing.standing.name));
        let current: Vec<&Placing> = current.collect();
        let row = |(index, placing): (usize, &&Placing)| {
            let next = current.get(index + 1).filter(|next| next.rank.is_some());
            RowView {
                rank: placing.rank.and(Some(index + 1)),
                close: next.and_then(|next| ranking.joint.are_apart(placing.engine, next.engine))
                    == Some(false),
                ..RowView::new(placing)
            }
        };
        TableView {
            rules: summary.rules.to_string(),
            games: summary.games as f64,
            zero: summary.zero.clone(),
            rows: current.iter().enumerate().map(row).collect(),
        }
    }
}

/// How one game went for one of its engines.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    /// The opponent's place in the ladder's summary.
    pub opponent: usize,
    pub has_won: bool,
    pub time: Option<u64>,
}

/// One version of a bot, or a level of Dreadfish.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BotView {
    /// All the bot's versions on this version's ladder, the latest first.
    versions: Vec<RowView>,
    /// This version against the one before it.
    progress: Option<ProgressView>,
    history: Vec<PointView>,
    failures: Vec<FailuresView>,
    /// The version's games, the latest first.
    games: Vec<PlayedView>,
    /// Whether it has played earlier games than those listed.
    more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ProgressView {
    earlier: String,
    /// The Elo that has been gained.
    gain: f64,
    /// Whether the gain or loss is more than chance, at 95%.
    sure: bool,
}

/// The rating that a version's first so many `games` give it, among its opponents as they are rated
/// now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PointView {
    games: usize,
    time: Option<f64>,
    elo: [f64; 3],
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

    /// The view of the `engine` at that place in the `summary`.
    pub fn new(
        summary: &Summary,
        engine: usize,
        outcomes: &[Outcome],
        mut games: Vec<PlayedView>,
    ) -> BotView {
        let more = games.len() > LISTED_GAMES;
        games.truncate(LISTED_GAMES);
        let standing = &summary.standings[engine];
        let failures = standing.failures.0.iter().map(|group| FailuresView {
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
        let ranking = summary.ranking();
        let (bot, _) = split_version(&standing.name);
        let mut versions = Vec::from_iter(&ranking.placings);
        versions.retain(|placing| split_version(&placing.standing.name).0 == bot);
        versions.sort_by_key(|placing| std::cmp::Reverse(split_version(&placing.standing.name).1));
        let mut earlier = versions
            .iter()
            .skip_while(|placing| placing.engine != engine)
            .skip(1);
        BotView {
            progress: earlier.find_map(|earlier| progress(&ranking.joint, engine, earlier)),
            versions: versions.into_iter().map(RowView::new).collect(),
            history: history(
                &ranking.joint,
                if standing.known_elo.is_some() {
                    &[]
                } else {
                    outcomes
                },
            ),
            failures: failures.collect(),
            games,
            more,
        }
    }
}

fn progress(joint: &JointRatings, engine: usize, earlier: &Placing) -> Option<ProgressView> {
    Some(ProgressView {
        earlier: earlier.standing.name.clone(),
        gain: joint.ratings[engine]?.elo - earlier.rating?.elo,
        sure: joint.are_apart(engine, earlier.engine)?,
    })
}

fn history(joint: &JointRatings, outcomes: &[Outcome]) -> Vec<PointView> {
    let mut scores: BTreeMap<usize, Score> = BTreeMap::new();
    let mut points = Vec::new();
    let mut games = 0;
    for stretch in outcomes.chunks(outcomes.len().div_ceil(MOST_POINTS).max(GAMES_FOR_A_POINT)) {
        for outcome in stretch {
            scores
                .entry(outcome.opponent)
                .or_default()
                .add_game(outcome.has_won);
        }
        games += stretch.len();
        let rated = scores
            .iter()
            .filter_map(|(&opponent, &score)| Some((joint.ratings[opponent]?.elo, score)));
        points.extend(JointRatings::against(rated).map(|rating| PointView {
            games,
            time: stretch[stretch.len() - 1].time.map(|time| time as f64),
            elo: with_ends(rating),
        }));
    }
    points
}

/// A game as one of its players had it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayedView {
    number: u32,
    opponent: String,
    /// Whether the player won. `null` if nobody won.
    won: Option<bool>,
    /// The shots with which it sank the whole fleet, play-out included.
    shots: Option<f64>,
    /// The shots that it fired until the game was decided, which Review shows.
    fired: usize,
    failure: Option<Forfeit>,
}

impl PlayedView {
    pub fn new(record: &Record, name: &str) -> PlayedView {
        let side = if record.names[Side::A] == name {
            Side::A
        } else {
            Side::B
        };
        let own = record.game.moves().iter().filter(|made| made.by == side);
        PlayedView {
            number: record.ladder_number().unwrap_or(0) as u32,
            opponent: record.names[!side].clone(),
            won: record.game.winner().map(|winner| winner == side),
            shots: record.shots_needed_by(side),
            fired: own.map(|made| made.attempts.len()).sum(),
            failure: record.game.failure_of(side).cloned(),
        }
    }
}

/// What `diagnose` finds in a version's latest games, in English.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DiagnosisView {
    /// Each heading, with its labels and what is said of them.
    pub findings: Vec<(String, Vec<[String; 2]>)>,
}
