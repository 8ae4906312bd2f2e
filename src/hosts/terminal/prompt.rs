use std::fmt::Display;
use std::io::{self, IsTerminal, Stdin, Write};

use crate::engine::protocol::LineReader;
use crate::engine::rules::{Cell, Rules};
use crate::engine::text::quote;
use crate::games::language::Language;

/// The person at the keyboard, or the pipe in their place.
pub(crate) struct Prompt {
    pub language: Language,
    lines: LineReader<Stdin>,
}

/// What a person asks for on their turn.
pub(super) enum TurnInput {
    /// One or more.
    Cells(Vec<Cell>),
    /// The cells of a volley that were named so far are not meant.
    Undo,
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
            // Only a terminal shows the line end that was typed.
            if line.is_none() || !io::stdin().is_terminal() {
                self.print("")?;
            }
            match line {
                None => return Ok(None),
                Some(Err(error)) => self.print(error)?,
                Some(Ok(line)) if self.language.means("word.quit", line.trim()) => return Ok(None),
                Some(Ok(line)) => return Ok(Some(line.trim().into())),
            }
        }
    }

    /// Asks until the line is a cell of `board`, or under volleys several, or a word that the game has to answer.
    pub(super) fn ask_for_turn(&mut self, name: &str, board: &Rules) -> io::Result<TurnInput> {
        while let Some(line) = self.ask(name)? {
            let means = |key| self.language.means(key, &line);
            let cells = if board.has_volleys() {
                self.language.read_cells(&line, board)
            } else {
                let cell = self.language.read_cell(&line, board);
                cell.map(|cell| vec![cell]).ok_or_else(|| line.clone())
            };
            match cells {
                Ok(cells) => return Ok(TurnInput::Cells(cells)),
                Err(_) if means("word.hint") => return Ok(TurnInput::Hint),
                Err(_) if means("word.rules") => return Ok(TurnInput::Rules),
                Err(_) if means("word.undo") && board.has_volleys() => return Ok(TurnInput::Undo),
                Err(_) if means("word.about") => self.about()?,
                Err(_) if means("word.help") => self.help(board)?,
                Err(text) => self.not_a_cell(&text, board)?,
            }
        }
        Ok(TurnInput::Quit)
    }

    pub(super) fn about(&self) -> io::Result<()> {
        self.say("about", &[&env!("CARGO_PKG_VERSION")])
    }

    pub(super) fn help(&self, board: &Rules) -> io::Result<()> {
        let example = Cell::at(board.rows() / 2, board.cols() / 3);
        self.say("type.help", &[&self.language.cell_name(example)])?;
        if board.has_volleys() {
            self.say("type.volley", &[])?;
        }
        if board.has_totals() {
            self.say("type.totals", &[])?;
        }
        Ok(())
    }

    pub(super) fn describe(&self, rules: &Rules) -> io::Result<()> {
        self.print(self.language.describe(rules).concat().join("\n"))
    }

    pub(super) fn not_a_cell(&self, text: &str, board: &Rules) -> io::Result<()> {
        let first = self.language.cell_name(Cell::at(0, 0));
        let last = self.language.cell_name(board.last_cell());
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
