//! Draws boards as text, and tells a game in words. Colour only repeats what the symbols say.

use std::fmt::Display;

use console::{Alignment, Style, Term, measure_text_width, pad_str};

use crate::engine::player::BoardState;
use crate::engine::rules::{Cell, Rules, Shape, Ship, Volley};
use crate::engine::text::{join, printable};
use crate::games::analysis::Chart;
use crate::games::game::{Attempt, Move};
use crate::games::language::{Dialect, Language, Phrase};
use crate::games::record::Record;
use crate::games::side::{BySide, Side};
use crate::hosts::output::with_stderr;

const GAP: usize = 5;
pub(super) const LABEL_WIDTH: usize = 2;

/// The rows of a board with its labels, each cell `width` characters wide.
pub(super) fn grid(
    rules: &Rules,
    dialect: Dialect,
    width: usize,
    symbol: impl Fn(Cell) -> String,
) -> Vec<String> {
    let line = |label: &str, text_at: &dyn Fn(usize) -> String| {
        let mut line = format!("{label:>LABEL_WIDTH$}");
        for col in 0..rules.cols() {
            line += &pad_str(&text_at(col), width, Alignment::Right, None);
        }
        line
    };
    let mut lines = vec![line("", &|col| dialect.col_label(col))];
    for row in 0..rules.rows() {
        lines.push(line(
            &dialect.row_label(row),
            &|col| match Cell::at(row, col) {
                cell if rules.is_land(cell) => Style::new().yellow().apply_to("^").to_string(),
                cell => symbol(cell),
            },
        ));
    }
    lines
}

/// What the symbols for land and heads mean, where the rules have them.
pub(super) fn further_symbols(
    rules: &Rules,
    dialect: Dialect,
    shows_ships: bool,
) -> Option<String> {
    let symbols = [
        ("type.land", rules.has_land()),
        ("type.head", rules.has_heads() && shows_ships),
    ];
    let used = symbols.iter().filter(|(_, is_used)| *is_used);
    Some(join(used.map(|(key, _)| dialect.phrase(key)), ", ")).filter(|line| !line.is_empty())
}

/// Shapes side by side, each under its title. As many stand in a row as fit a terminal.
pub(super) fn drawings(titled: &[(String, Shape)]) -> String {
    const IN_A_ROW: usize = 4;
    let line_of = |(title, shape): &(String, Shape), line: usize| {
        let text = match line.checked_sub(1) {
            None => title.clone(),
            Some(row) => shape
                .to_string()
                .split('/')
                .nth(row)
                .map_or(String::new(), |marks| join(marks.chars(), " ")),
        };
        format!("{text:width$}", width = 2 * shape.width() + 3)
    };
    let band = |band: &[(String, Shape)]| {
        let height = band
            .iter()
            .map(|(_, shape)| shape.height())
            .max()
            .unwrap_or(0);
        let line = |line| {
            join(band.iter().map(|drawn| line_of(drawn, line)), "")
                .trim_end()
                .to_owned()
        };
        join((0..=height).map(line), "\n")
    };
    join(titled.chunks(IN_A_ROW).map(band), "\n\n")
}

pub(super) fn board(rules: &Rules, dialect: Dialect, chart: &Chart) -> Vec<String> {
    grid(rules, dialect, 3, |cell| symbol(chart, cell, rules))
}

/// Each ship is drawn with its length, so that those which touch can be told apart.
pub(crate) fn fleet_picture(rules: &Rules, ships: &[Ship]) -> String {
    let symbol = |cell| match ships.iter().find(|ship| ship.covers(cell)) {
        Some(ship) if ship.head() == Some(cell) => {
            Style::new().green().bold().apply_to("@").to_string()
        }
        Some(ship) => Style::new()
            .green()
            .bold()
            .apply_to(ship.length())
            .to_string(),
        None => Style::new().blue().apply_to("~").to_string(),
    };
    grid(rules, Language::English.into(), 3, symbol).join("\n")
}

fn symbol(Chart { board, ships }: &Chart, cell: Cell, rules: &Rules) -> String {
    let volleys = &board.shots;
    let is_under = |ships: &[Ship]| ships.iter().any(|ship| ship.covers(cell));
    let is_a_head = |ships: &[Ship]| ships.iter().any(|ship| ship.head() == Some(cell));
    let plain = Style::new();
    let volley = volleys
        .iter()
        .position(|volley| volley.cells.contains(&cell));
    let number = volley.map(|index| (index + 1).to_string());
    let (symbol, style) = match &number {
        Some(number) if board.doubt.contains(&cell) => (number.as_str(), plain.yellow()),
        Some(_) if !board.hits.contains(&cell) => ("O", plain.cyan()),
        Some(_)
            if is_a_head(ships)
                || is_a_head(&board.sunk)
                || rules.has_only_heads() && board.wrecks.contains(&cell) =>
        {
            ("#", plain.magenta())
        }
        Some(_) if is_under(&board.sunk) => ("X", plain.magenta()),
        Some(_) => ("X", plain.red().bold()),
        None if is_a_head(ships) => ("@", plain.green().bold()),
        None if is_under(ships) => ("B", plain.green().bold()),
        None if board.closed.contains(&cell) => (".", plain.dim()),
        None => ("~", plain.blue()),
    };
    let is_latest = volley.is_some_and(|index| index + 1 == volleys.len());
    let style = if is_latest { style.reverse() } else { style };
    style.apply_to(symbol).to_string()
}

/// A line for each volley that has a cell in doubt, with its number.
pub(super) fn volleys_in_doubt(rules: &Rules, dialect: Dialect, board: &BoardState) -> Vec<String> {
    let is_in_doubt = |volley: &Volley| volley.cells.iter().any(|cell| board.doubt.contains(cell));
    let numbered = (1..).zip(&board.shots);
    numbered
        .filter(|(_, volley)| is_in_doubt(volley))
        .map(|(number, volley)| format!("{number:>3}: {}", dialect.volley(volley, rules)))
        .collect()
}

/// Each side's name, board and figures, side by side if the terminal is wide enough.
pub(super) fn both(record: &Record, dialect: Dialect, charts: &BySide<Chart>) -> String {
    let rules = record.game.rules();
    let [left, right] = Side::BOTH.map(|side| {
        let title = dialect.say("game.fleet", &[&name_of(record, side, dialect)]);
        let mut lines = vec![Style::new().bold().apply_to(title).to_string()];
        lines.extend(board(rules, dialect, &charts[side]));
        lines.extend(figures(
            rules,
            dialect,
            &charts[side].board,
            &charts[!side].board,
        ));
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
fn figures(rules: &Rules, dialect: Dialect, own: &BoardState, other: &BoardState) -> Vec<String> {
    let fired: usize = other.shots.iter().map(|volley| volley.cells.len()).sum();
    let hits: usize = other.shots.iter().map(Volley::hits).sum();
    let accuracy = 100.0 * hits as f64 / fired.max(1) as f64;
    let figure = |key, value: &dyn Display| format!("{}: {value}", dialect.phrase(key));
    let mut lines = vec![afloat(dialect, own)];
    // A ship with a head sinks however many decks it has left.
    if !rules.has_heads() {
        lines.push(figure("decks", &own.decks_left));
    }
    lines.push(figure("shots", &fired));
    lines.push(figure("accuracy", &format!("{accuracy:.0}%")));
    lines
}

pub(super) fn afloat(dialect: Dialect, board: &BoardState) -> String {
    let key = if board.has_untold_wrecks {
        "afloat.maybe"
    } else {
        "afloat"
    };
    let lengths = if board.afloat.is_empty() {
        "-".into()
    } else {
        // A drawing is long, so equal ones are counted.
        let kinds = board
            .afloat_shapes
            .chunk_by(Shape::eq)
            .map(|equals| match equals {
                [shape, _, ..] if !shape.is_straight() => format!("{shape} ×{}", equals.len()),
                _ => join(equals.iter().map(|shape| shape.kind()), " "),
            });
        join(kinds, " ")
    };
    format!("{}: {lengths}", dialect.phrase(key))
}

pub(super) fn name_of(record: &Record, side: Side, dialect: Dialect) -> String {
    printable(&dialect.utter(&record.title(side)))
}

pub(super) fn narrate(record: &Record, made: &Move, dialect: Dialect) -> String {
    let name = name_of(record, made.by, dialect);
    let rules = record.game.rules();
    let wasted = dialect.say("wasted", &[]);
    if let [Attempt { cell, answer }] = made.attempts[..] {
        let answer = answer.map_or(wasted, |answer| {
            dialect.utter(&Phrase::answer(answer, rules))
        });
        return dialect.say("shot", &[&name, &dialect.cell_name(cell), &answer]);
    }
    let answered = made.told(rules).map(|told| dialect.volley(&told, rules));
    let repeated = made
        .wasted()
        .map(|cell| format!("{} {wasted}", dialect.cell_name(cell)));
    let parts = answered.into_iter().chain(repeated);
    dialect.say("volley", &[&name, &join(parts, "; ")])
}

pub(super) fn ending(record: &Record, dialect: Dialect) -> String {
    let game = &record.game;
    let moves = game.moves().len();
    let mut lines = Vec::new();
    for failure in game.forfeit().into_iter().chain(game.later_faults()) {
        lines.push(match failure.is_a_resignation() {
            true => dialect.say("resigned", &[&name_of(record, failure.by, dialect)]),
            false => dialect.say("failed", &[&with_stderr(&failure.reason, &failure.stderr)]),
        });
    }
    lines.push(match game.winner() {
        Some(side) => dialect.say("winner", &[&name_of(record, side, dialect), &moves]),
        None if game.is_decided() => dialect.say("unwon", &[&moves]),
        None => dialect.say("unfinished", &[&moves]),
    });
    lines.join("\n")
}
