//! `dreadfish play`.

use super::prompt::{Prompt, Wish};
use super::{boards, recorded};
use crate::engine::rules::{Cell, Direction, Fleet, FleetError, Rules, Ship};
use crate::engine::text::printable;
use crate::hosts::client::EngineSpec;
use crate::hosts::front::{Analyst, Archive, Chart, Seat, Table, complete_fleet};
use crate::hosts::support::{Failure, derive_seed};

/// What the archive calls the only game that there is.
const GAME: &str = "terminal";

pub(crate) struct Play {
    pub rules: Rules,
    /// The engine and its level, or `None` for a second person.
    pub opponent: Option<(EngineSpec, Option<u8>)>,
    pub by_hand: bool,
    pub seed: Option<u64>,
    pub archive: Archive,
}

impl Play {
    pub fn run(&self, prompt: &mut Prompt) -> Result<(), Failure> {
        prompt.about()?;
        let Some(first) = self.seat_person(prompt, 0)? else {
            return Ok(());
        };
        let second = match self.opponent.clone() {
            Some((spec, level)) => Some(Seat::Engine { spec, level }),
            None => self.seat_person(prompt, 1)?,
        };
        let Some(second) = second else { return Ok(()) };
        let mut table = Table::new(self.rules, [first, second], self.seed)?;
        let played = self.take_turns(&mut table, prompt);
        table.dismiss_engines();
        // The game is stored first, in case the output has gone.
        let saved = self.archive.keep(GAME);
        played?;
        prompt.print(recorded::ending(table.record(), prompt.language))?;
        if let Some(path) =
            saved.map_err(|cause| Failure::other(prompt.language.say("unsaved", &[&cause])))?
        {
            prompt.say("saved", &[&path.display()])?;
        }
        table
            .record()
            .forfeit
            .as_ref()
            .map_or(Ok(()), |forfeit| Err(Failure::other(&forfeit.fault)))
    }

    fn take_turns(&self, table: &mut Table, prompt: &mut Prompt) -> Result<(), Failure> {
        prompt.say("type.key", &[])?;
        prompt.help(&self.rules)?;
        while !table.is_over() {
            let (side, before) = (table.turn(), table.record().moves.len());
            if !table.is_person(side) {
                table.engine_move();
            } else if !self.person_shoots(table, prompt)? {
                return Ok(());
            }
            self.archive.follow(GAME, table.record());
            if let Some(turn) = table.record().moves.get(before) {
                let again = if table.turn() == side && !table.is_over() {
                    prompt.language.phrase("again")
                } else {
                    ""
                };
                prompt.print(
                    format!(
                        "{}. {again}",
                        recorded::narrate(table.record(), turn, prompt.language)
                    )
                    .trim_end(),
                )?;
            }
        }
        Ok(self.draw(table, prompt)?)
    }

    fn draw(&self, table: &Table, prompt: &Prompt) -> std::io::Result<()> {
        prompt.print(boards::both(
            &self.rules,
            prompt.language,
            &table.record().names,
            &[0, 1].map(|side| table.chart(side)),
        ))
    }

    /// False if they leave instead.
    fn person_shoots(&self, table: &mut Table, prompt: &mut Prompt) -> Result<bool, Failure> {
        let (side, language) = (table.turn(), prompt.language);
        self.draw(table, prompt)?;
        loop {
            match prompt.wish(&printable(&table.record().names[side]), &self.rules)? {
                Wish::Quit => return Ok(false),
                Wish::Cell(cell) if table.fire(cell).is_ok() => return Ok(true),
                Wish::Cell(cell) => prompt.say("repeat", &[&language.cell_name(cell)])?,
                Wish::Rules => prompt.print(language.rules_page(&self.rules).join("\n"))?,
                Wish::Hint => {
                    let seen = table.record().seen_by(side).map_err(Failure::other)?;
                    match Analyst::new(&EngineSpec::dreadfish())?.rank(&seen) {
                        Ok(ranked) => prompt.say(
                            "hint.text",
                            &[
                                &language.cell_name(ranked[0].cell),
                                &(100.0 * ranked[0].chance).round(),
                            ],
                        )?,
                        Err(cause) => prompt.print(cause)?,
                    }
                }
            }
        }
    }

    /// `None` if they leave instead.
    fn seat_person(&self, prompt: &mut Prompt, side: u64) -> Result<Option<Seat>, Failure> {
        let name = prompt.language.say(
            if self.opponent.is_some() {
                "player"
            } else {
                "player.numbered"
            },
            &[&(side + 1)],
        );
        let ships = if self.by_hand {
            self.ask_for_ships(prompt, &name)?
        } else {
            Some(Vec::new())
        };
        let Some(ships) = ships else { return Ok(None) };
        let fleet = complete_fleet(
            self.rules,
            &ships,
            self.seed.map(|seed| derive_seed(seed, "person", side)),
        )?;
        if self.by_hand && self.opponent.is_none() {
            prompt.hand_over()?;
        }
        Ok(Some(Seat::Person { name, fleet }))
    }

    /// As many ships as they care to place.
    fn ask_for_ships(&self, prompt: &mut Prompt, name: &str) -> Result<Option<Vec<Ship>>, Failure> {
        let (language, mut ships) = (prompt.language, Vec::new());
        while let Some(length) = self.rules.fleet().nth(ships.len()) {
            let chart = Chart::new(self.rules, &[], &ships).map_err(Failure::other)?;
            prompt.print(boards::waters(&self.rules, language, &chart).join("\n"))?;
            prompt.say(
                "type.ship",
                &[&name, &length, &language.cell_name(Cell::at(0, 0))],
            )?;
            let Some(line) = prompt.ask(name)? else {
                return Ok(None);
            };
            let line = line
                .strip_suffix(&format!(" {length}"))
                .filter(|rest| rest.ends_with(char::is_alphabetic) && rest.len() > 2)
                .unwrap_or(&line);
            let (start, way) = line.split_at(line.char_indices().last().map_or(0, |(at, _)| at));
            let named = [
                ("word.across", Direction::Across),
                ("word.down", Direction::Down),
            ]
            .into_iter()
            .find(|(key, _)| language.means(key, way));
            let (start, direction) = named.map_or((line, Direction::Across), |(_, direction)| {
                (start, direction)
            });
            match language
                .read_cell(start, &self.rules)
                .map(|start| self.admit(&ships, Ship::new(start, direction, length)))
            {
                Some(Ok(ship)) => ships.push(ship),
                Some(Err(objection)) => prompt.say(objection, &[])?,
                None if language.means("word.random", line) => break,
                None if language.means("word.undo", line) => drop(ships.pop()),
                None if language.means("word.rules", line) || language.means("word.help", line) => {
                    prompt.print(language.rules_page(&self.rules).join("\n"))?
                }
                None => prompt.not_a_cell(line, &self.rules)?,
            }
        }
        Ok(Some(ships))
    }

    /// The ship, or the phrase that says why it cannot join `ships`.
    fn admit(&self, ships: &[Ship], ship: Option<Ship>) -> Result<Ship, &'static str> {
        let ship = ship.ok_or("ship.off")?;
        let all = [ships, &[ship]].concat();
        match Fleet::empty(self.rules).with(&all) {
            Ok(_) => complete_fleet(self.rules, &all, None)
                .map(|_| ship)
                .map_err(|_| "ship.crowds"),
            Err(FleetError::OffBoard { .. }) => Err("ship.off"),
            Err(_) => Err("ship.clash"),
        }
    }
}
