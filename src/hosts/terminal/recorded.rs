//! `dreadfish replay` and `dreadfish review`.

use std::io::Write;

use super::boards;
use crate::engine::rules::{Cell, Observations};
use crate::engine::text::printable;
use crate::hosts::front::{Analyst, Chart, Language, Review, review};
use crate::hosts::referee::record::{Move, Record};
use crate::hosts::support::{Failure, table};

/// One move in words.
pub(super) fn narrate(record: &Record, turn: &Move, language: Language) -> String {
    let answer = turn.answer.map_or_else(
        || language.say("wasted", &[]),
        |answer| language.answer(answer),
    );
    language.say(
        "shot",
        &[
            &printable(&record.names[turn.by]),
            &language.cell_name(turn.cell),
            &answer,
        ],
    )
}

pub(super) fn ending(record: &Record, language: Language) -> String {
    let failure = record
        .forfeit
        .as_ref()
        .map(|forfeit| language.say("failed", &[&printable(&forfeit.fault.reason)]) + "\n");
    let result = match record.winner {
        Some(side) => language.say(
            "winner",
            &[&printable(&record.names[side]), &record.moves.len()],
        ),
        None => language.say("unfinished", &[&record.moves.len()]),
    };
    failure.unwrap_or_default() + &result
}

/// Every move, with the boards after each one or only after the last.
pub(crate) fn replay(
    record: &Record,
    every_board: bool,
    language: Language,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let mut so_far = Record {
        moves: Vec::new(),
        ..record.clone()
    };
    writeln!(
        output,
        "{} - {}, {}",
        printable(&record.names[0]),
        printable(&record.names[1]),
        record.rules
    )?;
    for (number, turn) in (1..).zip(&record.moves) {
        so_far.moves.push(*turn);
        writeln!(output, "{number:>4}. {}", narrate(record, turn, language))?;
        if every_board || number == record.moves.len() {
            let ships = |side: usize| {
                record.fleets[side]
                    .as_ref()
                    .map_or(&[][..], |fleet| fleet.ships())
            };
            let chart = |side| {
                Chart::new(record.rules, &so_far.shots_by(1 - side), ships(side))
                    .map_err(Failure::other)
            };
            writeln!(
                output,
                "{}",
                boards::both(
                    &record.rules,
                    language,
                    &record.names,
                    &[chart(0)?, chart(1)?]
                )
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
    for side in 0..2 {
        let review = review(record, side, analyst)?;
        writeln!(output, "{}\n", printable(&record.names[side]))?;
        let (lines, mut seen) = (
            table(&rows(&review, language), &[1, 3, 6]),
            Observations::new(record.rules),
        );
        for (index, (graded, line)) in review.shots.iter().zip(&lines[1..]).enumerate() {
            if heat {
                let chances = analyst.heat(&seen)?.rows;
                let shot = |cell| {
                    seen.shots()
                        .iter()
                        .find(|shot| shot.cell == cell)
                        .map(|shot| if shot.answer.struck() { "X" } else { "O" })
                };
                let symbol = |cell: Cell| {
                    shot(cell).map_or_else(
                        || format!("{:.0}", 100.0 * chances[cell.row()][cell.col()]),
                        str::to_owned,
                    )
                };
                writeln!(
                    output,
                    "\n{}\n",
                    boards::grid(&record.rules, language, 4, symbol).join("\n")
                )?;
                seen.record(graded.shot).map_err(Failure::other)?;
            }
            if heat || index == 0 {
                writeln!(output, "{}", lines[0])?;
            }
            writeln!(output, "{line}")?;
        }
        let (loss, luck) = review.shots.iter().fold((0.0, 0.0), |sums, graded| {
            (sums.0 + graded.loss, sums.1 + graded.luck)
        });
        let [par, loss, luck] = [review.par, loss, luck].map(|shots| format!("{shots:.1}"));
        writeln!(
            output,
            "\n{}\n",
            language.say("review.sum", &[&par, &loss, &luck])
        )?;
    }
    Ok(writeln!(output, "{}", ending(record, language))?)
}

fn rows(review: &Review, language: Language) -> Vec<[String; 7]> {
    let [shot, chance, best, loss, luck, grade] =
        ["shot", "chance", "best", "loss", "luck", "grade"]
            .map(|key| language.say(&format!("review.{key}"), &[]));
    let rows = review
        .shots
        .iter()
        .zip(1..)
        .map(|(graded, number): (_, usize)| {
            [
                number.to_string(),
                format!(
                    "{} {}",
                    language.cell_name(graded.shot.cell),
                    language.answer(graded.shot.answer)
                ),
                format!("{:.0}%", 100.0 * graded.chance),
                format!(
                    "{} {:.0}%",
                    language.cell_name(graded.best.cell),
                    100.0 * graded.best.chance
                ),
                format!("{:.2}", graded.loss),
                format!("{:+.2}", graded.luck),
                language.say(graded.grade(), &[]),
            ]
        });
    std::iter::once(["#".into(), shot, chance, best, loss, luck, grade])
        .chain(rows)
        .collect()
}
