//! The lines in which `state` describes the boards.

use super::info::Info;
use super::write::{listed, results_line};
use crate::engine::player::{BoardState, Engine, Party};
use crate::engine::rules::{Cell, Notation};
use crate::engine::text::join;

pub(super) fn boards(engine: &Engine, notation: Notation) -> Vec<Info> {
    let mut infos = Vec::new();
    for owner in [Party::Engine, Party::Opponent] {
        for line in lines_of(&engine.board_of(owner), notation) {
            infos.push(Info::Text(format!("{owner} {}", line.trim_end())));
        }
    }
    infos
}

fn lines_of(board: &BoardState, notation: Notation) -> [String; 9] {
    let cells = |kind, cells: &[Cell]| listed(kind, cells.iter().map(|cell| notation.show(cell)));
    let certainty = if board.has_untold_wrecks {
        "among"
    } else {
        "exactly"
    };
    [
        results_line("shots", &board.shots, true, notation),
        cells("misses", &board.misses),
        cells("hits", &board.hits),
        cells("doubt", &board.doubt),
        cells("wrecks", &board.wrecks),
        cells("closed", &board.closed),
        listed("sunk", board.sunk.iter().map(|ship| notation.show(ship))),
        format!("afloat {certainty} {}", join(&board.afloat, ",")),
        format!("decks {}", board.decks_left),
    ]
}
