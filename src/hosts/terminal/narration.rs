//! A game in words.

use crate::engine::text::printable;
use crate::games::game::Move;
use crate::games::language::Language;
use crate::games::record::Record;

pub(super) fn narrate(record: &Record, made: Move, language: Language) -> String {
    let name = printable(&record.names[made.by]);
    let answer = match made.answer {
        Some(answer) => language.answer(answer),
        None => language.say("wasted", &[]),
    };
    language.say("shot", &[&name, &language.cell_name(made.cell), &answer])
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
