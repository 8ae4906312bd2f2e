//! What is remembered about one opponent.

use std::collections::VecDeque;

use crate::engine::rules::{Picture, Rules, Ship, ShotList};

/// The most games in a profile, and the most cells of all their boards together. Older games are
/// forgotten, which bounds the memory.
const MOST_GAMES: usize = 1_000;
const MOST_CELLS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PastGame {
    pub rules: Rules,
    /// The opponent's board before the first of the results.
    pub picture: Option<Picture>,
    /// The engine's shots at the opponent.
    pub results: ShotList,
    /// The opponent's fleet, or nothing if it was not shown.
    pub revealed: Vec<Ship>,
    /// The opponent's shots.
    pub fired: ShotList,
}

impl PastGame {
    pub(super) fn has_results(&self) -> bool {
        self.picture.is_some() || !self.results.is_empty()
    }
}

/// The latest games against one opponent, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Profile {
    games: VecDeque<PastGame>,
}

impl Profile {
    pub fn add(&mut self, game: PastGame) {
        if !game.has_results() && game.revealed.is_empty() && game.fired.is_empty() {
            return;
        }
        self.games.push_back(game);
        let cells =
            |games: &VecDeque<PastGame>| games.iter().map(|game| game.rules.area()).sum::<usize>();
        while self.games.len() > MOST_GAMES || cells(&self.games) > MOST_CELLS {
            self.games.pop_front();
        }
    }

    #[cfg(feature = "python")]
    pub fn forget_if_last(&mut self, game: &PastGame) {
        if self.games.back() == Some(game) {
            self.games.pop_back();
        }
    }

    pub fn games(&self) -> impl Iterator<Item = &PastGame> {
        self.games.iter()
    }

    /// The games on the same board and fleet.
    pub(super) fn games_under<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = &'a PastGame> {
        self.games().filter(|game| game.rules.has_layouts_of(rules))
    }
}
