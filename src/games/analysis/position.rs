//! A position as a person has told it, the changes that can be made to it, and its text.

use thiserror::Error;

use crate::engine::player::{AnswerWord, GivenAnswer, GivenAnswerError};
use crate::engine::protocol::parse::{self, ParseError};
use crate::engine::protocol::{CommandError, Verb, results_line};
use crate::engine::rules::{
    Cell, Notation, Observations, Picture, PictureError, Rules, ShotError, ShotList, Symbol, Tell,
    Volley,
};
use crate::engine::text::{Named, join, named_enum, quote};
use crate::games::by_name::serde_by_name;
use crate::games::language::{Dialect, Language, Phrase, volleys_of};

named_enum! {
    /// How to read sunk marks side by side where both readings would fit: as the cells of wrecks,
    /// or as shots that each sank a ship.
    pub(crate) enum Sinkings {
        Wrecks = "wrecks",
        Shots = "shots",
    }
}
serde_by_name!(Sinkings);

/// What a person has said of a game. The answers may be wrong, or say too little. The
/// [`Analyst`](super::Analyst) finds that out.
#[derive(Clone, PartialEq)]
pub(crate) struct Position {
    pub rules: Rules,
    /// The board before the first of the volleys.
    pub picture: Option<Picture>,
    /// The volleys in order. Every cell is on the water, comes only once, and has an answer.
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
    /// Holds the volley's number, from 1.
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
    /// The error in the person's language and names for cells. `None` if only the engine has words
    /// for the error.
    pub fn phrase(&self) -> Option<Phrase> {
        let about = |key, cell: &Cell| Phrase::of(key, [Phrase::cell(*cell)]);
        Some(match self {
            EditError::AnswerCount { cells, answers } => {
                Phrase::new("advise.count", &[cells, answers])
            }
            EditError::Shot(ShotError::Twice(cell)) => about("advise.twice", cell),
            EditError::Shot(ShotError::Repeat(cell)) => about("repeat", cell),
            EditError::Shot(ShotError::Land(cell)) => about("game.land", cell),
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

    /// The index of the volley that fired at `cell`, and of the shot within that volley.
    pub fn place_of(&self, cell: Cell) -> Option<(usize, usize)> {
        self.volleys.iter().enumerate().find_map(|(index, volley)| {
            let shot = volley.cells.iter().position(|&shot| shot == cell)?;
            Some((index, shot))
        })
    }

    /// What the picture shows on `cell`, if it shows a shot there.
    pub fn pictured(&self, cell: Cell) -> Option<Symbol> {
        let picture = self
            .picture
            .as_ref()
            .filter(|_| self.rules.contains(cell))?;
        Some(picture.at(cell)).filter(|&symbol| symbol != Symbol::Unshot)
    }

    /// Puts a new volley last. Rules without volleys take it shot by shot.
    pub(super) fn add(&mut self, volley: Volley<GivenAnswer>) -> Result<(), EditError> {
        for (earlier, &cell) in volley.cells.iter().enumerate() {
            self.check_unshot(cell)?;
            if volley.cells[..earlier].contains(&cell) {
                return Err(ShotError::Twice(cell).into());
            }
        }
        let volley = self.with_all_answers(volley)?;
        match self.rules.has_volleys() && !volley.cells.is_empty() {
            true => self.volleys.push(volley),
            false => self.volleys.extend(volley.one_by_one()),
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
        Ok(())
    }

    /// Drops the aimed cells that have got a mark.
    pub(super) fn tidy(&mut self) {
        let is_open = |&cell: &Cell| self.check_unshot(cell).is_ok();
        self.pending.aimed = self.pending.aimed.iter().copied().filter(is_open).collect();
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

    /// Moves a shot to another cell. The shot keeps its answer, its volley and its place in the
    /// order.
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

    /// Erases the shots at `cells`, with the rest of their volleys.
    pub(super) fn erase(&mut self, cells: &[Cell]) -> Result<(), EditError> {
        if let Some(&cell) = cells.iter().find(|&&cell| !self.has(cell)) {
            return Err(EditError::NotShot(cell));
        }
        for &cell in cells {
            if let Some((place, _)) = self.place_of(cell) {
                self.volleys.remove(place);
            }
            self.draw(cell, Symbol::Unshot);
        }
        Ok(())
    }

    /// The position with the shots that still fit under other `rules`. Each answer says no more
    /// than those rules tell.
    pub(super) fn under(&self, rules: Rules) -> Position {
        let mut volleys = Vec::new();
        for volley in &self.volleys {
            let reworded = |&given: &GivenAnswer| as_told_under(given, &volley.cells, &rules);
            let volley = Volley {
                cells: volley.cells.clone(),
                answers: volley.answers.iter().map(reworded).collect(),
            };
            let is_on_water =
                |volley: &Volley<_>| volley.cells.iter().all(|&at| rules.water().contains(at));
            let are_alike = volley
                .answers
                .iter()
                .all(|given| *given == volley.answers[0]);
            if rules.has_totals() && is_on_water(&volley) {
                volleys.push(volley);
            } else if are_alike || !self.rules.has_totals() {
                volleys.extend(volley.one_by_one().filter(is_on_water));
            }
        }
        Position {
            volleys,
            sinkings: self.sinkings,
            ..Position::new(rules)
        }
    }

    /// The position with its sinkings moved to the end, for shots whose order is not known. Every
    /// hit may then belong to any of the sinkings.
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
            let rules = Box::new(rules);
            Err(ShotError::OffBoard { cell, rules })
        } else if rules.is_land(cell) {
            Err(ShotError::Land(cell))
        } else if self.has(cell) {
            Err(ShotError::Repeat(cell))
        } else {
            Ok(())
        }
    }

    /// Checks that each cell of `volley` has an answer. Under totals, misses may be left out, and
    /// are filled in.
    fn with_all_answers(
        &self,
        mut volley: Volley<GivenAnswer>,
    ) -> Result<Volley<GivenAnswer>, EditError> {
        for given in &volley.answers {
            // Without cells, this call only checks that the rules have such an answer.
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

    /// Changes a shot of the picture, and returns its former symbol.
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

pub(super) fn symbol_of(given: GivenAnswer) -> Symbol {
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

/// What a person has begun and not finished. It is a part of the position, so that undo takes it
/// back.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Pending {
    /// The cells that wait for their answers.
    pub aimed: Vec<Cell>,
    /// The size of the person's volleys, if they have given it.
    pub shots: Option<usize>,
}

impl Pending {
    /// What is pending, as the last part of a draft. Empty if nothing is pending.
    fn text(&self) -> String {
        let aimed = self.aimed.iter().map(|cell| format!("aim {cell}"));
        let shots = self.shots.map(|shots| format!("size {shots}"));
        join(aimed.chain(shots), ", ")
    }

    fn read(text: &str) -> Option<Pending> {
        let mut pending = Pending::default();
        for item in text.split_terminator(',') {
            match item.split_whitespace().collect::<Vec<_>>()[..] {
                // The drafts that release 3 has stored hold the places of erased marks.
                ["gap", _, _] => {}
                ["aim", row, col] => pending
                    .aimed
                    .push(Cell::new(row.parse().ok()?, col.parse().ok()?)?),
                ["size", shots] => pending.shots = Some(shots.parse().ok()?),
                _ => return None,
            }
        }
        Some(pending)
    }
}

/// Why a text is not a position.
#[derive(Debug, Error)]
pub(crate) enum PositionError {
    #[error(transparent)]
    Rules(#[from] ParseError),
    #[error(transparent)]
    Results(#[from] CommandError),
    #[error(transparent)]
    Shot(#[from] ShotError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("say whether the ship at {0:#} has sunk: x if not, and s if it has")]
    Unsure(Cell),
    #[error("expected unordered, wrecks, shots or nothing after the results, found {}", quote(.0))]
    Flag(String),
    #[error("a position has at most two bars, but this one goes on with {}", quote(.0))]
    Rest(String),
    /// Holds the piece of text, and the board's last cell.
    #[error("{} is neither an answer nor a cell", quote(.0))]
    Unread(String, Cell),
}

impl Position {
    /// Reads a position as the page's address has it: `RULES | RESULTS [| FLAG]`. The flag is
    /// `unordered` or names the [`Sinkings`], and the results may be a whole `history`, `position`
    /// or `board` line. A draft has a fourth part, with what is [`Pending`].
    ///
    /// Every cell becomes a mark of its own, also in a picture. Only totals keep several cells
    /// together. Shots that are not in the protocol's words may be in the words of the `dialect`.
    pub fn read(text: &str, dialect: Option<Dialect>) -> Result<Position, PositionError> {
        let mut fields = text.splitn(4, '|').map(str::trim);
        let rules = parse::rules(fields.next().unwrap_or_default())?;
        let results = fields.next().unwrap_or_default();
        let volleys = read_results(results, rules).or_else(|error| {
            match dialect.map(|dialect| (dialect.language, dialect.read_pieces(results, &rules))) {
                Some((_, Ok(pieces))) => volleys_of(&pieces).ok_or(error),
                // The protocol's complaint would be in English, and of a word that is right.
                Some((language, Err(piece))) if language != Language::English => {
                    Err(PositionError::Unread(piece, rules.last_cell()))
                }
                _ => Err(error),
            }
        })?;
        let mut position = Position::new(rules);
        for volley in volleys {
            position.add(volley)?;
        }
        if !rules.has_totals() {
            position.volleys = position
                .volleys
                .into_iter()
                .flat_map(Volley::one_by_one)
                .collect();
        }

        let flag = fields.next().unwrap_or_default();
        position.sinkings = Sinkings::from_name(flag);
        let pending = fields.next().unwrap_or_default();
        position.pending =
            Pending::read(pending).ok_or_else(|| PositionError::Rest(pending.into()))?;
        position.tidy();
        if flag.eq_ignore_ascii_case("unordered") {
            Ok(position.with_sinkings_last())
        } else if flag.is_empty() || position.sinkings.is_some() {
            Ok(position)
        } else {
            Err(PositionError::Flag(flag.into()))
        }
    }

    /// The text of a position that was [read](Position::read), and so has no picture.
    pub fn text(&self) -> String {
        let start = format!("{} |", self.rules);
        self.with_flag(results_line(
            &start,
            &self.volleys,
            false,
            Notation::Numbers,
        ))
    }

    /// As [`text`](Position::text), with the cells and answers as the speaker of `dialect` names
    /// them.
    pub fn in_words(&self, dialect: Dialect) -> String {
        let preset = Rules::presets().find(|(_, rules)| *rules == self.rules);
        let rules = preset.map_or_else(|| self.rules.to_string(), |(name, _)| name.into());
        let words_for = |Volley { cells, answers }: &Volley<GivenAnswer>| {
            let answers = answers.iter().map(|&given| dialect.typed_answer(given));
            format!(
                "{} {}",
                dialect.cell_names(cells.iter().copied()),
                join(answers, ", ")
            )
        };
        let between = if self.rules.has_totals() { "; " } else { ", " };
        let shots = join(self.volleys.iter().map(words_for), between);
        self.with_flag(format!("{rules} | {shots}"))
    }

    fn with_flag(&self, text: String) -> String {
        match self.sinkings {
            Some(sinkings) => format!("{text} | {sinkings}"),
            None => text,
        }
    }

    /// The position's [text](Position::text), followed by what is pending.
    pub fn draft(&self) -> String {
        match (self.pending.text(), self.sinkings) {
            (pending, _) if pending.is_empty() => self.text(),
            (pending, Some(_)) => format!("{} | {pending}", self.text()),
            (pending, None) => format!("{} | | {pending}", self.text()),
        }
    }
}

fn read_results(text: &str, rules: Rules) -> Result<Vec<Volley<GivenAnswer>>, PositionError> {
    let picture = parse::without(&[Verb::Board], text);
    if picture != text {
        return marks_of_picture(&picture.parse()?, rules);
    }
    let text = parse::without(&[Verb::History, Verb::Position], text);
    Ok(parse::given_results(text).map_err(|error| error.under(&rules))?)
}

/// A mark for each shot of `picture`. The wrecks come first, so that no hit is taken for a part of
/// a wreck. Heads come last, as the last of them ends the game.
fn marks_of_picture(
    picture: &Picture,
    rules: Rules,
) -> Result<Vec<Volley<GivenAnswer>>, PositionError> {
    // This call checks the picture's size.
    Observations::from_parts(rules, Some(picture), &ShotList::default())?;
    let cells_with = |wanted| picture.cells_with(|symbol| symbol == wanted) & rules.water();
    if let Some(cell) = cells_with(Symbol::Unsure).first()
        && rules.tell() != Tell::Hits
    {
        return Err(PositionError::Unsure(cell));
    }
    let mut order = [
        (Symbol::Sunk, AnswerWord::Sunk),
        (Symbol::Afloat, AnswerWord::Hit),
        (Symbol::Unsure, AnswerWord::Hit),
        (Symbol::Water, AnswerWord::Miss),
    ];
    if rules.has_only_heads() {
        order.rotate_left(1);
    }
    let mut marks = Vec::new();
    for (symbol, word) in order {
        let mark = |cell| Volley::single(cell, GivenAnswer::bare(word));
        marks.extend(cells_with(symbol).cells().map(mark));
    }
    Ok(marks)
}
