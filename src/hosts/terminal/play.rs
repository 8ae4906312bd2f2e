//! `dreadfish play`: the turns of a game in the terminal, and asking a person for their move.

use std::io;

use super::boards;
use super::boards::{ending, name_of, narrate};
use super::prompt::{Prompt, TurnInput};
use crate::engine::rules::Cell;
use crate::games::analysis::Analyst;
use crate::games::game::{Game, Move};
use crate::games::memory::is_memorable;
use crate::games::side::Side;
use crate::games::table::Table;
use crate::hosts::failure::Failure;
use crate::hosts::files::{FileArchive, MemoryFile};
use crate::hosts::system::system;

/// What the archive calls the only game that there is.
const GAME_ID: &str = "terminal";

/// Plays until the game ends or a person leaves.
pub(crate) fn play_on(
    mut table: Table,
    archive: &FileArchive,
    memory_file: Option<&MemoryFile>,
    prompt: &mut Prompt,
) -> Result<(), Failure> {
    let memory_file = memory_file.filter(|_| is_memorable(table.record()));
    if let Some(file) = memory_file {
        prompt.say("memory.play", &[&file.read()?.games().len()])?;
    }
    let played = take_turns(&mut table, archive, prompt);
    table.dismiss_engines();
    // The game is stored first, in case the output has gone.
    let saved = archive.keep(GAME_ID);
    let ended = memory_file.filter(|_| table.game().is_decided());
    let remembered = ended.map_or(Ok(()), |file| file.add(table.record()));
    played?;

    prompt.print(ending(table.record(), prompt.dialect))?;
    let saved = saved.map_err(|cause| Failure::other(prompt.dialect.say("unsaved", &[&cause])))?;
    if let Some(path) = saved {
        prompt.say("saved", &[&path.display()])?;
        if !table.game().is_decided() {
            let is_usual = Some(path) == FileArchive::usual_path().as_deref();
            prompt.show_how_to_resume("play", (!is_usual).then_some(path))?;
        }
    }
    match table.game().forfeit() {
        Some(forfeit) => Err(Failure::other(forfeit.reason.clone())),
        None => remembered,
    }
}

fn take_turns(
    table: &mut Table,
    archive: &FileArchive,
    prompt: &mut Prompt,
) -> Result<(), Failure> {
    prompt.say("type.key", &[])?;
    if let Some(symbols) = boards::further_symbols(table.game().rules(), prompt.dialect, true) {
        prompt.print(symbols)?;
    }
    prompt.help(table.game().rules())?;
    while !table.game().is_decided() {
        let made = if table.is_person(table.game().turn()) {
            draw(table, prompt)?;
            let Some(made) = person_shoots(table, prompt)? else {
                return Ok(());
            };
            Some(made)
        } else {
            table.engine_shoots()
        };
        archive.follow(GAME_ID, table.record());
        if let Some(made) = made {
            announce(&made, table, prompt)?;
        }
    }
    draw(table, prompt)
}

fn draw(table: &Table, prompt: &Prompt) -> Result<(), Failure> {
    let dialect = prompt.dialect;
    let rules = table.game().rules();
    let charts = table.charts();
    prompt.print(boards::both(table.record(), dialect, &charts))?;
    for side in Side::BOTH {
        let volleys = boards::volleys_in_doubt(rules, dialect, &charts[side].board);
        if !volleys.is_empty() {
            prompt.say("game.fleet", &[&name_of(table.record(), side, dialect)])?;
            prompt.print(volleys.join("\n"))?;
        }
    }
    Ok(())
}

/// Makes the person's move. `None` if they leave instead.
fn person_shoots(table: &mut Table, prompt: &mut Prompt) -> io::Result<Option<Move>> {
    let name = name_of(table.record(), table.game().turn(), prompt.dialect);
    while let Some(cells) = ask_for_move(table.game(), &name, prompt)? {
        match table.person_shoots(&cells) {
            Ok(made) => return Ok(Some(made)),
            Err(error) => prompt.print(error)?,
        }
    }
    Ok(None)
}

fn announce(made: &Move, table: &Table, prompt: &Prompt) -> io::Result<()> {
    let narration = narrate(table.record(), made, prompt.dialect);
    let game = table.game();
    if game.turn() != made.by || game.is_decided() {
        return prompt.print(format!("{narration}."));
    }
    let next = if game.rules().has_salvo() {
        prompt
            .dialect
            .say("salvo.left", &[&game.shots_left_in_turn()])
    } else {
        prompt.dialect.say("again", &[])
    };
    prompt.print(format!("{narration}. {next}"))
}

/// As many new cells as the side to shoot is due. `None` if the person leaves instead.
fn ask_for_move(game: &Game, name: &str, prompt: &mut Prompt) -> io::Result<Option<Vec<Cell>>> {
    let rules = game.rules();
    let due = game.size_of_move(game.turn());
    let mut named: Vec<Cell> = Vec::new();
    while named.len() < due {
        if rules.has_volleys() {
            let so_far = prompt.dialect.cell_names(named.iter().copied());
            let wanted = prompt.dialect.say("volley.due", &[&(due - named.len())]);
            prompt.print(if named.is_empty() {
                wanted
            } else {
                format!("{so_far}. {wanted}")
            })?;
        }
        match prompt.ask_for_turn(name, rules)? {
            TurnInput::Quit => return Ok(None),
            TurnInput::Cells(cells) => {
                let with_them = [&named[..], &cells].concat();
                match objection(game, &with_them, prompt) {
                    Some(objection) => prompt.print(objection)?,
                    None => named = with_them,
                }
            }
            TurnInput::Undo => named.clear(),
            TurnInput::Rules => prompt.describe(rules)?,
            TurnInput::Hint => give_hint(game, &named, prompt)?,
        }
    }
    Ok(Some(named))
}

/// Why no move can begin with `cells`.
fn objection(game: &Game, cells: &[Cell], prompt: &Prompt) -> Option<String> {
    let side = game.turn();
    if cells.len() > game.size_of_move(side) {
        return Some(prompt.dialect.say("volley.long", &[]));
    }
    if let Some(&cell) = cells.iter().find(|&&cell| game.rules().is_land(cell)) {
        return Some(
            prompt
                .dialect
                .say("game.land", &[&prompt.dialect.cell_name(cell)]),
        );
    }
    let cell = game.first_repeat(side, cells)?;
    let was_fired_at = game.first_repeat(side, &[cell]).is_some();
    let key = if was_fired_at {
        "repeat"
    } else {
        "volley.twice"
    };
    Some(prompt.dialect.say(key, &[&prompt.dialect.cell_name(cell)]))
}

/// Shows the best cells for the rest of the move, beside the cells that are `named` already.
fn give_hint(game: &Game, named: &[Cell], prompt: &Prompt) -> io::Result<()> {
    let due = game.size_of_move(game.turn());
    let mut best = match Analyst::new(system()).rank(&game.seen_by(game.turn()), due) {
        Ok(best) => best,
        Err(cause) => return prompt.print(cause),
    };
    best.retain(|shot| !named.contains(&shot.cell));
    best.truncate(due - named.len());
    let cells = prompt.dialect.cell_names(best.iter().map(|shot| shot.cell));
    let hits: f64 = best.iter().map(|shot| shot.chance).sum();
    if best.len() == 1 {
        prompt.say("hint.text", &[&cells, &(100.0 * hits).round()])
    } else {
        prompt.say("hint.volley", &[&cells, &format!("{hits:.1}")])
    }
}
