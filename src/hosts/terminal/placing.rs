//! A person places their ships by hand.

use std::io;

use super::boards;
use super::prompt::Prompt;
use crate::engine::player::ErrorCode;
use crate::engine::rules::{Cell, Direction, Fleet, FleetError, Observations, Rules, Ship};
use crate::games::analysis::Chart;
use crate::games::engines::{ServiceError, complete_fleet};
use crate::games::language::Language;
use crate::hosts::system::system;

/// As many ships as they care to place, or `None` if they leave instead.
pub(super) fn ask_for_ships(
    prompt: &mut Prompt,
    name: &str,
    rules: Rules,
) -> io::Result<Option<Vec<Ship>>> {
    let language = prompt.language;
    let mut ships = Vec::new();
    while let Some(length) = rules.fleet().nth(ships.len()) {
        let chart = Chart::new(&Observations::new(rules), &ships);
        prompt.print(boards::board(&rules, language, &chart).join("\n"))?;
        let example = language.cell_name(Cell::at(0, 0));
        prompt.say("type.ship", &[&name, &length, &example])?;

        let Some(line) = prompt.ask(name)? else {
            return Ok(None);
        };
        let line = without_length(&line, length);
        let (start, direction) = split_off_direction(line, language);
        let means = |key| language.means(key, line);
        match language.read_cell(start, &rules) {
            Some(start) => match admit(Ship::new(start, direction, length), &ships, rules) {
                Ok(ship) => ships.push(ship),
                Err(objection) => prompt.say(objection, &[])?,
            },
            None if means("word.random") => break,
            None if means("word.undo") => ships.truncate(ships.len().saturating_sub(1)),
            None if means("word.rules") || means("word.help") => prompt.describe(&rules)?,
            None => prompt.not_a_cell(line, &rules)?,
        }
    }
    Ok(Some(ships))
}

/// The ship's length may follow its direction, as in the protocol. In `A 3` the number is the cell's.
fn without_length(line: &str, length: usize) -> &str {
    match line.strip_suffix(&format!(" {length}")) {
        Some(rest) if rest.ends_with(char::is_alphabetic) && rest.len() > 2 => rest,
        _ => line,
    }
}

/// The last letter names the direction, which is across if it does not.
fn split_off_direction(line: &str, language: Language) -> (&str, Direction) {
    let last_letter = line.char_indices().last().map_or(0, |(at, _)| at);
    let (start, letter) = line.split_at(last_letter);
    if language.means("word.across", letter) {
        (start, Direction::Across)
    } else if language.means("word.down", letter) {
        (start, Direction::Down)
    } else {
        (line, Direction::Across)
    }
}

/// The ship, or the key of the phrase that says why it cannot join those `placed`.
fn admit(ship: Option<Ship>, placed: &[Ship], rules: Rules) -> Result<Ship, &'static str> {
    let ship = ship.ok_or("ship.off")?;
    let ships = [placed, &[ship]].concat();
    match Fleet::empty(rules).with(&ships) {
        Ok(_) => {}
        Err(FleetError::OffBoard { .. }) => return Err("ship.off"),
        Err(_) => return Err("ship.clash"),
    }
    match complete_fleet(system(), rules, &ships, None) {
        Ok(_) => Ok(ship),
        Err(ServiceError::Refused {
            code: Some(ErrorCode::Limit),
            ..
        }) => Err("ship.tight"),
        Err(_) => Err("ship.crowds"),
    }
}
