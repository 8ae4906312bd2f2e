//! Shows the advice, asks what happened, and keeps the game.

use std::path::PathBuf;

use super::heat::heat_map;
use super::pasting::{ask_for_picture, starts_a_picture};
use super::wording;
use crate::engine::protocol::parse::Piece;
use crate::engine::rules::{Cell, Rules, ShotError};
use crate::engine::text::quote;
use crate::games::advice::{Adviser, Notes, Objection};
use crate::hosts::failure::Failure;
use crate::hosts::files::write_saved_game;
use crate::hosts::terminal::prompt::Prompt;

pub(crate) struct Consultation<'a> {
    adviser: Adviser,
    prompt: &'a mut Prompt,
    /// Where the game is kept after every change.
    file: Option<PathBuf>,
    /// How that went the last time, once it has been done.
    kept: Option<Result<(), Failure>>,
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
            file,
            kept: None,
            aimed: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<(), Failure> {
        self.prompt.about()?;
        self.prompt
            .print(wording::key(&self.rules(), self.prompt.dialect))?;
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
        if let (Some(kept), Some(file)) = (self.kept, self.file) {
            kept?;
            self.prompt.say("saved", &[&file.display()])?;
            self.prompt.say("advise.resume", &[])?;
        }
        Ok(())
    }

    fn rules(&self) -> Rules {
        self.adviser.game().rules
    }

    fn advise(&mut self) -> Result<(), Failure> {
        let rules = self.rules();
        let dialect = self.prompt.dialect;
        let counsel = self.adviser.counsel()?;
        self.prompt
            .print(format!("\n{}\n", heat_map(&rules, dialect, &counsel)))?;
        self.prompt
            .print(wording::summary(&rules, dialect, &counsel).join("\n"))?;
        self.aimed = counsel.best;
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
            _ if starts_with("word.save") => self.save_as(rest)?,
            _ if starts_with("word.board") => return self.take_picture(rest),
            _ if starts_with("word.erase") => return self.erase(rest),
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
        if let Ok(cells) = self.prompt.dialect.read_cells(text, &self.rules())
            && cells.len() == self.aimed.len()
            && !cells.iter().any(|&cell| notes.has(cell))
        {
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
        match ask_for_picture(first_line, &rules, self.prompt)? {
            None => return Ok(Next::Leave),
            Some(Err(error)) => self.prompt.print(error)?,
            Some(Ok(picture)) if picture.size() != [rules.rows(), rules.cols()] => {
                let size = picture.size();
                self.prompt.print(ShotError::PictureSize { size, rules })?;
            }
            Some(Ok(picture)) => {
                return self.enter(Ok(Notes {
                    rules,
                    picture: Some(picture),
                    volleys: Vec::new(),
                }));
            }
        }
        Ok(Next::AskAgain)
    }

    fn set_shots(&mut self, text: &str) -> Result<Next, Failure> {
        let Some(shots) = text.parse().ok().filter(|&shots| shots > 0) else {
            return self.not_understood(text);
        };
        self.adviser.shots = Some(shots);
        Ok(Next::Advise)
    }

    fn enter(&mut self, notes: Result<Notes, Objection>) -> Result<Next, Failure> {
        let outcome = match notes {
            Ok(notes) => self.adviser.enter(&notes)?,
            Err(objection) => Err(objection),
        };
        self.after_change(outcome)
    }

    fn after_change(&mut self, outcome: Result<(), Objection>) -> Result<Next, Failure> {
        if let Err(objection) = outcome {
            let words = wording::objection(&objection, &self.rules(), self.prompt.dialect);
            self.prompt.print_wrapped(&words)?;
            return Ok(Next::AskAgain);
        }
        if let Some(file) = &self.file {
            let kept = write_saved_game(file, self.adviser.game());
            if let Err(cause) = &kept {
                self.prompt.say("unsaved", &[cause])?;
            }
            self.kept = Some(kept);
        }
        Ok(Next::Advise)
    }

    /// From then on the game is kept there.
    fn save_as(&mut self, name: &str) -> Result<(), Failure> {
        let named = (!name.is_empty()).then(|| PathBuf::from(name.trim_matches(['"', '\''])));
        let Some(file) = named.or_else(|| self.file.clone()) else {
            return Ok(self.prompt.say("advise.nofile", &[])?);
        };
        if let Err(cause) = write_saved_game(&file, self.adviser.game()) {
            return Ok(self.prompt.say("unsaved", &[&cause])?);
        }
        self.prompt.say("saved", &[&file.display()])?;
        self.file = Some(file);
        self.kept = Some(Ok(()));
        Ok(())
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
