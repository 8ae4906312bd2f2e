//! The games between two engines, as one of them sees them, and the effort that an engine spends.

use std::ops::AddAssign;

use crate::games::record::Record;
use crate::games::side::Side;
use crate::games::statistics::{Moments, OpenSeries, Score};

#[derive(Clone, Copy, Default)]
pub(crate) struct Meeting {
    /// The engine's effort, including the games that nobody won.
    pub effort: Effort,
    pub score: Score,
    /// The engine's shots less the opponent's, in the games in which both sank the same fleet.
    pub extra_shots: Moments,
    /// The series that the last game belongs to. The next two fields have the engine's wins and
    /// shots in that series.
    series: Option<u64>,
    open_wins: OpenSeries,
    open_shots: OpenSeries,
}

/// What one game brings one of its engines.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    /// The number of the game's series, if it has one, and whether the game is the series' first.
    series: Option<(u64, bool)>,
    has_won: Option<bool>,
    shots: Option<f64>,
    extra_shots: Option<f64>,
}

impl Showing {
    pub fn of(record: &Record, side: Side) -> Showing {
        let shots = record.shots_needed_by(side);
        let both = shots.zip(record.shots_needed_by(!side));
        let on_one_fleet = both.filter(|_| record.has_shared_fleet());
        let series = record.origin.as_ref().and_then(|origin| {
            let length = origin.setup.series?.get();
            Some((origin.round / length, origin.round.is_multiple_of(length)))
        });
        Showing {
            series,
            has_won: record.game.winner().map(|winner| winner == side),
            shots,
            extra_shots: on_one_fleet.map(|(own, other)| own - other),
        }
    }
}

impl Meeting {
    pub(super) fn add(&mut self, record: &Record, side: Side, showing: Showing) {
        self.effort.add(record, side);
        let goes_on = |(series, is_first): (u64, bool)| !is_first && self.series == Some(series);
        if !showing.series.is_some_and(goes_on) {
            self.series = showing.series.map(|(series, _)| series);
            self.open_wins = OpenSeries::default();
            self.open_shots = OpenSeries::default();
        }
        if let Some(has_won) = showing.has_won {
            self.score.add_game(has_won);
            self.score.series.add(&mut self.open_wins, has_won.into());
        }
        if let Some(shots) = showing.shots {
            self.effort.shots.series.add(&mut self.open_shots, shots);
        }
        if let Some(extra) = showing.extra_shots {
            self.extra_shots.add(extra);
        }
    }

    /// Notes that two games, which have been added, are a pair.
    pub(super) fn link(&mut self, first: Showing, second: Showing) {
        if let Some(has_won) = first.has_won.zip(second.has_won) {
            self.score.link(has_won.into());
        }
        if let Some(shots) = first.shots.zip(second.shots) {
            self.effort.shots.link(shots.into());
        }
        if let Some(extra) = first.extra_shots.zip(second.extra_shots) {
            self.extra_shots.link(extra.into());
        }
    }
}

/// The shots and the time that an engine has spent in some games.
#[derive(Clone, Copy, Default)]
pub(crate) struct Effort {
    pub games: u64,
    /// The shots needed to sink a whole fleet, play-out included.
    pub shots: Moments,
    moves: u64,
    fired: u64,
    struck: u64,
    micros: f64,
    fleets: u64,
    placing_micros: f64,
}

impl Effort {
    pub(super) fn add(&mut self, record: &Record, side: Side) {
        self.games += 1;
        self.micros += record.micros[side] as f64;
        for made in record.game.all_moves_of(side) {
            self.moves += 1;
            self.fired += made.attempts.len() as u64;
            self.struck += made.hits() as u64;
        }
        if let Some(shots) = record.shots_needed_by(side) {
            self.shots.add(shots);
        }
        if let Some(micros) = record.placing_micros[side] {
            self.fleets += 1;
            self.placing_micros += micros as f64;
        }
    }

    pub fn accuracy(&self) -> Option<f64> {
        (self.fired > 0).then(|| self.struck as f64 / self.fired as f64)
    }

    pub fn millis_a_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.micros / 1e3 / self.moves as f64)
    }

    pub fn millis_a_fleet(&self) -> Option<f64> {
        (self.fleets > 0).then(|| self.placing_micros / 1e3 / self.fleets as f64)
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Effort) {
        self.games += other.games;
        self.shots += other.shots;
        self.moves += other.moves;
        self.fired += other.fired;
        self.struck += other.struck;
        self.micros += other.micros;
        self.fleets += other.fleets;
        self.placing_micros += other.placing_micros;
    }
}
