//! What the engine says about itself.

use super::Info;
use super::command::NOTATIONS;
use crate::engine::rules::Preset;
use crate::engine::strategy::{FleetStyle, Prior, TOP_LEVEL};
use crate::engine::text::{Named, join};

pub(super) const MOST_THREADS: usize = 1 << 16;

/// Each command's word, its arguments and what it does.
pub(super) const COMMANDS: [(&str, &str, &str); 21] = [
    ("newgame", "[PRESET] [RULES]", "clear both boards"),
    ("rules", "", "the rules in force"),
    (
        "place",
        "[SHIP, ... | clear]",
        "place the engine's ships: these, or all that are left",
    ),
    ("fleet", "", "reveal the engine's ships"),
    ("fire", "CELL", "shoot at the engine: miss, hit or sunk N"),
    (
        "go",
        "[LIMIT] [cells CELL, ...]",
        "ask for the engine's shot",
    ),
    ("stop", "", "cut short the go just before"),
    (
        "result",
        "[CELL] ANSWER",
        "say what its shot found; the word result is optional",
    ),
    ("position", "[CELL ANSWER, ...]", "replace all results"),
    ("history", "", "list the results"),
    ("undo", "[fire | result]", "take back a shot"),
    ("heatmap", "", "the chance of a ship on each cell"),
    ("show", "", "draw both boards"),
    (
        "opponent",
        "NAME",
        "learn this opponent's habits from game to game",
    ),
    (
        "reveal",
        "SHIP, ...",
        "show the opponent's fleet after a game",
    ),
    (
        "profile",
        "save PATH | load PATH | off",
        "store what was learnt, or stop learning",
    ),
    (
        "setoption",
        "name X value Y",
        "set an option; ubi lists them",
    ),
    ("ubi", "", "name, version, commands and options"),
    ("isready", "", "answers readyok"),
    ("help", "", "this page"),
    ("quit", "", "leave"),
];

pub(super) fn help() -> Vec<Info> {
    let commands = COMMANDS.map(|(word, arguments, purpose)| {
        format!("  {:<36} {purpose}", format!("{word} {arguments}"))
    });
    let terms = [
        String::new(),
        "  CELL    row and column from 0, as 1 6, or a board name, as B7".into(),
        "  SHIP    CELL h|v LENGTH, from its top or left end".into(),
        "  ANSWER  miss, hit or sunk N".into(),
        "  LIMIT   movetime MS, nodes N or infinite".into(),
        format!("  PRESET  {} or tictactoe", join(Preset::names(), ", ")),
        "  RULES   size RxC, fleet N,N,..., touch any|corners|none, again yes|no".into(),
    ];
    commands.into_iter().chain(terms).map(Info::Text).collect()
}

/// Each option's name, and what the handshake says of it.
pub(super) fn options() -> [(&'static str, String); 7] {
    let choice = |names: &[&str]| {
        format!(
            "type choice default {} var {}",
            names[0],
            names.join(" var ")
        )
    };
    [
        (
            "Level",
            format!("type int default {TOP_LEVEL} min 1 max {TOP_LEVEL}"),
        ),
        ("Seed", "type text default random".into()),
        (
            "Threads",
            format!("type int default 1 min 1 max {MOST_THREADS}"),
        ),
        (
            "Placement",
            choice(&FleetStyle::NAMES.map(|(name, _)| name)),
        ),
        ("Prior", choice(&Prior::NAMES.map(|(name, _)| name))),
        ("Notation", choice(&NOTATIONS.map(|(name, _)| name))),
        ("Verbose", "type bool default false".into()),
    ]
}

pub(super) fn handshake() -> Vec<Info> {
    let about = [
        Info::Name("Dreadfish".into()),
        Info::Text(format!("version {}", env!("CARGO_PKG_VERSION"))),
        Info::Commands(COMMANDS.map(|(word, ..)| word.into()).into()),
    ];
    about
        .into_iter()
        .chain(options().map(|(name, details)| Info::Option {
            name: name.into(),
            details,
        }))
        .collect()
}
