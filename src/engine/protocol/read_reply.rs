//! What a client makes of an engine's final lines. Trailing fields that it does not know are
//! skipped.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, verify};
use nom::multi::many0;
use nom::sequence::preceded;
use thiserror::Error;

use super::parse::ParseError;
use super::parse::cells::cell;
use super::parse::rules::{TICTACTOE, known_rules};
use super::parse::terms::{answer, results, ship};
use super::parse::tokens::{
    Parsed, Reads, comma, expect, keyword, list, list1, named, number, rest_of_line, start,
    whole_number, word,
};
use super::reply::{Info, Reply};
use crate::engine::text::{named_enum, quote};

named_enum! {
    /// The first word of a final line that a client has a use for.
    enum ReplyWord {
        Ok = "ok",
        BestShot = "bestshot",
        Miss = "miss",
        Hit = "hit",
        Sunk = "sunk",
        Volley = "volley",
        Fleet = "fleet",
        History = "history",
        Board = "board",
        Rules = "rules",
        HeatMap = "heatmap",
        UbiOk = "ubiok",
        ReadyOk = "readyok",
        Bye = "bye",
        Error = "error",
    }
}

/// Why a final line cannot be read.
#[derive(Clone, Debug, PartialEq, Error)]
pub(crate) enum ReplyError {
    #[error("{} is no reply", quote(.0))]
    Unknown(String),
    /// The ships after `fleet` cannot be read.
    #[error(transparent)]
    Fleet(ParseError),
    /// The cell after `bestshot` cannot be read.
    #[error(transparent)]
    BestShot(ParseError),
    #[error(transparent)]
    Other(ParseError),
}

impl FromStr for Reply {
    type Err = ReplyError;

    fn from_str(line: &str) -> Result<Reply, ReplyError> {
        let Ok((rest, first)) = named(line) else {
            let (_, first) = start(expect("a reply", word), line).map_err(ReplyError::Other)?;
            return Err(ReplyError::Unknown(first.into()));
        };
        let (_, reply) =
            start(|rest| fields(first, line, rest), rest).map_err(|cause| match first {
                ReplyWord::Fleet => ReplyError::Fleet(cause),
                ReplyWord::BestShot => ReplyError::BestShot(cause),
                _ => ReplyError::Other(cause),
            })?;
        Ok(reply)
    }
}

/// Reads the fields of a reply. `rest` is what follows the `first` word of `line`.
fn fields<'a>(first: ReplyWord, line: &'a str, rest: &'a str) -> Parsed<'a, Reply> {
    match first {
        ReplyWord::Ok => opt(named).map(Reply::Ok).parse(rest),
        ReplyWord::BestShot => best_shots(rest),
        ReplyWord::Volley => list1(answer).map(Reply::Answers).parse(rest),
        ReplyWord::Miss | ReplyWord::Hit | ReplyWord::Sunk => answer
            .map(|answer| Reply::Answers(vec![answer]))
            .parse(line),
        ReplyWord::Fleet => list(ship).map(Reply::Fleet).parse(rest),
        ReplyWord::History => results(answer).map(Reply::History).parse(rest),
        ReplyWord::Board => {
            let picture = word.map_opt(|word| word.parse().ok());
            expect("a picture", picture).map(Reply::Board).parse(rest)
        }
        ReplyWord::Rules => {
            let tictactoe = keyword(TICTACTOE).map(|()| Reply::RulesTicTacToe);
            alt((tictactoe, known_rules.map(Reply::Rules))).parse(rest)
        }
        ReplyWord::HeatMap => heat_map(rest),
        ReplyWord::UbiOk => {
            let (rest, version) =
                number("the protocol's version", 1..=u32::MAX.into()).parse(rest)?;
            Ok((rest, Reply::UbiOk(version as u32)))
        }
        ReplyWord::ReadyOk => Ok((rest, Reply::ReadyOk)),
        ReplyWord::Bye => Ok((rest, Reply::Bye)),
        ReplyWord::Error => {
            let (rest, code) = opt(named).parse(rest)?;
            let message = rest.trim().into();
            Ok(("", Reply::Refusal { code, message }))
        }
    }
}

fn best_shots(input: &str) -> Parsed<'_, Reply> {
    let (mut rest, first) = cell(input)?;
    let mut cells = vec![first];
    // Whatever else follows a comma is a trailing field.
    while let Ok((after, next)) = preceded(comma, cell).parse(rest) {
        cells.push(next);
        rest = after;
    }
    let (rest, outcome) = opt(named).parse(rest)?;
    Ok((rest, Reply::BestShot(cells, outcome)))
}

fn heat_map(input: &str) -> Parsed<'_, Reply> {
    let digits = verify(word, |word| whole_number(word).is_some());
    let exact = field("layouts", digits).map(|layouts| Reply::ExactHeatMap {
        layouts: layouts.into(),
    });
    let samples = field("samples", number("samples", 0..=u64::MAX));
    let sampled = (samples, field("error", decimal))
        .map(|(samples, error)| Reply::SampledHeatMap { samples, error });
    let either = alt((field("exact", exact), field("sampled", sampled)));
    expect("exact layouts N or sampled samples N error E", either).parse(input)
}

impl Info {
    /// Reads an `info` line. `None` for a final line. An `info` line of a kind that is not read
    /// here is plain text.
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
fn field<'a, T>(name: &'static str, value: impl Reads<'a, T>) -> impl Reads<'a, T> {
    preceded(keyword(name), value)
}

fn decimal(input: &str) -> Parsed<'_, f64> {
    let finite = |word: &str| word.parse().ok().filter(|value: &f64| value.is_finite());
    word.map_opt(finite).parse(input)
}
