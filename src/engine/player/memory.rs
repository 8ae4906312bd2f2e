//! The engine's part in learning: naming an opponent, and what of a game goes into their profile.

use super::{Attack, Defence, Engine, Error, ErrorCode, Refusal};
use crate::engine::rules::{Fleet, Ship};
use crate::engine::strategy::{PastGame, Profile};

impl Engine {
    /// Turns learning on for `name`, or off.
    pub(crate) fn select_opponent(&mut self, name: Option<&str>) -> Result<(), Error> {
        self.opponents
            .select(name, self.has_begun())
            .inspect(|()| self.belief = None)
    }

    /// Notes the opponent's fleet for later games. This game's shots never depend on it.
    pub(crate) fn reveal(&mut self, ships: &[Ship]) -> Result<(), Error> {
        Fleet::complete(self.rules, ships).map_err(Refusal::refusal)?;
        if !self.attack.seen().explained_by(ships) {
            return Err(Error::new(
                ErrorCode::Impossible,
                "that fleet would not have given the results so far",
            ));
        }
        self.revealed = ships.to_vec();
        Ok(())
    }

    pub(crate) fn export_profile(&self) -> Result<(&str, Profile), Error> {
        let exported =
            self.opponents
                .export(past_game(&self.attack, &self.defence, &self.revealed));
        exported.ok_or_else(|| {
            Error::new(
                ErrorCode::State,
                "no opponent is selected; send opponent NAME first",
            )
        })
    }

    pub(crate) fn import_profile(&mut self, name: &str, profile: Profile) -> Result<(), Error> {
        self.opponents
            .import(name, profile, self.has_begun())
            .inspect(|()| self.belief = None)
    }

    fn has_begun(&self) -> bool {
        !self.order.is_empty() || !self.revealed.is_empty()
    }
}

pub(super) fn past_game(attack: &Attack, defence: &Defence, revealed: &[Ship]) -> PastGame {
    let seen = attack.seen();
    // Results that came after a `reveal` may contradict it.
    let revealed = if seen.explained_by(revealed) {
        revealed.to_vec()
    } else {
        Vec::new()
    };
    PastGame {
        rules: *seen.rules(),
        results: seen.shots().to_vec(),
        revealed,
        fired: defence.waters().shots().to_vec(),
    }
}
