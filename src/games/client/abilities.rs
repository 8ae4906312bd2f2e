//! What an engine says of itself in the handshake.

use crate::engine::protocol::{Info, OptionName, Verb};
use crate::engine::text::{LONGEST_QUOTE, Named, excerpt};

/// One that refuses the handshake has none of these.
#[derive(Clone, Default)]
pub(crate) struct Abilities {
    /// Made safe to show.
    pub name: Option<String>,
    commands: Vec<String>,
    pub(super) options: Vec<String>,
    /// Whether a command may be written before the last one has been answered.
    pub reads_ahead: bool,
}

impl Abilities {
    pub fn told_in(handshake: &[Info]) -> Abilities {
        let mut abilities = Abilities::default();
        for info in handshake {
            match info {
                Info::Name(name) => abilities.name = Some(excerpt(name, LONGEST_QUOTE)),
                Info::Commands(words) => abilities.commands.extend(words.iter().cloned()),
                Info::Option { name, .. } => abilities.options.push(name.clone()),
                Info::ReadAhead => abilities.reads_ahead = true,
                _ => {}
            }
        }
        abilities
    }

    pub fn lists(&self, command: impl Named) -> bool {
        self.commands.iter().any(|word| word == command.name())
    }

    /// Whether it asks for anything to learn from.
    pub fn learns(&self) -> bool {
        let lessons = [Verb::Incoming, Verb::GameOver, Verb::Opponent, Verb::Reveal];
        lessons.into_iter().any(|verb| self.lists(verb))
    }

    pub fn has_option(&self, option: OptionName) -> bool {
        self.has_option_named(option.name())
    }

    pub(super) fn has_option_named(&self, name: &str) -> bool {
        let mut options = self.options.iter();
        options.any(|option| option.eq_ignore_ascii_case(name))
    }
}
