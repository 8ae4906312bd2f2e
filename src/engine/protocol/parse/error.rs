//! Why a text cannot be read, with the known word that a mistyped one is nearest to.

use std::fmt;
use std::ops::RangeInclusive;

use thiserror::Error;

use crate::engine::player::{ErrorCode, GivenAnswer};
use crate::engine::rules::{MAX_SIDE, PictureError, RulesError, Shape, ShapeError};
use crate::engine::text::{LONGEST_QUOTE, excerpt, quote};

/// Why a text cannot be read. Each `String` is a piece of the text, as it was written.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum ParseError {
    /// One alternative does not apply. [`expect`](super::tokens::expect) says what was wanted
    /// instead.
    #[error("the line cannot be read")]
    NoMatch,
    #[error("expected {wanted}, found {found}")]
    Expected { wanted: &'static str, found: Found },
    #[error("{} is left over; expected the end of the line", quote(.0))]
    LeftOver(String),

    #[error("{} is no {kind}; {}", quote(.word), suggestion(.word, .known))]
    NoSuch {
        kind: &'static str,
        word: String,
        known: Vec<&'static str>,
    },
    #[error("{} is no rule; {}", quote(.word), suggestion(.word, .known))]
    NoRule {
        word: String,
        known: Vec<&'static str>,
    },
    #[error("{} is no command; {}", quote(.word), what_to_send(.meant.as_deref()))]
    NoCommand { word: String, meant: Option<String> },
    #[error("{verb} only asks; to change the rules, send newgame {}", excerpt(.rules, LONGEST_QUOTE))]
    RulesWithoutNewGame { verb: &'static str, rules: String },
    #[error("{0} is a tool, not a command; quit, then run dreadfish {0}")]
    Tool(String),
    #[error("tictactoe is no Battleship preset; only newgame and play take it")]
    TicTacToeAsPreset,
    #[error("expected {what} to be one of {}, found {found}", .choices.join(", "))]
    NotAChoice {
        what: &'static str,
        choices: Vec<&'static str>,
        found: Found,
    },

    #[error("expected {what} as a number from {} to {}, found {found}", .range.start(), .range.end())]
    NotANumber {
        what: &'static str,
        range: RangeInclusive<u64>,
        found: Found,
    },
    #[error("{what} {} is out of range; expected {} to {}", quote(.number), .range.start(), .range.end())]
    OutOfRange {
        what: &'static str,
        range: RangeInclusive<u64>,
        number: String,
    },

    /// A cell beyond every board. Only the reader knows the board in force.
    #[error("{} is off the board", excerpt(.0, LONGEST_QUOTE))]
    OffBoard(String),
    #[error(
        "{} has a Cyrillic letter; those name columns, in another order. \
         Use a Latin letter for the row, or numbers",
        quote(.0)
    )]
    CyrillicCell(String),
    #[error("length {} is not in the fleet; a ship has at least one cell", quote(.0))]
    ShipWithoutCells(String),
    #[error("{} leaves the board", quote(.0))]
    ShipOffBoard(String),
    #[error(
        "{0} is no whole answer; expected sunk N, sunk N at CELL h|v|SHAPE, hit ship K or sunk N ship K"
    )]
    PartOfAnAnswer(GivenAnswer),
    #[error("a volley of {cells} cells has {answers} answers")]
    AnswerCount { cells: usize, answers: usize },
    #[error(transparent)]
    Picture(PictureError),
    #[error(transparent)]
    Shape(ShapeError),
    #[error("a wreck of {length} cells cannot have the shape {shape}")]
    WreckLength { length: u8, shape: Shape },

    #[error("size {} is out of range; boards run from 1x1 to {MAX_SIDE}x{MAX_SIDE}", quote(.0))]
    Size(String),
    #[error(
        "that could be a size or a number of ships; put the word size before it, or list each ship"
    )]
    SizeOrCount,
    #[error("{0} is given twice; expected it once")]
    GivenTwice(&'static str),
    #[error(transparent)]
    Rules(RulesError),
    #[cfg(feature = "games")]
    #[error(transparent)]
    Conflict(crate::engine::rules::Conflict),

    #[error("expected a saved game: all that save answered, after its first word")]
    NoSavedGame,
    #[error("this release restores games of version {known}, not {}", quote(.found))]
    SavedVersion { found: String, known: &'static str },
    #[error("the saved game was cut short; expected end as its last part")]
    SavedGameCutShort,
    #[error("{0} is out of place in the saved game")]
    OutOfPlace(&'static str),
}

fn what_to_send(meant: Option<&str>) -> String {
    match meant {
        Some(command) => format!("did you mean {}?", excerpt(command, LONGEST_QUOTE)),
        None => "help lists them".into(),
    }
}

impl ParseError {
    pub fn code(&self) -> ErrorCode {
        match self {
            ParseError::NoSuch { .. }
            | ParseError::NoCommand { .. }
            | ParseError::Tool(_)
            | ParseError::TicTacToeAsPreset => ErrorCode::Unknown,
            ParseError::NotAChoice {
                found: Found::Word(_),
                ..
            }
            | ParseError::OutOfRange { .. }
            | ParseError::OffBoard(_)
            | ParseError::Size(_)
            | ParseError::Shape(ShapeError::Size(..))
            | ParseError::Rules(_) => ErrorCode::Range,
            #[cfg(feature = "games")]
            ParseError::Conflict(_) => ErrorCode::Rules,
            ParseError::ShipWithoutCells(_) | ParseError::ShipOffBoard(_) => ErrorCode::Placement,
            ParseError::NoMatch
            | ParseError::Expected { .. }
            | ParseError::LeftOver(_)
            | ParseError::NoRule { .. }
            | ParseError::RulesWithoutNewGame { .. }
            | ParseError::NotAChoice { .. }
            | ParseError::NotANumber { .. }
            | ParseError::CyrillicCell(_)
            | ParseError::PartOfAnAnswer(_)
            | ParseError::AnswerCount { .. }
            | ParseError::Picture(_)
            | ParseError::Shape(_)
            | ParseError::WreckLength { .. }
            | ParseError::SizeOrCount
            | ParseError::NoSavedGame
            | ParseError::SavedVersion { .. }
            | ParseError::SavedGameCutShort
            | ParseError::OutOfPlace(_)
            | ParseError::GivenTwice(_) => ErrorCode::Syntax,
        }
    }
}

impl nom::error::ParseError<&str> for ParseError {
    fn from_error_kind(_: &str, _: nom::error::ErrorKind) -> ParseError {
        ParseError::NoMatch
    }

    fn append(_: &str, _: nom::error::ErrorKind, other: ParseError) -> ParseError {
        other
    }
}

/// What stood where something else was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    Word(String),
    /// Text that starts with a comma.
    Comma(String),
    End,
}

impl Found {
    pub fn at(input: &str) -> Found {
        match input.split_whitespace().next() {
            Some(text) if text.starts_with(',') => Found::Comma(text.into()),
            Some(text) => Found::Word(text.into()),
            None => Found::End,
        }
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Found::Word(text) | Found::Comma(text) => f.write_str(&quote(text)),
            Found::End => f.write_str("the end of the line"),
        }
    }
}

/// How many letters of a typed word are compared. No known word is anywhere near as long.
const LONGEST_COMPARED: usize = 32;
/// A known word of this many letters may be typed with two slips. In a shorter word, two slips make
/// another word.
const LONG_WORD: usize = 7;
/// In a word shorter than this, even one slip makes another word.
const SHORT_WORD: usize = 3;

/// The known word that was probably meant, or else all known words.
fn suggestion(word: &str, known: &[&'static str]) -> String {
    match nearest(word, known) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("expected one of {}", known.join(", ")),
    }
}

pub(crate) fn nearest(word: &str, known: &[&'static str]) -> Option<&'static str> {
    let start: String = word.chars().take(LONGEST_COMPARED).collect();
    let typed = start.to_lowercase();
    let distance = |name: &str| edit_distance(&typed, &name.to_lowercase());
    let name = known.iter().min_by_key(|name| distance(name))?;
    let most_slips = match name.len() {
        ..SHORT_WORD => 0,
        SHORT_WORD..LONG_WORD => 1,
        _ => 2,
    };
    (distance(name) <= most_slips).then_some(name)
}

/// The fewest insertions, deletions, changes and swaps of neighbours that turn `from` into `to`.
fn edit_distance(from: &str, to: &str) -> usize {
    let from: Vec<char> = from.chars().collect();
    let to: Vec<char> = to.chars().collect();
    // `distances[i][j]` is between the first `i` letters of `from` and the first `j` of `to`.
    let mut distances: Vec<Vec<usize>> = (0..=from.len())
        .map(|i| (i..=i + to.len()).collect())
        .collect();
    for i in 1..=from.len() {
        for j in 1..=to.len() {
            let by_change = distances[i - 1][j - 1] + usize::from(from[i - 1] != to[j - 1]);
            let by_deletion = distances[i - 1][j] + 1;
            let by_insertion = distances[i][j - 1] + 1;
            let mut least = by_change.min(by_deletion).min(by_insertion);
            if i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1] {
                least = least.min(distances[i - 2][j - 2] + 1);
            }
            distances[i][j] = least;
        }
    }
    distances[from.len()][to.len()]
}
