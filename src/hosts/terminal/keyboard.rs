//! Lines from a person, with editing and history, or from the pipe in their place.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Read, Stdin, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::engine::protocol::{Line, LineReader};

pub(super) enum Keyboard {
    Terminal {
        editor: Box<DefaultEditor>,
        /// The lines of a paste that have yet to be read.
        pasted: VecDeque<String>,
    },
    Pipe(LineReader<Stdin>),
}

pub(super) enum Keystrokes {
    /// A line, which is never blank.
    Line(Line),
    End,
    /// Ctrl-C, which raises no signal while a line is being edited.
    Interrupt,
}

impl Keyboard {
    pub fn new() -> Keyboard {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        match is_interactive.then(DefaultEditor::new) {
            Some(Ok(editor)) => Keyboard::Terminal {
                editor: Box::new(editor),
                pasted: VecDeque::new(),
            },
            _ => Keyboard::Pipe(LineReader::new(io::stdin())),
        }
    }

    pub fn read(&mut self, prompt: &str) -> io::Result<Keystrokes> {
        match self {
            Keyboard::Terminal { editor, pasted } => edit_line(editor, pasted, prompt),
            Keyboard::Pipe(lines) => {
                write!(io::stdout(), "{prompt}")?;
                io::stdout().flush()?;
                let line = lines.next()?;
                // Only a terminal shows the line end that was typed.
                if line.is_none() || !io::stdin().is_terminal() {
                    writeln!(io::stdout())?;
                }
                Ok(line.map_or(Keystrokes::End, Keystrokes::Line))
            }
        }
    }

    /// Shows `message` and waits for Enter. Then wipes the screen, its scrollback and the history.
    /// Returns whether the person has pressed Ctrl-C instead.
    pub fn wipe_after(&mut self, message: &str) -> io::Result<bool> {
        let Keyboard::Terminal { editor, .. } = self else {
            return Ok(false);
        };
        writeln!(io::stdout(), "{message}")?;
        let is_interrupted = matches!(editor.readline(""), Err(ReadlineError::Interrupted));
        editor.clear_history().map_err(io::Error::other)?;
        console::Term::stdout().clear_screen()?;
        write!(io::stdout(), "\x1b[3J")?;
        Ok(is_interrupted)
    }
}

fn edit_line(
    editor: &mut DefaultEditor,
    pasted: &mut VecDeque<String>,
    prompt: &str,
) -> io::Result<Keystrokes> {
    loop {
        if let Some(line) = pasted.pop_front() {
            editor.add_history_entry(&line).map_err(io::Error::other)?;
            return Ok(Keystrokes::Line(Ok(line)));
        }
        match editor.readline(prompt) {
            Ok(text) => {
                let lines = text.lines().filter(|line| !line.trim().is_empty());
                pasted.extend(lines.map(str::to_owned));
            }
            Err(ReadlineError::Eof) => return Ok(Keystrokes::End),
            Err(ReadlineError::Interrupted) => return Ok(Keystrokes::Interrupt),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                writeln!(io::stdout(), "{error}; expected UTF-8")?;
            }
            Err(error) => return Err(io::Error::other(error)),
        }
    }
}

/// A way to put the terminal back as it is now. A signal can end the program in the middle of a
/// line, when the editor has turned off its echo.
#[cfg(unix)]
pub(crate) fn terminal_restorer() -> impl Fn() + Send {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    const PLAIN_PASTE: &str = "\x1b[?2004l";

    let mode = tcgetattr(io::stdin())
        .ok()
        .filter(|_| io::stdout().is_terminal());
    move || {
        if let Some(mode) = &mode {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, mode);
            let _ = writeln!(io::stdout(), "{PLAIN_PASTE}");
        }
    }
}

#[cfg(not(unix))]
pub(crate) fn terminal_restorer() -> impl Fn() + Send {
    || ()
}

pub(crate) struct TypedCommands {
    keyboard: Keyboard,
    unread: VecDeque<u8>,
    /// Ends the program, also in the middle of a search.
    on_interrupt: fn(),
}

impl TypedCommands {
    /// `None` unless both input and output are a terminal.
    pub fn new(on_interrupt: fn()) -> Option<TypedCommands> {
        let keyboard = Keyboard::new();
        matches!(keyboard, Keyboard::Terminal { .. }).then(|| TypedCommands {
            keyboard,
            unread: VecDeque::new(),
            on_interrupt,
        })
    }
}

impl Read for TypedCommands {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            // No prompt: a long search waits for `stop`, and prints its answer while that is asked
            // for.
            match self.keyboard.read("")? {
                Keystrokes::Line(line) => self
                    .unread
                    .extend(line.map_err(io::Error::other)?.bytes().chain([b'\n'])),
                Keystrokes::Interrupt => (self.on_interrupt)(),
                Keystrokes::End => {}
            }
        }
        self.unread.read(buffer)
    }
}
