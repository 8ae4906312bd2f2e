//! The adviser's sentences.

use super::heat::percent;
use crate::engine::player::{ErrorCode, Reason, SavedGame, ShipWord};
use crate::engine::rules::{Cell, Rules, Salvo, Tell};
use crate::engine::text::{join, printable};
use crate::games::advice::{Advice, Objection};
use crate::games::language::Dialect;
use crate::hosts::terminal::boards;

/// What stands under the heat map.
pub(super) fn summary(rules: &Rules, dialect: Dialect, advice: &Advice) -> Vec<String> {
    let mut lines = boards::volleys_in_doubt(rules, dialect, &advice.board);
    if advice.best.is_empty() {
        lines.push(dialect.say("analyse.over", &[]));
        return lines;
    }
    lines.push(boards::afloat(dialect, &advice.board));
    let chance_at = |cell: &Cell| advice.chances[cell.row()][cell.col()];
    let hits: f64 = advice.best.iter().map(chance_at).sum();
    let cells = dialect.cell_names(advice.best.iter().copied());
    lines.push(match advice.best.len() {
        1 if hits == 1.0 => dialect.say("advise.shot", &[&cells, &100]),
        1 => dialect.say("advise.shot", &[&cells, &percent(hits)]),
        _ => dialect.say("advise.volley", &[&cells, &format!("{hits:.1}")]),
    });
    lines
}

/// What happened, with the answers that these rules give.
pub(super) fn question(rules: &Rules, dialect: Dialect, aimed: &[Cell]) -> String {
    let answers = match rules.tell() {
        Tell::Length | Tell::Wreck | Tell::Sunk => "advise.answers",
        Tell::Name => "advise.answers.name",
        Tell::Hits => "advise.answers.hits",
    };
    let question = match aimed {
        [_] => "advise.ask",
        _ if rules.has_totals() => "advise.ask.totals",
        _ => "advise.ask.volley",
    };
    dialect.say(question, &[&dialect.phrase(answers)])
}

/// A line for each volley that has other answers `now`.
pub(super) fn corrections(before: &SavedGame, now: &SavedGame, dialect: Dialect) -> Vec<String> {
    let pairs = before.results().zip(now.results());
    let corrected = pairs.filter(|(old, new)| old.cells == new.cells && old != new);
    let in_words = |told| dialect.volley(told, &now.rules);
    corrected
        .map(|(old, new)| dialect.say("advise.corrected", &[&in_words(old), &in_words(new)]))
        .collect()
}

pub(super) fn help(rules: &Rules, dialect: Dialect) -> String {
    let example = dialect.cell_name(Cell::at(rules.rows() / 2, rules.cols() / 3));
    let mut parts = vec![dialect.say("advise.help", &[&example])];
    if rules.has_volleys() {
        parts.push(dialect.say("advise.help.volley", &[]));
    }
    parts.join("\n")
}

pub(super) fn key(rules: &Rules, dialect: Dialect) -> String {
    let mut lines = vec![dialect.say("advise.key", &[])];
    if rules.has_totals() {
        lines.push(dialect.say("advise.key.totals", &[]));
    }
    if rules.has_volleys() && rules.salvo() == Salvo::Afloat {
        lines.push(dialect.say("advise.key.afloat", &[]));
    }
    lines.extend(numbered_ships(rules, dialect));
    lines.join("\n")
}

/// Where the answers name ships.
fn numbered_ships(rules: &Rules, dialect: Dialect) -> Option<String> {
    let has_words = rules.fleet().eq(Rules::CLASSIC.fleet());
    let ship =
        |(number, length): (u8, usize)| match ShipWord::of_number(number).filter(|_| has_words) {
            Some(word) => format!("{number} {word} ({length})"),
            None => format!("{number} ({length})"),
        };
    let ships = join((1..).zip(rules.fleet()).map(ship), ", ");
    (rules.tell() == Tell::Name).then(|| dialect.say("advise.ships", &[&ships]))
}

pub(super) fn objection(objection: &Objection, rules: &Rules, dialect: Dialect) -> String {
    let name = |cell: &Cell| dialect.cell_name(*cell);
    match objection {
        Objection::Unpaired => dialect.say("advise.unpaired", &[]),
        Objection::AnswerCount { cells, answers } => dialect.say("advise.count", &[cells, answers]),
        Objection::VolleySize { found, due } => dialect.say("advise.size", &[found, due]),
        Objection::Twice(cell) => dialect.say("advise.twice", &[&name(cell)]),
        Objection::PartOfVolley(number) => dialect.say("advise.part", &[number]),
        Objection::NotShot(cell) => dialect.say("advise.unshot", &[&name(cell)]),
        Objection::NothingToUndo => dialect.say("advise.noundo", &[]),
        Objection::Results(why) if why.reason == Reason::Ambiguous => {
            let choices = why
                .choices
                .iter()
                .map(|&answer| dialect.typed_answer(answer));
            let cells = dialect.cell_names(why.cells.iter().copied());
            let question = dialect.say("advise.ambiguous", &[&cells, &join(choices, "; ")]);
            join(
                [question].into_iter().chain(numbered_ships(rules, dialect)),
                "\n",
            )
        }
        Objection::Results(why) if why.cells.is_empty() => dialect.reason(why),
        Objection::Results(why) => {
            let cells = dialect.cell_names(why.cells.iter().copied());
            let advice = dialect.say("advise.culprits", &[&cells]);
            format!("{}\n{advice}", dialect.reason(why))
        }
        // The engine would speak of its own commands.
        Objection::Refused(Some(ErrorCode::Syntax), _) => {
            let [_, shooting, _] = dialect.describe(rules);
            format!("{}\n{}", dialect.phrase("advise.untold"), shooting[0])
        }
        Objection::Refused(_, message) => printable(message),
    }
}
