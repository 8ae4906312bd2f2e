//! Reads a command, as a program writes it or as a person does.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek};
use nom::sequence::{preceded, terminated};

use super::command::{Command, Go, MapOf};
use super::options::{OptionName, Setting};
use super::parse::ParseError;
use super::parse::cells::{cell, starts_a_cell};
use super::parse::nearest;
use super::parse::rules::{TICTACTOE, fleet, known_rules, rule_words, rules};
use super::parse::terms::{
    DECKS, FOUND, answer_word, before_an_answer, given_answer, has_volleys, results, ship,
    ship_name, volley,
};
use super::parse::texts::picture;
use super::parse::tokens::{
    Parsed, Reads, any_keyword, expect, fail, in_two_words, keyword, label, list, list1, named,
    number, rest_of_line, whole, word,
};
use super::saved_game::saved_game;
use super::verb::Verb;
use crate::engine::player::{AnswerWord, GivenAnswer, Party};
use crate::engine::rules::Volley;
use crate::engine::strategy::Prior;
use crate::engine::text::Named;

const MOST_LAYOUTS: u64 = 10_000;
/// What people end a line with, as they would a sentence.
const FULL_STOPS: [char; 3] = ['.', '!', ';'];

impl FromStr for Command {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Command, ParseError> {
        whole(command, line)
    }
}

fn command(line: &str) -> Parsed<'_, Command> {
    let sentence = without_full_stops(line.trim_end());
    match alt((named, in_two_words)).parse(sentence) {
        // A closing `.`, `!` or `;` may be part of a name, a path or a picture.
        Ok((rest, verb @ (Verb::Opponent | Verb::Profile | Verb::Board))) => {
            return arguments(verb, &line[sentence.len() - rest.len()..]);
        }
        Ok((rest, verb)) => return arguments(verb, rest),
        Err(_) => {}
    }
    let is_a_result = answer_word(sentence).is_ok() || keyword(FOUND).parse(sentence).is_ok();
    if is_a_result || starts_a_cell(sentence) && rules(sentence).is_err() {
        return result.map(Command::Result).parse(sentence);
    }
    fail(no_command(line))
}

/// The line without its closing marks. But the last row of a shape keeps the gaps that make it as
/// long as the first.
fn without_full_stops(line: &str) -> &str {
    let sentence = line.trim_end_matches(FULL_STOPS);
    let last_word = sentence.rsplit([' ', '\t', ',']).next().unwrap_or_default();
    let Some(((first_row, _), (_, last_row))) =
        last_word.split_once('/').zip(last_word.rsplit_once('/'))
    else {
        return sentence;
    };
    let gaps = line[sentence.len()..]
        .bytes()
        .take_while(|&mark| mark == b'.');
    let wanted = first_row.len().saturating_sub(last_row.len());
    &line[..sentence.len() + gaps.count().min(wanted)]
}

fn arguments(verb: Verb, input: &str) -> Parsed<'_, Command> {
    let bare = |command| Ok((input, command));
    match verb {
        Verb::NewGame => {
            let tictactoe =
                any_keyword(&[TICTACTOE, "tic-tac-toe"]).map(|()| Command::NewTicTacToe);
            alt((tictactoe, rules.map(Command::NewGame))).parse(input)
        }
        Verb::Place => {
            let clear = keyword("clear").map(|()| Command::PlaceClear);
            let at_random = keyword("random").map(|()| Command::Place(Vec::new()));
            alt((clear, at_random, list(ship).map(Command::Place))).parse(input)
        }
        Verb::Fire => preceded(opt(keyword("at")), list1(cell))
            .map(Command::Fire)
            .parse(input),
        Verb::Go => Go::read.map(Command::Go).parse(input),
        Verb::Result => result.map(Command::Result).parse(input),
        Verb::Incoming => preceded(peek(cell), result)
            .map(Command::Incoming)
            .parse(input),
        Verb::GameOver => expect("win, loss or none", named)
            .map(Command::GameOver)
            .parse(input),
        Verb::Position => results(given_answer).map(Command::Position).parse(input),
        Verb::Board => opt(picture).map(Command::Board).parse(input),
        Verb::Undo => {
            let fire = keyword("fire").map(|()| Party::Opponent);
            let result = keyword("result").map(|()| Party::Engine);
            opt(alt((fire, result))).map(Command::Undo).parse(input)
        }
        Verb::HeatMap => map_of.map(Command::HeatMap).parse(input),
        Verb::Layouts if word(input).is_err() => bare(Command::Layouts(1)),
        Verb::Layouts => number("layouts", 1..=MOST_LAYOUTS)
            .map(|count| Command::Layouts(count as usize))
            .parse(input),
        Verb::CheckFleet => list(ship).map(Command::CheckFleet).parse(input),
        Verb::Restore => saved_game
            .map(|saved| Command::Restore(Box::new(saved)))
            .parse(input),
        Verb::Opponent => expect("a name", rest_of_line)
            .map(Command::Opponent)
            .parse(input),
        Verb::Reveal => list1(ship).map(Command::Reveal).parse(input),
        Verb::Prior => prior(input),
        Verb::Profile => profile(input),
        Verb::SetOption => Setting::read.map(Command::Set).parse(input),
        Verb::Rules if word(input).is_ok() && rules(input).is_ok() => {
            without_new_game(verb, input.trim())
        }
        Verb::Fleet if whole(fleet, input).is_ok() => {
            without_new_game(verb, &format!("{verb} {}", input.trim()))
        }
        Verb::Rules => bare(Command::Rules),
        Verb::Fleet => bare(Command::Fleet),
        Verb::Stop => bare(Command::Stop),
        Verb::History => bare(Command::History),
        Verb::State => bare(Command::State),
        Verb::Why => bare(Command::Why),
        Verb::Presets => bare(Command::Presets),
        Verb::Save => bare(Command::Save),
        Verb::Show => bare(Command::Show),
        Verb::Ubi => bare(Command::Ubi),
        Verb::IsReady => bare(Command::IsReady),
        Verb::Help => bare(Command::Help),
        Verb::Quit => bare(Command::Quit),
    }
}

fn result(input: &str) -> Parsed<'_, Volley<GivenAnswer>> {
    if has_volleys(input) {
        return volley(input, given_answer);
    }
    let (rest, cell) = if starts_a_cell(input) {
        terminated(cell, before_an_answer).map(Some).parse(input)?
    } else {
        (input, None)
    };
    let (rest, given) = given_answer(rest)?;
    let cells = cell.into_iter().collect();
    let answers = vec![given];
    Ok((rest, Volley { cells, answers }))
}

fn without_new_game<'a>(verb: Verb, rules: &str) -> Parsed<'a, Command> {
    fail(ParseError::RulesWithoutNewGame {
        verb: verb.name(),
        rules: rules.into(),
    })
}

fn map_of(input: &str) -> Parsed<'_, MapOf> {
    if word(input).is_err() {
        return Ok((input, MapOf::Fleet));
    }
    let length = preceded(keyword("length"), number("a ship's length", DECKS));
    let of_length = length.map(|length| MapOf::Length(length as usize));
    let of_heads = any_keyword(&["heads", "head"]).map(|()| MapOf::Heads);
    let either = alt((of_length, of_heads, ship_name.map(MapOf::Ship)));
    expect("length N, ship K or heads", either).parse(input)
}

fn prior(input: &str) -> Parsed<'_, Command> {
    // People type the option in this way too.
    if whole(named::<Prior>, input).is_ok() {
        let meant = Some(setting(&format!("{} {input}", OptionName::Prior), ""));
        return fail(ParseError::NoCommand {
            word: format!("{} {}", Verb::Prior, input.trim()),
            meant,
        });
    }
    let weight = || {
        expect(
            "a weight, such as 1 or 0.25",
            word.map_opt(|word| word.parse().ok()),
        )
    };
    let rows = |input| parts(input, &['/', ';'], || list1(weight()));
    let fleets = |input| parts(input, &[';'], || list1(ship));
    let of_cells = preceded(keyword("cells"), rows).map(Command::PriorOfCells);
    let of_fleets = preceded(any_keyword(&["fleets", "fleet"]), fleets).map(Command::PriorOfFleets);
    let add = preceded(keyword("add"), fleets).map(Command::PriorAdd);
    let off = keyword("off").map(|()| Command::PriorOff);
    expect(
        "cells, fleets, add or off",
        alt((of_cells, of_fleets, add, off)),
    )
    .parse(input)
}

/// Reads the rest of the line as parts, with one of the `marks` between them.
fn parts<'a, T, P: Reads<'a, T>>(
    input: &'a str,
    marks: &[char],
    part: impl Fn() -> P,
) -> Parsed<'a, Vec<T>> {
    let texts = input.split(marks).filter(|text| !text.trim().is_empty());
    let parts: Result<Vec<T>, _> = texts.map(|text| whole(part(), text)).collect();
    Ok(("", parts.or_else(fail)?))
}

fn profile(input: &str) -> Parsed<'_, Command> {
    let with_path = |name| preceded(keyword(name), expect("a path", rest_of_line));
    let save = with_path("save").map(Command::ProfileSave);
    let load = with_path("load").map(Command::ProfileLoad);
    let off = keyword("off").map(|()| Command::ProfileOff);
    expect("save, load or off", alt((save, load, off))).parse(input)
}

/// Subcommands that people type at the engine by mistake.
const TOOLS: [&str; 9] = [
    "play", "gui", "advise", "match", "report", "replay", "review", "simulate", "bench",
];

/// People's own words for a command, and those of other protocols.
const SYNONYMS: [(Verb, &str); 15] = [
    (Verb::NewGame, "new start restart reset begin ucinewgame"),
    (Verb::Presets, "preset variants variant modes"),
    (Verb::Place, "put deploy ship add random shuffle"),
    (Verb::Fleet, "ships"),
    (Verb::Fire, "shoot shot attack strike bomb guess target f"),
    (
        Verb::Go,
        "hint best bestshot bestmove genmove suggest advice next move think search analyse analyze",
    ),
    (Verb::History, "moves shots results log"),
    (Verb::Undo, "back takeback revert oops u"),
    (Verb::HeatMap, "heat map odds chances probability eval"),
    (Verb::Show, "print display draw boards grid view d"),
    (Verb::State, "status turn score winner"),
    (Verb::Restore, "load resume open"),
    (Verb::Ubi, "uci version options about"),
    (Verb::Help, "? commands man usage --help"),
    (Verb::Quit, "exit q bye close leave end"),
];
const WORDS_FOR_LEVEL: [&str; 3] = ["difficulty", "strength", "skill"];
const WORDS_FOR_SETOPTION: [&str; 2] = ["set", "option"];

/// The refusal of `line`, with the command that it comes closest to in meaning, or else in
/// spelling.
fn no_command(line: &str) -> ParseError {
    let (rest, first) = label.or(word).parse(line).unwrap_or(("", line.trim()));
    let typed = first.to_lowercase();
    if TOOLS.contains(&typed.as_str()) {
        return ParseError::Tool(typed);
    }
    let by_spelling = || meaning(&nearest(first, &known_words())?.to_lowercase(), rest);
    let by_size = || known_rules(line).is_ok_and(|(rest, _)| rest.len() < line.len());
    let meant = meaning(&typed, rest)
        .or_else(|| by_size().then(|| format!("{} {}", Verb::NewGame, line.trim())))
        .or_else(by_spelling);
    ParseError::NoCommand {
        word: first.into(),
        meant,
    }
}

/// The command that a line means, if its `first` word is a known word. `first` is in lower case.
fn meaning(first: &str, rest: &str) -> Option<String> {
    let with_rest = |start: &str| format!("{start} {}", rest.trim()).trim_end().to_owned();
    if Verb::from_name(first).is_some() || AnswerWord::from_name(first).is_some() {
        return Some(with_rest(first));
    }
    let has_the_initial = |answer: &&str| first.len() == 1 && answer.starts_with(first);
    if let Some(answer) = AnswerWord::names().into_iter().find(has_the_initial) {
        return Some(with_rest(answer));
    }
    if WORDS_FOR_SETOPTION.contains(&first) {
        return Some(setting(rest, "X"));
    }
    let for_level = WORDS_FOR_LEVEL
        .contains(&first)
        .then_some(OptionName::Level);
    if let Some(option) = OptionName::from_name(first).or(for_level) {
        return Some(setting(&with_rest(option.name()), option.name()));
    }
    if rule_words().contains(&first) {
        return Some(with_rest(&format!("{} {first}", Verb::NewGame)));
    }
    let has_it = |(_, words): &&(Verb, &str)| words.split(' ').any(|word| word == first);
    let (verb, _) = SYNONYMS.iter().find(has_it)?;
    Some(with_rest(verb.name()))
}

/// The `setoption` with these `arguments`, or if they cannot be read, its form for the option
/// `name`.
fn setting(arguments: &str, name: &str) -> String {
    match whole(Setting::read, arguments) {
        Ok(setting) => format!("{} {setting}", Verb::SetOption),
        Err(_) => format!("{} name {name} value Y", Verb::SetOption),
    }
}

/// The words that a mistyped word is compared with. Of equally near words the first is taken, so
/// the commands come first.
fn known_words() -> Vec<&'static str> {
    let lists = [
        Verb::names(),
        AnswerWord::names(),
        OptionName::names(),
        rule_words(),
    ];
    lists.concat()
}
