use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::engine::text::quote;

/// How to start an engine: the words after `--engine`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EngineSpec {
    pub name: String,
    /// `None` is Dreadfish itself.
    pub cmd: Option<String>,
    pub args: Vec<String>,
    pub dir: Option<String>,
    pub options: Vec<(String, String)>,
}

impl EngineSpec {
    pub fn dreadfish() -> EngineSpec {
        EngineSpec {
            name: "Dreadfish".into(),
            ..EngineSpec::default()
        }
    }

    /// One spec for each list of words. Names that were not given are made up, and made distinct.
    pub fn parse_all(lists: &[Vec<String>]) -> Result<Vec<EngineSpec>, String> {
        let mut specs: Vec<EngineSpec> = lists
            .iter()
            .map(|words| EngineSpec::parse(words))
            .collect::<Result<_, _>>()?;
        for index in 0..specs.len() {
            let taken = |name: &str| {
                specs
                    .iter()
                    .enumerate()
                    .any(|(other, spec)| other != index && spec.name == name)
            };
            if specs[index].name.is_empty() {
                let base = specs[index].usual_name();
                let mut names = std::iter::once(base.clone())
                    .chain((2..).map(|number| format!("{base}-{number}")));
                specs[index].name = names.find(|name| !taken(name)).unwrap_or_default();
            } else if taken(&specs[index].name) {
                return Err(format!(
                    "two engines are named {}; each needs its own name",
                    quote(&specs[index].name)
                ));
            }
        }
        Ok(specs)
    }

    fn parse(words: &[String]) -> Result<EngineSpec, String> {
        let (mut spec, mut name) = (EngineSpec::default(), None);
        for word in words {
            let unknown = || {
                format!(
                    "{} is not one of cmd=PATH, arg=TEXT, name=TEXT, dir=PATH, option.NAME=VALUE",
                    quote(word)
                )
            };
            let (key, value) = word.split_once('=').ok_or_else(unknown)?;
            let option = key
                .strip_prefix("option.")
                .filter(|name| !name.is_empty() && !name.contains(char::is_whitespace));
            // These go into protocol lines, where a line break would start another command.
            if (key == "name" || option.is_some())
                && (value.trim().is_empty() || word.contains(char::is_control))
            {
                return Err(format!("{} needs a value on one line", quote(word)));
            }
            let repeated = match (key, option) {
                ("cmd", _) => spec.cmd.replace(value.into()),
                ("dir", _) => spec.dir.replace(value.into()),
                ("name", _) => name.replace(value.trim().to_owned()),
                ("arg", _) => {
                    spec.args.push(value.into());
                    None
                }
                (_, option) => {
                    spec.options
                        .push((option.ok_or_else(unknown)?.into(), value.into()));
                    None
                }
            };
            if repeated.is_some() {
                return Err(format!(
                    "{key}= is given twice; start each engine with its own --engine"
                ));
            }
        }
        if spec.cmd.is_none() && !spec.args.is_empty() {
            return Err("arg= needs a cmd= to pass it to".into());
        }
        Ok(EngineSpec {
            name: name.unwrap_or_default(),
            ..spec
        })
    }

    /// A script's name says more than its interpreter's.
    fn usual_name(&self) -> String {
        let script = self
            .args
            .iter()
            .find(|arg| Path::new(arg).extension().is_some() && !arg.contains(char::is_control));
        let stem = script
            .or(self.cmd.as_ref())
            .and_then(|path| Path::new(path).file_stem());
        let level = self
            .option("Level")
            .map(|level| format!(" {level}"))
            .unwrap_or_default();
        stem.map_or_else(
            || EngineSpec::dreadfish().name + &level,
            |stem| crate::engine::text::printable(&stem.to_string_lossy()),
        )
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options
            .iter()
            .rev()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }
}
