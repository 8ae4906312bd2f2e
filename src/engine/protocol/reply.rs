//! What the engine answers, and how that is written. `{}` prints cells as numbers, and `{:#}` as
//! board names.

use std::fmt;

use super::parse::rules::TICTACTOE;
use super::write::{Worded, results_line, write_list, write_separated};
use crate::engine::player::{
    ErrorCode, Explanation, Flaw, FleetVerdict, SavedGame, SearchProgress, Status,
};
use crate::engine::rules::{Answer, Cell, Notation, Picture, Preset, Rules, Shape, Ship, Volley};
use crate::engine::strategy::Basis;
use crate::engine::text::Named;
use crate::engine::tictactoe::Outcome;

/// Whose turn it is before the first shot.
const EITHER: &str = "either";
const NO_REASON: &str = "none";

/// All the lines that answer one command. Each line is printed with its line end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Response {
    pub infos: Vec<Info>,
    pub reply: Reply,
}

/// The final line of a response.
#[derive(Clone, Debug, PartialEq)]
#[expect(
    clippy::large_enum_variant,
    reason = "replies are handled one at a time"
)]
pub(crate) enum Reply {
    UbiOk(u32),
    ReadyOk,
    /// The outcome comes only at the end of a game of tic-tac-toe.
    Ok(Option<Outcome>),
    Rules(Rules),
    RulesTicTacToe,
    Fleet(Vec<Ship>),
    /// One answer for each cell that was fired at.
    Answers(Vec<Answer>),
    BestShot(Vec<Cell>, Option<Outcome>),
    History(Vec<Volley>),
    Board(Picture),
    /// The number of layouts is a decimal of any length.
    ExactHeatMap {
        layouts: String,
    },
    SampledHeatMap {
        samples: u64,
        error: f64,
    },
    State(Status),
    /// The explanation of a refusal. Its choices are sent as `info` lines.
    Why(Option<Explanation>),
    CheckFleet(FleetVerdict),
    Save(Box<SavedGame>),
    Bye,
    Refusal {
        /// `None` for a code that this release does not know. The message then starts with that
        /// code.
        code: Option<ErrorCode>,
        message: String,
    },
}

impl Reply {
    pub const OK: Reply = Reply::Ok(None);

    /// The cells of a `bestshot` under `rules`. Without volleys, any cells but the first are
    /// trailing fields.
    #[cfg(feature = "games")]
    pub fn best_shots(&self, rules: &Rules) -> Option<Vec<Cell>> {
        match self {
            Reply::BestShot(cells, _) if rules.has_volleys() => Some(cells.clone()),
            Reply::BestShot(cells, _) => Some(cells[..1].to_vec()),
            _ => None,
        }
    }

    /// The response in which this reply follows `infos`.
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

impl Worded for Response {
    fn write(&self, f: &mut fmt::Formatter<'_>, has_volleys: bool) -> fmt::Result {
        for info in &self.infos {
            fmt::Display::fmt(info, f)?;
            f.write_str("\n")?;
        }
        self.reply.write(f, has_volleys)?;
        f.write_str("\n")
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

impl Worded for Reply {
    fn write(&self, f: &mut fmt::Formatter<'_>, has_volleys: bool) -> fmt::Result {
        match self {
            Reply::UbiOk(version) => write!(f, "ubiok {version}"),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Ok(_) => f.write_str("ok"),
            Reply::Rules(rules) => write!(f, "rules {rules}"),
            Reply::RulesTicTacToe => write!(f, "rules {TICTACTOE}"),
            Reply::Fleet(ships) => write_list(f, "fleet", ships),
            Reply::Answers(answers) => match &answers[..] {
                [answer] if !has_volleys => fmt::Display::fmt(answer, f),
                _ => write_list(f, "volley", answers),
            },
            Reply::BestShot(cells, _) => write_list(f, "bestshot", cells),
            Reply::History(volleys) => f.write_str(&results_line(
                "history",
                volleys,
                has_volleys,
                Notation::of(f),
            )),
            Reply::Board(picture) => write!(f, "board {picture}"),
            Reply::ExactHeatMap { layouts } => write!(f, "heatmap exact layouts {layouts}"),
            Reply::SampledHeatMap { samples, error } => {
                write!(f, "heatmap sampled samples {samples} error {error:.6}")
            }
            Reply::State(Status::Playing { turn, shots, call }) => {
                let turn = turn.map_or(EITHER, Named::name);
                write!(f, "state turn {turn} shots {shots} call {call}")
            }
            Reply::State(Status::Over { winner }) => write!(f, "state winner {winner}"),
            Reply::Why(None) => write!(f, "why {NO_REASON}"),
            Reply::Why(Some(why)) => write_explanation(f, why),
            Reply::CheckFleet(verdict) => write!(f, "checkfleet {verdict}"),
            Reply::Save(saved) => write_list(f, "save", &[saved]),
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

fn write_explanation(f: &mut fmt::Formatter<'_>, why: &Explanation) -> fmt::Result {
    write!(f, "why {}", why.reason)?;
    if let Some(number) = why.number {
        write!(f, " number {number}")?;
    }
    write_list(f, " cells", &why.cells)
}

impl Reply {
    pub fn refusal(code: ErrorCode, message: impl ToString) -> Reply {
        Reply::Refusal {
            code: Some(code),
            message: message.to_string(),
        }
    }
}

/// A line before the final line of a response. `{}` prints its cells as numbers, and `{:#}` as
/// board names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Info {
    Name(String),
    Commands(Vec<String>),
    /// The engine takes a command that is written before the last command has been answered.
    ReadAhead,
    Option {
        name: String,
        details: String,
    },
    Preset(Preset),
    Title(Preset),
    Row(usize, Vec<f64>),
    Candidate {
        cell: Cell,
        chance: f64,
        left: Option<f64>,
        basis: Option<Basis>,
    },
    /// The turns that are needed on average with the chosen volley.
    Turns(f64),
    Progress(SearchProgress),
    Layout(Vec<Ship>),
    /// The picture that the results follow.
    Picture(Picture),
    Doubt(Vec<Cell>),
    Flaw(Flaw),
    Missing(Vec<Shape>),
    Choice(Answer),
    Text(String),
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Info::Name(name) => write!(f, "info name {name}"),
            Info::Commands(words) => write!(f, "info commands {}", words.join(" ")),
            Info::ReadAhead => f.write_str("info readahead"),
            Info::Option { name, details } => write!(f, "info option name {name} {details}"),
            Info::Preset(preset) => write!(f, "info preset {preset} {}", preset.rules()),
            Info::Title(preset) => write!(f, "info title {preset} {}", preset.title()),
            Info::Row(row, chances) => {
                write!(f, "info row {row}")?;
                for chance in chances {
                    write!(f, " {chance:.6}")?;
                }
                Ok(())
            }
            Info::Candidate {
                cell,
                chance,
                left,
                basis,
            } => {
                write_list(f, "info candidate", &[cell])?;
                write!(f, " chance {chance:.6}")?;
                if let Some(left) = left {
                    write!(f, " left {left:.3}")?;
                }
                if let Some(basis) = basis {
                    write!(f, " basis {basis}")?;
                }
                Ok(())
            }
            Info::Turns(turns) => write!(f, "info volley turns {turns:.3}"),
            Info::Progress(progress) => {
                write!(f, "info progress time {}", progress.time.as_millis())?;
                if let Some(lookahead) = progress.lookahead {
                    write!(f, " depth {} left {:.3}", lookahead.depth, lookahead.left)?;
                    write_list(f, " best", &[lookahead.best])?;
                }
                Ok(())
            }
            Info::Layout(ships) => write_list(f, "info layout", ships),
            Info::Picture(picture) => write!(f, "info board {picture}"),
            Info::Doubt(cells) => write_list(f, "info doubt", cells),
            Info::Flaw(flaw) => write_list(f, &format!("info flaw {}", flaw.kind), &flaw.ships),
            Info::Missing(shapes) => {
                let kinds: Vec<String> = shapes.iter().map(|shape| shape.kind()).collect();
                write_separated(f, "info missing", &kinds, ",")
            }
            Info::Choice(answer) => write_list(f, "info choice", &[answer]),
            Info::Text(text) if text.is_empty() => f.write_str("info"),
            Info::Text(text) => write!(f, "info {text}"),
        }
    }
}
