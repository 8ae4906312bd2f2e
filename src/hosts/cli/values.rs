//! Readers for the values of flags.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::engine::player::Engine;
use crate::engine::protocol::parse;
use crate::engine::rules::Rules;
use crate::engine::strategy::TOP_LEVEL;
use crate::engine::text::Named;
use crate::games::record::{Pairing, RepeatPenalty};
use crate::hosts::failure::AnyError;
use crate::hosts::referee::Shard;

/// A preset or the keywords of `newgame`, whose fleet fits the board.
pub(super) fn rules(text: &str) -> Result<Rules, AnyError> {
    let rules = parse::rules(text)?;
    Engine::new().new_game(rules)?;
    Ok(rules)
}

pub(super) fn level() -> impl TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(1..=i64::from(TOP_LEVEL))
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
    const EXPECTED: &str = "expected I/N with I from 1 to N, such as 2/8";
    let (number, count) = text.split_once('/').ok_or(EXPECTED)?;
    let number = number.trim().parse().map_err(|_| EXPECTED)?;
    let count = count.trim().parse().map_err(|_| EXPECTED)?;
    if (1..=count).contains(&number) {
        Ok(Shard { number, count })
    } else {
        Err(EXPECTED)
    }
}

impl ValueEnum for RepeatPenalty {
    fn value_variants<'a>() -> &'a [RepeatPenalty] {
        RepeatPenalty::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            RepeatPenalty::Forfeit => "The game",
            RepeatPenalty::Waste => "The shot; three such moves in a row lose the game",
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}

impl ValueEnum for Pairing {
    fn value_variants<'a>() -> &'a [Pairing] {
        Pairing::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Pairing::RoundRobin => "Each engine against each other",
            Pairing::Gauntlet => "The first engine against each other",
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}
