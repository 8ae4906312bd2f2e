//! A position as a person has told it, and the changes that can be made to it.

use thiserror::Error;

use super::pending::Pending;
use crate::engine::player::{AnswerWord, GivenAnswer, GivenAnswerError};
use crate::engine::rules::{Cell, Observations, Picture, Rules, ShotError, Symbol, Volley};
use crate::engine::text::named_enum;
use crate::games::by_name::serde_by_name;
use crate::games::language::Phrase;

named_enum! {
    /// How to read sunk marks side by side where both would fit: as the cells of wrecks, or as shots
    /// that each sank a ship.
    pub(crate) enum Sinkings {
        Wrecks = "wrecks",
        Shots = "shots",
    }
}
serde_by_name!(Sinkings);

/// Its answers may be wrong, or say too little. The [`Analyst`](super::Analyst) finds that out.
#[derive(Clone, PartialEq)]
pub(crate) struct Position {
    pub rules: Rules,
    /// The board before the first of the volleys.
    pub picture: Option<Picture>,
    /// On the board, each cell once, and with an answer for each.
    pub volleys: Vec<Volley<GivenAnswer>>,
    pub sinkings: Option<Sinkings>,
    pub pending: Pending,
}

/// Why a change cannot be made, whatever the fleet.
#[derive(Debug, Error)]
pub(crate) enum EditError {
    #[error(transparent)]
    Shot(#[from] ShotError),
    #[error(transparent)]
    Answer(#[from] GivenAnswerError),
    #[error("a volley of {cells} cells has {answers} answers")]
    AnswerCount { cells: usize, answers: usize },
    /// With the volley's number, from 1.
    #[error("the totals of volley {0} are corrected with all of its cells")]
    PartOfVolley(usize),
    #[error("{0} has not been shot at")]
    NotShot(Cell),
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
}

impl EditError {
    /// In the person's language and names for cells, unless only the engine has words for it.
    pub fn phrase(&self) -> Option<Phrase> {
        let about = |key, cell: &Cell| Phrase::of(key, [Phrase::cell(*cell)]);
        Some(match self {
            EditError::AnswerCount { cells, answers } => {
                Phrase::new("advise.count", &[cells, answers])
            }
            EditError::Shot(ShotError::Twice(cell)) => about("advise.twice", cell),
            EditError::Shot(ShotError::Repeat(cell)) => about("repeat", cell),
            EditError::Shot(ShotError::OffBoard { cell, rules }) => {
                let cells = [*cell, Cell::at(0, 0), rules.last_cell()];
                Phrase::of("type.cell", cells.map(Phrase::cell))
            }
            EditError::PartOfVolley(number) => Phrase::new("advise.part", &[number]),
            EditError::NotShot(cell) => about("advise.unshot", cell),
            EditError::NothingToUndo => Phrase::plain("advise.noundo"),
            EditError::NothingToRedo => Phrase::plain("advise.noredo"),
            EditError::Answer(_) | EditError::Shot(_) => return None,
        })
    }
}

impl From<&Observations> for Position {
    fn from(seen: &Observations) -> Position {
        Position {
            picture: seen.picture().cloned(),
            volleys: seen
                .shot_list()
                .volleys()
                .map(|told| told.as_given())
                .collect(),
            ..Position::new(*seen.rules())
        }
    }
}

impl Position {
    pub fn new(rules: Rules) -> Position {
        Position {
            rules,
            picture: None,
            volleys: Vec::new(),
            sinkings: None,
            pending: Pending::default(),
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.place_of(cell).is_some() || self.pictured(cell).is_some()
    }

    /// Which volley fired at `cell`, and which of its shots.
    pub fn place_of(&self, cell: Cell) -> Option<(usize, usize)> {
        self.volleys.iter().enumerate().find_map(|(index, volley)| {
            let shot = volley.cells.iter().position(|&shot| shot == cell)?;
            Some((index, shot))
        })
    }

    /// What the picture shows on `cell`, if that is a shot.
    pub fn pictured(&self, cell: Cell) -> Option<Symbol> {
        let picture = self
            .picture
            .as_ref()
            .filter(|_| self.rules.contains(cell))?;
        Some(picture.at(cell)).filter(|&symbol| symbol != Symbol::Unshot)
    }

    /// Puts a new volley into a gap, or else last. Rules without volleys take it shot by shot.
    pub(super) fn add(&mut self, volley: Volley<GivenAnswer>) -> Result<(), EditError> {
        for (earlier, &cell) in volley.cells.iter().enumerate() {
            self.check_unshot(cell)?;
            if volley.cells[..earlier].contains(&cell) {
                return Err(ShotError::Twice(cell).into());
            }
        }
        let volley = self.with_all_answers(volley)?;
        let parts = match self.rules.has_volleys() && !volley.cells.is_empty() {
            true => vec![volley],
            false => volley.one_by_one().collect(),
        };
        for part in parts {
            let place = self.pending.fill_gap(part.answers[0].word);
            self.volleys
                .insert(place.unwrap_or(self.volleys.len()), part);
        }
        Ok(())
    }

    /// Adds `cell` to the volley that is being aimed, or takes it out.
    pub(super) fn aim(&mut self, cell: Cell) -> Result<(), EditError> {
        self.check_unshot(cell)?;
        let aimed = &mut self.pending.aimed;
        match aimed.iter().position(|&other| other == cell) {
            Some(index) => drop(aimed.remove(index)),
            None => aimed.push(cell),
        }
        Ok(())
    }

    /// Gives the volley of `cell` another `place` in the order, from 0.
    pub(super) fn reorder(&mut self, cell: Cell, place: usize) -> Result<(), EditError> {
        let (index, _) = self.place_of(cell).ok_or(EditError::NotShot(cell))?;
        let volley = self.volleys.remove(index);
        self.volleys.insert(place.min(self.volleys.len()), volley);
        self.pending.gaps.clear();
        Ok(())
    }

    /// Drops what is pending no longer.
    pub(super) fn tidy(&mut self) {
        let is_open = |&cell: &Cell| self.check_unshot(cell).is_ok();
        self.pending.aimed = self.pending.aimed.iter().copied().filter(is_open).collect();
        let end = self.volleys.len();
        if self.pending.gaps.iter().all(|gap| gap.place == end) {
            self.pending.gaps.clear();
        }
    }

    /// Gives other answers to cells that have been shot at. They keep their place in the order.
    pub(super) fn correct(&mut self, volley: Volley<GivenAnswer>) -> Result<(), EditError> {
        let Volley { cells, answers } = self.with_all_answers(volley)?;
        if self.rules.has_totals()
            && let Some((index, _)) = cells.iter().find_map(|&cell| self.place_of(cell))
        {
            let earlier = &mut self.volleys[index];
            let is_whole = cells.len() == earlier.cells.len()
                && earlier.cells.iter().all(|cell| cells.contains(cell));
            if !is_whole {
                return Err(EditError::PartOfVolley(index + 1));
            }
            earlier.answers = answers;
            return Ok(());
        }
        for (cell, answer) in cells.into_iter().zip(answers) {
            match self.place_of(cell) {
                Some((volley, shot)) => self.volleys[volley].answers[shot] = answer,
                None => drop(self.redraw(cell, symbol_of(answer))?),
            }
        }
        Ok(())
    }

    /// The shot keeps its answer, its volley and its place in the order.
    pub(super) fn move_shot(&mut self, from: Cell, to: Cell) -> Result<(), EditError> {
        self.check_unshot(to)?;
        match self.place_of(from) {
            Some((volley, shot)) => self.volleys[volley].cells[shot] = to,
            None => {
                let symbol = self.redraw(from, Symbol::Unshot)?;
                self.draw(to, symbol);
            }
        }
        Ok(())
    }

    /// As if `cells` had not been shot at, nor the rest of their volleys.
    pub(super) fn erase(&mut self, cells: &[Cell]) -> Result<(), EditError> {
        if let Some(&cell) = cells.iter().find(|&&cell| !self.has(cell)) {
            return Err(EditError::NotShot(cell));
        }
        for &cell in cells {
            if let Some((place, _)) = self.place_of(cell) {
                let erased = self.volleys.remove(place);
                self.pending.open_gap(place, erased.answers[0].word);
            }
            self.draw(cell, Symbol::Unshot);
        }
        Ok(())
    }

    /// The shots that still fit under other `rules`, each saying no more than those tell.
    pub(super) fn under(&self, rules: Rules) -> Position {
        let mut volleys = Vec::new();
        for volley in &self.volleys {
            let reworded = |&given: &GivenAnswer| as_told_under(given, &volley.cells, &rules);
            let volley = Volley {
                cells: volley.cells.clone(),
                answers: volley.answers.iter().map(reworded).collect(),
            };
            let is_on_board =
                |volley: &Volley<_>| volley.cells.iter().all(|&at| rules.contains(at));
            let are_alike = volley
                .answers
                .iter()
                .all(|given| *given == volley.answers[0]);
            if rules.has_totals() && is_on_board(&volley) {
                volleys.push(volley);
            } else if are_alike || !self.rules.has_totals() {
                volleys.extend(volley.one_by_one().filter(is_on_board));
            }
        }
        Position {
            volleys,
            sinkings: self.sinkings,
            ..Position::new(rules)
        }
    }

    /// For shots whose order is not known. Every hit may then belong to any of the sinkings.
    pub(super) fn with_sinkings_last(&self) -> Position {
        let is_a_sinking = |volley: &Volley<GivenAnswer>| matches!(volley.answers[..], [only] if only.word == AnswerWord::Sunk);
        let volleys = self.volleys.iter().cloned();
        let (last, mut volleys): (Vec<_>, Vec<_>) = volleys.partition(is_a_sinking);
        volleys.extend(last);
        Position {
            volleys,
            ..self.clone()
        }
    }

    fn check_unshot(&self, cell: Cell) -> Result<(), ShotError> {
        let rules = self.rules;
        if !rules.contains(cell) {
            Err(ShotError::OffBoard { cell, rules })
        } else if self.has(cell) {
            Err(ShotError::Repeat(cell))
        } else {
            Ok(())
        }
    }

    /// Under totals, misses may be left out.
    fn with_all_answers(
        &self,
        mut volley: Volley<GivenAnswer>,
    ) -> Result<Volley<GivenAnswer>, EditError> {
        for given in &volley.answers {
            // Without cells, this only checks that the rules have such an answer.
            given.meanings(&[], &self.rules)?;
        }
        let cells = volley.cells.len();
        let answers = volley.answers.len();
        if answers > cells || answers < cells && !self.rules.has_totals() {
            return Err(EditError::AnswerCount { cells, answers });
        }
        volley
            .answers
            .resize(cells, GivenAnswer::bare(AnswerWord::Miss));
        Ok(volley)
    }

    /// Changes a shot of the picture, and returns what it was.
    fn redraw(&mut self, cell: Cell, symbol: Symbol) -> Result<Symbol, EditError> {
        let before = self.pictured(cell).ok_or(EditError::NotShot(cell))?;
        self.draw(cell, symbol);
        Ok(before)
    }

    fn draw(&mut self, cell: Cell, symbol: Symbol) {
        if let Some(picture) = &self.picture {
            let symbol_at = |at| if at == cell { symbol } else { picture.at(at) };
            self.picture = Some(Picture::from_fn(&self.rules, symbol_at));
        }
    }
}

fn symbol_of(given: GivenAnswer) -> Symbol {
    match given.word {
        AnswerWord::Miss => Symbol::Water,
        AnswerWord::Hit => Symbol::Afloat,
        AnswerWord::Sunk => Symbol::Sunk,
    }
}

/// As much of `given` as has a meaning under `rules`.
fn as_told_under(given: GivenAnswer, cells: &[Cell], rules: &Rules) -> GivenAnswer {
    let bare = GivenAnswer::bare(given.word);
    let with_length = GivenAnswer {
        length: given.length,
        ..bare
    };
    let has_meaning = |given: &GivenAnswer| {
        let meanings = given.meanings(cells, rules);
        meanings.is_ok_and(|meanings| !meanings.is_empty())
    };
    let shortened = [given, with_length, bare].into_iter().find(has_meaning);
    shortened.unwrap_or(GivenAnswer::bare(AnswerWord::Hit))
}
