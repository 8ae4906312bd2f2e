//! The protocol's commands as a person types them, with editing and history.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::keyboard::{Keyboard, Keystrokes};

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
            // No prompt: a long search waits for `stop`, and prints its answer while that is asked for.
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
