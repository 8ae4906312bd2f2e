//! A position as the page's address has it: `RULES | RESULTS [| FLAG]`. The flag is `unordered` or
//! names the [`Sinkings`], and the results may be a whole `history`, `position` or `board` line.
//! A draft has a fourth part, with what is [`Pending`].

use thiserror::Error;

use super::pending::Pending;
use super::position::{EditError, Position, Sinkings};
use crate::engine::player::{AnswerWord, GivenAnswer};
use crate::engine::protocol::parse::{self, ParseError, Piece};
use crate::engine::protocol::{CommandError, Verb, results_line};
use crate::engine::rules::{
    Cell, Notation, Observations, Picture, PictureError, Rules, ShotError, ShotList, Symbol, Tell,
    Volley,
};
use crate::engine::text::{Named, quote};
use crate::games::language::Dialect;

#[derive(Debug, Error)]
pub(crate) enum PositionError {
    #[error(transparent)]
    Rules(#[from] ParseError),
    #[error(transparent)]
    Results(#[from] CommandError),
    #[error(transparent)]
    Shot(#[from] ShotError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("say whether the ship at {0:#} has sunk: x if not, and s if it has")]
    Unsure(Cell),
    #[error("expected unordered, wrecks, shots or nothing after the results, found {}", quote(.0))]
    Flag(String),
}

impl Position {
    /// Every cell becomes a mark of its own, also in a picture. Only totals keep several together.
    /// Shots that are not in the protocol's words may be in those of the `dialect`.
    pub fn read(text: &str, dialect: Option<Dialect>) -> Result<Position, PositionError> {
        let mut fields = text.splitn(4, '|').map(str::trim);
        let rules = parse::rules(fields.next().unwrap_or_default())?;
        let results = fields.next().unwrap_or_default();
        let volleys = read_results(results, rules).or_else(|error| {
            let shots = dialect.and_then(|dialect| read_shots_in(dialect, results, &rules));
            shots.ok_or(error)
        })?;
        let mut position = Position::new(rules);
        for volley in volleys {
            position.add(volley)?;
        }
        if !rules.has_totals() {
            position.volleys = position
                .volleys
                .into_iter()
                .flat_map(Volley::one_by_one)
                .collect();
        }

        let flag = fields.next().unwrap_or_default();
        position.sinkings = Sinkings::from_name(flag);
        let pending = fields.next().unwrap_or_default();
        position.pending = Pending::read(pending, position.volleys.len())
            .ok_or_else(|| PositionError::Flag(pending.into()))?;
        position.tidy();
        if flag.eq_ignore_ascii_case("unordered") {
            Ok(position.with_sinkings_last())
        } else if flag.is_empty() || position.sinkings.is_some() {
            Ok(position)
        } else {
            Err(PositionError::Flag(flag.into()))
        }
    }

    /// The text of a position that was [read](Position::read), and so has no picture.
    pub fn text(&self) -> String {
        let start = format!("{} |", self.rules);
        let text = results_line(&start, &self.volleys, false, Notation::Numbers);
        match self.sinkings {
            Some(sinkings) => format!("{text} | {sinkings}"),
            None => text,
        }
    }

    /// The same, with what is pending.
    pub fn draft(&self) -> String {
        match (self.pending.text(), self.sinkings) {
            (pending, _) if pending.is_empty() => self.text(),
            (pending, Some(_)) => format!("{} | {pending}", self.text()),
            (pending, None) => format!("{} | | {pending}", self.text()),
        }
    }
}

fn read_results(text: &str, rules: Rules) -> Result<Vec<Volley<GivenAnswer>>, PositionError> {
    let picture = parse::without(&[Verb::Board], text);
    if picture != text {
        return marks_of_picture(&picture.parse()?, rules);
    }
    let text = parse::without(&[Verb::History, Verb::Position], text);
    Ok(parse::given_results(text).map_err(|error| error.under(&rules))?)
}

/// Each cell is followed by its answer.
fn read_shots_in(dialect: Dialect, text: &str, rules: &Rules) -> Option<Vec<Volley<GivenAnswer>>> {
    let shot = |pair: &[Piece]| match *pair {
        [Piece::Cell(cell), Piece::Answer(given)] => Some(Volley::single(cell, given)),
        _ => None,
    };
    let pieces = dialect.read_pieces(text, rules).ok()?;
    pieces.chunks(2).map(shot).collect()
}

/// The wrecks come first, so that no hit is taken for a part of them.
fn marks_of_picture(
    picture: &Picture,
    rules: Rules,
) -> Result<Vec<Volley<GivenAnswer>>, PositionError> {
    // This checks its size.
    Observations::from_parts(rules, Some(picture), &ShotList::default())?;
    let cells_with = |wanted| picture.cells_with(|symbol| symbol == wanted);
    if let Some(cell) = cells_with(Symbol::Unsure).first()
        && rules.tell() != Tell::Hits
    {
        return Err(PositionError::Unsure(cell));
    }
    let mut marks = Vec::new();
    for (symbol, word) in [
        (Symbol::Sunk, AnswerWord::Sunk),
        (Symbol::Afloat, AnswerWord::Hit),
        (Symbol::Unsure, AnswerWord::Hit),
        (Symbol::Water, AnswerWord::Miss),
    ] {
        let mark = |cell| Volley::single(cell, GivenAnswer::bare(word));
        marks.extend(cells_with(symbol).cells().map(mark));
    }
    Ok(marks)
}
