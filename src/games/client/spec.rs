use std::path::Path;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::engine::protocol::OptionName;
use crate::engine::text::{Named, printable, quote};

const DREADFISH: &str = "Dreadfish";

/// How to start an engine: the words after `--engine`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EngineSpec {
    pub name: String,
    /// `None` is Dreadfish itself.
    pub cmd: Option<String>,
    pub args: Vec<String>,
    pub dir: Option<String>,
    /// Names and values as they were given, for another engine may have options of its own.
    options: Vec<(String, String)>,
}

#[derive(Debug, Error)]
pub(crate) enum SpecError {
    #[error("{} is not one of cmd=PATH, arg=TEXT, name=TEXT, dir=PATH, option.NAME=VALUE", quote(.0))]
    Unknown(String),
    #[error("{} needs a value on one line", quote(.0))]
    NotOneLine(String),
    #[error("{0}= is given twice; start each engine with its own --engine")]
    GivenTwice(String),
    #[error("arg= needs a cmd= to pass it to")]
    ArgsWithoutCommand,
    #[error("two engines are named {}; each needs its own name", quote(.0))]
    SameName(String),
}

impl EngineSpec {
    pub fn dreadfish() -> EngineSpec {
        EngineSpec {
            name: DREADFISH.into(),
            ..EngineSpec::default()
        }
    }

    /// One spec for each list of words. Names that were not given are made up, and made distinct.
    pub fn parse_all(lists: &[Vec<String>]) -> Result<Vec<EngineSpec>, SpecError> {
        let parsed: Result<Vec<_>, _> =
            lists.iter().map(|words| EngineSpec::parse(words)).collect();
        let mut specs = parsed?;
        for index in 0..specs.len() {
            let uses = |name: &str| specs.iter().filter(|spec| spec.name == name).count();
            let spec = &specs[index];
            if spec.name.is_empty() {
                let usual = spec.usual_name();
                let numbered = (2..).map(|number| format!("{usual}-{number}"));
                let mut names = [usual.clone()].into_iter().chain(numbered);
                specs[index].name = names.find(|name| uses(name) == 0).unwrap_or_default();
            } else if uses(&spec.name) > 1 {
                return Err(SpecError::SameName(spec.name.clone()));
            }
        }
        Ok(specs)
    }

    /// The name is empty if none was given.
    fn parse(words: &[String]) -> Result<EngineSpec, SpecError> {
        let mut spec = EngineSpec::default();
        let mut name = None;
        for word in words {
            let unknown = || SpecError::Unknown(word.clone());
            let (key, value) = word.split_once('=').ok_or_else(unknown)?;
            let set_once = |slot: &mut Option<String>, value: &str| match slot.replace(value.into())
            {
                Some(_) => Err(SpecError::GivenTwice(key.into())),
                None => Ok(()),
            };
            match key {
                "cmd" => set_once(&mut spec.cmd, value)?,
                "dir" => set_once(&mut spec.dir, value)?,
                "arg" => spec.args.push(value.into()),
                "name" => {
                    check_one_line(word, value)?;
                    set_once(&mut name, value.trim())?;
                }
                _ => {
                    let is_a_word =
                        |option: &&str| !option.is_empty() && !option.contains(char::is_whitespace);
                    let option = key
                        .strip_prefix("option.")
                        .filter(is_a_word)
                        .ok_or_else(unknown)?;
                    check_one_line(word, value)?;
                    spec.options.push((option.into(), value.into()));
                }
            }
        }
        if spec.cmd.is_none() && !spec.args.is_empty() {
            return Err(SpecError::ArgsWithoutCommand);
        }
        spec.name = name.unwrap_or_default();
        Ok(spec)
    }

    /// A script's name says more than its interpreter's.
    fn usual_name(&self) -> String {
        let is_a_file =
            |arg: &&String| Path::new(arg).extension().is_some() && !arg.contains(char::is_control);
        let program = self.args.iter().find(is_a_file).or(self.cmd.as_ref());
        if let Some(stem) = program.and_then(|path| Path::new(path).file_stem()) {
            return printable(&stem.to_string_lossy());
        }
        match self.option(OptionName::Level) {
            Some(level) => format!("{DREADFISH} {level}"),
            None => DREADFISH.into(),
        }
    }

    /// The value that it was given last.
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
