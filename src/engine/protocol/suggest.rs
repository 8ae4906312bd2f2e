//! What someone meant by a line that starts with no command.

use nom::Parser;

use super::options::{OptionName, Setting};
use super::parse::ParseError;
use super::parse::rules::{known_rules, rule_words};
use super::parse::spelling::nearest;
use super::parse::tokens::{label, whole, word};
use super::verb::Verb;
use crate::engine::player::AnswerWord;
use crate::engine::text::Named;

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

/// The refusal of `line`, with the command that it comes closest to in meaning, or else in spelling.
pub(super) fn no_command(line: &str) -> ParseError {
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

/// The command that a line means, if its `first` word is a known one. That is in lower case.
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

/// The `setoption` with these `arguments`, or if they cannot be read, its form for the option `name`.
fn setting(arguments: &str, name: &str) -> String {
    match whole(Setting::read, arguments) {
        Ok(setting) => format!("{} {setting}", Verb::SetOption),
        Err(_) => format!("{} name {name} value Y", Verb::SetOption),
    }
}

/// Of equally near ones the first is taken, so the commands come first.
fn known_words() -> Vec<&'static str> {
    let lists = [
        Verb::names(),
        AnswerWord::names(),
        OptionName::names(),
        rule_words(),
    ];
    lists.concat()
}
