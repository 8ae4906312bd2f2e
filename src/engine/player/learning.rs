//! The engine's part in learning: naming an opponent, and what goes into their profile.

use super::engine::Engine;
use super::error::{Cause, Error};
use super::given_answer::{AnswerWord, GivenAnswer};
use super::party::Party;
use crate::engine::rules::{Answer, Fleet, Ship, Volley};
use crate::engine::strategy::Profile;

impl Engine {
    /// Turns learning on for the opponent of this `name`, or off. A game counts for whoever was
    /// selected at its first shot, from the next [`new_game`](Engine::new_game) on.
    ///
    /// # Errors
    /// If the name could not stand on a line of a profile, has over 200 bytes, or is the 257th.
    pub fn select_opponent(&mut self, name: Option<&str>) -> Result<(), Error> {
        self.opponents.select(name, self.has_begun())?;
        self.renew_belief();
        Ok(())
    }

    /// Notes the opponent's fleet for later games. This game's shots never depend on it.
    ///
    /// # Errors
    /// If it is no whole and legal fleet, or would not have given the results.
    pub fn reveal(&mut self, ships: &[Ship]) -> Result<(), Error> {
        Fleet::complete(self.rules, ships).map_err(Cause::Fleet)?;
        if !self.seen().explained_by(ships) {
            let cells = self.seen().at_odds_with(ships).cells().collect();
            return Err(Cause::RevealedFleetContradicts(cells).into());
        }
        self.revealed = ships.to_vec();
        Ok(())
    }

    /// The opponent's move, which a referee has answered for the engine.
    pub(crate) fn hear_incoming(&mut self, given: &Volley<GivenAnswer>) -> Result<(), Error> {
        let answers = self.fire_volley(&given.cells)?;
        if !self.agrees(&given.answers, &answers) {
            self.undo(Some(Party::Opponent))?;
            let cells = given.cells.clone();
            return Err(Cause::OtherAnswers(Volley { cells, answers }).into());
        }
        self.opponents.meet_stranger();
        Ok(())
    }

    /// Whether the same shots struck. Totals say only how many did.
    fn agrees(&self, given: &[GivenAnswer], answers: &[Answer]) -> bool {
        let said = given.iter().map(|given| given.word != AnswerWord::Miss);
        let struck = answers.iter().map(|answer| answer.struck());
        if self.rules.has_totals() {
            said.filter(|&hit| hit).count() == struck.filter(|&hit| hit).count()
        } else {
            said.eq(struck)
        }
    }

    pub(crate) fn hear_game_over(&mut self) {
        self.opponents.meet_stranger();
    }

    /// The selected opponent's name and profile.
    pub(crate) fn export_profile(&self) -> Result<(&str, Profile), Error> {
        let exported = self.opponents.export(self.game_so_far());
        Ok(exported.ok_or(Cause::NoOpponent)?)
    }

    pub(crate) fn import_profile(&mut self, name: &str, profile: Profile) -> Result<(), Error> {
        self.opponents.import(name, profile, self.has_begun())?;
        self.renew_belief();
        Ok(())
    }

    /// All that the engine has learnt, without the game in progress.
    #[cfg(feature = "python")]
    pub(crate) fn opponents(&self) -> &super::opponents::Opponents {
        &self.opponents
    }

    #[cfg(feature = "python")]
    pub(crate) fn set_opponents(&mut self, opponents: super::opponents::Opponents) {
        self.opponents = opponents;
        self.renew_belief();
    }

    fn has_begun(&self) -> bool {
        !self.order.as_played().is_empty() || !self.revealed.is_empty()
    }
}
