//! A game in words.

use crate::engine::text::{join, printable};
use crate::games::language::{Dialect, Phrase};
use crate::games::moves::{Attempt, Move};
use crate::games::record::Record;
use crate::games::side::Side;
use crate::hosts::output::with_stderr;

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
