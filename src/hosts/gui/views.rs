//! The game's things as the page's JSON; `page/api.js` has the matching types.

use serde_json::{Value, json};

use crate::engine::rules::{Answer, Cell, Direction, Rules, Ship, Shot};
use crate::hosts::front::{Chart, Table};

pub(super) fn rules(rules: &Rules) -> Value {
    let (fleet, touch): (Vec<usize>, _) = (rules.fleet().collect(), rules.touch().to_string());
    json!({
        "text": rules.to_string(),
        "rows": rules.rows(),
        "cols": rules.cols(),
        "fleet": fleet,
        "touch": touch,
        "again": rules.again(),
    })
}

pub(super) fn cell(cell: Cell) -> Value {
    json!({ "row": cell.row(), "col": cell.col() })
}

/// `sunk` is the length of the ship that went down, or 0.
pub(super) fn shot(shot: &Shot) -> Value {
    let sunk = if let Answer::Sunk(length) = shot.answer {
        length
    } else {
        0
    };
    json!({ "row": shot.cell.row(), "col": shot.cell.col(), "hit": shot.answer.struck(), "sunk": sunk })
}

pub(super) fn ships(ships: &[Ship]) -> Value {
    let ship = |ship: &Ship| {
        json!({
            "row": ship.start().row(),
            "col": ship.start().col(),
            "down": ship.direction() == Direction::Down,
            "length": ship.length(),
        })
    };
    ships.iter().map(ship).collect()
}

/// For each ship, whether it is off the board or in another's way.
pub(super) fn clashes(rules: &Rules, ships: &[Ship]) -> Vec<bool> {
    let ships = &ships[..ships.len().min(rules.fleet().len())];
    let clashes = |ship: Ship| {
        ships
            .iter()
            .filter(|other| other.clashes(ship, rules.touch()))
            .count()
            > 1
    };
    ships
        .iter()
        .map(|&ship| !rules.contains(ship.end()) || clashes(ship))
        .collect()
}

pub(super) fn chart(chart: &Chart) -> Value {
    json!({
        "shots": chart.shots.iter().map(shot).collect::<Value>(),
        "ships": ships(&chart.ships),
        "sunk": ships(&chart.sunk),
        "closed": chart.closed.cells().map(cell).collect::<Value>(),
        "afloat": chart.afloat,
        "decks": chart.decks_left,
    })
}

/// Fleets come only through [`Table::chart`], and the record only once the game is over.
pub(super) fn game(id: &str, table: &Table, unsaved: Option<String>) -> Value {
    let record = table.record();
    let side = |side: usize| {
        json!({
            "name": record.names[side],
            "person": table.is_person(side),
            "chart": chart(&table.chart(side)),
        })
    };
    json!({
        "id": id,
        "rules": rules(&record.rules),
        "sides": ([0, 1].map(side)),
        "turn": table.turn(),
        "moves": record.moves.len(),
        "last": record.moves.last().map(|turn| turn.by),
        "winner": record.winner,
        "failure": record.forfeit.as_ref().map(|forfeit| &forfeit.fault.reason),
        "record": table.is_over().then(|| record.to_line()),
        "unsaved": unsaved,
    })
}
