//! All that a match has come to so far, whether read from its file or played just now.

use std::collections::{BTreeSet, HashMap};

use crate::engine::rules::{Fleet, Rules};
use crate::games::game::Game;
use crate::games::record::{Entry, Record};
use crate::games::side::{BySide, Side};
use crate::games::summary::{GamePlace, Summary};

pub(super) struct Scorebook {
    pub summary: Summary,
    pub played: PlayedGames,
    forms: HashMap<String, Form>,
}

/// How reliable an engine has been.
#[derive(Clone, Copy, Default)]
pub(super) struct Form {
    pub forfeits_in_a_row: u64,
    pub has_finished_a_game: bool,
}

impl Scorebook {
    pub fn new(rules: Rules) -> Scorebook {
        Scorebook {
            summary: Summary::new(rules),
            played: PlayedGames::default(),
            forms: HashMap::new(),
        }
    }

    pub fn add(&mut self, entry: &Entry, place: &GamePlace) {
        self.summary.add(entry, place);
        let Entry::Game(record) = entry else { return };
        self.played.add(record);
        for &side in record.game.players() {
            let form = self.forms.entry(record.names[side].clone()).or_default();
            form.has_finished_a_game |= record.game.has_finished(side);
            if record.game.has_forfeited(side) {
                form.forfeits_in_a_row += 1;
            } else {
                form.forfeits_in_a_row = 0;
            }
        }
    }

    pub fn form(&self, name: &str) -> Form {
        self.forms.get(name).copied().unwrap_or_default()
    }

    pub fn is_withdrawn(&self, name: &str) -> bool {
        let standing = self.summary.standing(name);
        standing.is_some_and(|standing| standing.withdrawal.is_some())
    }
}

/// The fleets that the second game of a pair takes over from the first.
pub(super) type KeptFleets = BySide<Option<Fleet>>;

pub(super) fn fleets_of(game: &Game) -> KeptFleets {
    BySide::from_fn(|side| game.fleet(side).cloned())
}

/// A set of numbers from 0, which takes little memory while they come in order.
#[derive(Clone, Default)]
pub(super) struct NumberSet {
    all_below: u64,
    others: BTreeSet<u64>,
}

impl NumberSet {
    pub fn insert(&mut self, number: u64) {
        if number >= self.all_below {
            self.others.insert(number);
        }
        while self.others.remove(&self.all_below) {
            self.all_below += 1;
        }
    }

    pub fn contains(&self, number: u64) -> bool {
        number < self.all_below || self.others.contains(&number)
    }

    pub fn count_below(&self, end: u64) -> u64 {
        self.all_below.min(end) + self.others.range(..end).count() as u64
    }

    pub fn missing(&self) -> impl Iterator<Item = u64> {
        (self.all_below..).filter(|number| !self.others.contains(number))
    }
}

/// The games that two engines have had with each other.
#[derive(Clone, Default)]
pub(super) struct PlayedRounds {
    pub rounds: NumberSet,
    /// The kept fleets, by the round that will need them.
    pub kept_fleets: HashMap<u64, KeptFleets>,
}

/// The games that a match has had. Engines go by name here, as their places change when one is
/// entered late.
#[derive(Default)]
pub(super) struct PlayedGames {
    by_names: HashMap<Pair, PlayedRounds>,
    /// The games' numbers, less one.
    pub indices: NumberSet,
}

/// Two engines by their names, whichever of them sits first.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Pair([String; 2]);

impl Pair {
    pub fn of(mut names: [&str; 2]) -> Pair {
        names.sort();
        Pair(names.map(str::to_owned))
    }
}

impl PlayedGames {
    pub fn add(&mut self, record: &Record) {
        let Some(origin) = &record.origin else { return };
        self.indices.insert(origin.number - 1);

        let opponent = if record.game.is_solo() {
            Side::A
        } else {
            Side::B
        };
        let names = [Side::A, opponent].map(|side| record.names[side].as_str());
        let played = self.by_names.entry(Pair::of(names)).or_default();
        played.rounds.insert(origin.round);
        played.kept_fleets.remove(&origin.round);
        if origin.setup.paired && origin.round.is_multiple_of(2) {
            played
                .kept_fleets
                .insert(origin.round + 1, fleets_of(&record.game));
        }
    }

    /// The games between two engines. An engine that plays alone is named twice.
    pub fn between(&self, names: [&str; 2]) -> PlayedRounds {
        self.by_names
            .get(&Pair::of(names))
            .cloned()
            .unwrap_or_default()
    }
}
