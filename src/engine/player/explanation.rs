//! Why results were refused, for a program to show in its own words.

use super::error::{Cause, Error};
use crate::engine::rules::{Answer, Bitboard, Cell, Observations, Shot, ShotError};
use crate::engine::solver::{Contradiction, culprits};
use crate::engine::text::named_enum;

/// What [`Error::explain`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The plainest reason.
    pub reason: Reason,
    /// The number that the reason speaks of, if it has one.
    pub number: Option<usize>,
    /// The cells at fault. The first is the cell that the reason speaks of, or else the refused
    /// shot.
    pub cells: Vec<Cell>,
    /// The answers that an [`Ambiguous`](Reason::Ambiguous) answer could stand for.
    pub choices: Vec<Answer>,
}

named_enum! {
    /// Why results cannot be taken. Below, N is an [`Explanation`]'s number.
    #[non_exhaustive]
    pub enum Reason {
        /// There are more hits than the fleet's N cells.
        TooManyHits = "hits",
        /// A ship of length N sinks, but none is afloat.
        NotAfloat = "afloat",
        /// A ship of length N sinks where the line of hits is shorter.
        ShortLine = "line",
        /// The sunk ship of length N does not fit the hits around it.
        Sinking = "sinking",
        /// Ship number N cannot have given all the answers that name it.
        NamedShip = "named",
        /// No ship can cover the hit.
        Stranded = "stranded",
        /// A ship of length N has no room left.
        NoRoom = "room",
        /// The ships afloat cannot all fit and cover every hit.
        Crowded = "crowded",
        /// No fleet gives these totals.
        Totals = "totals",
        /// No ship afloat can have given the answer.
        NoShip = "noship",
        /// The revealed fleet would have answered otherwise.
        Revealed = "revealed",
        /// The last ship has sunk already.
        Over = "over",
        /// What was left out of the answer does not follow from the rest.
        Ambiguous = "ambiguous",
    }
}

impl Error {
    /// The reason and the cells at fault, if results were refused. Narrowing the cells down takes a
    /// search, of up to about a second.
    pub fn explain(&self) -> Option<Explanation> {
        let plain = |reason, cells: &[Cell]| Explanation::new(reason, None, cells);
        let explanation = match self.cause() {
            Cause::Shot(ShotError::GameOver) => plain(Reason::Over, &[]),
            Cause::Shot(ShotError::NoShipFor { volley, .. }) => {
                plain(Reason::NoShip, &volley.cells)
            }
            Cause::Shot(error) => of_shot(error, self.position()?)?,
            Cause::Impossible { shot, why } => {
                of_contradiction(*why, &[shot.cell], self.position()?)
            }
            Cause::ImpossibleTotals { volley, why } => {
                of_contradiction(*why, &volley.cells, self.position()?)
            }
            Cause::ImpossiblePicture(why) => of_contradiction(*why, &[], self.position()?),
            Cause::NoPossibleMeaning(volley) => {
                let cells = volley.cells.iter().copied().collect();
                plain(Reason::NoShip, &volley.cells).with(self.position()?.with_joined_hits(cells))
            }
            Cause::RevealedFleetContradicts(cells) => plain(Reason::Revealed, cells),
            Cause::Ambiguous {
                cells, possible, ..
            } => Explanation {
                choices: possible.clone(),
                ..plain(Reason::Ambiguous, cells)
            },
            _ => return None,
        };
        Some(explanation)
    }
}

impl Explanation {
    pub(crate) fn new(reason: Reason, number: Option<usize>, cells: &[Cell]) -> Explanation {
        Explanation {
            reason,
            number,
            cells: cells.to_vec(),
            choices: Vec::new(),
        }
    }

    /// The explanation with `more` cells after the cells that it has.
    fn with(mut self, more: Bitboard) -> Explanation {
        let listed: Bitboard = self.cells.iter().copied().collect();
        self.cells.extend((more - listed).cells());
        self
    }
}

/// Explains a refused shot. `seen` is the position before the shot.
fn of_shot(error: &ShotError, seen: &Observations) -> Option<Explanation> {
    let cells_of = |is_alike: &dyn Fn(Answer) -> bool| {
        let alike = seen.shots().iter().filter(|shot| is_alike(shot.answer));
        alike.map(|shot| shot.cell).collect::<Bitboard>()
    };
    let at = |shot: &Shot, reason, number| Explanation::new(reason, number, &[shot.cell]);
    Some(match error {
        ShotError::NotAfloat { shot, .. } => {
            let length = shot.answer.sunk_length();
            at(shot, Reason::NotAfloat, length)
                .with(cells_of(&|other| other.sunk_length() == length))
        }
        ShotError::TooFewHits { shot, is_straight } => {
            let reason = if *is_straight {
                Reason::ShortLine
            } else {
                Reason::Sinking
            };
            let line = seen.with_joined_hits(Bitboard::from_iter([shot.cell]));
            at(shot, reason, shot.answer.sunk_length()).with(line)
        }
        ShotError::NoSuchShipAfloat(shot) => {
            let number = shot.answer.ship_number();
            at(shot, Reason::NamedShip, number.map(usize::from))
                .with(cells_of(&|other| other.ship_number() == number))
        }
        _ => return None,
    })
}

/// Explains a contradiction. `seen` includes the `refused` shots.
fn of_contradiction(why: Contradiction, refused: &[Cell], seen: &Observations) -> Explanation {
    let explanation = |reason, number| Explanation::new(reason, number, refused);
    let explanation = match why {
        Contradiction::TooManyHits { decks } => explanation(Reason::TooManyHits, Some(decks)),
        Contradiction::Sinking { shape } => explanation(Reason::Sinking, Some(shape.length())),
        Contradiction::NamedShip(number) => explanation(Reason::NamedShip, Some(number.into())),
        Contradiction::StrandedHit(hit) | Contradiction::StrandedWreck(hit) => {
            Explanation::new(Reason::Stranded, None, &[hit]).with(refused.iter().copied().collect())
        }
        Contradiction::NoRoom { shape } => explanation(Reason::NoRoom, Some(shape.length())),
        Contradiction::Crowded => explanation(Reason::Crowded, None),
        Contradiction::Totals => explanation(Reason::Totals, None),
    };
    let near = explanation.cells.first().copied();
    explanation.with(culprits(seen, near.unwrap_or(Cell::at(0, 0))))
}
