//! The boards, for a person at the pipe.

use super::Info;
use crate::engine::player::Engine;
use crate::engine::rules::{Answer, Cell, Rules, Shot};
use crate::engine::text::join;

/// Both boards side by side, labelled in the notation in force. No unhit ship is drawn.
pub(super) fn boards(engine: &Engine, letters: bool) -> Vec<Info> {
    let (rules, waters) = (engine.rules(), engine.waters());
    let mut own_afloat: Vec<usize> = waters
        .afloat()
        .map(|ship| ship.length())
        .chain(waters.fleet().missing())
        .collect();
    own_afloat.sort_unstable_by(|a, b| b.cmp(a));
    let placed = format!(
        "placed {} of {}",
        waters.fleet().ships().len(),
        rules.fleet().len()
    );
    let left = panel(
        "engine's fleet (fire)",
        rules,
        waters.shots(),
        &own_afloat,
        letters,
    )
    .into_iter()
    .chain([placed])
    .collect::<Vec<_>>();
    let right = panel(
        "opponent's fleet (go, result)",
        rules,
        engine.history(),
        &engine.seen().afloat(),
        letters,
    );
    let width = left.iter().map(String::len).max().unwrap_or(0) + 4;
    let pairs = left
        .iter()
        .zip(right.iter().map(String::as_str).chain([""]))
        .map(|(left, right)| format!("{left:<width$}{right}"));
    let key = "~ not shot, O miss, X hit, # the shot that sank a ship".to_owned();
    pairs
        .chain([key])
        .map(|line| Info::Text(format!(" {}", line.trim_end())))
        .collect()
}

fn panel(
    title: &str,
    rules: &Rules,
    shots: &[Shot],
    afloat: &[usize],
    letters: bool,
) -> Vec<String> {
    let symbol = |cell| match shots
        .iter()
        .find(|shot| shot.cell == cell)
        .map(|shot| shot.answer)
    {
        None => "  ~",
        Some(Answer::Miss) => "  O",
        Some(Answer::Hit) => "  X",
        Some(Answer::Sunk(_)) => "  #",
    };
    let mut lines = vec![
        title.to_owned(),
        format!(
            "  {}",
            join(
                (0..rules.cols()).map(|col| format!("{:>3}", col + usize::from(letters))),
                ""
            )
        ),
    ];
    for row in 0..rules.rows() {
        let label = if letters {
            crate::engine::rules::Notation::Letters.row_label(row)
        } else {
            row.to_string()
        };
        lines.push(format!(
            "{label:>2}{}",
            join((0..rules.cols()).map(|col| symbol(Cell::at(row, col))), "")
        ));
    }
    let hits = shots.iter().filter(|shot| shot.answer.struck()).count();
    lines.push(format!(
        "afloat {}",
        if afloat.is_empty() {
            "none".into()
        } else {
            join(afloat, ",")
        }
    ));
    lines.push(format!(
        "shots {}, hits {hits}, accuracy {:.0}%",
        shots.len(),
        100.0 * hits as f64 / shots.len().max(1) as f64
    ));
    lines
}
