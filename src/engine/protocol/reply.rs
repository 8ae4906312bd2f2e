use std::fmt;

use crate::engine::rules::{Answer, Cell, Rules, Ship, Shot};
use crate::engine::tictactoe::Outcome;

/// The final line of a reply. `{}` prints cells as numbers, and `{:#}` as board names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reply {
    UbiOk(u32),
    ReadyOk,
    /// The outcome comes only at the end of a game of tic-tac-toe.
    Ok(Option<Outcome>),
    Rules(Rules),
    RulesTicTacToe,
    Fleet(Vec<Ship>),
    Answer(Answer),
    BestShot(Cell, Option<Outcome>),
    History(Vec<Shot>),
    /// The number of layouts is a decimal of any length.
    ExactHeatMap {
        layouts: String,
    },
    SampledHeatMap {
        samples: u64,
        error: f64,
    },
    Bye,
    Error {
        code: String,
        message: String,
    },
}

/// A line before the final one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Info {
    Name(String),
    Commands(Vec<String>),
    Option {
        name: String,
        details: String,
    },
    Row(usize, Vec<f64>),
    Candidate {
        cell: Cell,
        chance: f64,
        left: Option<f64>,
    },
    Text(String),
}

pub(super) const OUTCOMES: [(&str, Outcome); 3] = [
    ("win", Outcome::Win),
    ("loss", Outcome::Loss),
    ("draw", Outcome::Draw),
];

/// Passes the formatter on, and with it the notation.
fn list<T: fmt::Display>(f: &mut fmt::Formatter<'_>, keyword: &str, items: &[T]) -> fmt::Result {
    f.write_str(keyword)?;
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index == 0 { " " } else { ", " })?;
        item.fmt(f)?;
    }
    Ok(())
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::UbiOk(version) => write!(f, "ubiok {version}"),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Ok(_) => f.write_str("ok"),
            Reply::Rules(rules) => write!(f, "rules {rules}"),
            Reply::RulesTicTacToe => f.write_str("rules tictactoe"),
            Reply::Fleet(ships) => list(f, "fleet", ships),
            Reply::Answer(answer) => answer.fmt(f),
            Reply::BestShot(cell, _) => list(f, "bestshot", &[cell]),
            Reply::History(shots) => list(f, "history", shots),
            Reply::ExactHeatMap { layouts } => write!(f, "heatmap exact layouts {layouts}"),
            Reply::SampledHeatMap { samples, error } => {
                write!(f, "heatmap sampled samples {samples} error {error:.6}")
            }
            Reply::Bye => f.write_str("bye"),
            Reply::Error { code, message } => write!(f, "error {code} {message}"),
        }?;
        match self {
            Reply::Ok(Some(outcome)) | Reply::BestShot(_, Some(outcome)) => {
                write!(f, " {}", super::command::name_of(&OUTCOMES, outcome))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Info::Name(name) => write!(f, "info name {name}"),
            Info::Commands(words) => write!(f, "info commands {}", words.join(" ")),
            Info::Option { name, details } => write!(f, "info option name {name} {details}"),
            Info::Row(row, chances) => {
                write!(f, "info row {row}")?;
                chances
                    .iter()
                    .try_for_each(|chance| write!(f, " {chance:.6}"))
            }
            Info::Candidate { cell, chance, left } => {
                list(f, "info candidate", &[cell])?;
                write!(f, " chance {chance:.6}")?;
                left.map_or(Ok(()), |left| write!(f, " left {left:.3}"))
            }
            Info::Text(text) if text.is_empty() => f.write_str("info"),
            Info::Text(text) => write!(f, "info {text}"),
        }
    }
}
