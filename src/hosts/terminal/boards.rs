//! Draws boards as text. Colour only repeats what the symbols say.

use console::{Alignment, Style, Term, measure_text_width, pad_str};

use crate::engine::rules::{Cell, Rules, Ship, Volley};
use crate::engine::text::{join, printable};
use crate::games::analysis::Chart;
use crate::games::language::Language;
use crate::games::side::{BySide, Side};

const GAP: usize = 5;

/// The rows of a board with its labels, each cell `width` characters wide.
pub(super) fn grid(
    rules: &Rules,
    language: Language,
    width: usize,
    symbol: impl Fn(Cell) -> String,
) -> Vec<String> {
    let line = |label: &str, text_at: &dyn Fn(usize) -> String| {
        let mut line = format!("{label:>2}");
        for col in 0..rules.cols() {
            line += &pad_str(&text_at(col), width, Alignment::Right, None);
        }
        line
    };
    let mut lines = vec![line("", &|col| language.col_label(col))];
    for row in 0..rules.rows() {
        lines.push(line(&language.row_label(row), &|col| {
            symbol(Cell::at(row, col))
        }));
    }
    lines
}

pub(super) fn board(rules: &Rules, language: Language, chart: &Chart) -> Vec<String> {
    let volleys: Vec<Volley> = chart.shots.volleys().collect();
    grid(rules, language, 3, |cell| symbol(chart, &volleys, cell))
}

fn symbol(chart: &Chart, volleys: &[Volley], cell: Cell) -> String {
    let is_under = |ships: &[Ship]| ships.iter().any(|ship| ship.covers(cell));
    let plain = Style::new();
    let volley = volleys
        .iter()
        .position(|volley| volley.cells.contains(&cell));
    let number = volley.map(|index| (index + 1).to_string());
    let (symbol, style) = match &number {
        Some(number) if chart.in_doubt.contains(cell) => (number.as_str(), plain.yellow()),
        Some(_) if !chart.hits.contains(cell) => ("O", plain.cyan()),
        Some(_) if is_under(&chart.sunk) => ("X", plain.magenta()),
        Some(_) => ("X", plain.red().bold()),
        None if is_under(&chart.ships) => ("B", plain.green().bold()),
        None if chart.ruled_out.contains(cell) => (".", plain.dim()),
        None => ("~", plain.blue()),
    };
    let is_latest = volley.is_some_and(|index| index + 1 == volleys.len());
    let style = if is_latest { style.reverse() } else { style };
    style.apply_to(symbol).to_string()
}

/// The board's title and a line for each volley that it shows by its number, if there are any.
pub(super) fn volleys_in_doubt(
    rules: &Rules,
    language: Language,
    name: &str,
    chart: &Chart,
) -> Vec<String> {
    let mut lines = Vec::new();
    if !chart.in_doubt.is_empty() {
        lines.push(language.say("game.fleet", &[&printable(name)]));
    }
    for (number, volley) in (1..).zip(chart.shots.volleys()) {
        if volley
            .cells
            .iter()
            .any(|&cell| chart.in_doubt.contains(cell))
        {
            lines.push(format!("{number:>3}: {}", language.volley(&volley, rules)));
        }
    }
    lines
}

/// Each side's name, board and figures, side by side if the terminal is wide enough.
pub(super) fn both(
    rules: &Rules,
    language: Language,
    names: &BySide<String>,
    charts: &BySide<Chart>,
) -> String {
    let [left, right] = Side::BOTH.map(|side| {
        let title = language.say("game.fleet", &[&printable(&names[side])]);
        let mut lines = vec![Style::new().bold().apply_to(title).to_string()];
        lines.extend(board(rules, language, &charts[side]));
        lines.extend(figures(language, &charts[side], &charts[!side]));
        lines
    });
    let width_of = |lines: &[String]| {
        lines
            .iter()
            .map(|line| measure_text_width(line))
            .max()
            .unwrap_or(0)
    };
    let left_width = width_of(&left) + GAP;
    let needed = left_width + width_of(&right);
    let terminal_size = Term::stdout().size_checked();
    if terminal_size.is_some_and(|(_, columns)| needed > columns.into()) {
        return format!("\n{}\n\n{}\n", left.join("\n"), right.join("\n"));
    }
    let mut text = "\n".to_owned();
    for (left, right) in left.iter().zip(right) {
        text += &pad_str(left, left_width, Alignment::Left, None);
        text += &right;
        text += "\n";
    }
    text
}

/// What a side has left on its `own` board, and how it has shot at the `other`.
fn figures(language: Language, own: &Chart, other: &Chart) -> [String; 4] {
    let afloat = if own.afloat.is_empty() {
        "-".into()
    } else {
        join(&own.afloat, " ")
    };
    let fired = other.shots.shots().len();
    let hits = other
        .shots
        .shots()
        .iter()
        .filter(|shot| shot.answer.struck())
        .count();
    let accuracy = 100.0 * hits as f64 / fired.max(1) as f64;
    let figures = [
        (
            if own.has_untold_wrecks {
                "afloat.maybe"
            } else {
                "afloat"
            },
            afloat,
        ),
        ("decks", own.decks_left.to_string()),
        ("shots", fired.to_string()),
        ("accuracy", format!("{accuracy:.0}%")),
    ];
    figures.map(|(key, value)| format!("{}: {value}", language.phrase(key)))
}
