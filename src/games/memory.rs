//! What Dreadfish remembers of a person at a front end: their latest games against its top level.

use std::collections::{HashSet, VecDeque};

use super::record::Record;
use super::side::Side;
use crate::engine::rules::{Ship, ShotList};
use crate::engine::strategy::{PastGame, Profile};

/// Older games would carry little weight.
pub(crate) const MOST_GAMES: usize = 20;

/// Finished games, oldest first.
#[derive(Default)]
pub(crate) struct Memory(VecDeque<Record>);

/// The side of a Dreadfish that learns, if it faces a person.
fn learner_in(record: &Record) -> Option<Side> {
    let is_learner =
        |&side: &Side| record.players[side].is_top_level() && record.players[!side].is_person();
    Side::BOTH.into_iter().find(is_learner)
}

/// Whether the game of `record` is remembered once it is over.
pub(crate) fn is_memorable(record: &Record) -> bool {
    learner_in(record).is_some()
}

/// Whether Dreadfish has opened the game of `record` so well that a person would suspect it of
/// looking at their fleet.
pub(crate) fn looks_like_cheating(record: &Record) -> bool {
    const OPENING_HITS: usize = 5;
    const MOST_MISSES: usize = 2;
    let Some(learner) = learner_in(record) else {
        return false;
    };
    let wanted = OPENING_HITS.min(record.game.rules().hits_to_win());
    let shots = record
        .game
        .all_moves_of(learner)
        .flat_map(|made| &made.attempts);
    let opening = shots
        .take(wanted + MOST_MISSES)
        .filter_map(|shot| shot.answer);
    opening.filter(|answer| answer.struck()).count() >= wanted
}

impl Memory {
    /// Remembers a game, unless the game is not memorable or not over.
    pub fn add(&mut self, record: Record) {
        if is_memorable(&record) && record.game.is_decided() {
            self.0.push_back(record);
        }
        if self.0.len() > MOST_GAMES {
            self.0.pop_front();
        }
    }

    #[cfg(feature = "tools")]
    pub fn games(&self) -> impl ExactSizeIterator<Item = &Record> {
        self.0.iter()
    }

    /// The games before the `current` game. A resumed game may have been played to its end once
    /// already. That ending is left out, as it would give the fleet away.
    fn before(&self, current: &Record) -> impl Iterator<Item = &Record> {
        let is_resumed = !current.game.moves().is_empty();
        let is_current = move |record: &Record| is_resumed && record.carries_on(current);
        self.0.iter().filter(move |record| !is_current(record))
    }

    /// Whether the person of the `current` game has had the same fleet before.
    pub(super) fn has_fleet_of(&self, current: &Record) -> bool {
        let persons_ships = |record: &Record| {
            let fleet = record.game.fleet(!learner_in(record)?)?;
            Some(HashSet::<Ship>::from_iter(fleet.ships().iter().copied()))
        };
        let ships = persons_ships(current);
        ships.is_some()
            && self
                .before(current)
                .any(|record| persons_ships(record) == ships)
    }

    /// What `side` may know before the `current` game.
    pub(super) fn profile_for(&self, current: &Record, side: Side) -> Option<Profile> {
        let mut profile = Profile::default();
        self.before(current)
            .filter_map(as_past_game)
            .for_each(|game| profile.add(game));
        let has_games = profile.games().next().is_some();
        (has_games && learner_in(current) == Some(side)).then_some(profile)
    }
}

impl FromIterator<Record> for Memory {
    fn from_iter<T: IntoIterator<Item = Record>>(records: T) -> Memory {
        let mut memory = Memory::default();
        records.into_iter().for_each(|record| memory.add(record));
        memory
    }
}

/// Both fleets are shown at the end of a game, so the person's is known.
fn as_past_game(record: &Record) -> Option<PastGame> {
    let learner = learner_in(record)?;
    let game = &record.game;
    let shots_of = |side| {
        let mut shots = ShotList::default();
        game.told_to(side).for_each(|told| shots.push_volley(&told));
        shots
    };
    Some(PastGame {
        rules: *game.rules(),
        picture: None,
        results: shots_of(learner),
        revealed: game.fleet(!learner)?.ships().to_vec(),
        fired: shots_of(!learner),
    })
}
