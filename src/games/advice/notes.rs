//! What a person has told of their game, and how what they say next changes that.

use super::objection::Objection;
use crate::engine::player::{AnswerWord, GivenAnswer, SavedGame};
use crate::engine::protocol::parse::Piece;
use crate::engine::rules::{Cell, Picture, Rules, Symbol, Volley};

/// Results that need not be possible. Whether they are is the engine's question.
#[derive(Clone, PartialEq)]
pub(crate) struct Notes {
    pub rules: Rules,
    pub picture: Option<Picture>,
    pub volleys: Vec<Volley<GivenAnswer>>,
}

impl Notes {
    pub fn of(saved: &SavedGame) -> Notes {
        Notes {
            rules: saved.rules,
            picture: saved.picture().cloned(),
            volleys: saved.results().map(Volley::as_given).collect(),
        }
    }

    /// With what a line says. Answers alone are to the `aimed` cells, which are as many as a move
    /// has. An answer for a cell that has one already takes its place.
    pub fn with(mut self, pieces: &[Piece], aimed: &[Cell]) -> Result<Notes, Objection> {
        let told = paired(pieces, aimed)?;
        let has_counts = pieces
            .iter()
            .any(|piece| matches!(piece, Piece::Several(..)));
        for part in &told {
            self.check_answers(part, has_counts)?;
        }
        let cells: Vec<Cell> = told.iter().flat_map(|part| part.cells.clone()).collect();
        if let Some(index) = (0..cells.len()).find(|&at| cells[..at].contains(&cells[at])) {
            return Err(Objection::Twice(cells[index]));
        }
        let mut new = Volley {
            cells: Vec::new(),
            answers: Vec::new(),
        };
        for part in told {
            if self.rules.has_totals() {
                self.take_totals(part, &mut new)?;
            } else {
                for (cell, answer) in one_for_each(part)? {
                    self.take_answer(cell, answer, &mut new);
                }
            }
        }
        self.append(new, aimed.len())?;
        Ok(self)
    }

    /// As if `cells` had not been shot at, nor the rest of their volleys.
    pub fn without(mut self, cells: &[Cell]) -> Result<Notes, Objection> {
        if let Some(&cell) = cells.iter().find(|&&cell| !self.has(cell)) {
            return Err(Objection::NotShot(cell));
        }
        for &cell in cells {
            self.volleys.retain(|volley| !volley.cells.contains(&cell));
            self.draw(cell, Symbol::Unshot);
        }
        Ok(self)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.place_of(cell).is_some() || self.is_pictured(cell)
    }

    /// A count says nothing of the order. Under totals the misses may be left out, but whoever
    /// names some of them may have left the hits out instead.
    fn check_answers(&self, told: &Volley<GivenAnswer>, has_counts: bool) -> Result<(), Objection> {
        let Volley { cells, answers } = told;
        let are_alike = answers.iter().all(|answer| *answer == answers[0]);
        if has_counts && !are_alike && !self.rules.has_totals() {
            return Err(Objection::Unpaired);
        }
        let names_misses = answers.iter().any(|answer| answer.word == AnswerWord::Miss);
        let is_one_word = answers.len() == 1 && !has_counts;
        if names_misses && !is_one_word && answers.len() != cells.len() {
            return Err(Objection::AnswerCount {
                cells: cells.len(),
                answers: answers.len(),
            });
        }
        Ok(())
    }

    /// Corrects an earlier answer, or else adds to the `new` ones.
    fn take_answer(&mut self, cell: Cell, answer: GivenAnswer, new: &mut Volley<GivenAnswer>) {
        if let Some((volley, shot)) = self.place_of(cell) {
            self.volleys[volley].answers[shot] = answer;
        } else if self.is_pictured(cell) {
            let symbol = match answer.word {
                AnswerWord::Miss => Symbol::Water,
                AnswerWord::Hit => Symbol::Afloat,
                AnswerWord::Sunk => Symbol::Sunk,
            };
            self.draw(cell, symbol);
        } else {
            new.cells.push(cell);
            new.answers.push(answer);
        }
    }

    /// Totals belong to a whole volley, so it takes all of its cells to correct them.
    fn take_totals(
        &mut self,
        told: Volley<GivenAnswer>,
        new: &mut Volley<GivenAnswer>,
    ) -> Result<(), Objection> {
        if let Some((index, _)) = told.cells.iter().find_map(|&cell| self.place_of(cell)) {
            let earlier = &mut self.volleys[index];
            let is_whole = told.cells.len() == earlier.cells.len()
                && told.cells.iter().all(|cell| earlier.cells.contains(cell));
            if !is_whole {
                return Err(Objection::PartOfVolley(index + 1));
            }
            earlier.answers = told.answers;
        } else if told.cells.iter().any(|&cell| self.is_pictured(cell)) {
            for (cell, answer) in one_for_each(told)? {
                self.take_answer(cell, answer, new);
            }
        } else {
            new.cells.extend(told.cells);
            new.answers.extend(told.answers);
        }
        Ok(())
    }

    fn append(&mut self, new: Volley<GivenAnswer>, due: usize) -> Result<(), Objection> {
        let found = new.cells.len();
        if !self.rules.has_volleys() {
            self.volleys.extend(new.one_by_one());
        } else if new.answers.len() > found {
            let answers = new.answers.len();
            return Err(Objection::AnswerCount {
                cells: found,
                answers,
            });
        } else if found > 0 && found != due && due > 0 {
            return Err(Objection::VolleySize { found, due });
        } else if found > 0 {
            self.volleys.push(new);
        }
        Ok(())
    }

    /// Which volley fired at `cell`, and which of its shots.
    fn place_of(&self, cell: Cell) -> Option<(usize, usize)> {
        self.volleys.iter().enumerate().find_map(|(index, volley)| {
            let shot = volley.cells.iter().position(|&shot| shot == cell)?;
            Some((index, shot))
        })
    }

    fn is_pictured(&self, cell: Cell) -> bool {
        let picture = self.picture.as_ref();
        picture.is_some_and(|picture| picture.at(cell) != Symbol::Unshot)
    }

    fn draw(&mut self, cell: Cell, symbol: Symbol) {
        if let Some(picture) = &self.picture {
            let symbol_at = |at| if at == cell { symbol } else { picture.at(at) };
            self.picture = Some(Picture::from_fn(&self.rules, symbol_at));
        }
    }
}

/// Each run of cells with the run of answers that follows it, or on a line that starts with an
/// answer, that comes before it.
fn paired(pieces: &[Piece], aimed: &[Cell]) -> Result<Vec<Volley<GivenAnswer>>, Objection> {
    let is_a_cell = |piece: &Piece| matches!(piece, Piece::Cell(_));
    let aimed: Vec<Piece> = aimed.iter().copied().map(Piece::Cell).collect();
    let mut runs: Vec<&[Piece]> = pieces
        .chunk_by(|one, next| is_a_cell(one) == is_a_cell(next))
        .collect();
    if !pieces.iter().any(is_a_cell) && !aimed.is_empty() {
        runs.push(&aimed);
    }
    if runs.len() % 2 == 1 {
        return Err(Objection::Unpaired);
    }
    let volley_of = |pair: &[&[Piece]]| {
        let mut cells = Vec::new();
        let mut answers = Vec::new();
        for piece in pair.concat() {
            match piece {
                Piece::Cell(cell) => cells.push(cell),
                Piece::Answer(answer) => answers.push(answer),
                Piece::Several(count, answer) => answers.extend(vec![answer; count]),
            }
        }
        Volley { cells, answers }
    };
    Ok(runs.chunks(2).map(volley_of).collect())
}

/// One `miss` will do for several cells. One `hit` would not say whether it is meant for all.
fn one_for_each(told: Volley<GivenAnswer>) -> Result<Vec<(Cell, GivenAnswer)>, Objection> {
    let Volley { cells, mut answers } = told;
    if let [only] = answers[..]
        && only.word == AnswerWord::Miss
    {
        answers = vec![only; cells.len()];
    }
    if answers.len() != cells.len() {
        return Err(Objection::AnswerCount {
            cells: cells.len(),
            answers: answers.len(),
        });
    }
    Ok(cells.into_iter().zip(answers).collect())
}
