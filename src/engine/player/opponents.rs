//! Whom the engine is playing, and the profiles that it keeps.

use std::collections::BTreeMap;

use super::error::{Error, ErrorCode};
use crate::engine::strategy::{PastGame, Profile};

const MOST_OPPONENTS: usize = 256;
const LONGEST_NAME: usize = 200;

#[derive(Default)]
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

    pub fn select(&mut self, name: Option<&str>, game_has_begun: bool) -> Result<(), Error> {
        if let Some(name) = name.filter(|name| !self.profiles.contains_key(*name)) {
            if name.len() > LONGEST_NAME || name.contains(|c: char| c.is_control() && c != '\t') {
                return Err(Error::new(
                    ErrorCode::Range,
                    format!("a name has at most {LONGEST_NAME} bytes, and no control characters"),
                ));
            }
            if self.profiles.len() == MOST_OPPONENTS {
                return Err(Error::new(
                    ErrorCode::Range,
                    format!(
                        "one engine keeps at most {MOST_OPPONENTS} opponents; save their profiles and start another"
                    ),
                ));
            }
            self.profiles.insert(name.to_owned(), Profile::default());
        }
        self.selected = name.map(str::to_owned);
        if !game_has_begun {
            self.playing.clone_from(&self.selected);
        }
        Ok(())
    }

    /// Adds the game that is ending to its opponent's profile.
    pub fn file(&mut self, game: impl FnOnce() -> PastGame) {
        if let Some(profile) = self
            .playing
            .as_ref()
            .and_then(|name| self.profiles.get_mut(name))
        {
            profile.add(game());
        }
        self.playing.clone_from(&self.selected);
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
    ) -> Result<(), Error> {
        self.select(Some(name), game_has_begun)?;
        // The file may hold the game in progress already.
        if game_has_begun && self.playing == self.selected {
            self.playing = None;
        }
        self.profiles.insert(name.to_owned(), profile);
        Ok(())
    }
}
