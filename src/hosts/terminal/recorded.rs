//! `dreadfish replay` and `dreadfish review`.

use std::io::Write;

use super::boards;
use super::narration::{ending, narrate};
use crate::engine::rules::{Cell, Observations};
use crate::engine::text::printable;
use crate::games::analysis::{Analyst, Chart, GradedShot, Review};
use crate::games::language::Language;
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
/// Those of the shot, the best shot and the grade.
const TEXT_COLUMNS: [usize; 3] = [1, 3, 6];

/// Every move, with the boards after each one or only after the last.
pub(crate) fn print_replay(
    record: &Record,
    every_board: bool,
    language: Language,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let rules = record.game.rules();
    let moves = record.game.moves();
    let [a, b] = Side::BOTH.map(|side| printable(&record.names[side]));
    writeln!(output, "{a} - {b}, {rules}")?;

    let mut game = record.game.restarted();
    for (number, &made) in (1..).zip(moves) {
        game.play(made.by, made.cell).map_err(Failure::other)?;
        writeln!(output, "{number:>4}. {}", narrate(record, made, language))?;
        if every_board || number == moves.len() {
            let charts = BySide::from_fn(|side| Chart::with_fleet(&game, side));
            writeln!(
                output,
                "{}",
                boards::both(rules, language, &record.names, &charts)
            )?;
        }
    }
    Ok(writeln!(output, "{}", ending(record, language))?)
}

/// Both sides' shots, graded. With `heat`, the heat map as it stood before each of them.
pub(crate) fn print_review(
    record: &Record,
    analyst: &mut Analyst,
    heat: bool,
    language: Language,
    output: &mut impl Write,
) -> Result<(), Failure> {
    for side in Side::BOTH {
        let review = Review::of(&record.game, side, analyst)?;
        writeln!(output, "{}\n", printable(&record.names[side]))?;
        let lines = review_lines(&review, language);
        let headings = &lines[0];
        for (earlier_shots, line) in lines[1..].iter().enumerate() {
            if heat {
                let seen = record.game.seen_after(side, earlier_shots);
                writeln!(output, "\n{}\n", heat_grid(&seen, analyst, language)?)?;
            }
            if heat || earlier_shots == 0 {
                writeln!(output, "{headings}")?;
            }
            writeln!(output, "{line}")?;
        }
        writeln!(output, "\n{}\n", totals(&review, language))?;
    }
    Ok(writeln!(output, "{}", ending(record, language))?)
}

/// The headings, then a line for each shot.
fn review_lines(review: &Review, language: Language) -> Vec<String> {
    let [shot, chance, best, loss, luck, grade] = HEADINGS.map(|key| language.say(key, &[]));
    let mut rows = vec![["#".into(), shot, chance, best, loss, luck, grade]];
    for (number, graded) in (1usize..).zip(&review.shots) {
        let GradedShot {
            shot,
            chance,
            best,
            loss,
            luck,
        } = graded;
        rows.push([
            number.to_string(),
            format!(
                "{} {}",
                language.cell_name(shot.cell),
                language.answer(shot.answer)
            ),
            format!("{:.0}%", 100.0 * chance),
            format!(
                "{} {:.0}%",
                language.cell_name(best.cell),
                100.0 * best.chance
            ),
            format!("{loss:.2}"),
            format!("{luck:+.2}"),
            language.say(graded.grade(), &[]),
        ]);
    }
    in_columns(&rows, &TEXT_COLUMNS)
}

fn heat_grid(
    seen: &Observations,
    analyst: &mut Analyst,
    language: Language,
) -> Result<String, Failure> {
    let chances = analyst.heat(seen)?.rows;
    let symbol = |cell: Cell| {
        if seen.unshot().contains(cell) {
            format!("{:.0}", 100.0 * chances[cell.row()][cell.col()])
        } else if seen.hits().contains(cell) {
            "X".into()
        } else {
            "O".into()
        }
    };
    Ok(boards::grid(seen.rules(), language, 4, symbol).join("\n"))
}

fn totals(review: &Review, language: Language) -> String {
    let mut loss = 0.0;
    let mut luck = 0.0;
    for graded in &review.shots {
        loss += graded.loss;
        luck += graded.luck;
    }
    let rounded = |shots: f64| format!("{shots:.1}");
    language.say(
        "review.sum",
        &[&rounded(review.par), &rounded(loss), &rounded(luck)],
    )
}
