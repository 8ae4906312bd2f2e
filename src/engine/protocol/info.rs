//! The lines before the final one, and how they are written.

use std::fmt;

use super::write::{write_list, write_separated};
use crate::engine::player::{Flaw, SearchProgress};
use crate::engine::rules::{Answer, Cell, Picture, Preset, Ship};
use crate::engine::strategy::Basis;

/// `{}` prints its cells as numbers, and `{:#}` as board names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Info {
    Name(String),
    Commands(Vec<String>),
    /// The engine takes a command that is written before the last one has been answered.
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
    /// That are needed on average with the volley that is chosen.
    Turns(f64),
    Progress(SearchProgress),
    Layout(Vec<Ship>),
    /// The one that the results follow.
    Picture(Picture),
    Doubt(Vec<Cell>),
    Flaw(Flaw),
    Missing(Vec<usize>),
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
            Info::Missing(lengths) => write_separated(f, "info missing", lengths, ","),
            Info::Choice(answer) => write_list(f, "info choice", &[answer]),
            Info::Text(text) if text.is_empty() => f.write_str("info"),
            Info::Text(text) => write!(f, "info {text}"),
        }
    }
}
