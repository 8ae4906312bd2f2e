//! Shows the advice, asks what happened, and keeps the game.

use rand::RngExt;

use super::keeping::Keeper;
use super::pasting::{Pasted, PastedLine, ask_for_picture, part_of_board};
use super::reading::{Objection, Question, edits_in};
use super::wording;
use super::wording::heat_map;
use crate::engine::host::Host;
use crate::engine::player::{Error as EngineError, SavedGame};
use crate::engine::protocol::parse::Piece;
use crate::engine::rules::{Cell, Observations, Rules, Salvo};
use crate::engine::strategy::Prior;
use crate::engine::text::quote;
use crate::games::analysis::{Analyst, Detail, Edit, Heat, Notebook, Odds, Position, Strictness};
use crate::games::engines::ServiceError;
use crate::hosts::failure::Failure;
use crate::hosts::files::AdviceFile;
use crate::hosts::system::system;
use crate::hosts::terminal::prompt::Prompt;

pub(crate) struct Consultation<'a> {
    analyst: Analyst,
    notebook: Notebook,
    /// The notebook's position, as the analyst has checked it.
    seen: Observations,
    prompt: &'a mut Prompt,
    keeper: Keeper,
    /// The cells that a line of answers alone refers to: the best move, unless the person has named
    /// another move.
    aimed: Vec<Cell>,
    /// What the last line has left open.
    question: Option<Question>,
}

/// What follows a line.
enum Next {
    Advise,
    AskAgain,
    Leave,
}

fn move_between(cells: Vec<Cell>) -> Option<Edit> {
    let [from, to] = cells[..] else { return None };
    Some(Edit::Move { from, to })
}

impl<'a> Consultation<'a> {
    /// A consultation that goes on with the game `begun`, and has the `keeper` keep it.
    pub fn new(
        mut analyst: Analyst,
        begun: &AdviceFile,
        keeper: Keeper,
        prompt: &'a mut Prompt,
    ) -> Result<Self, EngineError> {
        let seen = analyst.enter(&Position {
            picture: begun.game.picture().cloned(),
            volleys: begun.game.results().map(|told| told.as_given()).collect(),
            ..Position::new(begun.game.rules)
        })?;
        let mut position = Position::from(&seen);
        position.pending.shots = begun.shots;
        Ok(Consultation {
            analyst,
            notebook: Notebook::new(position),
            seen,
            prompt,
            keeper,
            aimed: Vec::new(),
            question: None,
        })
    }

    pub fn run(mut self) -> Result<(), Failure> {
        self.prompt.about()?;
        self.keeper.mention_other_game(self.prompt)?;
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
        *self.seen.rules()
    }

    /// The shots of the next move. The engine does not see the person's own ships sink, so where
    /// they count, a volley is as large as the last.
    fn size_of_move(&self) -> usize {
        let rules = self.rules();
        if !rules.has_volleys() {
            return 1;
        }
        let last = self.notebook.position.volleys.last();
        let as_before = last
            .filter(|_| rules.salvo() == Salvo::Afloat)
            .map(|volley| volley.cells.len());
        let full = rules.salvo().shots(rules.fleet().len());
        self.notebook
            .position
            .pending
            .shots
            .or(as_before)
            .unwrap_or(full)
    }

    /// The odds, and where only heads count, their map.
    fn odds(&mut self) -> Result<(Odds, Option<Heat>), ServiceError> {
        let odds = self
            .analyst
            .odds(&self.seen, self.size_of_move(), Detail::HeatMap)?;
        let heads = self
            .rules()
            .has_only_heads()
            .then(|| self.analyst.heads(&self.seen));
        Ok((odds, heads.transpose()?))
    }

    fn advise(&mut self) -> Result<(), Failure> {
        let rules = self.rules();
        let dialect = self.prompt.dialect;
        let (odds, heads) = match self.odds() {
            Ok(odds) => odds,
            // On a very hard board the analyst may find no layout. The person can still go on, or
            // go back.
            Err(cause) => {
                self.aimed.clear();
                return Ok(self.prompt.print(cause)?);
            }
        };
        self.prompt.print(format!(
            "\n{}\n",
            heat_map(&rules, dialect, &odds, heads.as_ref().unwrap_or(&odds.heat))
        ))?;
        self.prompt
            .print_wrapped(&wording::summary(&rules, dialect, &odds, heads.as_ref()).join("\n"))?;
        self.aimed = odds.best().iter().map(|shot| shot.cell).collect();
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
        let pieces = dialect.read_pieces(line, &rules).unwrap_or_default();
        if let Some(edits) = self
            .question
            .take()
            .and_then(|asked| asked.settled_by(line, &pieces, &rules))
        {
            return self.edit(Ok(edits));
        }
        match line {
            _ if is_just("word.undo") => return self.step(Edit::Undo),
            _ if is_just("word.redo") => return self.step(Edit::Redo),
            _ if starts_with("word.new") => return self.new_game(),
            _ if starts_with("word.order") => return self.reorder(rest),
            _ if is_just("word.hint") || is_just("word.show") => return Ok(Next::Advise),
            _ if is_just("word.help") => self.prompt.print(wording::help(&rules, dialect))?,
            _ if is_just("word.rules") => self.prompt.describe(&rules)?,
            _ if is_just("word.history") => self.list_results()?,
            _ if starts_with("word.save") => {
                self.keeper.move_to(rest, &self.contents(), self.prompt)?
            }
            _ if starts_with("word.board") => return self.take_picture(rest),
            _ if starts_with("word.erase") && !rest.is_empty() => {
                return self.edit_cells(rest, |cells| Some(Edit::Erase(cells)));
            }
            _ if starts_with("word.move") && !rest.is_empty() => {
                return self.edit_cells(rest, move_between);
            }
            _ if starts_with("word.shots") && rules.has_volleys() => return self.set_shots(rest),
            _ if starts_with("word.volley") => return self.correct_volley(rest),
            _ => match part_of_board(line, 0, self.aimed.len(), &rules, dialect) {
                Some(PastedLine::Frame) => {}
                Some(_) => return self.take_picture(line),
                None => return self.take_results(&[], line),
            },
        }
        Ok(Next::AskAgain)
    }

    /// Takes the cells and answers of a typed `text`, as if `cells` stood before them.
    fn take_results(&mut self, cells: &[Cell], text: &str) -> Result<Next, Failure> {
        let mut pieces: Vec<Piece> = cells.iter().copied().map(Piece::Cell).collect();
        match self.prompt.dialect.read_pieces(text, &self.rules()) {
            Ok(more) if !more.is_empty() => pieces.extend(more),
            Ok(_) => return self.not_understood(text),
            Err(piece) => return self.not_understood(&piece),
        }
        let position = &self.notebook.position;
        let only_cells: Option<Vec<Cell>> = pieces.iter().map(Piece::cell).collect();
        if let Some(cells) = only_cells
            && cells.len() == self.aimed.len()
            && !cells.iter().any(|&cell| position.has(cell))
        {
            let names = self.prompt.dialect.cell_names(cells.iter().copied());
            self.prompt.say("advise.aimed", &[&names])?;
            self.aimed = cells;
            return Ok(Next::AskAgain);
        }
        self.edit(edits_in(&pieces, &self.aimed, position))
    }

    fn new_game(&mut self) -> Result<Next, Failure> {
        self.keeper.begin_another(self.prompt)?;
        self.analyst.lots = system().unseeded_random().random();
        self.seen = Observations::new(self.rules());
        self.notebook = Notebook::new(Position::from(&self.seen));
        Ok(Next::Advise)
    }

    /// `text` is a cell and its shot's number.
    fn reorder(&mut self, text: &str) -> Result<Next, Failure> {
        let (name, number) = text.rsplit_once(' ').unwrap_or_default();
        let cells = self.prompt.dialect.read_cells(name, &self.rules());
        let place = number
            .parse()
            .ok()
            .and_then(|number: usize| number.checked_sub(1));
        if let (Ok(&[cell]), Some(place)) = (cells.as_deref(), place) {
            let outcome = self.try_edits(vec![Edit::Reorder { cell, place }]);
            self.list_results()?;
            return self.after_change(outcome);
        }
        self.prompt.say("advise.order", &[])?;
        Ok(Next::AskAgain)
    }

    fn correct_volley(&mut self, text: &str) -> Result<Next, Failure> {
        let (number, answers) = text.split_once([' ', ':', ',']).unwrap_or((text, ""));
        let volleys = &self.notebook.position.volleys;
        let index = number
            .parse()
            .ok()
            .and_then(|number: usize| number.checked_sub(1));
        match index.and_then(|index| volleys.get(index)) {
            Some(volley) => self.take_results(&volley.cells.clone(), answers),
            None => {
                self.prompt.say("advise.novolley", &[&quote(number)])?;
                Ok(Next::AskAgain)
            }
        }
    }

    /// `edit_of` gives `None` for the wrong number of cells.
    fn edit_cells(
        &mut self,
        text: &str,
        edit_of: fn(Vec<Cell>) -> Option<Edit>,
    ) -> Result<Next, Failure> {
        match self
            .prompt
            .dialect
            .read_cells(text, &self.rules())
            .map(edit_of)
        {
            Ok(Some(edit)) => return self.edit(Ok(vec![edit])),
            Ok(None) => self.prompt.say("advise.move", &[])?,
            Err(piece) => self.prompt.not_a_cell(piece, &self.rules())?,
        }
        Ok(Next::AskAgain)
    }

    fn take_picture(&mut self, first_line: &str) -> Result<Next, Failure> {
        let rules = self.rules();
        let (picture, letters_name_columns) =
            match ask_for_picture(first_line, &rules, self.prompt)? {
                Pasted::Board(picture, letters) => (picture, letters),
                Pasted::Nothing => return Ok(Next::AskAgain),
                Pasted::Other(line) => return self.take(&line),
            };
        // Otherwise all advice would be mirrored on the person's own board.
        let is_turned = letters_name_columns == Some(!self.prompt.dialect.letters_name_columns);
        if is_turned {
            self.prompt.dialect.letters_name_columns ^= true;
            let key = if letters_name_columns == Some(true) {
                "advise.lettered.columns"
            } else {
                "advise.lettered.rows"
            };
            self.prompt.say(key, &[])?;
        }
        let mut position = Position {
            picture: Some(picture),
            ..Position::new(rules)
        };
        position.pending.shots = self.notebook.position.pending.shots;
        let next = self.edit(Ok(vec![Edit::Replace(position)]))?;
        Ok(if is_turned { Next::Advise } else { next })
    }

    fn set_shots(&mut self, text: &str) -> Result<Next, Failure> {
        let Some(shots) = text.parse().ok().filter(|&shots| shots > 0) else {
            return self.not_understood(text);
        };
        self.edit(Ok(vec![Edit::Shots(shots)]))
    }

    /// Steps back or forth through the changes.
    fn step(&mut self, edit: Edit) -> Result<Next, Failure> {
        let outcome = self.try_edits(vec![edit]);
        self.after_change(outcome)
    }

    fn edit(&mut self, edits: Result<Vec<Edit>, Objection>) -> Result<Next, Failure> {
        let before = self.notebook.position.clone();
        let outcome = edits.and_then(|edits| self.try_edits(edits));
        // So that a slip of the finger cannot rewrite the game unseen.
        for line in wording::corrections(&before, &self.notebook.position, self.prompt.dialect) {
            self.prompt.print_wrapped(&line)?;
        }
        self.after_change(outcome)
    }

    /// Makes the `edits`, if a fleet then fits.
    fn try_edits(&mut self, edits: Vec<Edit>) -> Result<(), Objection> {
        let mut notebook = self.notebook.clone().edited(edits.clone())?;
        self.seen = self.analyst.enter(&notebook.position).map_err(|refusal| {
            let why = refusal.explain();
            let suspect = |why| {
                notebook
                    .position
                    .suspect(why, Strictness::Results, &mut self.analyst)
            };
            let suspicion = why.as_ref().and_then(suspect);
            let open = why.clone().filter(|why| !why.choices.is_empty());
            self.question = open.map(|why| Question { edits, why });
            Objection::Refused(refusal, why, suspicion)
        })?;
        // What an answer left out is filled in now, so that a later correction cannot change it.
        notebook.position = Position {
            pending: notebook.position.pending,
            ..Position::from(&self.seen)
        };
        self.notebook = notebook;
        Ok(())
    }

    fn after_change(&mut self, outcome: Result<(), Objection>) -> Result<Next, Failure> {
        if let Err(objection) = outcome {
            let words = wording::objection(&objection, &self.rules(), self.prompt.dialect);
            self.prompt.print_wrapped(&words)?;
            return Ok(Next::AskAgain);
        }
        self.keeper.keep(&self.contents(), self.prompt)?;
        Ok(Next::Advise)
    }

    fn contents(&self) -> AdviceFile {
        AdviceFile {
            game: SavedGame::of_results(&self.seen),
            letters_name_columns: Some(self.prompt.dialect.letters_name_columns),
            shots: self.notebook.position.pending.shots,
            prior: self.analyst.prior(),
            lots: (self.analyst.prior() == Prior::Auto).then_some(self.analyst.lots),
        }
    }

    fn list_results(&self) -> Result<(), Failure> {
        if let Some(picture) = self.seen.picture() {
            self.prompt.print(format!("board {picture}"))?;
        }
        for (number, told) in (1..).zip(self.seen.shot_list().volleys()) {
            let words = self.prompt.dialect.volley(&told, self.seen.rules());
            self.prompt.print(format!("{number:>3}: {words}"))?;
        }
        Ok(())
    }

    fn not_understood(&self, text: &str) -> Result<Next, Failure> {
        let dialect = self.prompt.dialect;
        let first = dialect.cell_name(Cell::at(0, 0));
        let last = dialect.cell_name(self.rules().last_cell());
        let words = match self.rules().has_heads() && text.trim().eq_ignore_ascii_case("h") {
            true => dialect.say("advise.initial", &[]),
            false => dialect.say("advise.unread", &[&quote(text), &first, &last]),
        };
        self.prompt.print_wrapped(&words)?;
        Ok(Next::AskAgain)
    }
}
