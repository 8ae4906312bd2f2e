//! Asks a person for the cells of a move.

use std::io;

use super::prompt::{Prompt, TurnInput};
use crate::engine::rules::Cell;
use crate::games::analysis::Analyst;
use crate::games::game::Game;
use crate::hosts::system::system;

/// As many new cells as the side to shoot is due. `None` if the person leaves instead.
pub(super) fn ask_for_move(
    game: &Game,
    name: &str,
    prompt: &mut Prompt,
) -> io::Result<Option<Vec<Cell>>> {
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
    let cell = game.first_repeat(side, cells)?;
    let was_fired_at = game.first_repeat(side, &[cell]).is_some();
    let key = if was_fired_at {
        "repeat"
    } else {
        "volley.twice"
    };
    Some(prompt.dialect.say(key, &[&prompt.dialect.cell_name(cell)]))
}

/// For the rest of the move, beside the cells that are `named` already.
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
