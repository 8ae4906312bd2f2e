use std::fmt;

use super::problem::Problem;
use crate::engine::rules::{Cell, KnownShip, Notation, Observations, Shape};

/// The plainest reason why no layout fits the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    TooManyHits {
        decks: usize,
    },
    /// A ship of this length sank, but its hits run on, touch others, or belong to another ship.
    Sinking {
        shape: Shape,
    },
    /// The hits on the ship with this number are not in line, or leave it no room.
    NamedShip(u8),
    StrandedHit(Cell),
    StrandedWreck(Cell),
    NoRoom {
        shape: Shape,
    },
    /// Each ship fits somewhere, but not all at once.
    Crowded,
    /// The ships fit, but their contributions do not add up.
    Totals,
}

impl Contradiction {
    pub fn of(seen: &Observations) -> Contradiction {
        let Problem {
            rules,
            room,
            groups,
            ..
        } = Problem::new(seen);
        if seen.hit_count() > rules.decks() {
            return Contradiction::TooManyHits {
                decks: rules.decks(),
            };
        }
        let is_coverable = |hit| {
            groups
                .iter()
                .any(|group| group.covering(hit, &room.free).next().is_some())
        };
        let stranded_hit = room.open.cells().find(|&hit| !is_coverable(hit));
        let without_room = groups
            .iter()
            .find(|group| group.ships_in(room.free).next().is_none());
        let known = without_room.and_then(|group| group.known);
        if let Some(KnownShip {
            class,
            number,
            is_sunk,
            ..
        }) = known
        {
            return if is_sunk {
                Contradiction::Sinking { shape: class.shape }
            } else {
                Contradiction::NamedShip(number)
            };
        }
        match (without_room, stranded_hit) {
            (_, Some(hit)) if seen.told_sunk().contains(hit) => Contradiction::StrandedWreck(hit),
            (_, Some(hit)) => Contradiction::StrandedHit(hit),
            (Some(group), None) => Contradiction::NoRoom {
                shape: group.class.shape,
            },
            (None, None) if seen.in_doubt().is_empty() => Contradiction::Crowded,
            (None, None) => Contradiction::Totals,
        }
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Contradiction::TooManyHits { decks } => {
                write!(f, "there would be more hits than the fleet's {decks} cells")
            }
            Contradiction::Sinking { shape } => {
                write!(
                    f,
                    "the sunk ship of {} would not fit the hits around it",
                    shape.described()
                )
            }
            Contradiction::StrandedHit(cell) => {
                let cell = Notation::of(f).show(cell);
                write!(f, "no ship afloat could cover the hit at {cell}")
            }
            Contradiction::NamedShip(number) => {
                write!(f, "ship {number} could not lie on all of its hits")
            }
            Contradiction::StrandedWreck(cell) => {
                let cell = Notation::of(f).show(cell);
                write!(f, "no sunk ship fits the hits through {cell}")
            }
            Contradiction::NoRoom { shape } => {
                write!(f, "a ship of {} would have no room left", shape.described())
            }
            Contradiction::Totals => {
                f.write_str("no fleet would have given that and all the earlier answers")
            }
            Contradiction::Crowded => {
                f.write_str("the ships afloat could not all fit and cover every hit")
            }
        }
    }
}
