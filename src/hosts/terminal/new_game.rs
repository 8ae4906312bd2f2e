//! Seats the players of a new game, and lets a person place their ships by hand.

use super::boards;
use super::prompt::Prompt;
use crate::engine::player::{BoardState, Error, FlawKind, FleetVerdict};
use crate::engine::rules::{Cell, Direction, Rules, Shape, Ship};
use crate::games::analysis::{Analyst, Chart};
use crate::games::client::EngineSpec;
use crate::games::engines::complete_fleet;
use crate::games::language::Dialect;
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
    /// The opponent's engine. `None` if the opponent is a second person.
    pub engine: Option<EngineSpec>,
    pub level: Option<u8>,
    pub by_hand: bool,
    pub seed: Option<u64>,
}

impl NewGame {
    /// Seats the players at a new table. `None` if a person leaves instead.
    pub fn open(&self, memory: &Memory, prompt: &mut Prompt) -> Result<Option<Table>, Failure> {
        let Some(seats) = self.seats(prompt)? else {
            return Ok(None);
        };
        Ok(Some(open_table(
            system(),
            self.rules,
            &seats,
            Side::A,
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

/// As many ships as the person cares to place, or `None` if they leave instead.
fn ask_for_ships(
    prompt: &mut Prompt,
    name: &str,
    rules: Rules,
) -> Result<Option<Vec<Ship>>, Failure> {
    let dialect = prompt.dialect;
    let analyst = &mut Analyst::new(system());
    let mut ships = Vec::new();
    while let Some(shape) = rules.shapes().nth(ships.len()) {
        let chart = Chart {
            board: BoardState::default(),
            ships: ships.clone(),
        };
        prompt.print(boards::board(&rules, dialect, &chart).join("\n"))?;
        let example = dialect.cell_name(Cell::at(0, 0));
        let poses = shape.poses(rules.mirror());
        if shape.is_straight() {
            prompt.say("type.ship", &[&name, &shape.length(), &example])?;
        } else {
            let numbered: Vec<_> = (1..)
                .map(|number: u8| number.to_string())
                .zip(poses)
                .collect();
            prompt.print(format!("\n{}\n", boards::drawings(&numbered)))?;
            prompt.say("type.shape", &[&name, &example])?;
        }

        let Some(line) = prompt.ask(name)? else {
            return Ok(None);
        };
        let (start, pose) = match shape.is_straight() {
            true => split_off_direction(&line, shape.length(), dialect),
            false => split_off_pose(&line, &poses, &rules, dialect),
        };
        let means = |key| dialect.means(key, &line);
        match (dialect.read_cells(start, &rules).as_deref(), pose) {
            (Ok(&[start]), Some(pose)) => {
                match admit(Ship::shaped(start, pose), &ships, rules, analyst)? {
                    Ok(ship) => ships.push(ship),
                    Err(objection) => prompt.say(objection, &[])?,
                }
            }
            (Ok([_]), None) => prompt.say("ship.pose", &[&poses.len()])?,
            _ if means("word.random") => break,
            _ if means("word.undo") => ships.truncate(ships.len().saturating_sub(1)),
            _ if means("word.rules") || means("word.help") => prompt.describe(&rules)?,
            _ => prompt.not_a_cell(&line, &rules)?,
        }
    }
    Ok(Some(ships))
}

/// The `line` without the ship's length, which may follow its direction as in the protocol. In
/// `A 3` the number is the cell's.
fn without_length(line: &str, length: usize) -> &str {
    match line.strip_suffix(&format!(" {length}")) {
        Some(rest) if rest.ends_with(char::is_alphabetic) && rest.len() > 2 => rest,
        _ => line,
    }
}

/// Splits off the direction that the last word names. If it names none, the direction is across.
fn split_off_direction(line: &str, length: usize, dialect: Dialect) -> (&str, Option<Shape>) {
    let line = without_length(line, length);
    let start = line.trim_end_matches(char::is_alphabetic);
    let word = &line[start.len()..];
    let (start, direction) = if dialect.means("word.across", word) {
        (start, Direction::Across)
    } else if dialect.means("word.down", word) {
        (start, Direction::Down)
    } else {
        (line, Direction::Across)
    };
    (start, Some(Shape::line(direction, length)))
}

/// Splits off the one of the `poses` that the last word gives, by its number or as a drawing. A
/// cell alone takes the first.
fn split_off_pose<'a>(
    line: &'a str,
    poses: &[Shape],
    rules: &Rules,
    dialect: Dialect,
) -> (&'a str, Option<Shape>) {
    let (start, word) = line.rsplit_once(char::is_whitespace).unwrap_or_default();
    if dialect.read_cells(start, rules).is_err() {
        return (line, Some(poses[0]));
    }
    let pose = match word.parse::<usize>() {
        Ok(number) => poses.get(number.wrapping_sub(1)).copied(),
        Err(_) => word.parse().ok().filter(|drawn| poses.contains(drawn)),
    };
    (start, pose)
}

/// The ship, or the key of the phrase that says why it cannot join the ships already `placed`.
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
    let has_flaw = |kind| check.flaws.iter().any(|flaw| flaw.kind == kind);
    Ok(match check.verdict {
        FleetVerdict::Complete | FleetVerdict::Partial => Ok(ship),
        FleetVerdict::Illegal if has_flaw(FlawKind::OffBoard) => Err("ship.off"),
        FleetVerdict::Illegal if has_flaw(FlawKind::Land) => Err("place.aground"),
        FleetVerdict::Illegal => Err("ship.clash"),
        FleetVerdict::NoRoom => Err("ship.crowds"),
        FleetVerdict::Undecided => Err("ship.tight"),
    })
}
