use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use super::boards::drawings;
use super::keyboard::{Keyboard, Keystrokes};
use crate::engine::rules::{Cell, Rules};
use crate::engine::text::quote;
use crate::games::language::Dialect;

const LINE_WIDTH: usize = 80;

/// The person at the keyboard, or the pipe in their place.
pub(crate) struct Prompt {
    pub dialect: Dialect,
    keyboard: Keyboard,
    /// Whether the person has left, by `quit`, Ctrl-C or the end of input.
    has_left: bool,
    was_interrupted: bool,
}

/// What a person asks for on their turn.
pub(super) enum TurnInput {
    /// One or more cells.
    Cells(Vec<Cell>),
    /// The cells of a volley that were named so far are not meant.
    Undo,
    Hint,
    Rules,
    Quit,
}

impl Prompt {
    pub fn new(dialect: Dialect) -> Prompt {
        Prompt {
            dialect,
            keyboard: Keyboard::new(),
            has_left: false,
            was_interrupted: false,
        }
    }

    pub(super) fn print(&self, text: impl Display) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    pub(super) fn say(&self, key: &str, arguments: &[&dyn Display]) -> io::Result<()> {
        let text = self.dialect.say(key, arguments);
        match self.keyboard {
            Keyboard::Terminal { .. } => self.print_wrapped(&text),
            Keyboard::Pipe(_) => self.print(text),
        }
    }

    /// Prints sentences that may be longer than a line.
    pub(super) fn print_wrapped(&self, text: &str) -> io::Result<()> {
        // A path has to stay whole to be copied.
        let options = textwrap::Options::new(LINE_WIDTH)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.print(textwrap::fill(text, options))
    }

    /// Shows the command that goes on with the game. `file` is `None` if the game is in the usual
    /// file.
    pub(super) fn show_how_to_resume(&self, tool: &str, file: Option<&Path>) -> io::Result<()> {
        let mut words = vec!["dreadfish", tool, "--resume"];
        let path = file.map(Path::to_string_lossy);
        words.extend(path.as_deref());
        match self.dialect.letters_name_columns {
            usual if usual == Dialect::from(self.dialect.language).letters_name_columns => {}
            true => words.extend(["--letters", "columns"]),
            false => words.extend(["--letters", "rows"]),
        }
        let command = shlex::try_join(words).map_err(io::Error::other)?;
        self.print(self.dialect.say("resume", &[&command]))
    }

    pub fn was_interrupted(&self) -> bool {
        self.was_interrupted
    }

    /// The next line, or `None` at `quit`, Ctrl-C or the end of input.
    pub(super) fn ask(&mut self, name: &str) -> io::Result<Option<String>> {
        while !self.has_left && !self.was_interrupted {
            match self.keyboard.read(&format!("{name}> "))? {
                Keystrokes::End => break,
                Keystrokes::Interrupt => self.was_interrupted = true,
                Keystrokes::Line(Err(error)) => self.print(error)?,
                Keystrokes::Line(Ok(line)) if self.dialect.means("word.quit", line.trim()) => break,
                Keystrokes::Line(Ok(line)) => return Ok(Some(line.trim().into())),
            }
        }
        self.has_left = true;
        Ok(None)
    }

    /// Asks until the line is a cell of `board`, or under volleys several, or a word that the game
    /// has to answer.
    pub(super) fn ask_for_turn(&mut self, name: &str, board: &Rules) -> io::Result<TurnInput> {
        while let Some(line) = self.ask(name)? {
            let means = |key| self.dialect.means(key, &line);
            match self.dialect.read_cells(&line, board) {
                Ok(cells) if cells.len() > 1 && !board.has_volleys() => {
                    self.say("type.one", &[])?
                }
                Ok(cells) => return Ok(TurnInput::Cells(cells)),
                Err(_) if means("word.hint") => return Ok(TurnInput::Hint),
                Err(_) if means("word.rules") => return Ok(TurnInput::Rules),
                Err(_) if means("word.undo") && board.has_volleys() => return Ok(TurnInput::Undo),
                Err(_) if means("word.about") => self.about()?,
                Err(_) if means("word.help") => self.help(board)?,
                Err(text) => self.not_a_cell(text, board)?,
            }
        }
        Ok(TurnInput::Quit)
    }

    pub fn about(&self) -> io::Result<()> {
        self.say("about", &[&env!("CARGO_PKG_VERSION")])
    }

    pub(super) fn help(&self, board: &Rules) -> io::Result<()> {
        let example = Cell::at(board.rows() / 2, board.cols() / 3);
        self.say("type.help", &[&self.dialect.cell_name(example)])?;
        if board.has_volleys() {
            self.say("type.volley", &[])?;
        }
        if board.has_totals() {
            self.say("type.totals", &[])?;
        }
        Ok(())
    }

    pub(super) fn describe(&self, rules: &Rules) -> io::Result<()> {
        self.print(self.dialect.describe(rules).concat().join("\n"))?;
        let shaped = rules.classes().filter(|class| !class.shape.is_straight());
        let counted: Vec<_> = shaped
            .map(|class| (format!("×{}", class.count), class.shape))
            .collect();
        if !counted.is_empty() {
            self.print(format!("\n{}\n", drawings(&counted)))?;
        }
        Ok(())
    }

    pub(super) fn not_a_cell(&self, text: &str, board: &Rules) -> io::Result<()> {
        let first = self.dialect.cell_name(Cell::at(0, 0));
        let last = self.dialect.cell_name(board.last_cell());
        self.say("type.cell", &[&quote(text), &first, &last])
    }

    /// Wipes all trace of what the person has typed, once they have seen enough.
    pub(super) fn hand_over(&mut self) -> io::Result<()> {
        self.was_interrupted |= self.keyboard.wipe_after(self.dialect.phrase("type.pass"))?;
        Ok(())
    }
}
