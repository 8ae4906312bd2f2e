//! Shows the advice, asks what happened, and keeps the game.

use std::path::PathBuf;

use super::heat::heat_map;
use super::keeping::Keeper;
use super::pasting::{ask_for_picture, starts_a_picture};
use super::wording;
use crate::engine::protocol::parse::Piece;
use crate::engine::rules::{Cell, Rules};
use crate::engine::text::quote;
use crate::games::advice::{Adviser, Notes, Objection};
use crate::games::engines::ServiceError;
use crate::hosts::failure::Failure;
use crate::hosts::terminal::prompt::Prompt;

pub(crate) struct Consultation<'a> {
    adviser: Adviser,
    prompt: &'a mut Prompt,
    keeper: Keeper,
    /// The cells that answers alone are about: the best move, unless the person has named another.
    aimed: Vec<Cell>,
}

/// What follows a line.
enum Next {
    Advise,
    AskAgain,
    Leave,
}

impl<'a> Consultation<'a> {
    pub fn new(adviser: Adviser, file: Option<PathBuf>, prompt: &'a mut Prompt) -> Self {
        Consultation {
            adviser,
            prompt,
            keeper: Keeper::new(file),
            aimed: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<(), Failure> {
        self.prompt.about()?;
        self.prompt
            .print_wrapped(&wording::key(&self.rules(), self.prompt.dialect))?;
        let mut next = Next::Advise;
        loop {
            match next {
                Next::Advise => self.advise()?,
                Next::AskAgain => {}
                Next::Leave => break,
            }
            let aimed = self.prompt.dialect.cell_names(self.aimed.iter().copied());
            next = match self.prompt.ask(&aimed)? {
                Some(line) => self.take(&line)?,
                None => Next::Leave,
            };
        }
        self.keeper.take_leave(self.prompt)
    }

    fn rules(&self) -> Rules {
        self.adviser.game().rules
    }

    fn advise(&mut self) -> Result<(), Failure> {
        let rules = self.rules();
        let dialect = self.prompt.dialect;
        let advice = match self.adviser.advice() {
            Ok(advice) => advice,
            // On a very hard board it may find no layout. The person can still go on, or go back.
            Err(refusal @ ServiceError::Refused { .. }) => {
                self.aimed.clear();
                return Ok(self.prompt.print(refusal)?);
            }
            Err(other) => return Err(other.into()),
        };
        self.prompt
            .print(format!("\n{}\n", heat_map(&rules, dialect, &advice)))?;
        self.prompt
            .print(wording::summary(&rules, dialect, &advice).join("\n"))?;
        self.aimed = advice.best;
        if !self.aimed.is_empty() {
            self.prompt
                .print(wording::question(&rules, dialect, &self.aimed))?;
        }
        Ok(())
    }

    fn take(&mut self, line: &str) -> Result<Next, Failure> {
        let rules = self.rules();
        let dialect = self.prompt.dialect;
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let starts_with = |key| dialect.means(key, first);
        let is_just = |key| dialect.means(key, line);
        match line {
            _ if is_just("word.undo") => {
                let outcome = self.adviser.undo()?;
                return self.after_change(outcome);
            }
            _ if is_just("word.hint") || is_just("word.show") => return Ok(Next::Advise),
            _ if is_just("word.help") => self.prompt.print(wording::help(&rules, dialect))?,
            _ if is_just("word.rules") => self.prompt.describe(&rules)?,
            _ if is_just("word.history") => self.list_results()?,
            _ if starts_with("word.save") => {
                self.keeper.move_to(rest, &self.adviser, self.prompt)?
            }
            _ if starts_with("word.board") => return self.take_picture(rest),
            _ if starts_with("word.erase") && !rest.is_empty() => return self.erase(rest),
            _ if starts_with("word.shots") && rules.has_volleys() => return self.set_shots(rest),
            _ if starts_with("word.volley") => return self.correct_volley(rest),
            _ if starts_a_picture(line, &rules, dialect) => return self.take_picture(line),
            _ => return self.take_results(&[], line),
        }
        Ok(Next::AskAgain)
    }

    /// `cells` stand before those of the `text`.
    fn take_results(&mut self, cells: &[Cell], text: &str) -> Result<Next, Failure> {
        let mut pieces: Vec<Piece> = cells.iter().copied().map(Piece::Cell).collect();
        match self.prompt.dialect.read_pieces(text, &self.rules()) {
            Ok(more) if !more.is_empty() => pieces.extend(more),
            Ok(_) => return self.not_understood(text),
            Err(piece) => return self.not_understood(&piece),
        }
        let notes = self.adviser.notes();
        let only_cells: Option<Vec<Cell>> = pieces.iter().map(Piece::cell).collect();
        if let Some(cells) = only_cells
            && cells.len() == self.aimed.len()
            && !cells.iter().any(|&cell| notes.has(cell))
        {
            let names = self.prompt.dialect.cell_names(cells.iter().copied());
            self.prompt.say("advise.aimed", &[&names])?;
            self.aimed = cells;
            return Ok(Next::AskAgain);
        }
        self.enter(notes.with(&pieces, &self.aimed))
    }

    fn correct_volley(&mut self, text: &str) -> Result<Next, Failure> {
        let (number, answers) = text.split_once([' ', ':', ',']).unwrap_or((text, ""));
        let volleys = self.adviser.notes().volleys;
        let index = number
            .parse()
            .ok()
            .and_then(|number: usize| number.checked_sub(1));
        match index.and_then(|index| volleys.get(index)) {
            Some(volley) => self.take_results(&volley.cells, answers),
            None => {
                self.prompt.say("advise.novolley", &[&quote(number)])?;
                Ok(Next::AskAgain)
            }
        }
    }

    fn erase(&mut self, text: &str) -> Result<Next, Failure> {
        match self.prompt.dialect.read_cells(text, &self.rules()) {
            Ok(cells) => self.enter(self.adviser.notes().without(&cells)),
            Err(piece) => {
                self.prompt.not_a_cell(piece, &self.rules())?;
                Ok(Next::AskAgain)
            }
        }
    }

    fn take_picture(&mut self, first_line: &str) -> Result<Next, Failure> {
        let rules = self.rules();
        let Some(picture) = ask_for_picture(first_line, &rules, self.prompt)? else {
            return Ok(Next::AskAgain);
        };
        self.enter(Ok(Notes {
            rules,
            picture: Some(picture),
            volleys: Vec::new(),
        }))
    }

    fn set_shots(&mut self, text: &str) -> Result<Next, Failure> {
        let Some(shots) = text.parse().ok().filter(|&shots| shots > 0) else {
            return self.not_understood(text);
        };
        self.adviser.shots = Some(shots);
        self.after_change(Ok(()))
    }

    fn enter(&mut self, notes: Result<Notes, Objection>) -> Result<Next, Failure> {
        let before = self.adviser.game().clone();
        let outcome = match notes {
            Ok(notes) => self.adviser.enter(&notes)?,
            Err(objection) => Err(objection),
        };
        // So that a slip of the finger cannot rewrite the game unseen.
        for line in wording::corrections(&before, self.adviser.game(), self.prompt.dialect) {
            self.prompt.print_wrapped(&line)?;
        }
        self.after_change(outcome)
    }

    fn after_change(&mut self, outcome: Result<(), Objection>) -> Result<Next, Failure> {
        if let Err(objection) = outcome {
            let words = wording::objection(&objection, &self.rules(), self.prompt.dialect);
            self.prompt.print_wrapped(&words)?;
            return Ok(Next::AskAgain);
        }
        self.keeper.keep(&self.adviser, self.prompt)?;
        Ok(Next::Advise)
    }

    fn list_results(&self) -> Result<(), Failure> {
        let game = self.adviser.game();
        if let Some(picture) = game.picture() {
            self.prompt.print(format!("board {picture}"))?;
        }
        for (number, told) in (1..).zip(game.results()) {
            let words = self.prompt.dialect.volley(told, &game.rules);
            self.prompt.print(format!("{number:>3}: {words}"))?;
        }
        Ok(())
    }

    fn not_understood(&self, text: &str) -> Result<Next, Failure> {
        let dialect = self.prompt.dialect;
        let first = dialect.cell_name(Cell::at(0, 0));
        let last = dialect.cell_name(self.rules().last_cell());
        let words = dialect.say("advise.unread", &[&quote(text), &first, &last]);
        self.prompt.print_wrapped(&words)?;
        Ok(Next::AskAgain)
    }
}
