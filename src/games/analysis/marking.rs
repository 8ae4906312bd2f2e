//! What the marks on a board mean. People mark a sinking in two ways, also on one board: as the
//! answer to one shot, or on every cell of the wreck, as a picture shows it. A ship with a head is
//! only marked in the first way, as its body may never be found.

use super::links::Links;
use super::position::{Position, Sinkings};
use crate::engine::player::{AnswerWord, GivenAnswer, ShipName};
use crate::engine::rules::{Answer, Bitboard, Cell, Picture, Rules, Symbol, Tell, UNNAMED, Volley};

/// What a person can say of a shot: each bare word, followed by its fuller forms.
pub(crate) fn marks_under(rules: &Rules) -> impl Iterator<Item = GivenAnswer> + use<> {
    let tell = rules.tell();
    let ships = || (1..).zip(rules.fleet().map(|length| length as u8));
    let mut marks = vec![
        GivenAnswer::bare(AnswerWord::Miss),
        GivenAnswer::bare(AnswerWord::Hit),
    ];
    marks.extend(ships().map(|(number, _)| GivenAnswer::from(Answer::HitShip(number))));
    marks.push(GivenAnswer::bare(AnswerWord::Sunk));
    for (number, length) in ships() {
        marks.push(GivenAnswer::from(match tell {
            Tell::Name => Answer::SunkShip { length, number },
            _ => Answer::Sunk(length),
        }));
    }
    marks.dedup();
    marks
        .into_iter()
        .filter(move |mark| mark.check_against(tell).is_ok())
}

/// A mark on a single cell.
#[derive(Clone, Copy)]
struct CellMark {
    cell: Cell,
    given: GivenAnswer,
}

/// [Linked](Links) cells that are all marked as sunk in the same words.
struct Patch {
    cells: Bitboard,
    given: GivenAnswer,
}

/// What the marks may mean.
#[derive(PartialEq)]
pub(super) struct Meaning {
    /// The marks as a position in which each result is the answer to a shot, as in the protocol.
    pub position: Position,
    /// The sunk marks that this meaning takes for the cells of wrecks, and not for shots.
    pub wrecks: Bitboard,
}

impl Position {
    /// What a person may have meant by the marks, the likeliest meaning first. The marks are taken
    /// in the order of `ordered`, which has the same marks.
    pub(super) fn meanings(&self, ordered: &Position) -> Vec<Meaning> {
        let links = Links::under(&self.rules);
        let patches = self.patches(&links);
        let with_shots_where = |is_shots: &dyn Fn(usize, usize) -> bool| {
            let is_wreck = |patch: &&Patch| {
                !is_shots(self.count_after_hits(patch, &links), patch.cells.count())
            };
            ordered.with_wrecks(&patches.iter().filter(is_wreck).collect::<Vec<_>>())
        };
        // A ship of one cell needs no hit before it sinks. Where no mark follows a hit, the
        // readings of a wreck include that of such ships.
        let has_singles = self.rules.has_singles();
        let most_shots =
            with_shots_where(&|after_hits, all| after_hits == all || has_singles && after_hits > 0);
        let plain_shots = with_shots_where(&|after_hits, all| after_hits == all);
        let no_shots = with_shots_where(&|_, _| false);
        // Under `tell sunk` a shot has no length with which to stand apart from its neighbour.
        let usual = (self.rules.tell() == Tell::Sunk).then_some(Sinkings::Shots);
        let ranked = match self.sinkings.or(usual) {
            Some(Sinkings::Shots) => [most_shots, plain_shots, no_shots],
            Some(Sinkings::Wrecks) => [no_shots, plain_shots, most_shots],
            None => [plain_shots, no_shots, most_shots],
        };
        let mut meanings = Vec::new();
        for meaning in ranked {
            if !meanings.contains(&meaning) {
                meanings.push(meaning);
            }
        }
        meanings
    }

    fn cell_marks(&self) -> impl Iterator<Item = CellMark> {
        self.volleys.iter().filter_map(CellMark::of)
    }

    /// The patches that have enough cells to be one or more whole wrecks.
    fn patches(&self, links: &Links) -> Vec<Patch> {
        if self.rules.has_only_heads() {
            return Vec::new();
        }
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
            let alike = alike.map(|mark| mark.cell).collect();
            let cells = links.group(cell, alike);
            patches.push(Patch { cells, given });
        }
        patches.retain(|patch| match patch.given.length.map(usize::from) {
            Some(length) => length > 1 && patch.cells.count().is_multiple_of(length),
            None => patch.cells.count() > 1,
        });
        patches
    }

    /// How many cells of `patch` were marked after a hit beside them, and so may have sunk the ship
    /// of that hit.
    fn count_after_hits(&self, patch: &Patch, links: &Links) -> usize {
        let mut hits = Bitboard::EMPTY;
        let mut count = 0;
        for CellMark { cell, given } in self.cell_marks() {
            if given.word == AnswerWord::Hit {
                hits.insert(cell);
            } else if patch.cells.contains(cell) && links.around(hits).contains(cell) {
                count += 1;
            }
        }
        count
    }

    /// The meaning in which the given patches are wrecks. A wreck shares no cell with another ship,
    /// and a miss says the same at any time. So wrecks and misses may come before the other
    /// results, whose order is kept.
    fn with_wrecks(&self, wrecks: &[&Patch]) -> Meaning {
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
        for mark in self.volleys.iter().cloned() {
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
        let position = Position {
            picture: needs_picture.then(|| Picture::from_fn(&self.rules, symbol_at)),
            volleys,
            ..Position::new(self.rules)
        };
        let wrecks = all_wrecks;
        Meaning { position, wrecks }
    }

    /// The shots that sink the patch, if it is one ship whose length is given. A picture would
    /// forget the ship's length and its name.
    fn shots_that_sink(&self, patch: &Patch) -> Option<Vec<Volley<GivenAnswer>>> {
        let length = usize::from(patch.given.length?);
        let mut ships = self.rules.ships_through(patch.cells.first()?, length);
        let ship = ships.find(|ship| ship.head().is_none() && ship.body() == patch.cells)?;
        let number = match (self.rules.tell(), patch.given.name) {
            (Tell::Name, Some(ShipName::Number(number))) => number,
            (Tell::Name, _) => return None,
            _ => UNNAMED,
        };
        let shot = |(cell, intact)| {
            let answer = Answer::of_ship(self.rules.tell(), ship, number, intact == 0);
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
