//! Flags that several subcommands share, and readers for their values.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::interrupt;
use crate::engine::player::Engine;
use crate::engine::protocol::parse;
use crate::engine::rules::Rules;
use crate::engine::strategy::TOP_LEVEL;
use crate::engine::text::Named;
use crate::games::client::EngineSpec;
use crate::games::language::{Dialect, Language};
use crate::games::record::{Pairing, RepeatPenalty, Setup};
use crate::hosts::failure::{AnyError, Failure};
use crate::hosts::files::Log;
use crate::hosts::referee::{Conditions, Fleets, Shard};
use crate::hosts::terminal::{Prompt, locale_language};

/// Reads a preset or the keywords of `newgame`. The fleet must fit the board.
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

/// Reads the word for one of the values of `T`.
pub(super) fn one_of<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|word| T::from_name(&word).ok_or("no such value"))
}

/// Reads a number of milliseconds, up to a day.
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

#[derive(Args)]
pub(super) struct LanguageFlag {
    /// The language [default: from LANGUAGE or the locale]
    #[arg(long, ignore_case = true, value_parser = one_of::<Language>())]
    pub lang: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Lettered {
    Rows,
    Columns,
}

#[derive(Args)]
pub(super) struct DialectFlags {
    #[command(flatten)]
    language: LanguageFlag,
    /// What the letter in B7 names [default: rows, but columns in Russian]
    #[arg(long, ignore_case = true)]
    letters: Option<Lettered>,
}

impl DialectFlags {
    pub fn dialect(&self) -> Dialect {
        let mut dialect = Dialect::from(self.language.lang.unwrap_or_else(locale_language));
        if let Some(lettered) = self.letters {
            dialect.letters_name_columns = lettered == Lettered::Columns;
        }
        dialect
    }

    /// Sets whether letters name the columns, unless `--letters` was given.
    pub fn prefer_letters(&mut self, name_columns: bool) {
        let lettered = if name_columns {
            Lettered::Columns
        } else {
            Lettered::Rows
        };
        self.letters.get_or_insert(lettered);
    }

    /// Runs `talk` with the person at the keyboard, and notes an interrupt if they leave with
    /// Ctrl-C.
    pub fn converse<T>(&self, talk: impl FnOnce(&mut Prompt) -> T) -> T {
        let mut prompt = Prompt::new(self.dialect());
        let outcome = talk(&mut prompt);
        if prompt.was_interrupted() {
            interrupt::note();
        }
        outcome
    }
}

pub(super) const DEFAULT_PATIENCE_MS: u64 = 10_000;

#[derive(Args)]
pub(super) struct ConditionFlags {
    /// A preset, or the keywords of `newgame`
    #[arg(long, default_value = "classic", value_parser = rules)]
    pub rules: Rules,
    /// Repeats a run of engines that have the option Seed
    #[arg(long)]
    pub seed: Option<u64>,
    /// The time for a move, sent with each `go`
    #[arg(long, value_name = "MS", value_parser = millis())]
    movetime: Option<u64>,
    /// The work for a move, sent with each `go`
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    nodes: Option<u64>,
    /// How far a move may overrun --movetime
    #[arg(long, value_name = "MS", default_value_t = 200, value_parser = millis())]
    margin: u64,
    /// The limit on a move when there is no --movetime
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_PATIENCE_MS, value_parser = millis())]
    timeout: u64,
    /// The limit on starting up, and on each reply before the first shot
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_PATIENCE_MS, value_parser = millis())]
    startup: u64,
    /// What a repeated shot loses
    #[arg(long, default_value = "forfeit", ignore_case = true)]
    repeat: RepeatPenalty,
    /// Append the whole dialogue, with the engines' standard error
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

impl ConditionFlags {
    /// The conditions for independent games, in which all the `engines` meet.
    pub fn for_engines(
        &self,
        engines: Vec<EngineSpec>,
        fleets: Fleets,
    ) -> Result<Conditions, Failure> {
        let setup = Setup {
            seed: self.seed,
            fleets: fleets.label(),
            repeat: self.repeat,
            movetime: self.movetime,
            nodes: self.nodes,
            ..Setup::among(engines)
        };
        let per_move = self
            .movetime
            .map_or(self.timeout, |millis| millis + self.margin);
        Ok(Conditions {
            rules: self.rules,
            setup,
            fleets,
            per_move: Duration::from_millis(per_move),
            startup: Duration::from_millis(self.startup),
            log: self.log.as_deref().map(Log::append_to).transpose()?,
        })
    }
}
