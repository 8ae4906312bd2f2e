//! The boards, for a person at the pipe.

use super::reply::Info;
use crate::engine::player::Engine;
use crate::engine::rules::{Answer, Cell, Notation, Rules, Ship, Shot};
use crate::engine::text::join;

const GAP: usize = 4;
const KEY: &str = "~ not shot, O miss, X hit, # the shot that sank a ship";

/// Both boards side by side. No unhit ship is drawn.
pub(super) fn boards(engine: &Engine, notation: Notation) -> Vec<Info> {
    let left = own_board(engine, notation);
    let mut right = vec!["opponent's fleet (go, result)".to_owned()];
    right.extend(grid(engine.rules(), engine.history(), notation));
    right.extend(figures(engine.history(), &engine.seen().afloat()));
    right.resize(left.len(), String::new());

    let width = left.iter().map(String::len).max().unwrap_or(0) + GAP;
    let mut lines: Vec<String> = left
        .iter()
        .zip(right)
        .map(|(left, right)| format!("{left:<width$}{right}"))
        .collect();
    lines.push(KEY.into());
    lines
        .iter()
        .map(|line| Info::Text(format!(" {}", line.trim_end())))
        .collect()
}

fn own_board(engine: &Engine, notation: Notation) -> Vec<String> {
    let waters = engine.waters();
    let mut afloat: Vec<usize> = waters.afloat().map(Ship::length).collect();
    afloat.extend(waters.fleet().missing());
    afloat.sort_unstable_by(|a, b| b.cmp(a));

    let mut lines = vec!["engine's fleet (fire)".to_owned()];
    lines.extend(grid(engine.rules(), waters.shots(), notation));
    lines.extend(figures(waters.shots(), &afloat));
    lines.push(format!(
        "placed {} of {}",
        engine.fleet().len(),
        engine.rules().fleet().len()
    ));
    lines
}

fn grid(rules: &Rules, shots: &[Shot], notation: Notation) -> Vec<String> {
    let symbol = |cell| match shots
        .iter()
        .find(|shot| shot.cell == cell)
        .map(|shot| shot.answer)
    {
        None => "~",
        Some(Answer::Miss) => "O",
        Some(Answer::Hit) => "X",
        Some(Answer::Sunk(_)) => "#",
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

fn figures(shots: &[Shot], afloat: &[usize]) -> [String; 2] {
    let afloat = if afloat.is_empty() {
        "none".into()
    } else {
        join(afloat, ",")
    };
    let fired = shots.len();
    let hits = shots.iter().filter(|shot| shot.answer.struck()).count();
    let accuracy = 100.0 * hits as f64 / fired.max(1) as f64;
    [
        format!("afloat {afloat}"),
        format!("shots {fired}, hits {hits}, accuracy {accuracy:.0}%"),
    ]
}
