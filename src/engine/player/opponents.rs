//! Whom the engine is playing, and the profiles that it keeps.

use std::collections::BTreeMap;

use super::error::Cause;
use crate::engine::strategy::{PastGame, Profile};

const MOST_OPPONENTS: usize = 256;
const LONGEST_NAME: usize = 200;

#[derive(Clone, Default)]
pub(super) struct Opponents {
    profiles: BTreeMap<String, Profile>,
    selected: Option<String>,
    /// Whom the game in progress is against: whoever was selected at its first shot or `reveal`.
    playing: Option<String>,
}

impl Opponents {
    pub fn profile(&self) -> Option<&Profile> {
        self.profiles.get(self.selected.as_ref()?)
    }

    pub fn select(&mut self, name: Option<&str>, game_has_begun: bool) -> Result<(), Cause> {
        if let Some(name) = name
            && !self.profiles.contains_key(name)
        {
            self.add(name)?;
        }
        self.selected = name.map(str::to_owned);
        if !game_has_begun {
            self.playing.clone_from(&self.selected);
        }
        Ok(())
    }

    fn add(&mut self, name: &str) -> Result<(), Cause> {
        if name.is_empty()
            || name != name.trim()
            || name.len() > LONGEST_NAME
            || name.contains(|c: char| c.is_control() && c != '\t')
        {
            return Err(Cause::BadName {
                longest: LONGEST_NAME,
            });
        }
        if self.profiles.len() == MOST_OPPONENTS {
            return Err(Cause::TooManyOpponents {
                most: MOST_OPPONENTS,
            });
        }
        self.profiles.insert(name.to_owned(), Profile::default());
        Ok(())
    }

    /// Adds the game that is ending to its opponent's profile, unless it is to be dropped.
    pub fn end_game(&mut self, game: Option<PastGame>) {
        if let Some(game) = game
            && let Some(name) = &self.playing
            && let Some(profile) = self.profiles.get_mut(name)
        {
            profile.add(game);
        }
        self.playing.clone_from(&self.selected);
    }

    /// The game in progress counts for nobody.
    pub fn disown_game(&mut self) {
        self.playing = None;
    }

    /// The selected opponent's name and profile, with the game in progress if it is theirs.
    pub fn export(&self, game: PastGame) -> Option<(&str, Profile)> {
        let mut profile = self.profile()?.clone();
        if self.playing == self.selected {
            profile.add(game);
        }
        Some((self.selected.as_ref()?, profile))
    }

    pub fn import(
        &mut self,
        name: &str,
        profile: Profile,
        game_has_begun: bool,
    ) -> Result<(), Cause> {
        self.select(Some(name), game_has_begun)?;
        // The file may hold the game in progress already.
        if game_has_begun && self.playing == self.selected {
            self.playing = None;
        }
        self.profiles.insert(name.to_owned(), profile);
        Ok(())
    }
}
