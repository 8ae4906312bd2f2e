//! Reads a position from its text.

use thiserror::Error;

use super::position::{Position, Sinkings};
use crate::engine::player::{AnswerWord, GivenAnswer, GivenAnswerError};
use crate::engine::protocol::parse::{self, ParseError, Piece};
use crate::engine::protocol::{CommandError, Verb};
use crate::engine::rules::{
    Bitboard, Cell, Observations, Picture, PictureError, Rules, ShotError, ShotList, Symbol, Tell,
    Volley,
};
use crate::engine::text::{Named, quote};
use crate::games::language::Dialect;

const MISS: GivenAnswer = GivenAnswer::bare(AnswerWord::Miss);

#[derive(Debug, Error)]
pub(crate) enum PositionError {
    #[error(transparent)]
    Rules(#[from] ParseError),
    #[error(transparent)]
    Results(#[from] CommandError),
    #[error(transparent)]
    Shot(#[from] ShotError),
    #[error(transparent)]
    Answer(#[from] GivenAnswerError),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("say whether the ship at {0:#} has sunk: x if not, and s if it has")]
    Unsure(Cell),
    #[error("expected unordered, wrecks, shots or nothing after the results, found {}", quote(.0))]
    Flag(String),
}

impl Position {
    /// Shots that are not in the protocol's words may be in those of the `dialect`.
    pub fn read(text: &str, dialect: Option<Dialect>) -> Result<Position, PositionError> {
        let mut fields = text.splitn(3, '|').map(str::trim);
        let rules = parse::rules(fields.next().unwrap_or_default())?;
        let results = fields.next().unwrap_or_default();
        let volleys = read_results(results, rules).or_else(|error| {
            let shots = dialect.and_then(|dialect| read_shots_in(dialect, results, &rules));
            shots.ok_or(error)
        })?;
        let flag = fields.next().unwrap_or_default();
        let unordered = flag.eq_ignore_ascii_case("unordered");
        let sinkings = Sinkings::from_name(flag);
        if !flag.is_empty() && !unordered && sinkings.is_none() {
            return Err(PositionError::Flag(flag.into()));
        }
        Ok(Position {
            rules,
            marks: checked_marks(volleys, rules)?,
            unordered,
            sinkings,
        })
    }
}

fn read_results(text: &str, rules: Rules) -> Result<Vec<Volley<GivenAnswer>>, PositionError> {
    let picture = parse::without(&[Verb::Board], text);
    if picture != text {
        return marks_of_picture(&picture.parse()?, rules);
    }
    let text = parse::without(&[Verb::History, Verb::Position], text);
    Ok(parse::given_volleys(text).map_err(|error| error.under(&rules))?)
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

fn checked_marks(
    volleys: Vec<Volley<GivenAnswer>>,
    rules: Rules,
) -> Result<Vec<Volley<GivenAnswer>>, PositionError> {
    let mut marks = Vec::new();
    let mut marked = Bitboard::EMPTY;
    for mut volley in volleys {
        for &cell in &volley.cells {
            if !rules.contains(cell) {
                return Err(ShotError::OffBoard { cell, rules }.into());
            }
            if marked.contains(cell) {
                return Err(ShotError::Repeat(cell).into());
            }
            marked.insert(cell);
        }
        for given in &volley.answers {
            given.meanings(&volley.cells, &rules)?;
        }
        let cells = volley.cells.len();
        let answers = volley.answers.len();
        if answers > cells || answers < cells && !rules.has_totals() {
            let error = ParseError::AnswerCount { cells, answers };
            return Err(error.under(&rules).into());
        }
        volley.answers.resize(cells, MISS);
        if rules.has_totals() {
            marks.push(volley);
        } else {
            marks.extend(volley.one_by_one());
        }
    }
    Ok(marks)
}
