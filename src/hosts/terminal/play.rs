//! `dreadfish play`.

use std::io;

use super::aiming::ask_for_move;
use super::boards;
use super::narration::{ending, narrate};
use super::placing::ask_for_ships;
use super::prompt::Prompt;
use crate::engine::rules::Rules;
use crate::engine::text::printable;
use crate::games::client::EngineSpec;
use crate::games::engines::complete_fleet;
use crate::games::moves::Move;
use crate::games::seating::{Seat, open_table};
use crate::games::seeds::derive_seed;
use crate::games::side::{BySide, Side};
use crate::games::table::Table;
use crate::hosts::failure::Failure;
use crate::hosts::files::FileArchive;
use crate::hosts::system::system;

/// What the archive calls the only game that there is.
const GAME_ID: &str = "terminal";

pub(crate) struct TerminalGame<'a> {
    pub rules: Rules,
    /// `None` for a second person.
    pub engine: Option<EngineSpec>,
    pub level: Option<u8>,
    pub by_hand: bool,
    pub seed: Option<u64>,
    pub archive: &'a FileArchive,
}

impl TerminalGame<'_> {
    pub fn run(&self, prompt: &mut Prompt) -> Result<(), Failure> {
        prompt.about()?;
        let Some(seats) = self.seats(prompt)? else {
            return Ok(());
        };
        let mut table = open_table(system(), self.rules, &seats, self.seed)?;
        let played = self.take_turns(&mut table, prompt);
        table.dismiss_engines();
        // The game is stored first, in case the output has gone.
        let saved = self.archive.keep(GAME_ID);
        played?;

        prompt.print(ending(table.record(), prompt.language))?;
        match saved {
            Ok(Some(path)) => prompt.say("saved", &[&path.display()])?,
            Ok(None) => {}
            Err(cause) => return Err(Failure::other(prompt.language.say("unsaved", &[&cause]))),
        }
        match table.game().forfeit() {
            Some(forfeit) => Err(Failure::other(forfeit.reason.clone())),
            None => Ok(()),
        }
    }

    /// `None` if a person leaves instead.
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
        let name = prompt.language.say(
            if is_alone {
                "player"
            } else {
                "player.numbered"
            },
            &[&(number + 1)],
        );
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
        Ok(Some(Seat::Person { name, fleet }))
    }

    fn take_turns(&self, table: &mut Table, prompt: &mut Prompt) -> io::Result<()> {
        prompt.say("type.key", &[])?;
        prompt.help(&self.rules)?;
        while !table.game().is_decided() {
            let made = if table.is_person(table.game().turn()) {
                let Some(made) = self.person_shoots(table, prompt)? else {
                    return Ok(());
                };
                Some(made)
            } else {
                table.engine_shoots()
            };
            self.archive.follow(GAME_ID, table.record());
            if let Some(made) = made {
                announce(&made, table, prompt)?;
            }
        }
        self.draw(table, prompt)
    }

    fn draw(&self, table: &Table, prompt: &Prompt) -> io::Result<()> {
        let charts = BySide::from_fn(|side| table.chart(side));
        prompt.print(boards::both(
            &self.rules,
            prompt.language,
            &table.record().names,
            &charts,
        ))?;
        for side in Side::BOTH {
            let name = &table.record().names[side];
            for line in boards::volleys_in_doubt(&self.rules, prompt.language, name, &charts[side])
            {
                prompt.print(line)?;
            }
        }
        Ok(())
    }

    /// `None` if they leave instead.
    fn person_shoots(&self, table: &mut Table, prompt: &mut Prompt) -> io::Result<Option<Move>> {
        let side = table.game().turn();
        self.draw(table, prompt)?;
        let name = printable(&table.record().names[side]);
        while let Some(cells) = ask_for_move(table.game(), &name, prompt)? {
            match table.person_shoots(&cells) {
                Ok(made) => return Ok(Some(made)),
                Err(error) => prompt.print(error)?,
            }
        }
        Ok(None)
    }
}

fn announce(made: &Move, table: &Table, prompt: &Prompt) -> io::Result<()> {
    let narration = narrate(table.record(), made, prompt.language);
    let game = table.game();
    if game.turn() != made.by || game.is_decided() {
        return prompt.print(format!("{narration}."));
    }
    let next = if game.rules().has_salvo() {
        prompt
            .language
            .say("salvo.left", &[&game.shots_left_in_turn()])
    } else {
        prompt.language.say("again", &[])
    };
    prompt.print(format!("{narration}. {next}"))
}
