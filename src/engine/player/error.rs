use std::fmt;

use super::error_code::ErrorCode;
use super::given_answer::{GivenAnswer, GivenAnswerError, ShipName, ShipWord};
use crate::engine::rules::{
    Answer, Cell, Conflict, FleetError, Notation, Observations, Rules, RulesError, Shot, ShotError,
    Volley,
};
use crate::engine::solver::Contradiction;
use crate::engine::strategy::TOP_LEVEL;
use crate::engine::text::join;

const TWO_DESTROYERS: &str = "is ambiguous: a destroyer is 2 long in older sets and 3 long in newer ones; \
    say patrol boat for 2, or cruiser for 3";

/// A refusal. Whatever was refused has changed nothing.
///
/// `{}` prints the cells in its message as `1 6`, and `{:#}` as `B7`.
#[derive(Clone, thiserror::Error)]
pub struct Error {
    cause: Box<Cause>,
    /// The results as they stood when a result was refused.
    position: Option<Box<Observations>>,
}

/// Why the engine refuses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    // Options and rules.
    Level(u8),
    Rules(RulesError),
    Conflict(Conflict),
    FleetDoesNotFit(Box<Rules>),
    FitUndecided(Box<Rules>),

    // The engine's own fleet.
    Fleet(FleetError),
    /// The ships are legal, but those that the error lists as missing would not fit.
    NoRoomLeft(FleetError),
    RoomUndecided,
    StyleDoesNotFit,
    StyleUndecided,
    AlreadyFiredAt,
    NotYetPlaced(FleetError),

    // Shots and their answers.
    Shot(ShotError),
    Impossible {
        shot: Shot,
        why: Contradiction,
    },
    ImpossibleTotals {
        volley: Volley,
        why: Contradiction,
    },
    ImpossiblePicture(Contradiction),
    Answer(GivenAnswerError),
    /// What was left out of an answer does not follow from the rest.
    Ambiguous {
        /// The cells that it may be the answer to.
        cells: Vec<Cell>,
        given: GivenAnswer,
        possible: Vec<Answer>,
    },
    NoPossibleMeaning(Volley<GivenAnswer>),
    /// So much of a volley's answers was left out that their meaning was not worked out.
    TooLittleSaid(Volley<GivenAnswer>),
    NoVolleys,
    EmptyVolley,
    TooFewTargets {
        shots: usize,
        targets: usize,
    },
    AnswerCount {
        cells: Vec<Cell>,
        answers: usize,
    },
    NoBestShot,
    NoLayoutFound,
    NothingToUndo,
    NoSuchLength(usize),
    NoHeads,
    AmbiguousShip,

    // The user's own prior.
    WeightCount {
        board: (usize, usize),
        rows: usize,
        /// The first row of a wrong length, with that length.
        row: Option<(usize, usize)>,
    },
    BadWeight(Cell),
    NoWeight,
    NoFleets,
    FleetOfPrior {
        number: usize,
        error: FleetError,
    },
    NoFittedPrior,
    PriorOfOtherRules,

    // Learning.
    /// The cells at which the revealed fleet would have answered otherwise.
    RevealedFleetContradicts(Vec<Cell>),
    /// What the engine's fleet does answer, where a referee has said otherwise.
    OtherAnswers(Volley),
    NoOpponent,
    BadName {
        longest: usize,
    },
    TooManyOpponents {
        most: usize,
    },
}

impl Error {
    /// What kind of refusal it is.
    pub fn code(&self) -> ErrorCode {
        match self.cause() {
            Cause::Answer(error) => error.code(),
            Cause::NoVolleys
            | Cause::AmbiguousShip
            | Cause::TooLittleSaid(_)
            | Cause::WeightCount { .. }
            | Cause::NoFleets
            | Cause::AnswerCount { .. } => ErrorCode::Syntax,
            Cause::EmptyVolley
            | Cause::BadWeight(_)
            | Cause::NoWeight
            | Cause::NoSuchLength(_)
            | Cause::NoHeads
            | Cause::TooFewTargets { .. } => ErrorCode::Range,
            Cause::Ambiguous { .. }
            | Cause::Shot(ShotError::NotGiven { .. } | ShotError::PictureSize { .. }) => {
                ErrorCode::Syntax
            }
            Cause::Level(_)
            | Cause::Rules(_)
            | Cause::Shot(ShotError::OffBoard { .. } | ShotError::Land(_))
            | Cause::BadName { .. }
            | Cause::TooManyOpponents { .. } => ErrorCode::Range,
            Cause::Shot(ShotError::Repeat(_) | ShotError::Twice(_)) => ErrorCode::Repeat,
            Cause::Fleet(_)
            | Cause::FleetOfPrior { .. }
            | Cause::NoRoomLeft(_)
            | Cause::StyleDoesNotFit => ErrorCode::Placement,
            Cause::AlreadyFiredAt
            | Cause::NotYetPlaced(_)
            | Cause::Shot(ShotError::GameOver)
            | Cause::NoBestShot
            | Cause::NothingToUndo
            | Cause::NoFittedPrior
            | Cause::PriorOfOtherRules
            | Cause::NoOpponent => ErrorCode::State,
            Cause::Shot(
                ShotError::NotAfloat { .. }
                | ShotError::TooFewHits { .. }
                | ShotError::NoSuchShipAfloat(_)
                | ShotError::NoShipFor { .. },
            )
            | Cause::Impossible { .. }
            | Cause::ImpossibleTotals { .. }
            | Cause::ImpossiblePicture(_)
            | Cause::NoPossibleMeaning(_)
            | Cause::OtherAnswers(_)
            | Cause::RevealedFleetContradicts(_) => ErrorCode::Impossible,
            Cause::Conflict(_) | Cause::FleetDoesNotFit(_) => ErrorCode::Rules,
            Cause::FitUndecided(_)
            | Cause::RoomUndecided
            | Cause::StyleUndecided
            | Cause::NoLayoutFound => ErrorCode::Limit,
        }
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.cause
    }

    pub(super) fn position(&self) -> Option<&Observations> {
        self.position.as_deref()
    }
}

impl Cause {
    /// The refusal of a result, from which the cells at fault can be worked out later.
    pub(super) fn at(self, position: &Observations) -> Error {
        Error {
            position: Some(Box::new(position.clone())),
            ..self.into()
        }
    }
}

/// The position is only there to be explained, and is no part of what was refused.
impl PartialEq for Error {
    fn eq(&self, other: &Error) -> bool {
        self.cause == other.cause
    }
}

impl Eq for Error {}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Error").field(&self.cause).finish()
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Error {
        Error {
            cause: Box::new(cause),
            position: None,
        }
    }
}

impl From<RulesError> for Error {
    fn from(error: RulesError) -> Error {
        Cause::Rules(error).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TRY_UNIFORM: &str = "as Placement asks; try Placement uniform";
        let notation = Notation::of(f);
        match self.cause() {
            Cause::Level(level) => write!(
                f,
                "level {level} is out of range; expected 1 to {TOP_LEVEL}"
            ),
            Cause::Rules(error) => error.fmt(f),
            Cause::Conflict(conflict) => conflict.fmt(f),
            Cause::FleetDoesNotFit(rules) => {
                write!(f, "the fleet cannot be laid out under {rules}")
            }
            Cause::FitUndecided(rules) => {
                write!(f, "cannot decide whether the fleet fits under {rules}")
            }

            Cause::Fleet(error) => error.fmt(f),
            Cause::NoRoomLeft(missing) => write!(f, "that leaves no room for the rest: {missing}"),
            Cause::RoomUndecided => {
                f.write_str("cannot decide whether that leaves room for the other ships")
            }
            Cause::StyleDoesNotFit => write!(f, "the fleet does not fit {TRY_UNIFORM}"),
            Cause::StyleUndecided => write!(f, "the fleet was not found to fit {TRY_UNIFORM}"),
            Cause::AlreadyFiredAt => {
                f.write_str("ships cannot be moved once they have been fired at; start a new game")
            }
            Cause::NotYetPlaced(missing) => write!(f, "{missing}; place them first"),

            Cause::Shot(error) => error.fmt(f),
            Cause::Impossible { shot, why } => write!(
                f,
                "{} cannot be: {}",
                notation.show(shot),
                notation.show(why)
            ),
            Cause::ImpossibleTotals { volley, why } => write!(
                f,
                "{} cannot be: {}",
                notation.show(volley),
                notation.show(why)
            ),
            Cause::ImpossiblePicture(why) => {
                write!(f, "no fleet fits the picture: {}", notation.show(why))
            }
            Cause::Answer(error) => error.fmt(f),
            Cause::Ambiguous {
                cells,
                given,
                possible,
            } => {
                write_answers(f, cells, &[*given])?;
                f.write_str(" ")?;
                write_choices(f, *given, possible)
            }
            Cause::NoPossibleMeaning(Volley { cells, answers }) => {
                write_answers(f, cells, answers)?;
                f.write_str(" cannot be: no ship afloat fits the hits there")
            }
            Cause::TooLittleSaid(volley) => write!(f, "{} leaves out too much; give more of its answers in full", notation.show(volley)),
            Cause::NoVolleys => f.write_str("each shot is answered by itself here; newgame with answers volley allows several at once"),
            Cause::EmptyVolley => f.write_str("a volley has at least one shot"),
            Cause::TooFewTargets { shots, targets } => write!(f, "shots {shots} is out of range; expected 1 to {targets}, the cells to choose from"),
            Cause::AnswerCount { cells, answers } => write!(
                f,
                "the volley {} needs one answer for each of its {} cells, after found; it has {answers}",
                join(cells.iter().map(|cell| notation.show(cell)), ", "),
                cells.len()
            ),
            Cause::NoBestShot => f.write_str(
                "no bestshot has been given for this position; \
                 name the cell, or send go first",
            ),
            Cause::NoLayoutFound => f.write_str(
                "no layout that fits the results was found within the search's bounds; \
                 check them with history",
            ),
            Cause::NothingToUndo => f.write_str("there is no such shot to undo"),
            Cause::NoSuchLength(length) => write!(f, "the fleet has no ship of length {length}"),
            Cause::NoHeads => f.write_str("no ship of the fleet has a head"),
            Cause::AmbiguousShip => write!(f, "destroyer {TWO_DESTROYERS}"),

            Cause::WeightCount { board: (wanted_rows, wanted_cols), rows, row } => {
                write!(f, "expected {wanted_rows} rows of {wanted_cols} weights, with / between the rows; ")?;
                match row {
                    Some((row, length)) => write!(f, "row {row}, counting from 0, has {length}"),
                    None => write!(f, "found {rows} rows"),
                }
            }
            Cause::BadWeight(cell) => write!(f, "the weight of {} is out of range; expected a finite number of 0 or more", notation.show(cell)),
            Cause::NoWeight => f.write_str("all the water has the weight 0; some must have more"),
            Cause::NoFleets => f.write_str("a prior is fitted to at least one fleet"),
            Cause::FleetOfPrior { number, error } => write!(f, "fleet {number}: {}", notation.show(error)),
            Cause::NoFittedPrior => f.write_str("there are no fleets to add to; send prior fleets first"),
            Cause::PriorOfOtherRules => f.write_str("the prior that was given is for another board, fleet or touch rule; send prior off first"),

            Cause::RevealedFleetContradicts(_) => {
                f.write_str("that fleet would not have given the results so far")
            }
            Cause::OtherAnswers(volley) => write!(
                f,
                "the engine's fleet answers otherwise: {}",
                notation.show(volley)
            ),
            Cause::NoOpponent => f.write_str("no opponent is selected; send opponent NAME first"),
            Cause::BadName { longest } => write!(
                f,
                "a name has 1 to {longest} bytes, no control characters, and no blank at either end"
            ),
            Cause::TooManyOpponents { most } => write!(
                f,
                "one engine keeps at most {most} opponents; save their profiles and start another"
            ),
        }
    }
}

/// Writes cells and answers as they would be typed: with `found` only for several cells.
fn write_answers(
    f: &mut fmt::Formatter<'_>,
    cells: &[Cell],
    answers: &[GivenAnswer],
) -> fmt::Result {
    let notation = Notation::of(f);
    match (cells, answers) {
        ([cell], [answer]) => write!(f, "{} {}", notation.show(cell), notation.show(answer)),
        _ => f.write_str(&notation.show(Volley {
            cells: cells.to_vec(),
            answers: answers.to_vec(),
        })),
    }
}

/// Writes what is missing from an answer that could be any of the `possible` answers.
fn write_choices(
    f: &mut fmt::Formatter<'_>,
    given: GivenAnswer,
    possible: &[Answer],
) -> fmt::Result {
    if given.name == Some(ShipName::Word(ShipWord::Destroyer)) {
        return f.write_str(TWO_DESTROYERS);
    }
    if let [Answer::Sunk(_), ..] = possible {
        let lengths = possible.iter().filter_map(|answer| answer.sunk_length());
        return write!(f, "needs a length here: {}", join(lengths, " or "));
    }
    let notation = Notation::of(f);
    let answers = possible.iter().map(|answer| notation.show(answer));
    write!(f, "is ambiguous here; say {}", join(answers, " or "))
}
