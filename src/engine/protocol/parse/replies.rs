//! The other direction: what a client makes of an engine's lines. Trailing fields that it does
//! not know are skipped.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, rest};
use nom::multi::many0;
use nom::sequence::preceded;

use super::terms::{answer, cell, rules, ship, shot};
use super::tokens::{
    Fault, Parsed, expect, keyword, list, named, number, refuse, rest_of_line, settle,
    whole_number, word,
};
use crate::engine::player::ErrorCode;
use crate::engine::protocol::reply::OUTCOMES;
use crate::engine::protocol::{Info, Reply};
use crate::engine::text::quote;

pub(crate) fn reply(line: &str) -> Result<Reply, Fault> {
    settle(any_reply(line))
}

fn any_reply(line: &str) -> Parsed<'_, Reply> {
    let (after, first) = expect("a reply", word).parse(line)?;
    match first.to_ascii_lowercase().as_str() {
        "ok" => opt(named(&OUTCOMES)).map(Reply::Ok).parse(after),
        "bestshot" => (cell, opt(named(&OUTCOMES)))
            .map(|(cell, outcome)| Reply::BestShot(cell, outcome))
            .parse(after),
        "miss" | "hit" | "sunk" => answer.map(Reply::Answer).parse(line),
        "fleet" => list(ship).map(Reply::Fleet).parse(after),
        "history" => list(shot).map(Reply::History).parse(after),
        "rules" => alt((
            keyword("tictactoe").map(|()| Reply::RulesTicTacToe),
            rules.map(Reply::Rules),
        ))
        .parse(after),
        "heatmap" => heat_map(after),
        "ubiok" => number("the protocol's version", 1..=u32::MAX.into())
            .map(|version| Reply::UbiOk(version as u32))
            .parse(after),
        "readyok" => Ok((after, Reply::ReadyOk)),
        "bye" => Ok((after, Reply::Bye)),
        "error" => (opt(word), rest)
            .map(|(code, message)| Reply::Error {
                code: code.unwrap_or_default().to_lowercase(),
                message: message.trim().into(),
            })
            .parse(after),
        _ => refuse(ErrorCode::Unknown, format!("{} is no reply", quote(first))),
    }
}

fn decimal(input: &str) -> Parsed<'_, f64> {
    word.map_opt(|word| word.parse().ok().filter(|value: &f64| value.is_finite()))
        .parse(input)
}

fn heat_map(input: &str) -> Parsed<'_, Reply> {
    let digits = word.map_opt(|word| whole_number(word).map(|_| word.to_owned()));
    let exact = preceded((keyword("exact"), keyword("layouts")), digits)
        .map(|layouts| Reply::ExactHeatMap { layouts });
    let figures = (
        preceded(keyword("samples"), number("samples", 0..=u64::MAX)),
        preceded(keyword("error"), decimal),
    );
    let sampled = preceded(keyword("sampled"), figures)
        .map(|(samples, error)| Reply::SampledHeatMap { samples, error });
    expect(
        "exact layouts N or sampled samples N error E",
        alt((exact, sampled)),
    )
    .parse(input)
}

/// `None` for a final line. An `info` line of an unknown kind is plain text.
pub(crate) fn info(line: &str) -> Option<Info> {
    let (text, ()) = keyword("info").parse(line).ok()?;
    let name = preceded(keyword("name"), rest_of_line).map(Info::Name);
    let commands =
        preceded(keyword("commands"), many0(word.map(str::to_lowercase))).map(Info::Commands);
    let option = preceded((keyword("option"), keyword("name")), (word, rest_of_line)).map(
        |(name, details)| Info::Option {
            name: name.into(),
            details,
        },
    );
    let row = preceded(
        keyword("row"),
        (number("row", 0..=u8::MAX.into()), many0(decimal)),
    )
    .map(|(row, chances)| Info::Row(row as usize, chances));
    let figures = (
        cell,
        preceded(keyword("chance"), decimal),
        opt(preceded(keyword("left"), decimal)),
    );
    let candidate = preceded(keyword("candidate"), figures)
        .map(|(cell, chance, left)| Info::Candidate { cell, chance, left });
    let known = settle(alt((name, commands, option, row, candidate)).parse(text));
    Some(known.unwrap_or_else(|_| Info::Text(text.strip_prefix(' ').unwrap_or(text).into())))
}
