//! Draws boards as text. Colour only repeats what the symbols say.

use console::{Alignment, Style, measure_text_width, pad_str};

use crate::engine::rules::{Cell, Rules, Shot};
use crate::engine::text::join;
use crate::engine::text::printable;
use crate::hosts::front::{Chart, Language};

const GAP: usize = 5;

/// The rows of a board with its labels, each cell `width` characters wide.
pub(super) fn grid(
    rules: &Rules,
    language: Language,
    width: usize,
    symbol: impl Fn(Cell) -> String,
) -> Vec<String> {
    let line = |label: &str, cells: Vec<String>| {
        format!(
            "{label:>2}{}",
            join(
                cells
                    .iter()
                    .map(|text| pad_str(text, width, Alignment::Right, None)),
                ""
            )
        )
    };
    let head = line(
        "",
        (0..rules.cols())
            .map(|col| language.col_label(col))
            .collect(),
    );
    let row = |row| {
        line(
            &language.row_label(row),
            (0..rules.cols())
                .map(|col| symbol(Cell::at(row, col)))
                .collect(),
        )
    };
    std::iter::once(head)
        .chain((0..rules.rows()).map(row))
        .collect()
}

pub(super) fn waters(rules: &Rules, language: Language, chart: &Chart) -> Vec<String> {
    grid(rules, language, 3, |cell| {
        let shot = chart.shots.iter().position(|shot| shot.cell == cell);
        let (symbol, style) = match shot.map(|index| chart.shots[index].answer.struck()) {
            Some(true) if chart.sunk.iter().any(|ship| ship.covers(cell)) => {
                ("X", Style::new().magenta())
            }
            Some(true) => ("X", Style::new().red().bold()),
            Some(false) => ("O", Style::new().cyan()),
            None if chart.ships.iter().any(|ship| ship.covers(cell)) => {
                ("B", Style::new().green().bold())
            }
            None if chart.closed.contains(cell) => (".", Style::new().dim()),
            None => ("~", Style::new().blue()),
        };
        let latest = shot.is_some_and(|index| index + 1 == chart.shots.len());
        if latest { style.reverse() } else { style }
            .apply_to(symbol)
            .to_string()
    })
}

/// Each side's name, fleet and figures, side by side if the terminal is wide enough.
pub(super) fn both(
    rules: &Rules,
    language: Language,
    names: &[String; 2],
    charts: &[Chart; 2],
) -> String {
    let [left, right] = [0, 1].map(|side| {
        let (chart, fired): (_, &[Shot]) = (&charts[side], &charts[1 - side].shots);
        let accuracy = 100.0 * fired.iter().filter(|shot| shot.answer.struck()).count() as f64
            / fired.len().max(1) as f64;
        let figures = [
            (
                "afloat",
                if chart.afloat.is_empty() {
                    "-".into()
                } else {
                    join(&chart.afloat, " ")
                },
            ),
            ("decks", chart.decks_left.to_string()),
            ("shots", fired.len().to_string()),
            ("accuracy", format!("{accuracy:.0}%")),
        ];
        let title = Style::new()
            .bold()
            .apply_to(language.say("game.fleet", &[&printable(&names[side])]))
            .to_string();
        let figures = figures.map(|(key, value)| format!("{}: {value}", language.phrase(key)));
        [vec![title], waters(rules, language, chart), figures.into()].concat()
    });
    let width = left
        .iter()
        .map(|line| measure_text_width(line))
        .max()
        .unwrap_or(0)
        + GAP;
    let needed = width
        + right
            .iter()
            .map(|line| measure_text_width(line))
            .max()
            .unwrap_or(0);
    if console::Term::stdout()
        .size_checked()
        .is_some_and(|(_, columns)| needed > columns.into())
    {
        return format!("\n{}\n\n{}\n", left.join("\n"), right.join("\n"));
    }
    left.iter()
        .zip(right)
        .map(|(left, right)| format!("\n{}{right}", pad_str(left, width, Alignment::Left, None)))
        .collect::<String>()
        + "\n"
}
