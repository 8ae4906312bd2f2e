//! A summary as JSON. What is unknown or infinite becomes `null`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ranking::Placing;
use super::standing::Failures;
use super::sums::Summary;
use crate::games::forfeit::FaultKind;
use crate::games::record::Withdrawal;
use crate::games::statistics::{Moments, Rating, SprtState};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct SummaryJson<'a> {
    version: u32,
    rules: String,
    games: u64,
    unwon: u64,
    broken_off: usize,
    engines: Vec<StandingJson<'a>>,
    sprt: Option<SprtState>,
    too_close: Vec<[usize; 2]>,
}

#[derive(Serialize)]
struct StandingJson<'a> {
    name: &'a str,
    rank: Option<usize>,
    games: u64,
    wins: u64,
    forfeits: u64,
    forfeits_by_kind: BTreeMap<FaultKind, u64>,
    first_forfeit: Option<&'a str>,
    failures: &'a Failures,
    withdrawn: Option<&'a Withdrawal>,
    elo: Option<f64>,
    elo_interval: [Option<f64>; 2],
    rating: Option<f64>,
    rating_interval: [Option<f64>; 2],
    shots: Moments,
    accuracy: Option<f64>,
    ms_per_move: Option<f64>,
    ms_per_fleet: Option<f64>,
    against: Vec<MeetingJson<'a>>,
}

#[derive(Serialize)]
struct MeetingJson<'a> {
    name: &'a str,
    games: u64,
    wins: u64,
    losses: u64,
    pairs: [u64; 3],
    extra_shots: Moments,
}

impl Summary {
    pub fn as_json(&self) -> impl Serialize {
        let ranking = self.ranking();
        let mut as_entered = Vec::from_iter(&ranking.placings);
        as_entered.sort_by_key(|placing| placing.engine);
        let engines = as_entered
            .into_iter()
            .map(|placing| self.standing_json(placing));
        SummaryJson {
            version: VERSION,
            rules: self.rules.to_string(),
            games: self.games,
            unwon: self.unwon,
            broken_off: self.broken_off.len(),
            engines: engines.collect(),
            sprt: self.sprt(),
            too_close: ranking
                .close_calls()
                .into_iter()
                .map(|index| [index + 1, index + 2])
                .collect(),
        }
    }

    fn standing_json<'a>(&'a self, placing: &Placing<'a>) -> StandingJson<'a> {
        let standing = placing.standing;
        let forfeits = || standing.failures.forfeits();
        let ends = |rating: Option<Rating>| [rating.map(|r| r.low), rating.map(|r| r.high)];
        StandingJson {
            name: &standing.name,
            rank: placing.rank,
            games: placing.effort.games,
            wins: placing.score.wins,
            forfeits: standing.failures.forfeited(),
            forfeits_by_kind: forfeits().map(|group| (group.kind, group.count)).collect(),
            first_forfeit: forfeits().next().map(|group| group.reason.as_str()),
            failures: &standing.failures,
            withdrawn: standing.withdrawal.as_ref(),
            elo: placing.elo().map(|rating| rating.elo),
            elo_interval: ends(placing.elo()),
            rating: placing.rating.map(|rating| rating.elo),
            rating_interval: ends(placing.rating),
            shots: placing.effort.shots,
            accuracy: placing.effort.accuracy(),
            ms_per_move: placing.effort.millis_a_move(),
            ms_per_fleet: placing.effort.millis_a_fleet(),
            against: self.meetings_json(placing.engine),
        }
    }

    fn meetings_json(&self, engine: usize) -> Vec<MeetingJson<'_>> {
        let meetings = self.meetings.range([engine, 0]..[engine + 1, 0]);
        let json = meetings.map(|(&[_, opponent], meeting)| MeetingJson {
            name: &self.standings[opponent].name,
            games: meeting.effort.games,
            wins: meeting.score.wins,
            losses: meeting.score.losses,
            pairs: meeting.score.pairs,
            extra_shots: meeting.extra_shots,
        });
        json.collect()
    }
}
