use std::fmt::Display;
use std::io::{self, IsTerminal, Stdin, Write};

use crate::engine::protocol::LineReader;
use crate::engine::rules::{Cell, Rules};
use crate::engine::text::quote;
use crate::hosts::front::Language;

/// The person at the keyboard, or the pipe in their place.
pub(crate) struct Prompt {
    pub language: Language,
    lines: LineReader<Stdin>,
}

/// What a person asks for on their turn.
pub(super) enum Wish {
    Cell(Cell),
    Hint,
    Rules,
    Quit,
}

impl Prompt {
    pub fn new(language: Language) -> Prompt {
        Prompt {
            language,
            lines: LineReader::new(io::stdin()),
        }
    }

    pub(super) fn print(&self, text: impl Display) -> io::Result<()> {
        writeln!(io::stdout(), "{text}")
    }

    pub(super) fn say(&self, key: &str, arguments: &[&dyn Display]) -> io::Result<()> {
        self.print(self.language.say(key, arguments))
    }

    /// The next line, or `None` at `quit` or the end of input.
    pub(super) fn ask(&mut self, name: &str) -> io::Result<Option<String>> {
        loop {
            write!(io::stdout(), "{name}> ")?;
            io::stdout().flush()?;
            let line = self.lines.next()?;
            if line.is_none() || !io::stdin().is_terminal() {
                self.print("")?;
            }
            match line {
                Some(Err(error)) => self.print(error)?,
                Some(Ok(line)) if !self.language.means("word.quit", line.trim()) => {
                    return Ok(Some(line.trim().into()));
                }
                _ => return Ok(None),
            }
        }
    }

    /// Asks until the line is a cell of `board` or a word that the game has to answer.
    pub(super) fn wish(&mut self, name: &str, board: &Rules) -> io::Result<Wish> {
        while let Some(line) = self.ask(name)? {
            let means = |key| self.language.means(key, &line);
            match self.language.read_cell(&line, board) {
                Some(cell) => return Ok(Wish::Cell(cell)),
                None if means("word.hint") => return Ok(Wish::Hint),
                None if means("word.rules") => return Ok(Wish::Rules),
                None if means("word.about") => self.about()?,
                None if means("word.help") => self.help(board)?,
                None => self.not_a_cell(&line, board)?,
            }
        }
        Ok(Wish::Quit)
    }

    pub(super) fn about(&self) -> io::Result<()> {
        self.say("about", &[&env!("CARGO_PKG_VERSION")])
    }

    pub(super) fn help(&self, board: &Rules) -> io::Result<()> {
        self.say(
            "type.help",
            &[&self
                .language
                .cell_name(Cell::at(board.rows() / 2, board.cols() / 3))],
        )
    }

    pub(super) fn not_a_cell(&self, text: &str, board: &Rules) -> io::Result<()> {
        let [first, last] = [Cell::at(0, 0), Cell::at(board.rows() - 1, board.cols() - 1)]
            .map(|cell| self.language.cell_name(cell));
        self.say("type.cell", &[&quote(text), &first, &last])
    }

    /// Wipes a terminal and its scrollback, once the person has seen enough.
    pub(super) fn hand_over(&self) -> io::Result<()> {
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            self.say("type.pass", &[])?;
            io::stdin().read_line(&mut String::new())?;
            console::Term::stdout().clear_screen()?;
            write!(io::stdout(), "\x1b[3J")?;
        }
        Ok(())
    }
}
