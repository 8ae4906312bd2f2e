//! What a client makes of an engine's final lines. Trailing fields that it does not know are skipped.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, verify};
use nom::sequence::preceded;
use thiserror::Error;

use super::parse::ParseError;
use super::parse::answers::{answer, shot};
use super::parse::cells::cell;
use super::parse::rules::{TICTACTOE, known_rules};
use super::parse::ships::ship;
use super::parse::tokens::{
    Parsed, comma, expect, keyword, list, list1, named, number, start, whole_number, word,
};
use super::parse::volleys::{has_volleys, volleys};
use super::read_info::{count, decimal, field};
use super::reply::{EITHER, NO_REASON, Reply};
use super::saved_game::saved_game;
use crate::engine::player::{Explanation, Status};
use crate::engine::text::{named_enum, quote};

named_enum! {
    /// The first word of a final line.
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
        State = "state",
        Why = "why",
        CheckFleet = "checkfleet",
        Save = "save",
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
    /// The ships after `fleet`.
    #[error(transparent)]
    Fleet(ParseError),
    /// The cell after `bestshot`.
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

/// `rest` is what follows the `first` word of `line`.
fn fields<'a>(first: ReplyWord, line: &'a str, rest: &'a str) -> Parsed<'a, Reply> {
    match first {
        ReplyWord::Ok => opt(named).map(Reply::Ok).parse(rest),
        ReplyWord::BestShot => best_shots(rest),
        ReplyWord::Volley => list1(answer).map(Reply::Volley).parse(rest),
        ReplyWord::Miss | ReplyWord::Hit | ReplyWord::Sunk => answer.map(Reply::Answer).parse(line),
        ReplyWord::Fleet => list(ship).map(Reply::Fleet).parse(rest),
        ReplyWord::History if has_volleys(rest) => {
            let (rest, volleys) = volleys(rest, answer)?;
            Ok((rest, Reply::VolleyHistory(volleys)))
        }
        ReplyWord::History => list(shot).map(Reply::History).parse(rest),
        ReplyWord::Board => {
            let picture = word.map_opt(|word| word.parse().ok());
            expect("a picture", picture).map(Reply::Board).parse(rest)
        }
        ReplyWord::Rules => {
            let tictactoe = keyword(TICTACTOE).map(|()| Reply::RulesTicTacToe);
            alt((tictactoe, known_rules.map(Reply::Rules))).parse(rest)
        }
        ReplyWord::HeatMap => heat_map(rest),
        ReplyWord::State => status.map(Reply::State).parse(rest),
        ReplyWord::Why => explanation.map(Reply::Why).parse(rest),
        ReplyWord::CheckFleet => expect("a verdict", named)
            .map(Reply::CheckFleet)
            .parse(rest),
        ReplyWord::Save => saved_game
            .map(|saved| Reply::Save(Box::new(saved)))
            .parse(rest),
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
    if cells.len() > 1 {
        return Ok((rest, Reply::BestVolley(cells)));
    }
    let (rest, outcome) = opt(named).parse(rest)?;
    Ok((rest, Reply::BestShot(first, outcome)))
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

fn status(input: &str) -> Parsed<'_, Status> {
    let shooter = alt((keyword(EITHER).map(|()| None), named.map(Some)));
    let playing = (
        field("turn", shooter),
        field("shots", count),
        field("call", count),
    )
        .map(|(turn, shots, call)| Status::Playing { turn, shots, call });
    let over = field("winner", named).map(|winner| Status::Over { winner });
    expect("turn or winner", alt((playing, over))).parse(input)
}

fn explanation(input: &str) -> Parsed<'_, Option<Explanation>> {
    let parts = (
        named,
        opt(field("number", count)),
        field("cells", list(cell)),
    );
    let some = parts.map(|(reason, number, cells)| Some(Explanation::new(reason, number, &cells)));
    expect("a reason", alt((keyword(NO_REASON).map(|()| None), some))).parse(input)
}
