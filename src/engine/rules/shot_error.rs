use std::fmt;

use thiserror::Error;

use super::answer::{Answer, Shot};
use super::bitboard::Bitboard;
use super::cell::{Cell, Notation};
use super::keywords::Tell;
use super::ruleset::Rules;
use super::shape::{Shape, kinds};
use super::volley::Volley;

/// Why a shot cannot be taken, or cannot have had that answer.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum ShotError {
    OffBoard {
        cell: Cell,
        rules: Box<Rules>,
    },
    Land(Cell),
    Repeat(Cell),
    Twice(Cell),
    GameOver,
    NotAfloat {
        shot: Shot,
        afloat: Vec<Shape>,
    },
    /// `is_straight` says whether only a straight ship could have given the answer.
    TooFewHits {
        shot: Shot,
        is_straight: bool,
    },
    NoSuchShipAfloat(Shot),
    /// No ship is left that could have given one of the totals.
    NoShipFor {
        answer: Answer,
        volley: Volley,
    },
    NotGiven {
        answer: Answer,
        tell: Tell,
    },
    PictureSize {
        size: [usize; 2],
        rules: Box<Rules>,
    },
}

/// Whether `cell` can be shot at, given the cells that have been `fired_at`.
pub(super) fn check_target(
    cell: Cell,
    rules: &Rules,
    fired_at: &Bitboard,
    is_over: bool,
) -> Result<(), ShotError> {
    if !rules.contains(cell) {
        Err(ShotError::OffBoard {
            cell,
            rules: Box::new(*rules),
        })
    } else if rules.is_land(cell) {
        Err(ShotError::Land(cell))
    } else if is_over {
        Err(ShotError::GameOver)
    } else if fired_at.contains(cell) {
        Err(ShotError::Repeat(cell))
    } else {
        Ok(())
    }
}

/// Whether `cells` can be shot at together.
pub(super) fn check_volley(
    cells: &[Cell],
    rules: &Rules,
    fired_at: &Bitboard,
    is_over: bool,
) -> Result<(), ShotError> {
    for (index, &cell) in cells.iter().enumerate() {
        check_target(cell, rules, fired_at, is_over)?;
        if cells[..index].contains(&cell) {
            return Err(ShotError::Twice(cell));
        }
    }
    Ok(())
}

impl fmt::Display for ShotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = Notation::of(f);
        match self {
            ShotError::OffBoard { cell, rules } => {
                write!(
                    f,
                    "{} is off the board; {}",
                    notation.show(cell),
                    rules.extent()
                )
            }
            ShotError::Land(cell) => write!(f, "{} is land", notation.show(cell)),
            ShotError::Repeat(cell) => {
                write!(f, "{} has already been fired at", notation.show(cell))
            }
            ShotError::Twice(cell) => write!(f, "{} is in the volley twice", notation.show(cell)),
            ShotError::GameOver => f.write_str("the last ship has sunk; start a new game"),
            ShotError::NotAfloat { shot, afloat } => {
                let has_the_length =
                    |shape: &Shape| Some(shape.length()) == shot.answer.sunk_length();
                let what = if afloat.iter().any(has_the_length) {
                    "shape"
                } else {
                    "length"
                };
                let afloat = kinds(afloat.iter().copied());
                write!(
                    f,
                    "{} cannot be: no ship of that {what} is afloat; afloat: {afloat}",
                    notation.show(shot)
                )
            }
            ShotError::TooFewHits { shot, is_straight } => {
                let why = match shot.answer {
                    _ if !is_straight => "no such ship would sink there and fit the other results",
                    Answer::Wreck(_) => "those cells are not all hits on a ship afloat",
                    Answer::SunkShip { .. } => {
                        "the hits on that ship make no straight line of its length"
                    }
                    _ => "no straight line of hits of that length runs through the cell",
                };
                write!(f, "{} cannot be: {why}", notation.show(shot))
            }
            ShotError::NoSuchShipAfloat(shot) => write!(
                f,
                "{} cannot be: no such ship is afloat",
                notation.show(shot)
            ),
            ShotError::NoShipFor { answer, volley } => write!(
                f,
                "{} cannot be: no ship afloat could have answered {}",
                notation.show(volley),
                notation.show(answer)
            ),
            ShotError::NotGiven { answer, tell } => write!(
                f,
                "{} is no answer under tell {tell}",
                notation.show(answer)
            ),
            ShotError::PictureSize {
                size: [rows, cols],
                rules,
            } => write!(
                f,
                "the picture is {rows}x{cols}, but the board is {}x{}; put / between its rows",
                rules.rows(),
                rules.cols()
            ),
        }
    }
}
