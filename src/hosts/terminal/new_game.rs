//! Seats the players of a new game.

use super::placing::ask_for_ships;
use super::prompt::Prompt;
use crate::engine::rules::Rules;
use crate::games::client::EngineSpec;
use crate::games::engines::complete_fleet;
use crate::games::memory::Memory;
use crate::games::record::anonymous_title;
use crate::games::seating::{Seat, open_table};
use crate::games::seeds::derive_seed;
use crate::games::side::{BySide, Side};
use crate::games::table::Table;
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

pub(crate) struct NewGame {
    pub rules: Rules,
    /// `None` for a second person.
    pub engine: Option<EngineSpec>,
    pub level: Option<u8>,
    pub by_hand: bool,
    pub seed: Option<u64>,
}

impl NewGame {
    /// `None` if a person leaves instead.
    pub fn open(&self, memory: &Memory, prompt: &mut Prompt) -> Result<Option<Table>, Failure> {
        let Some(seats) = self.seats(prompt)? else {
            return Ok(None);
        };
        Ok(Some(open_table(
            system(),
            self.rules,
            &seats,
            memory,
            self.seed,
        )?))
    }

    fn seats(&self, prompt: &mut Prompt) -> Result<Option<BySide<Seat>>, Failure> {
        let Some(first) = self.seat_person(prompt, Side::A)? else {
            return Ok(None);
        };
        let second = match self.engine.clone() {
            Some(spec) => Some(Seat::Engine {
                spec,
                level: self.level,
            }),
            None => self.seat_person(prompt, Side::B)?,
        };
        Ok(second.map(|second| BySide::new(first, second)))
    }

    fn seat_person(&self, prompt: &mut Prompt, side: Side) -> Result<Option<Seat>, Failure> {
        let is_alone = self.engine.is_some();
        let number = u8::from(side);
        let name = prompt.dialect.utter(&anonymous_title(side, !is_alone));
        let ships = if self.by_hand {
            ask_for_ships(prompt, &name, self.rules)?
        } else {
            Some(Vec::new())
        };
        let Some(ships) = ships else { return Ok(None) };

        let seed = self
            .seed
            .map(|seed| derive_seed(seed, "person", number.into()));
        let fleet = complete_fleet(system(), self.rules, &ships, seed)?;
        if self.by_hand && !is_alone {
            prompt.hand_over()?;
        }
        Ok(Some(Seat::Person { name: None, fleet }))
    }
}
