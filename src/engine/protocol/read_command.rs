//! Reads a command, as a program writes it or as a person does.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, peek};
use nom::sequence::{preceded, terminated};

use super::command::{Command, MapOf};
use super::go::Go;
use super::options::Setting;
use super::parse::ParseError;
use super::parse::answers::{answer_word, before_an_answer, given_answer, ship_name};
use super::parse::cells::{cell, starts_a_cell};
use super::parse::rules::{TICTACTOE, lengths, rules};
use super::parse::ships::{LENGTHS, ship};
use super::parse::texts::picture;
use super::parse::tokens::{
    Parsed, any_keyword, expect, fail, in_two_words, keyword, list, list1, named, number,
    rest_of_line, whole, word,
};
use super::parse::volleys::{FOUND, has_volleys, results, volley};
use super::saved_game::saved_game;
use super::suggest::no_command;
use super::verb::Verb;
use crate::engine::player::{GivenAnswer, Party};
use crate::engine::rules::Volley;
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
    let sentence = line.trim_end().trim_end_matches(FULL_STOPS);
    match alt((named, in_two_words)).parse(sentence) {
        // Such a mark may be part of a name, a path or a picture.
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
        Verb::Profile => profile(input),
        Verb::SetOption => Setting::read.map(Command::Set).parse(input),
        Verb::Rules if word(input).is_ok() && rules(input).is_ok() => {
            without_new_game(verb, input.trim())
        }
        Verb::Fleet if whole(lengths, input).is_ok() => {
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
    let length = preceded(keyword("length"), number("a ship's length", LENGTHS));
    let of_length = length.map(|length| MapOf::Length(length as usize));
    let either = alt((of_length, ship_name.map(MapOf::Ship)));
    expect("length N or ship K", either).parse(input)
}

fn profile(input: &str) -> Parsed<'_, Command> {
    let with_path = |name| preceded(keyword(name), expect("a path", rest_of_line));
    let save = with_path("save").map(Command::ProfileSave);
    let load = with_path("load").map(Command::ProfileLoad);
    let off = keyword("off").map(|()| Command::ProfileOff);
    expect("save, load or off", alt((save, load, off))).parse(input)
}
