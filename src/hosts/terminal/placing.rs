//! A person places their ships by hand.

use super::boards;
use super::prompt::Prompt;
use crate::engine::player::{BoardState, Error, FlawKind, FleetVerdict};
use crate::engine::rules::{Cell, Direction, Rules, Ship};
use crate::games::analysis::{Analyst, Chart};
use crate::games::language::Dialect;
use crate::hosts::failure::Failure;
use crate::hosts::system::system;

/// As many ships as they care to place, or `None` if they leave instead.
pub(super) fn ask_for_ships(
    prompt: &mut Prompt,
    name: &str,
    rules: Rules,
) -> Result<Option<Vec<Ship>>, Failure> {
    let dialect = prompt.dialect;
    let analyst = &mut Analyst::new(system());
    let mut ships = Vec::new();
    while let Some(length) = rules.fleet().nth(ships.len()) {
        let chart = Chart {
            board: BoardState::default(),
            ships: ships.clone(),
        };
        prompt.print(boards::board(&rules, dialect, &chart).join("\n"))?;
        let example = dialect.cell_name(Cell::at(0, 0));
        prompt.say("type.ship", &[&name, &length, &example])?;

        let Some(line) = prompt.ask(name)? else {
            return Ok(None);
        };
        let line = without_length(&line, length);
        let (start, direction) = split_off_direction(line, dialect);
        let means = |key| dialect.means(key, line);
        match dialect.read_cells(start, &rules).as_deref() {
            Ok(&[start]) => {
                match admit(Ship::new(start, direction, length), &ships, rules, analyst)? {
                    Ok(ship) => ships.push(ship),
                    Err(objection) => prompt.say(objection, &[])?,
                }
            }
            _ if means("word.random") => break,
            _ if means("word.undo") => ships.truncate(ships.len().saturating_sub(1)),
            _ if means("word.rules") || means("word.help") => prompt.describe(&rules)?,
            _ => prompt.not_a_cell(line, &rules)?,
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

/// The last word names the direction, which is across if it does not.
fn split_off_direction(line: &str, dialect: Dialect) -> (&str, Direction) {
    let start = line.trim_end_matches(char::is_alphabetic);
    let word = &line[start.len()..];
    if dialect.means("word.across", word) {
        (start, Direction::Across)
    } else if dialect.means("word.down", word) {
        (start, Direction::Down)
    } else {
        (line, Direction::Across)
    }
}

/// The ship, or the key of the phrase that says why it cannot join those `placed`.
fn admit(
    ship: Option<Ship>,
    placed: &[Ship],
    rules: Rules,
    analyst: &mut Analyst,
) -> Result<Result<Ship, &'static str>, Error> {
    let Some(ship) = ship else {
        return Ok(Err("ship.off"));
    };
    let check = analyst.check_fleet(rules, &[placed, &[ship]].concat())?;
    let is_off_board = check
        .flaws
        .iter()
        .any(|flaw| flaw.kind == FlawKind::OffBoard);
    Ok(match check.verdict {
        FleetVerdict::Complete | FleetVerdict::Partial => Ok(ship),
        FleetVerdict::Illegal if is_off_board => Err("ship.off"),
        FleetVerdict::Illegal => Err("ship.clash"),
        FleetVerdict::NoRoom => Err("ship.crowds"),
        FleetVerdict::Undecided => Err("ship.tight"),
    })
}
