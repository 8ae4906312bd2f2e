//! What a client makes of an engine's `info` lines, as far as it has a use for them.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;

use super::info::Info;
use super::parse::cells::cell;
use super::parse::tokens::{Parsed, Reads, keyword, named, number, rest_of_line, start, word};

impl Info {
    /// `None` for a final line. An `info` line of any other kind is plain text.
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

/// A value after the word that names it.
pub(super) fn field<'a, T>(name: &'static str, value: impl Reads<'a, T>) -> impl Reads<'a, T> {
    preceded(keyword(name), value)
}

pub(super) fn decimal(input: &str) -> Parsed<'_, f64> {
    let finite = |word: &str| word.parse().ok().filter(|value: &f64| value.is_finite());
    word.map_opt(finite).parse(input)
}
