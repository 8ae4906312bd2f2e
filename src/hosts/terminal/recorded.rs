//! `dreadfish replay` and `dreadfish review`.

use std::io::Write;

use super::boards;
use super::boards::{ending, name_of, narrate};
use crate::engine::rules::{Cell, Observations, Rules};
use crate::games::analysis::{Analyst, Balance, Chart, GradedMove, Review};
use crate::games::language::Dialect;
use crate::games::record::Record;
use crate::games::side::{BySide, Side};
use crate::hosts::failure::Failure;
use crate::hosts::output::in_columns;

/// The keys of a review's headings, after the shot's number.
const HEADINGS: [&str; 6] = [
    "review.shot",
    "review.chance",
    "review.best",
    "review.loss",
    "review.luck",
    "review.grade",
];
const HEADINGS_OF_VOLLEYS: [&str; 5] = [
    "review.volley",
    "review.volley.hits",
    "review.volley.best",
    "review.volley.loss",
    "review.grade",
];
/// The columns of the shot, the best shot and the grade.
const TEXT_COLUMNS: [usize; 3] = [1, 3, 6];
const TEXT_COLUMNS_OF_VOLLEYS: [usize; 3] = [1, 3, 5];

/// Prints every move, with the boards after each move or only after the last.
pub(crate) fn print_replay(
    record: &Record,
    every_board: bool,
    dialect: Dialect,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let rules = record.game.rules();
    let moves = record.game.moves();
    let [a, b] = Side::BOTH.map(|side| name_of(record, side, dialect));
    writeln!(output, "{a} - {b}, {rules}")?;

    let mut game = record.game.restarted();
    for (number, made) in (1..).zip(moves) {
        game.play(made.by, &made.cells()).map_err(Failure::other)?;
        writeln!(output, "{number:>4}. {}", narrate(record, made, dialect))?;
        if every_board || number == moves.len() {
            let charts = BySide::from_fn(|side| Chart::open(&game, side));
            writeln!(output, "{}", boards::both(record, dialect, &charts))?;
        }
    }
    Ok(writeln!(output, "{}", ending(record, dialect))?)
}

/// What a review shows besides the moves of the game.
#[derive(Clone, Copy)]
pub(crate) struct ReviewParts {
    /// The heat map as it stood before each move.
    pub heat: bool,
    pub playout: bool,
}

/// Prints both sides' moves, graded.
pub(crate) fn print_review(
    record: &Record,
    analyst: &mut Analyst,
    ReviewParts { heat, playout }: ReviewParts,
    dialect: Dialect,
    output: &mut impl Write,
) -> Result<(), Failure> {
    for &side in record.game.players() {
        let review = match playout {
            true => Review::with_playout(record, side, analyst, &|| false)?,
            false => Review::of(record, side, analyst)?,
        };
        writeln!(output, "{}\n", name_of(record, side, dialect))?;
        let lines = if record.game.rules().has_volleys() {
            lines_of_volleys(&review, dialect)
        } else {
            lines_of_shots(&review, record.game.rules(), dialect)
        };
        let headings = &lines[0];
        for (earlier_moves, line) in lines[1..].iter().enumerate() {
            if heat {
                let seen = record.game.seen_after(side, earlier_moves);
                writeln!(output, "\n{}\n", heat_grid(&seen, analyst, dialect)?)?;
            }
            if heat || earlier_moves == 0 {
                writeln!(output, "{headings}")?;
            }
            writeln!(output, "{line}")?;
        }
        if !review.moves.is_empty() {
            writeln!(output)?;
        }
        for sentence in Balance::of(&review, None).sentences(record.game.rules(), review.prior) {
            writeln!(output, "{}", dialect.utter(&sentence))?;
        }
        writeln!(output)?;
    }
    Ok(writeln!(output, "{}", ending(record, dialect))?)
}

/// The headings, then a line for each shot.
fn lines_of_shots(review: &Review, rules: &Rules, dialect: Dialect) -> Vec<String> {
    let [shot, chance, best, loss, luck, grade] = HEADINGS.map(|key| dialect.say(key, &[]));
    let mut rows = vec![["#".into(), shot, chance, best, loss, luck, grade]];
    for (number, graded) in (1usize..).zip(&review.moves) {
        let best = graded.best[0];
        rows.push([
            number.to_string(),
            dialect.volley(&graded.told, rules),
            format!("{:.0}%", 100.0 * graded.expected_hits),
            format!(
                "{} {:.0}%",
                dialect.cell_name(best.cell),
                100.0 * best.chance
            ),
            loss_of(graded),
            format!("{:+.2}", graded.luck),
            dialect.say(graded.grade(), &[]),
        ]);
    }
    in_columns(&rows, &TEXT_COLUMNS)
}

/// The headings, then a line for each volley, without its answers, which would not fit a terminal.
fn lines_of_volleys(review: &Review, dialect: Dialect) -> Vec<String> {
    let [volley, hits, best, loss, grade] = HEADINGS_OF_VOLLEYS.map(|key| dialect.say(key, &[]));
    let mut rows = vec![["#".into(), volley, hits, best, loss, grade]];
    for (number, graded) in (1usize..).zip(&review.moves) {
        rows.push([
            number.to_string(),
            dialect.cell_names(graded.told.cells.iter().copied()),
            format!("{} ({:.2})", graded.told.hits(), graded.expected_hits),
            dialect.cell_names(graded.best.iter().map(|shot| shot.cell)),
            loss_of(graded),
            dialect.say(graded.grade(), &[]),
        ]);
    }
    in_columns(&rows, &TEXT_COLUMNS_OF_VOLLEYS)
}

fn loss_of(graded: &GradedMove) -> String {
    graded.loss.map_or("-".into(), |loss| format!("{loss:.2}"))
}

fn heat_grid(
    seen: &Observations,
    analyst: &mut Analyst,
    dialect: Dialect,
) -> Result<String, Failure> {
    let heat = analyst.heat(seen)?;
    let symbol = |cell: Cell| {
        if seen.unshot().contains(cell) {
            format!("{:.0}", 100.0 * heat.at(cell))
        } else if seen.in_doubt().contains(cell) {
            // Three digits would run into the next cell.
            format!("*{:.0}", (100.0 * heat.at(cell)).min(99.0))
        } else if seen.hits().contains(cell) {
            "X".into()
        } else {
            "O".into()
        }
    };
    Ok(boards::grid(seen.rules(), dialect, 4, symbol).join("\n"))
}
