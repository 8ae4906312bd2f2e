//! The options: their names, their values, what the handshake says of each, and what setting one
//! does.

use std::fmt;
use std::ops::RangeInclusive;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::parse::ParseError;
use super::parse::tokens::{Parsed, choice, expect, fail, keyword, label, number, yes_or_no};
use crate::engine::player::{Engine, Error, Limit, Options};
use crate::engine::rules::Notation;
use crate::engine::strategy::{FleetStyle, Prior, TOP_LEVEL};
use crate::engine::text::{Named, named_enum};

const LEVELS: RangeInclusive<u64> = 1..=TOP_LEVEL as u64;
const THREADS: RangeInclusive<u64> = 1..=1 << 16;
const NO_SEED: &str = "random";

named_enum! {
    pub(crate) enum OptionName {
        Level = "Level",
        Seed = "Seed",
        Threads = "Threads",
        Placement = "Placement",
        Prior = "Prior",
        Notation = "Notation",
        Verbose = "Verbose",
    }
}

/// A new value for an option. `{}` prints it as the arguments of `setoption`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    Level(u8),
    /// The seed. `None` asks the host for one.
    Seed(Option<u64>),
    Threads(usize),
    Placement(FleetStyle),
    Prior(Prior),
    Notation(Notation),
    Verbose(bool),
}

/// The options that change how replies are written, and never how the engine plays.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OutputOptions {
    pub notation: Notation,
    pub verbose: bool,
}

impl OutputOptions {
    /// Whether a `go` with this `limit` reports its progress. The lines of a plain `go` never depend on the clock.
    pub fn reports_progress_of(self, limit: Limit) -> bool {
        self.verbose && limit != Limit::Default
    }
}

impl OptionName {
    /// The option's type, default and values, as the handshake lists them.
    pub(super) fn details(self) -> String {
        let options = Options::default();
        let output = OutputOptions::default();
        match self {
            OptionName::Level => integer_details(options.level, LEVELS),
            OptionName::Seed => format!("type text default {NO_SEED}"),
            OptionName::Threads => integer_details(options.threads, THREADS),
            OptionName::Placement => choice_details(options.fleet_style),
            OptionName::Prior => choice_details(options.prior),
            OptionName::Notation => choice_details(output.notation),
            OptionName::Verbose => format!("type bool default {}", output.verbose),
        }
    }

    fn read_value(self, input: &str) -> Parsed<'_, Setting> {
        let name = self.name();
        match self {
            OptionName::Level => number(name, LEVELS)
                .map(|level| Setting::Level(level as u8))
                .parse(input),
            OptionName::Seed => {
                let none = keyword(NO_SEED).map(|()| None);
                let some = number(name, 0..=u64::MAX).map(Some);
                alt((none, some)).map(Setting::Seed).parse(input)
            }
            OptionName::Threads => number(name, THREADS)
                .map(|threads| Setting::Threads(threads as usize))
                .parse(input),
            OptionName::Placement => choice(name).map(Setting::Placement).parse(input),
            OptionName::Prior => choice(name).map(Setting::Prior).parse(input),
            OptionName::Notation => choice(name).map(Setting::Notation).parse(input),
            OptionName::Verbose => alt((yes_or_no, choice(name)))
                .map(Setting::Verbose)
                .parse(input),
        }
    }
}

fn integer_details(default: impl fmt::Display, range: RangeInclusive<u64>) -> String {
    format!(
        "type int default {default} min {} max {}",
        range.start(),
        range.end()
    )
}

fn choice_details<T: Named>(default: T) -> String {
    format!(
        "type choice default {} var {}",
        default.name(),
        T::names().join(" var ")
    )
}

impl Setting {
    /// Reads the arguments of `setoption`. The words `name` and `value` may be left out.
    pub(super) fn read(input: &str) -> Parsed<'_, Setting> {
        let (rest, _) = opt(keyword("name")).parse(input)?;
        let (rest, name) = expect("an option's name", label).parse(rest)?;
        let Some(option) = OptionName::from_name(name) else {
            return fail(ParseError::NoSuch {
                kind: "option",
                word: name.into(),
                known: OptionName::names(),
            });
        };
        let (rest, _) = opt(keyword("value")).parse(rest)?;
        option.read_value(rest)
    }

    pub(super) fn apply(
        self,
        engine: &mut Engine,
        output: &mut OutputOptions,
    ) -> Result<(), Error> {
        match self {
            Setting::Level(level) => engine.set_level(level)?,
            Setting::Seed(Some(seed)) => engine.set_seed(seed),
            Setting::Seed(None) => engine.forget_seed(),
            Setting::Threads(threads) => engine.set_threads(threads),
            Setting::Placement(style) => engine.set_fleet_style(style),
            Setting::Prior(prior) => engine.set_prior(prior),
            Setting::Notation(notation) => output.notation = notation,
            Setting::Verbose(verbose) => output.verbose = verbose,
        }
        Ok(())
    }

    pub fn option(&self) -> OptionName {
        self.parts().0
    }

    fn parts(&self) -> (OptionName, &dyn fmt::Display) {
        match self {
            Setting::Level(level) => (OptionName::Level, level),
            Setting::Seed(Some(seed)) => (OptionName::Seed, seed),
            Setting::Seed(None) => (OptionName::Seed, &NO_SEED),
            Setting::Threads(threads) => (OptionName::Threads, threads),
            Setting::Placement(style) => (OptionName::Placement, style),
            Setting::Prior(prior) => (OptionName::Prior, prior),
            Setting::Notation(notation) => (OptionName::Notation, notation),
            Setting::Verbose(verbose) => (OptionName::Verbose, verbose),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, value) = self.parts();
        write!(f, "name {} value {value}", self.option())
    }
}

impl Named for bool {
    const ALL: &'static [bool] = &[true, false];

    fn name(self) -> &'static str {
        if self { "true" } else { "false" }
    }
}
