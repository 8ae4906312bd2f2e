//! A saved game as text: its version, the commands that replay it, and `end`, with `|` between
//! them.

use std::fmt;

use nom::Parser;

use super::parse::ParseError;
use super::parse::cells::cell;
use super::parse::rules::rules;
use super::parse::terms::{answer, ship, volley};
use super::parse::texts::picture;
use super::parse::tokens::{Parsed, expect, fail, keyword, list1, named, whole};
use super::write::write_list;
use crate::engine::player::{Event, SavedGame};
use crate::engine::text::{Named, named_enum};

const VERSION: &str = "1";
const SEPARATOR: char = '|';
/// The last part of a saved game. A text that was cut short lacks it.
const END: &str = "end";

named_enum! {
    /// The first word of a part.
    enum PartWord {
        NewGame = "newgame",
        Place = "place",
        Fire = "fire",
        Board = "board",
        Result = "result",
        BestShot = "bestshot",
        Reveal = "reveal",
    }
}

/// A saved game, which takes the rest of the line.
pub(super) fn saved_game(input: &str) -> Parsed<'_, SavedGame> {
    read(input).map_or_else(fail, |game| Ok(("", game)))
}

fn read(text: &str) -> Result<SavedGame, ParseError> {
    let parts: Vec<&str> = text.split(SEPARATOR).map(str::trim).collect();
    let [version, start, parts @ .., end] = &parts[..] else {
        return Err(ParseError::NoSavedGame);
    };
    if *version != VERSION {
        return Err(ParseError::SavedVersion {
            found: (*version).into(),
            known: VERSION,
        });
    }
    if !end.eq_ignore_ascii_case(END) {
        return Err(ParseError::SavedGameCutShort);
    }
    let new_game = keyword(PartWord::NewGame.name());
    let ((), rules) = whole((expect("newgame", new_game), rules), start)?;
    let mut game = SavedGame::new(rules);
    for part in parts {
        whole(|part| read_part(part, &mut game), part)?;
    }
    Ok(game)
}

fn read_part<'a>(part: &'a str, game: &mut SavedGame) -> Parsed<'a, ()> {
    let (mut rest, word) = expect("a part of a saved game", named::<PartWord>).parse(part)?;
    let has_results = game.picture().is_some() || game.results().next().is_some();
    let event = match word {
        PartWord::Place if game.fleet.is_empty() => {
            (rest, game.fleet) = list1(ship).parse(rest)?;
            return Ok((rest, ()));
        }
        PartWord::BestShot if game.best_shots.is_empty() => {
            (rest, game.best_shots) = list1(cell).parse(rest)?;
            return Ok((rest, ()));
        }
        PartWord::Reveal if game.revealed.is_empty() => {
            (rest, game.revealed) = list1(ship).parse(rest)?;
            return Ok((rest, ()));
        }
        PartWord::Fire => list1(cell).map(Event::Fire).parse(rest),
        PartWord::Board if !has_results => {
            expect("a picture", picture).map(Event::Board).parse(rest)
        }
        PartWord::Result => volley(rest, answer).map(|(rest, told)| (rest, Event::Result(told))),
        _ => return fail(ParseError::OutOfPlace(word.name())),
    };
    let (rest, event) = event?;
    game.events.push(event);
    Ok((rest, ()))
}

/// `{}` prints its cells as numbers, and `{:#}` as board names.
impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION}")?;
        write_part(f, PartWord::NewGame, &[self.rules])?;
        write_part(f, PartWord::Place, &self.fleet)?;
        for event in &self.events {
            match event {
                Event::Fire(cells) => write_part(f, PartWord::Fire, cells)?,
                Event::Board(picture) => write_part(f, PartWord::Board, &[picture])?,
                Event::Result(told) => write_part(f, PartWord::Result, &[told])?,
            }
        }
        write_part(f, PartWord::BestShot, &self.best_shots)?;
        write_part(f, PartWord::Reveal, &self.revealed)?;
        write!(f, " {SEPARATOR} {END}")
    }
}

/// Writes one part of a saved game. A part without items is left out.
fn write_part<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    word: PartWord,
    items: &[T],
) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    write!(f, " {SEPARATOR} ")?;
    write_list(f, word.name(), items)
}
