//! What the engine answers, and how that is written. `{}` prints cells as numbers, and `{:#}` as board names.

use std::fmt;

use super::parse::terms::TICTACTOE;
use crate::engine::player::ErrorCode;
use crate::engine::rules::{Answer, Cell, Picture, Rules, Ship, Shot, Volley};
use crate::engine::tictactoe::Outcome;

/// All the lines that answer one command. Each is printed with its line end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Response {
    pub infos: Vec<Info>,
    pub reply: Reply,
}

/// The final line of a response.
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
    Volley(Vec<Answer>),
    BestShot(Cell, Option<Outcome>),
    /// Two cells or more.
    BestVolley(Vec<Cell>),
    VolleyHistory(Vec<Volley>),
    History(Vec<Shot>),
    Board(Picture),
    /// The number of layouts is a decimal of any length.
    ExactHeatMap {
        layouts: String,
    },
    SampledHeatMap {
        samples: u64,
        error: f64,
    },
    Bye,
    Refusal {
        /// `None` for a code that this release does not know. The message then starts with it.
        code: Option<ErrorCode>,
        message: String,
    },
}

impl Reply {
    pub const OK: Reply = Reply::Ok(None);

    /// The cells of a `bestshot` under `rules`. Without volleys, any but the first are trailing fields.
    #[cfg(feature = "games")]
    pub fn best_shots(&self, rules: &Rules) -> Option<Vec<Cell>> {
        match self {
            Reply::BestShot(cell, _) => Some(vec![*cell]),
            Reply::BestVolley(cells) if rules.has_volleys() => Some(cells.clone()),
            Reply::BestVolley(cells) => Some(cells[..1].to_vec()),
            _ => None,
        }
    }

    /// The response in which this follows `infos`.
    pub fn after(self, infos: impl IntoIterator<Item = Info>) -> Response {
        Response {
            infos: infos.into_iter().collect(),
            reply: self,
        }
    }
}

impl From<Reply> for Response {
    fn from(reply: Reply) -> Response {
        reply.after([])
    }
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

fn list<T: fmt::Display>(f: &mut fmt::Formatter<'_>, keyword: &str, items: &[T]) -> fmt::Result {
    separated(f, keyword, items, ", ")
}

/// Passes the formatter on, and with it the notation.
fn separated<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    keyword: &str,
    items: &[T],
    separator: &str,
) -> fmt::Result {
    f.write_str(keyword)?;
    for (index, item) in items.iter().enumerate() {
        f.write_str(if index == 0 { " " } else { separator })?;
        item.fmt(f)?;
    }
    Ok(())
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for info in &self.infos {
            info.fmt(f)?;
            f.write_str("\n")?;
        }
        self.reply.fmt(f)?;
        f.write_str("\n")
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::UbiOk(version) => write!(f, "ubiok {version}"),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Ok(_) => f.write_str("ok"),
            Reply::Rules(rules) => write!(f, "rules {rules}"),
            Reply::RulesTicTacToe => write!(f, "rules {TICTACTOE}"),
            Reply::Fleet(ships) => list(f, "fleet", ships),
            Reply::Answer(answer) => answer.fmt(f),
            Reply::BestShot(cell, _) => list(f, "bestshot", &[cell]),
            Reply::Volley(answers) => list(f, "volley", answers),
            Reply::BestVolley(cells) => list(f, "bestshot", cells),
            Reply::VolleyHistory(volleys) => separated(f, "history", volleys, "; "),
            Reply::History(shots) => list(f, "history", shots),
            Reply::Board(picture) => write!(f, "board {picture}"),
            Reply::ExactHeatMap { layouts } => write!(f, "heatmap exact layouts {layouts}"),
            Reply::SampledHeatMap { samples, error } => {
                write!(f, "heatmap sampled samples {samples} error {error:.6}")
            }
            Reply::Bye => f.write_str("bye"),
            Reply::Refusal {
                code: Some(code),
                message,
            } => write!(f, "error {code} {message}"),
            Reply::Refusal {
                code: None,
                message,
            } => write!(f, "error {message}"),
        }?;
        if let Reply::Ok(Some(outcome)) | Reply::BestShot(_, Some(outcome)) = self {
            write!(f, " {outcome}")?;
        }
        Ok(())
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
                for chance in chances {
                    write!(f, " {chance:.6}")?;
                }
                Ok(())
            }
            Info::Candidate { cell, chance, left } => {
                list(f, "info candidate", &[cell])?;
                write!(f, " chance {chance:.6}")?;
                if let Some(left) = left {
                    write!(f, " left {left:.3}")?;
                }
                Ok(())
            }
            Info::Text(text) if text.is_empty() => f.write_str("info"),
            Info::Text(text) => write!(f, "info {text}"),
        }
    }
}
