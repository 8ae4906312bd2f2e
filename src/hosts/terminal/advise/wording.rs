//! The adviser's sentences and its heat map. Colour only repeats what the numbers say.

use console::Style;

use super::reading::Objection;
use crate::engine::player::{ErrorCode, Explanation, Reason, ShipWord};
use crate::engine::rules::{Cell, Rules, Salvo, Shape, Tell, Volley};
use crate::engine::text::join;
use crate::games::analysis::{EditError, Heat, Odds, Position, Suspicion};
use crate::games::language::{Dialect, Phrase};
use crate::hosts::terminal::boards;

/// What stands under the heat map.
pub(super) fn summary(
    rules: &Rules,
    dialect: Dialect,
    odds: &Odds,
    heads: Option<&Heat>,
) -> Vec<String> {
    let mut lines = boards::volleys_in_doubt(rules, dialect, &odds.board);
    let best = odds.best();
    if best.is_empty() {
        let board = &odds.board;
        let shots = board.misses.len() + board.hits.len() + board.doubt.len();
        lines.push(dialect.say("advise.over", &[&shots]));
        return lines;
    }
    lines.push(boards::afloat(dialect, &odds.board));
    let hits: f64 = best.iter().map(|shot| shot.chance).sum();
    let cells = dialect.cell_names(best.iter().map(|shot| shot.cell));
    let in_full = |chance: f64| {
        if chance == 1.0 {
            "100".into()
        } else {
            percent(chance)
        }
    };
    lines.push(match (best, heads) {
        ([shot], Some(heads)) => dialect.say(
            "advise.shot.heads",
            &[&cells, &in_full(hits), &in_full(heads.at(shot.cell))],
        ),
        ([_], None) => dialect.say("advise.shot", &[&cells, &in_full(hits)]),
        _ => dialect.say("advise.volley", &[&cells, &format!("{hits:.1}")]),
    });
    lines.extend(odds.reason().map(|reason| dialect.utter(&reason)));
    lines
}

/// The question of what happened, with the answers that these rules give.
pub(super) fn question(rules: &Rules, dialect: Dialect, aimed: &[Cell]) -> String {
    let answers = match rules.tell() {
        Tell::Length | Tell::Wreck | Tell::Sunk if rules.has_only_heads() => "advise.answers.heads",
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

/// A line for each volley that has other answers `now`, or that has gone with one of its cells.
pub(super) fn corrections(before: &Position, now: &Position, dialect: Dialect) -> Vec<String> {
    let pairs = before.volleys.iter().zip(&now.volleys);
    let corrected = pairs.filter(|(old, new)| old.cells == new.cells && old != new);
    let in_words = |told| dialect.utter(&Phrase::volley(told, &now.rules));
    let mut lines: Vec<String> = corrected
        .map(|(old, new)| dialect.say("advise.corrected", &[&in_words(old), &in_words(new)]))
        .collect();
    let is_gone =
        |told: &&Volley<_>| told.cells.len() > 1 && !told.cells.iter().any(|&at| now.has(at));
    let erased = before.volleys.iter().filter(is_gone);
    lines.extend(erased.map(|told| dialect.say("advise.erased", &[&in_words(told)])));
    lines
}

pub(super) fn help(rules: &Rules, dialect: Dialect) -> String {
    let example = dialect.cell_name(Cell::at(rules.rows() / 2, rules.cols() / 3));
    let other = dialect.cell_name(Cell::at(rules.rows() / 3, rules.cols() / 2));
    let mut parts = vec![dialect.say("advise.help", &[&example, &other])];
    if rules.has_volleys() {
        parts.push(dialect.say("advise.help.volley", &[]));
    }
    parts.join("\n")
}

pub(super) fn key(rules: &Rules, dialect: Dialect) -> String {
    let mut lines = vec![dialect.say("advise.key", &[])];
    lines.extend(boards::further_symbols(rules, dialect, false));
    if rules.has_only_heads() {
        lines.push(dialect.say("advise.key.heads", &[]));
    }
    if rules.has_totals() {
        lines.push(dialect.say("advise.key.totals", &[]));
    }
    if rules.has_volleys() && rules.salvo() == Salvo::Afloat {
        lines.push(dialect.say("advise.key.afloat", &[]));
    }
    lines.extend(numbered_ships(rules, dialect));
    lines.join("\n")
}

/// The list of the ships' numbers, under rules whose answers name ships.
fn numbered_ships(rules: &Rules, dialect: Dialect) -> Option<String> {
    let has_words = rules.has_classic_ships();
    let ship =
        |(number, kind): (u8, String)| match ShipWord::of_number(number).filter(|_| has_words) {
            Some(word) => format!("{number} {word} ({kind})"),
            None => format!("{number} ({kind})"),
        };
    let ships = join((1..).zip(rules.shapes().map(Shape::kind)).map(ship), ", ");
    (rules.tell() == Tell::Name).then(|| dialect.say("advise.ships", &[&ships]))
}

pub(super) fn objection(objection: &Objection, rules: &Rules, dialect: Dialect) -> String {
    match objection {
        Objection::Unpaired => dialect.say("advise.unpaired", &[]),
        Objection::VolleySize { found, due } => dialect.say("advise.size", &[found, due]),
        Objection::Edit(error) => bad_edit(error, rules, dialect),
        Objection::Refused(_, Some(why), suspicion) => explanation(why, *suspicion, rules, dialect),
        Objection::Refused(error, ..) if error.code() == ErrorCode::Syntax => {
            untold(rules, dialect)
        }
        Objection::Refused(error, ..) if error.code() == ErrorCode::Limit => {
            dialect.say("error.limit", &[])
        }
        Objection::Refused(error, ..) => format!("{error:#}"),
    }
}

fn bad_edit(error: &EditError, rules: &Rules, dialect: Dialect) -> String {
    match (error, error.phrase()) {
        (_, Some(phrase)) => dialect.utter(&phrase),
        (EditError::Answer(error), _) if error.code() == ErrorCode::Syntax => {
            untold(rules, dialect)
        }
        _ => error.to_string(),
    }
}

/// The objection to an answer that the rules do not have. The engine's own message would speak of
/// its commands.
fn untold(rules: &Rules, dialect: Dialect) -> String {
    let [_, shooting, _] = dialect.describe(rules);
    format!("{}\n{}", dialect.phrase("advise.untold"), shooting[0])
}

fn explanation(
    why: &Explanation,
    suspicion: Option<Suspicion>,
    rules: &Rules,
    dialect: Dialect,
) -> String {
    let suspected = suspicion.and_then(Suspicion::wrong_cell);
    let further = suspected.filter(|cell| !why.cells.contains(cell));
    let cells = dialect.cell_names(further.into_iter().chain(why.cells.iter().copied()));
    let mut lines = Vec::new();
    if why.reason == Reason::Ambiguous {
        let choices = why
            .choices
            .iter()
            .map(|&answer| dialect.typed_answer(answer));
        lines.push(dialect.say("advise.ambiguous", &[&cells, &join(choices, "; ")]));
        lines.extend(numbered_ships(rules, dialect));
    } else {
        lines.extend(suspicion.map(|suspicion| dialect.utter(&suspicion.phrase(rules))));
        lines.push(dialect.reason(why));
        lines.extend((!cells.is_empty()).then(|| dialect.say("advise.culprits", &[&cells])));
    }
    lines.join("\n")
}

const SCREEN_WIDTH: usize = 80;
/// Backgrounds from dark blue to yellow, among a terminal's 256 colours, each with a colour for its
/// text.
const SCALE: [(u8, u8); 7] = [
    (17, 250),
    (25, 255),
    (31, 255),
    (36, 16),
    (77, 16),
    (148, 16),
    (226, 16),
];

pub(super) fn heat_map(rules: &Rules, dialect: Dialect, odds: &Odds, heat: &Heat) -> String {
    let fits_wide = boards::LABEL_WIDTH + 4 * rules.cols() <= SCREEN_WIDTH;
    let width = if fits_wide { 4 } else { 3 };
    let board = &odds.board;
    let chance_at = |cell| heat.at(cell);
    let was_shot = |cell: &Cell| board.hits.contains(cell) || board.doubt.contains(cell);
    let targets = rules.board().cells().filter(|cell| !was_shot(cell));
    let highest = targets.map(chance_at).fold(f64::MIN_POSITIVE, f64::max);

    let symbol = |cell: Cell| {
        let chance = chance_at(cell);
        let plain = Style::new();
        let (text, style) = match &cell {
            cell if board.wrecks.contains(cell) => ("#".into(), plain.magenta()),
            cell if board.hits.contains(cell) => ("X".into(), plain.red().bold()),
            cell if board.misses.contains(cell) => ("O".into(), plain.cyan()),
            cell if board.doubt.contains(cell) => (format!("?{}", percent(chance)), plain.yellow()),
            cell if odds.best().iter().any(|shot| shot.cell == *cell) => (
                format!("*{}", percent(chance)),
                plain.white().on_red().bold(),
            ),
            _ if chance == 0.0 => (".".into(), plain.dim()),
            _ => (percent(chance), shade(chance / highest)),
        };
        style.apply_to(format!("{text:>width$}")).to_string()
    };
    boards::grid(rules, dialect, width, symbol).join("\n")
}

/// The `chance` in two characters, so that the widest board fits. What is possible is never shown
/// as 0, and only what is sure as `!!`.
fn percent(chance: f64) -> String {
    match (100.0 * chance).round() {
        _ if chance == 1.0 => "!!".into(),
        0.0 if chance > 0.0 => "<1".into(),
        percent => percent.min(99.0).to_string(),
    }
}

/// The colours for a chance that is this `part` of the highest.
fn shade(part: f64) -> Style {
    let step = (part * SCALE.len() as f64) as usize;
    let (background, text) = SCALE[step.min(SCALE.len() - 1)];
    Style::new().on_color256(background).color256(text)
}
