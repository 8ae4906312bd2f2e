//! Sums up records in constant memory.

use std::collections::BTreeMap;

use serde::Serialize;

use super::forfeit::FaultKind;
use super::record::{Record, Setup};
use super::side::Side;
use super::statistics::{Moments, Rating, Sprt, SprtState};
use crate::engine::rules::Rules;

/// That of the JSON.
const VERSION: u32 = 1;

pub(crate) struct Summary {
    pub rules: Rules,
    pub games: u64,
    /// Games at a front end that ended with no winner.
    pub broken_off: u64,
    /// In the order in which the engines were given.
    pub standings: Vec<Standing>,
    sprt: Option<Sprt>,
}

/// One engine's games.
#[derive(Default)]
pub(crate) struct Standing {
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub forfeits: BTreeMap<FaultKind, u64>,
    pub first_forfeit: Option<String>,
    /// The shots needed to sink a whole fleet, play-out included.
    pub shots: Moments,
    moves: u64,
    fired: u64,
    struck: u64,
    micros: f64,
}

impl Summary {
    pub fn new(rules: Rules, setup: Option<&Setup>) -> Summary {
        let engines = setup.iter().flat_map(|setup| &setup.engines);
        Summary {
            rules,
            games: 0,
            broken_off: 0,
            standings: engines.map(|spec| Standing::new(&spec.name)).collect(),
            sprt: setup.and_then(|setup| setup.sprt),
        }
    }

    pub fn add(&mut self, record: &Record) {
        if !record.game.is_decided() {
            self.broken_off += 1;
            return;
        }
        self.games += 1;
        for side in Side::BOTH {
            self.standing(&record.names[side]).add(record, side);
        }
    }

    fn standing(&mut self, name: &str) -> &mut Standing {
        let known = self
            .standings
            .iter()
            .position(|standing| standing.name == name);
        let index = known.unwrap_or(self.standings.len());
        if known.is_none() {
            self.standings.push(Standing::new(name));
        }
        &mut self.standings[index]
    }

    pub fn sprt(&self) -> Option<SprtState> {
        let first = self.standings.first()?;
        Some(self.sprt?.after(first.wins, first.games - first.wins))
    }

    pub fn is_decided(&self) -> bool {
        self.sprt().is_some_and(|state| state.accepted.is_some())
    }

    /// By their share of wins, best first.
    pub fn ranked(&self) -> Vec<&Standing> {
        let score = |standing: &Standing| standing.wins as f64 / standing.games.max(1) as f64;
        let mut ranked: Vec<&Standing> = self.standings.iter().collect();
        ranked.sort_by(|a, b| score(b).total_cmp(&score(a)));
        ranked
    }

    /// What is unknown or infinite becomes `null`.
    pub fn to_json(&self) -> String {
        let ranked = self.ranked();
        let mut engines = Vec::new();
        for standing in &self.standings {
            let better = ranked
                .iter()
                .take_while(|other| other.name != standing.name);
            engines.push(StandingJson::new(standing, better.count() + 1));
        }
        let json = SummaryJson {
            version: VERSION,
            rules: self.rules.to_string(),
            games: self.games,
            broken_off: self.broken_off,
            engines,
            sprt: self.sprt(),
        };
        serde_json::to_string(&json).expect("a summary has only strings, numbers and lists")
    }
}

impl Standing {
    fn new(name: &str) -> Standing {
        Standing {
            name: name.into(),
            ..Standing::default()
        }
    }

    fn add(&mut self, record: &Record, side: Side) {
        let game = &record.game;
        self.games += 1;
        self.wins += u64::from(game.winner() == Some(side));
        self.micros += record.micros[side] as f64;

        let all_moves = game.moves().iter().chain(game.playout());
        let mut fired = 0;
        for made in all_moves.filter(|made| made.by == side) {
            self.moves += 1;
            fired += made.attempts.len() as u64;
            self.struck += made.hits() as u64;
        }
        self.fired += fired;
        // Without a referee's play-out only winners finish, which would flatter the mean.
        if record.origin.is_some() && game.has_finished(side) {
            self.shots.add(fired as f64);
        }
        if let Some(forfeit) = game.forfeit()
            && forfeit.by == side
        {
            *self.forfeits.entry(forfeit.kind).or_default() += 1;
            self.first_forfeit
                .get_or_insert_with(|| forfeit.reason.clone());
        }
    }

    pub fn rating(&self) -> Rating {
        Rating::of(self.wins, self.games)
    }

    pub fn forfeited(&self) -> u64 {
        self.forfeits.values().sum()
    }

    pub fn accuracy(&self) -> Option<f64> {
        (self.fired > 0).then(|| self.struck as f64 / self.fired as f64)
    }

    pub fn millis_a_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.micros / 1e3 / self.moves as f64)
    }
}

#[derive(Serialize)]
struct SummaryJson<'a> {
    version: u32,
    rules: String,
    games: u64,
    broken_off: u64,
    engines: Vec<StandingJson<'a>>,
    sprt: Option<SprtState>,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    name: &'a str,
    rank: usize,
    games: u64,
    wins: u64,
    forfeits: u64,
    forfeits_by_kind: &'a BTreeMap<FaultKind, u64>,
    first_forfeit: Option<&'a str>,
    elo: f64,
    elo_interval: [f64; 2],
    shots: ShotsJson,
    accuracy: Option<f64>,
    ms_per_move: Option<f64>,
}

#[derive(Serialize)]
struct ShotsJson {
    mean: Option<f64>,
    error: Option<f64>,
    games: u64,
}

impl StandingJson<'_> {
    fn new(standing: &Standing, rank: usize) -> StandingJson<'_> {
        let rating = standing.rating();
        StandingJson {
            name: &standing.name,
            rank,
            games: standing.games,
            wins: standing.wins,
            forfeits: standing.forfeited(),
            forfeits_by_kind: &standing.forfeits,
            first_forfeit: standing.first_forfeit.as_deref(),
            elo: rating.elo,
            elo_interval: [rating.low, rating.high],
            shots: ShotsJson {
                mean: standing.shots.mean(),
                error: standing.shots.error(),
                games: standing.shots.count,
            },
            accuracy: standing.accuracy(),
            ms_per_move: standing.millis_a_move(),
        }
    }
}
