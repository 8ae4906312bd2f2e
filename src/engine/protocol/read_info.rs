//! What a client makes of an engine's `info` lines, as far as it has a use for them.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;

use super::board_fact::BoardFact;
use super::info::Info;
use super::parse::answers::answer;
use super::parse::cells::cell;
use super::parse::ships::ship;
use super::parse::tokens::{
    Parsed, Reads, keyword, list, named, number, rest_of_line, start, word,
};
use super::parse::volleys::volleys;
use crate::engine::player::{Flaw, SearchProgress};
use crate::engine::strategy::Lookahead;

impl Info {
    /// `None` for a final line. An `info` line of an unknown kind is plain text.
    pub fn read(line: &str) -> Option<Info> {
        let (text, ()) = keyword("info").parse(line).ok()?;
        let known = alt((
            field("name", rest_of_line.map(Info::Name)),
            field(
                "commands",
                many0(word.map(str::to_lowercase)).map(Info::Commands),
            ),
            keyword("readahead").map(|()| Info::ReadAhead),
            field("option", option),
            field("row", row),
            field("candidate", candidate),
            field("progress", progress),
            field("choice", answer.map(Info::Choice)),
            field("flaw", (named, list(ship)))
                .map(|(kind, ships)| Info::Flaw(Flaw { kind, ships })),
            (named, board_fact).map(|(owner, fact)| Info::Board(owner, fact)),
        ));
        match start(known, text) {
            Ok((_, info)) => Some(info),
            Err(_) => Some(Info::Text(text.strip_prefix(' ').unwrap_or(text).into())),
        }
    }
}

fn option(input: &str) -> Parsed<'_, Info> {
    let (rest, name) = field("name", word.map(str::to_owned)).parse(input)?;
    let (rest, details) = rest_of_line(rest)?;
    Ok((rest, Info::Option { name, details }))
}

fn row(input: &str) -> Parsed<'_, Info> {
    let (rest, row) = number("row", 0..=u8::MAX.into()).parse(input)?;
    let (rest, chances) = many0(decimal).parse(rest)?;
    Ok((rest, Info::Row(row as usize, chances)))
}

fn candidate(input: &str) -> Parsed<'_, Info> {
    let (rest, cell) = cell(input)?;
    let (rest, chance) = field("chance", decimal).parse(rest)?;
    let (rest, left) = opt(field("left", decimal)).parse(rest)?;
    let (rest, basis) = opt(field("basis", named)).parse(rest)?;
    Ok((
        rest,
        Info::Candidate {
            cell,
            chance,
            left,
            basis,
        },
    ))
}

fn progress(input: &str) -> Parsed<'_, Info> {
    let (rest, millis) = field("time", count).parse(input)?;
    let depth = word.map_opt(|word| word.parse().ok());
    let parts = (
        field("depth", depth),
        field("left", decimal),
        field("best", cell),
    );
    let (rest, lookahead) =
        opt(parts.map(|(depth, left, best)| Lookahead { depth, best, left })).parse(rest)?;
    let time = Duration::from_millis(millis as u64);
    Ok((rest, Info::Progress(SearchProgress { time, lookahead })))
}

fn board_fact(input: &str) -> Parsed<'_, BoardFact> {
    let afloat = (named, list(count));
    alt((
        field("shots", |input| volleys(input, answer)).map(BoardFact::Shots),
        (named, list(cell)).map(|(kind, cells)| BoardFact::Cells(kind, cells)),
        field("sunk", list(ship)).map(BoardFact::Sunk),
        field("afloat", afloat).map(|(certainty, lengths)| BoardFact::Afloat(certainty, lengths)),
        field("decks", count).map(BoardFact::Decks),
    ))
    .parse(input)
}

/// A value after the word that names it.
pub(super) fn field<'a, T>(name: &'static str, value: impl Reads<'a, T>) -> impl Reads<'a, T> {
    preceded(keyword(name), value)
}

pub(super) fn decimal(input: &str) -> Parsed<'_, f64> {
    let finite = |word: &str| word.parse().ok().filter(|value: &f64| value.is_finite());
    word.map_opt(finite).parse(input)
}

pub(super) fn count(input: &str) -> Parsed<'_, usize> {
    word.map_opt(|word| word.parse().ok()).parse(input)
}
