//! One small parser for each command.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::preceded;

use super::terms::{REPORTS, cell, report, rules, ship, starts_a_cell};
use super::tokens::{
    Fault, Parsed, choice, expect, keyword, list, list1, named, number, refuse, rest_of_line,
    whole, word,
};
use crate::engine::player::{ErrorCode, Limit, Setting, ShotKind};
use crate::engine::protocol::command::NOTATIONS;
use crate::engine::protocol::help::{COMMANDS, MOST_THREADS, options};
use crate::engine::protocol::suggest::no_such;
use crate::engine::protocol::{Command, Go};
use crate::engine::strategy::{FleetStyle, Prior, TOP_LEVEL};

pub(crate) fn command(line: &str) -> Result<Command, Fault> {
    whole(any_command, line)
}

fn any_command(line: &str) -> Parsed<'_, Command> {
    let (rest, first) = word(line).unwrap_or(("", line.trim()));
    let bare = |command| Ok((rest, command));
    match first.to_ascii_lowercase().as_str() {
        "fire" => cell.map(Command::Fire).parse(rest),
        "result" => result(rest),
        "go" => go(rest),
        "newgame" => alt((
            keyword("tictactoe").map(|()| Command::NewTicTacToe),
            rules.map(Command::NewGame),
        ))
        .parse(rest),
        "place" => alt((
            keyword("clear").map(|()| Command::PlaceClear),
            list(ship).map(Command::Place),
        ))
        .parse(rest),
        "position" => list((cell, report)).map(Command::Position).parse(rest),
        "undo" => opt(named(&[
            ("fire", ShotKind::Fire),
            ("result", ShotKind::Result),
        ]))
        .map(Command::Undo)
        .parse(rest),
        "setoption" => set_option(rest),
        "opponent" => expect("a name", rest_of_line)
            .map(Command::Opponent)
            .parse(rest),
        "reveal" => list1(ship).map(Command::Reveal).parse(rest),
        "profile" => profile(rest),
        "ubi" => bare(Command::Ubi),
        "isready" => bare(Command::IsReady),
        "rules" => bare(Command::Rules),
        "fleet" => bare(Command::Fleet),
        "stop" => bare(Command::Stop),
        "history" => bare(Command::History),
        "heatmap" => bare(Command::HeatMap),
        "show" => bare(Command::Show),
        "help" => bare(Command::Help),
        "quit" => bare(Command::Quit),
        "play" | "gui" => refuse(
            ErrorCode::Unknown,
            format!("{first} is a tool, not a command; quit, then run dreadfish {first}"),
        ),
        _ if starts_a_cell(first) || named(&REPORTS).parse(line).is_ok() => result(line),
        _ => {
            let known: Vec<&str> = COMMANDS
                .iter()
                .map(|&(word, ..)| word)
                .chain(REPORTS.map(|(word, _)| word))
                .collect();
            refuse(ErrorCode::Unknown, no_such("command", first, &known))
        }
    }
}

fn result(input: &str) -> Parsed<'_, Command> {
    let (rest, cell) = if word(input).is_ok_and(|(_, word)| starts_a_cell(word)) {
        cell.map(Some).parse(input)?
    } else {
        (input, None)
    };
    report
        .map(|report| Command::Result(cell, report))
        .parse(rest)
}

fn go(input: &str) -> Parsed<'_, Command> {
    let limit = || {
        let time = number("movetime", 0..=u64::MAX)
            .map(|millis| (Limit::Time(Duration::from_millis(millis)), false));
        let nodes = number("nodes", 0..=u64::MAX).map(|nodes| (Limit::Nodes(nodes), false));
        let infinite = keyword("infinite").map(|()| (Limit::Time(Duration::MAX), true));
        opt(alt((
            preceded(keyword("movetime"), time),
            preceded(keyword("nodes"), nodes),
            infinite,
        )))
    };
    let (rest, (before, cells)) =
        (limit(), opt(preceded(keyword("cells"), list1(cell)))).parse(input)?;
    let (rest, given) = if before.is_some() {
        (rest, before)
    } else {
        limit().parse(rest)?
    };
    let (limit, infinite) = given.unwrap_or_default();
    Ok((
        rest,
        Command::Go(Go {
            limit,
            infinite,
            cells: cells.unwrap_or_default(),
        }),
    ))
}

fn set_option(input: &str) -> Parsed<'_, Command> {
    let names = options().map(|(name, _)| name);
    let (rest, ((), name)) = (
        expect("the word name", keyword("name")),
        expect("an option's name", word),
    )
        .parse(input)?;
    let unknown = || refuse(ErrorCode::Unknown, no_such("option", name, &names));
    let Some(name) = names
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name))
    else {
        return unknown();
    };
    let (rest, ()) = expect("the word value", keyword("value")).parse(rest)?;
    match name {
        "Level" => number(name, 1..=TOP_LEVEL.into())
            .map(|level| Command::Set(Setting::Level(level as u8)))
            .parse(rest),
        "Seed" => alt((
            keyword("random").map(|()| None),
            number(name, 0..=u64::MAX).map(Some),
        ))
        .map(Setting::Seed)
        .map(Command::Set)
        .parse(rest),
        "Threads" => number(name, 1..=MOST_THREADS as u64)
            .map(|threads| Command::Set(Setting::Threads(threads as usize)))
            .parse(rest),
        "Placement" => choice(name, &FleetStyle::NAMES)
            .map(Setting::Placement)
            .map(Command::Set)
            .parse(rest),
        "Prior" => choice(name, &Prior::NAMES)
            .map(Setting::Prior)
            .map(Command::Set)
            .parse(rest),
        "Notation" => choice(name, &NOTATIONS)
            .map(Command::SetLetters)
            .parse(rest),
        "Verbose" => choice(name, &[("true", true), ("false", false)])
            .map(Command::SetVerbose)
            .parse(rest),
        _ => unknown(),
    }
}

fn profile(input: &str) -> Parsed<'_, Command> {
    let save = preceded(keyword("save"), expect("a path", rest_of_line)).map(Command::ProfileSave);
    let load = preceded(keyword("load"), expect("a path", rest_of_line)).map(Command::ProfileLoad);
    expect(
        "save, load or off",
        alt((save, load, keyword("off").map(|()| Command::ProfileOff))),
    )
    .parse(input)
}
