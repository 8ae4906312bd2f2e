//! Whom the engine is playing, and the profiles that it keeps.

use std::collections::BTreeMap;

use super::error::Cause;
use crate::engine::strategy::{PastGame, Profile};

const MOST_OPPONENTS: usize = 256;
const LONGEST_NAME: usize = 200;
/// The opponent whom a referee tells of without naming them. Nobody can have this name.
const STRANGER: &str = "";

#[derive(Clone, Default)]
pub(crate) struct Opponents {
    pub profiles: BTreeMap<String, Profile>,
    pub selected: Option<String>,
    /// Whom the game in progress is against: whoever was selected at its first shot or `reveal`.
    pub playing: Option<String>,
    /// Whether a client has said whom to learn from, which may be nobody.
    pub is_chosen: bool,
}

impl Opponents {
    pub fn profile(&self) -> Option<&Profile> {
        let name = self.selected.as_ref()?;
        let profile = self.profiles.get(name)?;
        // The game in which a stranger is first heard of goes on as it began.
        (name != STRANGER || profile.games().next().is_some()).then_some(profile)
    }

    /// Begins to learn, with the game in progress, unless a client has made its own choice.
    pub fn meet_stranger(&mut self) {
        if !self.is_chosen && self.selected.is_none() {
            self.profiles.insert(STRANGER.into(), Profile::default());
            self.selected = Some(STRANGER.into());
            self.playing.clone_from(&self.selected);
        }
    }

    pub(super) fn select(&mut self, name: Option<&str>, game_has_begun: bool) -> Result<(), Cause> {
        if let Some(name) = name
            && (name == STRANGER || !self.profiles.contains_key(name))
        {
            self.add(name)?;
        }
        self.profiles.remove(STRANGER);
        self.is_chosen = true;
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
        let mut profile = self.profile().filter(|_| self.is_chosen)?.clone();
        if self.playing == self.selected {
            profile.add(game);
        }
        Some((self.selected.as_ref()?, profile))
    }

    pub(super) fn import(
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
