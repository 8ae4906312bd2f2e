//! The engine's part in learning: naming an opponent, and what goes into their profile.

use super::engine::Engine;
use super::error::{Cause, Error};
use crate::engine::rules::{Fleet, Ship};
use crate::engine::strategy::Profile;

impl Engine {
    /// Turns learning on for `name`, or off.
    pub(crate) fn select_opponent(&mut self, name: Option<&str>) -> Result<(), Error> {
        self.opponents.select(name, self.has_begun())?;
        self.belief = None;
        Ok(())
    }

    /// Notes the opponent's fleet for later games. This game's shots never depend on it.
    pub(crate) fn reveal(&mut self, ships: &[Ship]) -> Result<(), Error> {
        Fleet::complete(self.rules, ships).map_err(Cause::Fleet)?;
        if !self.attack.seen().explained_by(ships) {
            return Err(Cause::RevealedFleetContradicts.into());
        }
        self.revealed = ships.to_vec();
        Ok(())
    }

    /// The selected opponent's name and profile.
    pub(crate) fn export_profile(&self) -> Result<(&str, Profile), Error> {
        let exported = self.opponents.export(self.game_so_far());
        Ok(exported.ok_or(Cause::NoOpponent)?)
    }

    pub(crate) fn import_profile(&mut self, name: &str, profile: Profile) -> Result<(), Error> {
        self.opponents.import(name, profile, self.has_begun())?;
        self.belief = None;
        Ok(())
    }

    fn has_begun(&self) -> bool {
        !self.order.is_empty() || !self.revealed.is_empty()
    }
}
