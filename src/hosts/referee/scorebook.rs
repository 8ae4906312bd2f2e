//! All that a match has come to so far, whether read from its file or played just now.

use std::collections::HashMap;

use super::played::PlayedGames;
use crate::engine::rules::Rules;
use crate::games::record::Entry;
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
