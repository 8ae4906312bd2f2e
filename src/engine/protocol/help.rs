//! What the engine says about itself.

use super::options::OptionName;
use super::parse::rules::TICTACTOE;
use super::reply::Info;
use super::verb::Verb;
use crate::engine::rules::Preset;
use crate::engine::text::Named;

/// The width of the first column. With this width, and with `info` in front, a line fits 80
/// columns.
const FORM_WIDTH: usize = 28;

/// A command's arguments, and what it does.
fn usage(verb: Verb) -> (&'static str, &'static str) {
    match verb {
        Verb::NewGame => ("[PRESET] [RULES]", "clear both boards"),
        Verb::Rules => ("", "the rules in force"),
        Verb::Place => (
            "[SHIP, ... | clear]",
            "place its ships: these, or all that are left",
        ),
        Verb::Fleet => ("", "reveal the engine's ships"),
        Verb::Fire => ("CELL", "shoot at the engine: miss, hit or sunk N"),
        Verb::Go => (
            "[LIMIT] [cells CELL, ...]",
            "its shot; candidates N lists the best",
        ),
        Verb::Stop => ("", "cut short the go just before"),
        Verb::Result => ("[CELL] ANSWER", "what its shot found; ANSWER alone will do"),
        Verb::Position => ("[CELL ANSWER, ...]", "replace all results"),
        Verb::Board => ("[ROW/ROW/...]", "replace them with a picture, or draw one"),
        Verb::History => ("", "list the results"),
        Verb::Undo => ("[fire | result]", "take back a shot"),
        Verb::HeatMap => (
            "[length N|ship K|heads]",
            "the chance of a ship on each cell",
        ),
        Verb::Layouts => ("[N]", "random fleets that fit the results"),
        Verb::Prior => (
            "cells|fleets ... | off",
            "your own odds: W W / W W, or SHIP, ...; ...",
        ),
        Verb::State => ("", "both boards and the turn, for a program"),
        Verb::Why => ("", "the reason and the cells behind a refusal"),
        Verb::CheckFleet => ("[SHIP, ...]", "judge a fleet without placing it"),
        Verb::Presets => ("", "list the presets with their rules"),
        Verb::Save => ("", "the whole game as one line"),
        Verb::Restore => ("GAME", "go on with what save answered"),
        Verb::Show => ("", "draw both boards"),
        Verb::Incoming => ("CELL ANSWER", "a shot at it, as a referee has answered it"),
        Verb::GameOver => (
            "win | loss | none",
            "from a referee; as incoming, starts learning",
        ),
        Verb::Opponent => ("NAME", "learn this opponent's habits"),
        Verb::Reveal => ("SHIP, ...", "show the opponent's fleet after a game"),
        Verb::Profile => (
            "save|load PATH | off",
            "store what was learnt, or stop learning",
        ),
        Verb::SetOption => ("name X value Y", "set an option; ubi lists them"),
        Verb::Ubi => ("", "name, version, commands and options"),
        Verb::IsReady => ("", "answers readyok"),
        Verb::Help => ("", "this page"),
        Verb::Quit => ("", "leave"),
    }
}

pub(super) fn help() -> Vec<Info> {
    let mut lines = Vec::new();
    for &verb in Verb::ALL {
        let (arguments, purpose) = usage(verb);
        let form = format!("{verb} {arguments}");
        lines.push(format!("  {form:<FORM_WIDTH$} {purpose}"));
    }
    lines.push(String::new());
    let presets = Preset::names();
    let mut presets: Vec<String> = presets
        .chunks(presets.len().div_ceil(3))
        .map(|line| line.join(", ") + ",")
        .collect();
    presets[2] += &format!(" or {TICTACTOE}");
    let terms = [
        (
            "CELL",
            "row and column from 0, as 1 6, or a board name, as B7",
        ),
        ("SHIP", "CELL h|v LENGTH, from its top or left end"),
        (
            "ANSWER",
            "miss, hit or sunk N; as tell has it, sunk N at CELL h|v,",
        ),
        ("", "hit ship K, sunk N ship K or sunk"),
        (
            "ROW",
            "a mark for each cell: . not shot, o water, x hit and afloat,",
        ),
        ("", "s sunk, ? hit and either"),
        ("LIMIT", "movetime MS, nodes N or infinite"),
        ("PRESET", &presets[0]),
        ("", &presets[1]),
        ("", &presets[2]),
        (
            "RULES",
            "size RxC, fleet N,N,..., touch any|corners|none, again yes|no,",
        ),
        ("", "tell length|wreck|name|sunk|hits, salvo N|afloat,"),
        (
            "",
            "answers each|volley|totals, mirror yes|no, land CELL, ...",
        ),
        (
            "SHAPE",
            "xxx/.x. or .@./xxx, in a fleet or after a ship's CELL",
        ),
    ];
    let volleys = [
        "Under answers volley and totals: go shots N; fire CELL, CELL, ...;",
        "[CELL, ...] found ANSWER, ...; and position takes such volleys with ;",
        "between them. Totals come in any order, and may omit misses.",
    ];
    lines.extend(terms.map(|(term, meaning)| format!("  {term:<7} {meaning}")));
    lines.push(String::new());
    lines.extend(volleys.map(|line| format!("  {line}")));
    lines.into_iter().map(Info::Text).collect()
}

pub(super) fn handshake() -> Vec<Info> {
    let mut infos = vec![
        Info::Name("Dreadfish".into()),
        Info::Text(format!("version {}", env!("CARGO_PKG_VERSION"))),
        Info::Commands(Verb::ALL.iter().map(Verb::to_string).collect()),
    ];
    for option in OptionName::ALL {
        infos.push(Info::Option {
            name: option.to_string(),
            details: option.details(),
        });
    }
    infos.push(Info::ReadAhead);
    infos
}
