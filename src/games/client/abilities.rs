//! What an engine says of itself in the handshake, and the name that it gets from that.

use std::path::Path;

use thiserror::Error;

use super::spec::{DREADFISH, EngineSpec};
use crate::engine::protocol::{Info, OptionName, Verb};
use crate::engine::text::{LONGEST_QUOTE, Named, excerpt, printable, quote};

/// What an engine says of itself. An engine that refuses the handshake has no abilities.
#[derive(Clone, Default)]
pub(crate) struct Abilities {
    /// The engine's own name, made safe to show.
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
        self.lists_word(command.name())
    }

    pub fn lists_word(&self, command: &str) -> bool {
        self.commands.iter().any(|word| word == command)
    }

    /// Whether the engine asks for anything to learn from.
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

#[derive(Debug, Error)]
#[error("two engines are named {}; each needs its own name", quote(.0))]
pub(crate) struct SameName(String);

/// Adds numbers to the made-up names until all names differ, also from the names that are `taken`.
pub(crate) fn settle_names(specs: &mut [EngineSpec], taken: &[&str]) -> Result<(), SameName> {
    let mut used: Vec<String> = Vec::new();
    for spec in specs.iter().filter(|spec| !spec.has_made_up_name) {
        if used.contains(&spec.name) {
            return Err(SameName(spec.name.clone()));
        }
        used.push(spec.name.clone());
    }
    used.extend(taken.iter().map(|&name| name.to_owned()));
    for spec in specs.iter_mut().filter(|spec| spec.has_made_up_name) {
        let numbered = (2..).map(|number| format!("{}-{number}", spec.name));
        let mut names = [spec.name.clone()].into_iter().chain(numbered);
        spec.name = names.find(|name| !used.contains(name)).unwrap_or_default();
        used.push(spec.name.clone());
    }
    Ok(())
}

impl EngineSpec {
    /// The engine's name, once the handshake has told of its `abilities`.
    pub fn name_given(&self, abilities: &Abilities) -> String {
        match &abilities.name {
            Some(own) if self.has_made_up_name && self.cmd.is_some() => self.usual_name(Some(own)),
            _ => self.name.clone(),
        }
    }

    /// What the engine is called without a `name=`: by its `own` name, from the handshake, or else
    /// by its file.
    pub fn usual_name(&self, own: Option<&str>) -> String {
        // A script's name says more than its interpreter's.
        let is_a_file =
            |arg: &&String| Path::new(arg).extension().is_some() && !arg.contains(char::is_control);
        let program = self.args.iter().find(is_a_file).or(self.cmd.as_ref());
        let stem = program.and_then(|path| Path::new(path).file_stem());
        if let (None, Some(stem)) = (own, stem) {
            return printable(&stem.to_string_lossy());
        }
        let name = own.unwrap_or(DREADFISH);
        match self.option(OptionName::Level) {
            Some(level) => format!("{name} {level}"),
            None => name.into(),
        }
    }
}
