//! What the marks on a board mean. People mark a sinking in two ways, also on one board: as the
//! answer to one shot, or on every cell of the wreck, as a picture shows it.

use super::position::Position;
use crate::engine::player::{AnswerWord, GivenAnswer, ShipName};
use crate::engine::rules::{
    Answer, Bitboard, Cell, Direction, Picture, Ship, Symbol, Tell, Touch, UNNAMED, Volley,
};
use crate::games::advice::Notes;

/// A mark on a single cell.
#[derive(Clone, Copy)]
struct CellMark {
    cell: Cell,
    given: GivenAnswer,
}

/// Cells side by side that are all marked as sunk in the same words.
struct Patch {
    cells: Bitboard,
    given: GivenAnswer,
}

impl Position {
    /// Each mark as the answer to a shot, as the protocol reads it.
    pub fn as_results(&self) -> Notes {
        Notes {
            rules: self.rules,
            picture: None,
            volleys: self.marks_in_order(),
        }
    }

    /// What a person may have meant by the marks, the plainest first.
    pub fn meanings(&self) -> Vec<Notes> {
        let patches = self.patches();
        let all: Vec<&Patch> = patches.iter().collect();
        let mut plain_wrecks = all.clone();
        plain_wrecks.retain(|patch| !self.could_be_sinking_shots(patch));
        let mut meanings = vec![self.with_wrecks(&plain_wrecks), self.with_wrecks(&all)];
        meanings.dedup();
        meanings
    }

    fn cell_marks(&self) -> impl Iterator<Item = CellMark> {
        self.marks.iter().filter_map(CellMark::of)
    }

    /// Those that have the cells of one or more whole wrecks.
    fn patches(&self) -> Vec<Patch> {
        let sunk = || {
            let marks = self.cell_marks();
            marks.filter(|mark| mark.given.word == AnswerWord::Sunk)
        };
        let mut patches: Vec<Patch> = Vec::new();
        for CellMark { cell, given } in sunk() {
            if patches.iter().any(|patch| patch.cells.contains(cell)) {
                continue;
            }
            let alike = sunk().filter(|mark| mark.given == given);
            let cells = joined(cell, alike.map(|mark| mark.cell).collect());
            patches.push(Patch { cells, given });
        }
        patches.retain(|patch| match patch.given.length.map(usize::from) {
            Some(length) => length > 1 && patch.cells.count().is_multiple_of(length),
            None => patch.cells.count() > 1,
        });
        patches
    }

    /// Whether each of its cells follows a hit beside it, so that each may have sunk another ship.
    fn could_be_sinking_shots(&self, patch: &Patch) -> bool {
        let mut hits = Bitboard::EMPTY;
        for CellMark { cell, given } in self.cell_marks() {
            if given.word == AnswerWord::Hit {
                hits.insert(cell);
            } else if patch.cells.contains(cell) && !hits.grown(Touch::Corners).contains(cell) {
                return false;
            }
        }
        true
    }

    /// A wreck shares no cell with another ship, and a miss says the same at any time. So both may
    /// come before the other results, whose order is kept.
    fn with_wrecks(&self, wrecks: &[&Patch]) -> Notes {
        let mut pictured_wrecks = Bitboard::EMPTY;
        let mut all_wrecks = Bitboard::EMPTY;
        let mut volleys = Vec::new();
        for patch in wrecks {
            all_wrecks = all_wrecks | patch.cells;
            match self.shots_that_sink(patch) {
                Some(shots) => volleys.extend(shots),
                None => pictured_wrecks = pictured_wrecks | patch.cells,
            }
        }

        let mut water = Bitboard::EMPTY;
        // Only a picture can hold a hit without the name that the rules give it.
        let mut nameless = Bitboard::EMPTY;
        let names_ships = self.rules.tell() == Tell::Name;
        for mark in self.marks_in_order() {
            let Some(CellMark { cell, given }) = CellMark::of(&mark) else {
                volleys.push(mark);
                continue;
            };
            match given.word {
                AnswerWord::Miss => water.insert(cell),
                AnswerWord::Hit if names_ships && given.name.is_none() => nameless.insert(cell),
                _ if all_wrecks.contains(cell) => {}
                _ => volleys.push(mark),
            }
        }

        let symbols = [
            (pictured_wrecks, Symbol::Sunk),
            (nameless, Symbol::Afloat),
            (water, Symbol::Water),
        ];
        let symbol_at = |cell| {
            let found = symbols.iter().find(|(cells, _)| cells.contains(cell));
            found.map_or(Symbol::Unshot, |&(_, symbol)| symbol)
        };
        let needs_picture = !(pictured_wrecks | nameless).is_empty();
        if !needs_picture {
            let miss = |cell| Volley::single(cell, Answer::Miss.into());
            volleys.splice(..0, water.cells().map(miss));
        }
        Notes {
            rules: self.rules,
            picture: needs_picture.then(|| Picture::from_fn(&self.rules, symbol_at)),
            volleys,
        }
    }

    /// If the patch is one ship, whose length is given. A picture would forget that, and its name.
    fn shots_that_sink(&self, patch: &Patch) -> Option<Vec<Volley<GivenAnswer>>> {
        let length = usize::from(patch.given.length?);
        let start = patch.cells.first()?;
        let directions = Direction::distinct(length).iter();
        let mut ships = directions.filter_map(|&direction| Ship::new(start, direction, length));
        let ship = ships.find(|ship| ship.body() == patch.cells)?;
        let number = match (self.rules.tell(), patch.given.name) {
            (Tell::Name, Some(ShipName::Number(number))) => number,
            (Tell::Name, _) => return None,
            _ => UNNAMED,
        };
        let shot = |(cell, intact)| {
            let answer = Answer::of_ship(self.rules.tell(), ship, number, intact);
            Volley::single(cell, answer.into())
        };
        Some(ship.cells().zip((0..length).rev()).map(shot).collect())
    }
}

impl CellMark {
    fn of(mark: &Volley<GivenAnswer>) -> Option<CellMark> {
        match (&mark.cells[..], &mark.answers[..]) {
            (&[cell], &[given]) => Some(CellMark { cell, given }),
            _ => None,
        }
    }
}

/// The cells `among` those that a path along shared sides reaches from `start`.
fn joined(start: Cell, among: Bitboard) -> Bitboard {
    let mut reached = Bitboard::from_iter([start]);
    loop {
        let further = reached.grown(Touch::Corners) & among;
        if further == reached {
            return reached;
        }
        reached = further;
    }
}
