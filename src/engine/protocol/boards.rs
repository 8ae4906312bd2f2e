//! Both boards as lines: `state` for a program, and `show` for a person at the pipe.

use super::reply::Info;
use super::write::{listed, results_line};
use crate::engine::player::{BoardState, Engine, Party, ShipWord};
use crate::engine::rules::{Cell, Notation, Observations, Rules, Shape, Ship, Tell, kinds};
use crate::engine::text::join;

pub(super) fn state(engine: &Engine, notation: Notation) -> Vec<Info> {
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

/// A line for each ship, if the answers name ships. Only then is it known how much each ship has
/// suffered.
fn named_ships(board: &BoardState, rules: &Rules) -> Vec<String> {
    let answers = || board.shots.iter().flat_map(|volley| &volley.answers);
    let line = |(number, shape): (u8, Shape)| {
        let length = shape.length();
        let own = || answers().filter(|answer| answer.ship_number() == Some(number));
        // A picture may hold some of a wreck's hits.
        let hits = if shape.head().is_none() && own().any(|answer| answer.sank()) {
            length
        } else {
            own().count()
        };
        let name = match ShipWord::of_number(number).filter(|_| rules.has_classic_ships()) {
            Some(ShipWord::PatrolBoat) => " name patrol boat".to_owned(),
            Some(word) => format!(" name {word}"),
            None => String::new(),
        };
        format!("ship {number} length {length} hits {hits}{name}")
    };
    let ships = (1..).zip(rules.shapes());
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
        format!(
            "afloat {certainty} {}",
            kinds(board.afloat_shapes.iter().copied())
        ),
        format!("decks {}", board.decks_left),
    ]
}

const GAP: usize = 4;
const KEY_OF_LAND: &str = ", ^ land";
const KEY: &str = "~ not shot, O miss, X hit, # the shot that sank a ship";
const KEY_OF_TOTALS: &str = ", * shot in a volley that hit";

/// Both boards side by side. No unhit ship is drawn.
pub(super) fn show(engine: &Engine, notation: Notation) -> Vec<Info> {
    let left = own_board(engine, notation);
    let mut right = vec!["opponent's fleet (go, result)".to_owned()];
    right.extend(grid(engine.seen(), notation));
    let board = engine.board_of(Party::Opponent);
    let label = if board.has_untold_wrecks {
        "maybe afloat"
    } else {
        "afloat"
    };
    right.extend(figures(engine.seen(), label, &board.afloat_shapes));
    right.resize(left.len(), String::new());

    let width = left.iter().map(String::len).max().unwrap_or(0) + GAP;
    let mut lines: Vec<String> = left
        .iter()
        .zip(right)
        .map(|(left, right)| format!("{left:<width$}{right}"))
        .collect();
    let of_totals = if engine.rules().has_totals() {
        KEY_OF_TOTALS
    } else {
        ""
    };
    let of_land = if engine.rules().has_land() {
        KEY_OF_LAND
    } else {
        ""
    };
    lines.push(format!("{KEY}{of_totals}{of_land}"));
    lines
        .iter()
        .map(|line| Info::Text(format!(" {}", line.trim_end())))
        .collect()
}

fn own_board(engine: &Engine, notation: Notation) -> Vec<String> {
    let waters = engine.waters();
    // Each ship is drawn as the rules have it, as its pose is a secret.
    let shapes = waters
        .afloat()
        .map(Ship::shape)
        .chain(waters.fleet().missing());
    let mut classes: Vec<_> = shapes
        .filter_map(|shape| engine.rules().class_of(shape))
        .collect();
    classes.sort_by_key(|class| class.index);
    let afloat: Vec<Shape> = classes.iter().map(|class| class.shape).collect();

    let mut lines = vec!["engine's fleet (fire)".to_owned()];
    let seen = engine.seen_by_opponent();
    lines.extend(grid(&seen, notation));
    lines.extend(figures(&seen, "afloat", &afloat));
    lines.push(format!(
        "placed {} of {}",
        engine.fleet().len(),
        engine.rules().fleet().len()
    ));
    lines
}

fn grid(seen: &Observations, notation: Notation) -> Vec<String> {
    let rules = seen.rules();
    let sunk = seen.told_sunk();
    let symbol = |cell| match cell {
        _ if rules.is_land(cell) => "^",
        _ if sunk.contains(cell) => "#",
        _ if seen.hits().contains(cell) => "X",
        _ if seen.in_doubt().contains(cell) => "*",
        _ if seen.unshot().contains(cell) => "~",
        _ => "O",
    };
    let line = |label: String, cell: &dyn Fn(usize) -> String| {
        let cells = (0..rules.cols()).map(|col| format!("{:>3}", cell(col)));
        format!("{label:>2}{}", join(cells, ""))
    };
    let mut lines = vec![line(String::new(), &|col| notation.col_label(col))];
    for row in 0..rules.rows() {
        lines.push(line(notation.row_label(row), &|col| {
            symbol(Cell::at(row, col)).into()
        }));
    }
    lines
}

fn figures(seen: &Observations, label: &str, afloat: &[Shape]) -> [String; 2] {
    let afloat = if afloat.is_empty() {
        "none".into()
    } else {
        kinds(afloat.iter().copied())
    };
    let fired = seen.fired_at().count();
    let hits = seen.hit_count();
    let accuracy = 100.0 * hits as f64 / fired.max(1) as f64;
    [
        format!("{label} {afloat}"),
        format!("shots {fired}, hits {hits}, accuracy {accuracy:.0}%"),
    ]
}
