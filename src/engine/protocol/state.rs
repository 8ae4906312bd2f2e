//! The lines in which `state` describes the boards.

use super::info::Info;
use super::write::{listed, results_line};
use crate::engine::player::{BoardState, Engine, Party, ShipWord};
use crate::engine::rules::{Cell, Notation, Rules, Tell};
use crate::engine::text::join;

pub(super) fn boards(engine: &Engine, notation: Notation) -> Vec<Info> {
    let mut infos = Vec::new();
    for owner in [Party::Engine, Party::Opponent] {
        let board = engine.board_of(owner);
        for line in lines_of(&board, notation)
            .into_iter()
            .chain(named_ships(&board, engine.rules()))
        {
            infos.push(Info::Text(format!("{owner} {}", line.trim_end())));
        }
    }
    infos
}

/// Only where the answers name ships is it known how much each has suffered.
fn named_ships(board: &BoardState, rules: &Rules) -> Vec<String> {
    let answers = || board.shots.iter().flat_map(|volley| &volley.answers);
    let line = |(number, length): (u8, usize)| {
        let own = || answers().filter(|answer| answer.ship_number() == Some(number));
        // A picture may hold some of a wreck's hits.
        let hits = if own().any(|answer| answer.sank()) {
            length
        } else {
            own().count()
        };
        let name = match ShipWord::of_number(number)
            .filter(|_| rules.fleet().eq(Rules::CLASSIC.fleet()))
        {
            Some(ShipWord::PatrolBoat) => " name patrol boat".to_owned(),
            Some(word) => format!(" name {word}"),
            None => String::new(),
        };
        format!("ship {number} length {length} hits {hits}{name}")
    };
    let ships = (1..).zip(rules.fleet());
    ships
        .filter(|_| rules.tell() == Tell::Name)
        .map(line)
        .collect()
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
