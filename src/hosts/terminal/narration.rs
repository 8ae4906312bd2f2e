//! A game in words.

use crate::engine::text::{join, printable};
use crate::games::language::Language;
use crate::games::moves::{Attempt, Move};
use crate::games::record::Record;

pub(super) fn narrate(record: &Record, made: &Move, language: Language) -> String {
    let name = printable(&record.names[made.by]);
    let rules = record.game.rules();
    let wasted = language.say("wasted", &[]);
    if let [Attempt { cell, answer }] = made.attempts[..] {
        let answer = answer.map_or(wasted, |answer| language.answer(answer));
        return language.say("shot", &[&name, &language.cell_name(cell), &answer]);
    }
    let answered = made.told(rules).map(|told| language.volley(&told, rules));
    let repeated = made
        .wasted()
        .map(|cell| format!("{} {wasted}", language.cell_name(cell)));
    let parts = answered.into_iter().chain(repeated);
    language.say("volley", &[&name, &join(parts, "; ")])
}

pub(super) fn ending(record: &Record, language: Language) -> String {
    let game = &record.game;
    let moves = game.moves().len();
    let mut lines = Vec::new();
    if let Some(forfeit) = game.forfeit() {
        lines.push(language.say("failed", &[&printable(&forfeit.reason)]));
    }
    lines.push(match game.winner() {
        Some(side) => language.say("winner", &[&printable(&record.names[side]), &moves]),
        None => language.say("unfinished", &[&moves]),
    });
    lines.join("\n")
}
