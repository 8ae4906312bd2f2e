use std::fmt;

use super::problem::Problem;
use crate::engine::rules::{Cell, Notation, Observations};

/// The plainest reason why answers that have no layout have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contradiction {
    TooManyHits {
        decks: usize,
    },
    /// A ship of this length sank, but its hits run on, touch others, or belong to another ship.
    Sinking {
        length: usize,
    },
    StrandedHit(Cell),
    NoRoom {
        length: usize,
    },
    /// Each ship fits somewhere, but not all at once.
    Crowded,
}

impl Contradiction {
    pub fn of(seen: &Observations) -> Contradiction {
        let Problem {
            rules,
            room,
            groups,
            ..
        } = Problem::new(seen);
        if seen.hits().count() > rules.decks() {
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
        match (without_room, stranded_hit) {
            (Some(group), _) if group.sunk => Contradiction::Sinking {
                length: group.length,
            },
            (_, Some(hit)) => Contradiction::StrandedHit(hit),
            (Some(group), None) => Contradiction::NoRoom {
                length: group.length,
            },
            (None, None) => Contradiction::Crowded,
        }
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Contradiction::TooManyHits { decks } => {
                write!(f, "there would be more hits than the fleet's {decks} cells")
            }
            Contradiction::Sinking { length } => {
                write!(
                    f,
                    "the sunk ship of length {length} would not fit the hits around it"
                )
            }
            Contradiction::StrandedHit(cell) => {
                let cell = Notation::of(f).show(cell);
                write!(f, "no ship afloat could cover the hit at {cell}")
            }
            Contradiction::NoRoom { length } => {
                write!(f, "a ship of length {length} would have no room left")
            }
            Contradiction::Crowded => {
                f.write_str("the ships afloat could not all fit and cover every hit")
            }
        }
    }
}
