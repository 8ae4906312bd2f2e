//! The boards, for a person at the pipe.

use super::info::Info;
use crate::engine::player::{Engine, Party};
use crate::engine::rules::{Cell, Notation, Observations, Ship};
use crate::engine::text::join;

const GAP: usize = 4;
const KEY: &str = "~ not shot, O miss, X hit, # the shot that sank a ship";
const KEY_OF_TOTALS: &str = ", * shot in a volley that hit";

/// Both boards side by side. No unhit ship is drawn.
pub(super) fn boards(engine: &Engine, notation: Notation) -> Vec<Info> {
    let left = own_board(engine, notation);
    let mut right = vec!["opponent's fleet (go, result)".to_owned()];
    right.extend(grid(engine.seen(), notation));
    let board = engine.board_of(Party::Opponent);
    let label = if board.has_untold_wrecks {
        "maybe afloat"
    } else {
        "afloat"
    };
    right.extend(figures(engine.seen(), label, &board.afloat));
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
    lines.push(format!("{KEY}{of_totals}"));
    lines
        .iter()
        .map(|line| Info::Text(format!(" {}", line.trim_end())))
        .collect()
}

fn own_board(engine: &Engine, notation: Notation) -> Vec<String> {
    let waters = engine.waters();
    let mut afloat: Vec<usize> = waters.afloat().map(Ship::length).collect();
    afloat.extend(waters.fleet().missing());
    afloat.sort_by(|a, b| b.cmp(a));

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

fn figures(seen: &Observations, label: &str, afloat: &[usize]) -> [String; 2] {
    let afloat = if afloat.is_empty() {
        "none".into()
    } else {
        join(afloat, ",")
    };
    let fired = seen.rules().area() - seen.unshot().count();
    let hits = seen.hit_count();
    let accuracy = 100.0 * hits as f64 / fired.max(1) as f64;
    [
        format!("{label} {afloat}"),
        format!("shots {fired}, hits {hits}, accuracy {accuracy:.0}%"),
    ]
}
