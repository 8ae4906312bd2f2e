use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::engine::protocol::OptionName;
use crate::engine::rules::{Preset, Rules};
use crate::engine::text::{Named, join, named_enum, quote};
use crate::games::by_name::serde_by_name;

pub(super) const DREADFISH: &str = "Dreadfish";

named_enum! {
    /// What a program speaks: the protocol, or HackerRank's grids.
    #[derive(Default)]
    pub(crate) enum BotFormat {
        #[default]
        Ubi = "ubi",
        Grid = "grid",
    }
}
serde_by_name!(BotFormat);

/// How to start an engine: the words after `--engine`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EngineSpec {
    pub name: String,
    /// Whether the name may still give way to the name in the engine's handshake.
    #[serde(skip)]
    pub has_made_up_name: bool,
    /// The program to run. `None` is Dreadfish itself.
    pub cmd: Option<String>,
    pub args: Vec<String>,
    dir: Option<String>,
    /// The folder where a relative `dir` starts. It is not stored, so that a contest can be resumed
    /// from anywhere.
    #[serde(skip)]
    pub home: PathBuf,
    /// Names and values as they were given, for another engine may have options of its own.
    options: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "BotFormat::is_usual")]
    pub format: BotFormat,
}

impl BotFormat {
    fn is_usual(&self) -> bool {
        *self == BotFormat::default()
    }
}

#[derive(Debug, Error)]
pub(crate) enum SpecError {
    #[error(
        "{} is not one of cmd=PATH, arg=TEXT, name=TEXT, dir=PATH, format=grid, option.NAME=VALUE",
        quote(.0)
    )]
    Unknown(String),
    #[error("{} needs a value on one line", quote(.0))]
    NotOneLine(String),
    #[error("{0}= is given twice; start each engine with its own --engine")]
    GivenTwice(String),
    #[error("{0} needs a cmd=")]
    NoCommand(&'static str),
    #[error("the format is {}, not {}", join(BotFormat::ALL, " or "), quote(.0))]
    Format(String),
}

impl EngineSpec {
    pub fn dreadfish() -> EngineSpec {
        EngineSpec {
            name: DREADFISH.into(),
            has_made_up_name: true,
            ..EngineSpec::default()
        }
    }

    /// Dreadfish at `level`, under the name that it would be given.
    pub fn at_level(level: u8) -> EngineSpec {
        EngineSpec {
            name: format!("{DREADFISH} {level}"),
            options: vec![(OptionName::Level.to_string(), level.to_string())],
            ..EngineSpec::default()
        }
    }

    /// An engine that runs on another machine. Its command is empty, so that the spec could start
    /// nothing.
    pub fn remote(name: &str) -> EngineSpec {
        EngineSpec {
            name: name.into(),
            cmd: Some(String::new()),
            ..EngineSpec::default()
        }
    }

    /// Reads an engine's own `words`, after the words that are for `each` engine. Its own override
    /// those.
    pub fn parse(each: &[String], words: &[String]) -> Result<EngineSpec, SpecError> {
        let mut spec = EngineSpec::default();
        spec.read(each)?;
        spec.read(words)?;
        if spec.cmd.is_none() && !spec.args.is_empty() {
            return Err(SpecError::NoCommand("arg="));
        }
        if spec.cmd.is_none() && spec.format == BotFormat::Grid {
            return Err(SpecError::NoCommand("format=grid"));
        }
        if spec.name.is_empty() {
            spec.name = spec.usual_name(None);
            spec.has_made_up_name = true;
        }
        Ok(spec)
    }

    fn read(&mut self, words: &[String]) -> Result<(), SpecError> {
        let mut keys = Vec::new();
        for word in words {
            let unknown = || SpecError::Unknown(word.clone());
            let (key, value) = word.split_once('=').ok_or_else(unknown)?;
            if matches!(key, "cmd" | "dir" | "name" | "format") && keys.contains(&key) {
                return Err(SpecError::GivenTwice(key.into()));
            }
            keys.push(key);
            match key {
                "cmd" => self.cmd = Some(value.into()),
                "dir" => self.dir = Some(value.into()),
                "arg" => self.args.push(value.into()),
                "format" => {
                    let format = BotFormat::from_name(value);
                    self.format = format.ok_or_else(|| SpecError::Format(value.into()))?;
                }
                "name" => {
                    check_one_line(word, value)?;
                    self.name = value.trim().into();
                }
                _ => {
                    let is_a_word =
                        |option: &&str| !option.is_empty() && !option.contains(char::is_whitespace);
                    let option = key
                        .strip_prefix("option.")
                        .filter(is_a_word)
                        .ok_or_else(unknown)?;
                    check_one_line(word, value)?;
                    self.options.push((option.into(), value.into()));
                }
            }
        }
        Ok(())
    }

    /// The folder in which the engine runs.
    pub fn folder(&self) -> PathBuf {
        match (&self.dir, self.home.as_os_str().is_empty()) {
            (Some(dir), _) => self.home.join(dir),
            (None, true) => Path::new(".").into(),
            (None, false) => self.home.clone(),
        }
    }

    /// The same engine, which runs in another `folder`.
    pub fn moved_to(&self, folder: &Path) -> EngineSpec {
        EngineSpec {
            dir: None,
            home: folder.into(),
            ..self.clone()
        }
    }

    /// The words that start the engine, without its name. Two specs with the same words are one
    /// engine.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(self.cmd.iter().map(|cmd| format!("cmd={cmd}")));
        words.extend(self.args.iter().map(|arg| format!("arg={arg}")));
        words.extend(self.dir.iter().map(|dir| format!("dir={dir}")));
        if !self.format.is_usual() {
            words.push(format!("format={}", self.format));
        }
        let options = self.options.iter();
        words.extend(options.map(|(name, value)| format!("option.{name}={value}")));
        words
    }

    /// The value that `option` was given last.
    pub fn option(&self, option: OptionName) -> Option<&str> {
        let (_, value) = self
            .options
            .iter()
            .rfind(|(name, _)| OptionName::from_name(name) == Some(option))?;
        Some(value)
    }

    /// Changes the value of an option, if it was given.
    pub fn replace_option(&mut self, option: OptionName, new_value: &str) {
        for (name, value) in &mut self.options {
            if OptionName::from_name(name) == Some(option) {
                *value = new_value.into();
            }
        }
    }

    /// Each option's name, with the line that sets it.
    pub fn option_commands(&self) -> impl Iterator<Item = (&str, String)> {
        let options = self.options.iter();
        options.map(|(name, value)| {
            (
                name.as_str(),
                format!("setoption name {name} value {value}"),
            )
        })
    }
}

/// The `value` goes into a protocol line, where a line break would start another command.
fn check_one_line(word: &str, value: &str) -> Result<(), SpecError> {
    if value.trim().is_empty() || word.contains(char::is_control) {
        return Err(SpecError::NotOneLine(word.into()));
    }
    Ok(())
}

impl BotFormat {
    /// Whether a bot of this format may be written for a single player, and so place no fleet.
    pub fn may_lack_a_fleet(self) -> bool {
        self == BotFormat::Grid
    }

    /// Whether the bot reads the protocol's lines itself.
    pub fn reads_commands(self) -> bool {
        self == BotFormat::Ubi
    }

    /// The rules to try on a bot that has no way to refuse any.
    pub fn usual_rules(self) -> Option<Rules> {
        (!self.reads_commands()).then_some(Preset::HackerRank.rules())
    }
}
