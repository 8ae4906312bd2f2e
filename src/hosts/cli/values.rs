//! Readers for the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::player::Engine;
use crate::engine::protocol::parse;
use crate::engine::rules::Rules;
use crate::engine::text::Named;
use crate::hosts::referee::setup::Shard;

/// A preset or the keywords of `newgame`, whose fleet fits the board.
pub(super) fn rules(text: &str) -> Result<Rules, String> {
    let rules = parse::rules(text).map_err(|fault| fault.to_string())?;
    Engine::new()
        .new_game(rules)
        .map(|()| rules)
        .map_err(|error| error.to_string())
}

pub(super) fn level() -> impl TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(1..=i64::from(crate::engine::strategy::TOP_LEVEL))
}

pub(super) fn at_least_one() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=1_000_000_000)
}

/// The word for one of the values of `T`.
pub(super) fn one_of<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|word| T::from_name(&word).ok_or("no such value"))
}

/// Up to a day.
pub(super) fn millis() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(0..=86_400_000)
}

pub(super) fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(number, count)| number.trim().parse().ok().zip(count.trim().parse().ok()));
    numbers
        .filter(|&(number, count)| 1 <= number && number <= count)
        .map(|(number, count)| Shard { number, count })
        .ok_or("expected I/N with I from 1 to N, such as 2/8")
}
