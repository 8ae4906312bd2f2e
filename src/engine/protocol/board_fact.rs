//! The lines in which `state` describes one board.

use std::fmt;

use super::write::{write_list, write_separated};
use crate::engine::player::BoardState;
use crate::engine::rules::{Cell, Ship, Volley};
use crate::engine::text::{Named, named_enum};

/// One field of a [`BoardState`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoardFact {
    Shots(Vec<Volley>),
    Cells(CellKind, Vec<Cell>),
    Sunk(Vec<Ship>),
    Afloat(Certainty, Vec<usize>),
    Decks(usize),
}

named_enum! {
    pub(crate) enum CellKind {
        Misses = "misses",
        Hits = "hits",
        Doubt = "doubt",
        Wrecks = "wrecks",
        Closed = "closed",
    }
}

named_enum! {
    /// Whether all the ships that are listed are afloat, or only some of them.
    pub(crate) enum Certainty {
        Exactly = "exactly",
        Among = "among",
    }
}

impl BoardFact {
    pub fn all_of(board: BoardState) -> [BoardFact; 9] {
        let certainty = if board.has_untold_wrecks {
            Certainty::Among
        } else {
            Certainty::Exactly
        };
        [
            BoardFact::Shots(board.shots),
            BoardFact::Cells(CellKind::Misses, board.misses),
            BoardFact::Cells(CellKind::Hits, board.hits),
            BoardFact::Cells(CellKind::Doubt, board.doubt),
            BoardFact::Cells(CellKind::Wrecks, board.wrecks),
            BoardFact::Cells(CellKind::Closed, board.closed),
            BoardFact::Sunk(board.sunk),
            BoardFact::Afloat(certainty, board.afloat),
            BoardFact::Decks(board.decks_left),
        ]
    }

    #[cfg(feature = "games")]
    pub fn enter_in(self, board: &mut BoardState) {
        match self {
            BoardFact::Shots(shots) => board.shots = shots,
            BoardFact::Cells(CellKind::Misses, cells) => board.misses = cells,
            BoardFact::Cells(CellKind::Hits, cells) => board.hits = cells,
            BoardFact::Cells(CellKind::Doubt, cells) => board.doubt = cells,
            BoardFact::Cells(CellKind::Wrecks, cells) => board.wrecks = cells,
            BoardFact::Cells(CellKind::Closed, cells) => board.closed = cells,
            BoardFact::Sunk(ships) => board.sunk = ships,
            BoardFact::Afloat(certainty, lengths) => {
                board.has_untold_wrecks = certainty == Certainty::Among;
                board.afloat = lengths;
            }
            BoardFact::Decks(decks) => board.decks_left = decks,
        }
    }
}

impl fmt::Display for BoardFact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BoardFact::Shots(volleys) => write_separated(f, "shots", volleys, "; "),
            BoardFact::Cells(kind, cells) => write_list(f, kind.name(), cells),
            BoardFact::Sunk(ships) => write_list(f, "sunk", ships),
            BoardFact::Afloat(certainty, lengths) => {
                write_separated(f, &format!("afloat {certainty}"), lengths, ",")
            }
            BoardFact::Decks(decks) => write!(f, "decks {decks}"),
        }
    }
}
